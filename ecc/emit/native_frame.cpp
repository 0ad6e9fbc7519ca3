#include "emit/native_frame.h"

#include "emit/class_parts.h"

namespace ecc::emit {

using graph::BindingForm;

FrameCode::FrameCode(const Unit &unit, const graph::Procedure &procedure)
    : procedure_(procedure), frame_("es_frame_" + procedureSuffix(unit, procedure)) {}

std::string FrameCode::checkType(std::string_view name) {
  return fmt::format(
      "static_assert(es_detail::es_can_be_saved<decltype({0})>, \"local '{0}' does not survive the wait, "
      "since a save cannot hold its type; write ES_FIELDS(Type, member...) after a struct, std::map or "
      "std::set for an unordered container, or end its use before the wait\"); ",
      name);
}

std::string FrameCode::keep(const graph::Declaration::Name &name) const {
  const graph::Local &local = procedure_.locals[name.local];
  const std::string code = local.checksType ? checkType(local.name) : "";
  const bool mayBeConstant = local.form == BindingForm::Constant && name.hasInitializer;
  return code + fmt::format("es_locals.es_keep{0}<{1}, decltype({2}), __alignof({2}){3}>({2});",
                            name.hasInitializer ? "" : "_fresh", name.local, local.name,
                            mayBeConstant ? fmt::format(", ES_DETAIL_KNOWN({})", local.name) : "");
}

std::string FrameCode::declareAs(graph::LocalId id, const std::string &bound) const {
  const graph::Local &local = procedure_.locals[id];
  if (local.form == BindingForm::Constant)
    return fmt::format("[[maybe_unused]] auto &{0} = {1}::es_is_constant ? *{1}::es_constant : {2}.es_value;",
                       local.name, fmt::format("es_detail::es_record<{}, {}>", frame_, id), bound);
  if (local.form == BindingForm::Captured || local.isEvent)
    return fmt::format("[[maybe_unused]] auto &{} = {}.es_value;", local.name, bound);
  return fmt::format("[[maybe_unused]] auto [{}] = {};", local.name, bound);
}

std::string FrameCode::bound(graph::LocalId id) const {
  const std::uint32_t levels = depth_ - procedure_.blocks[procedure_.locals[id].block].depth;
  return levels == 0 ? fmt::format("es_locals.es_bind<{}>()", id)
                     : fmt::format("es_detail::es_locals_of<{}>(es_run.es_outer_frame({})).es_bind<{}>()",
                                   frame_, levels, id);
}

std::string FrameCode::bind(graph::LocalId id) const { return declareAs(id, bound(id)); }

std::string FrameCode::keepEvent(graph::LocalId id, std::string_view event) const {
  return fmt::format("es_locals.es_keep<{}, const {}>({}); {}", id, procedure_.locals[id].type, event,
                     bind(id));
}

std::string FrameCode::standIn(graph::LocalId id) { return fmt::format("es_local_{}", id); }

std::string FrameCode::reside(const graph::Declaration::Name &name) const {
  const std::string declared = standIn(name.local);
  const std::string arguments =
      fmt::format("{0}, decltype({1}), __alignof({1}), {2}", name.local, declared, name.hasInitializer);
  if (procedure_.locals[name.local].form != BindingForm::Constant)
    return declareAs(name.local, fmt::format("es_locals.es_reside<{}>({})", arguments, declared));
  // The record has to exist before the declaration of the name asks it for the constant.
  return fmt::format("const auto {1}_bound = es_locals.es_reside<{0}, ES_DETAIL_KNOWN({1})>({1}); {2}",
                     arguments, declared, declareAs(name.local, declared + "_bound"));
}

void FrameCode::checkEnd(graph::LocalId id, const Tokens &tokens, Writer &out) const {
  const graph::Local &local = procedure_.locals[id];
  const std::string declared = local.storage == graph::Storage::Unsaved ? standIn(id) : local.name;
  const std::string source = local.referent.empty() ? declared : "(" + tokens.spelling(local.referent) + ")";
  if (local.checksDestructor)
    out.lineAt(local.token,
               "ES_DETAIL_BEGIN_WARNING es_detail::es_ends_at_wait<decltype({})>(); ES_DETAIL_END_WARNING",
               source);
  if (local.checkedAddress != kNoToken)
    out.lineAt(local.checkedAddress,
               "ES_DETAIL_BEGIN_WARNING es_detail::es_pointed_to<decltype({}), decltype({})>(); "
               "ES_DETAIL_END_WARNING",
               declared, source);
}

std::string FrameCode::release(graph::LocalId begin, graph::LocalId end) {
  return fmt::format("es_locals.es_release({}, {});", begin, end);
}

} // namespace ecc::emit
