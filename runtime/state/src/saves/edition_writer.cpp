#include "saves/edition_writer.h"

#include "saves/identities.h"
#include "saves/program_models.h"

namespace es::detail {

std::uint32_t EditionWriter::index_of(const Procedure &procedure) {
  const auto [entry, is_new] =
      procedures_.emplace(&procedure, static_cast<std::uint32_t>(procedures_.size()));
  if (!is_new) return entry->second;
  add(*procedure.owner);
  ByteWriter &out = file_.chunk("PROC");
  const Outline outline = outline_of(procedure);
  file_.name(out, procedure.owner->name);
  file_.name(out, procedure.name);
  out.u32(outline.statements.size());
  for (const std::uint32_t statement : outline.statements) out.u32(statement);
  out.u32(outline.states.size() - 1);
  for (const StateKey &state : std::span(outline.states).subspan(1)) {
    file_.name(out, state.kind);
    out.u8(state.after ? 1 : 0);
    out.u32(state.place);
    file_.name(out, state.label);
    file_.name(out, state.nesting);
    file_.name(out, state.callee);
    out.u32(state.events.size());
    for (const std::string &event : state.events) file_.name(out, event);
  }
  file_.name(file_.chunk("fact"), procedure.identity.es_details);
  return entry->second;
}

void EditionWriter::add(const EntityClass &type) {
  if (!classes_.insert(&type).second) return;
  const bool has_base = type.base != nullptr && type.base->module != nullptr;
  if (has_base) add(*type.base);
  ByteWriter &out = file_.chunk("line");
  file_.name(out, type.name);
  file_.name(out, has_base ? type.base->name : "");
  out.u8((type.derives_from(CLiveEntity::es_class) ? kClassHasHealth : 0) |
         (type.detail.is_rational ? kClassCanWait : 0) |
         (type.detail.is_free_procedure ? kClassHoldsFreeProcedure : 0));
  out.u32(type.detail.procedures.size());
  for (const Procedure *procedure : type.detail.procedures) {
    file_.name(out, procedure->name);
    file_.name(out, overridden_name(*procedure));
    file_.name(out, procedure->identity.es_summary);
  }
  for (const Component &component : type.components) {
    if (component.kind == ComponentKind::Class) continue;
    for (const char *text : {type.name, component.name, component.path})
      file_.name(file_.chunk("comp"), text);
  }
  add_flags(type.name, type.properties);
  for (const Procedure *procedure : type.detail.procedures) add_free_callees(*procedure);
}

void EditionWriter::add_free_callees(const Procedure &procedure) {
  const std::optional<ProcedureSummary> summary = read_summary(procedure.identity.es_summary);
  if (!summary) return;
  for (const TransferFacts &transfer : summary->transfers)
    if (const EntityClass *owner = transfer.owner.empty() ? nullptr : registry_.find_class(transfer.owner);
        owner != nullptr && owner->detail.is_free_procedure)
      add(*owner);
}

void EditionWriter::add_flags(const char *owner, std::span<const Property> properties) {
  for (const Property &property : properties) {
    if (property.type != PropertyType::Flags || property.transient) continue;
    ByteWriter &out = file_.chunk("flag");
    file_.name(out, owner);
    file_.name(out, property.name);
    out.u32(property.enum_type->values.size());
    for (const EnumValue &entry : property.enum_type->values) {
      file_.name(out, entry.name);
      out.u32(static_cast<std::uint32_t>(entry.value));
      file_.name(out, entry.label);
    }
  }
}

} // namespace es::detail
