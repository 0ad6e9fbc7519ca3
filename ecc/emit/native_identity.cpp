#include "emit/native_identity.h"

#include "emit/class_parts.h"
#include "graph/save_facts.h"
#include "model/attributes.h"

#include <llvm/ADT/StringExtras.h>

namespace ecc::emit {

static void defineText(const std::string &name, std::string_view text, Writer &out) {
  constexpr std::size_t kPieceLength = 200;
  out.open("static constexpr char {}[] =", name);
  for (std::size_t at = 0; at < text.size(); at += kPieceLength)
    out.line("{}{}", stringLiteral(text.substr(at, kPieceLength)),
             at + kPieceLength < text.size() ? "" : ";");
  out.outdent();
}

std::string defineIdentity(const Unit &unit, const graph::Procedure &procedure, std::string_view suffix,
                           Writer &out) {
  const graph::SaveFacts facts = graph::saveFactsOf(procedure, unit.surroundings);
  defineText(fmt::format("es_summary_{}", suffix), facts.summary, out);
  defineText(fmt::format("es_details_{}", suffix), facts.details, out);
  const std::string texts = fmt::format(".es_summary = es_summary_{0}, .es_details = es_details_{0}", suffix);
  if (procedure.states.size() == 1) return "{" + texts + "}";
  const graph::Outline &outline = facts.outline;
  out.open("static constexpr es::detail::StateIdentity es_keys_{}[] = {{", suffix);
  for (const graph::StateKey &key : outline.states) {
    std::string members = fmt::format(R"(.kind = "{}", .after = {}, .enterable = {}, .place = {})", key.kind,
                                      key.after, key.enterable, key.place);
    for (const auto &[member, text] : {std::pair("callee", key.callee),
                                       {"events", llvm::join(key.events, " ")},
                                       {"nesting", key.nesting},
                                       {"label", key.label},
                                       {"former_names", llvm::join(key.former_names, " ")}})
      if (!text.empty()) members += fmt::format(R"(, .{} = "{}")", member, text);
    out.line("{{{}}},", members);
  }
  out.close("};");

  constexpr std::size_t kPerLine = 8;
  out.open("static constexpr std::uint32_t es_outline_{}[] = {{", suffix);
  for (std::size_t at = 0; at < outline.statements.size(); at += kPerLine) {
    const auto row =
        std::span(outline.statements).subspan(at, std::min(kPerLine, outline.statements.size() - at));
    std::string line;
    for (const std::uint32_t number : row)
      line += fmt::format("{}{:#010x},", line.empty() ? "" : " ", number);
    out.line("{}", line);
  }
  out.close("};");
  out.line(
      "static constexpr es::detail::ProcedureIdentity es_identity_{0}{{.states = {{&es_keys_{0}[0], {2}}}, "
      ".statements = {{&es_outline_{0}[0], {3}}}, {1}}};",
      suffix, texts, outline.states.size(), outline.statements.size());
  return fmt::format("es_identity_{}", suffix);
}

void listAnnotations(const Unit &unit, Writer &out) {
  const model::Module &module = unit.module();
  const auto annotate = [&](std::string_view kind, std::string_view name, std::string_view formerName) {
    out.line(R"({{.kind = es::detail::Annotation::Kind::{}, .name = "{}", .former_name = "{}"}},)", kind,
             name, formerName);
  };
  const auto renames = [&](std::string_view kind, std::string_view name,
                           const syntax::Attributes &attributes) {
    for (const std::string &formerName : model::formerNames(module, attributes))
      annotate(kind, name, formerName);
  };
  // A former name without qualifiers may be of the same namespace, or from before there was one.
  const auto renamesInScope = [&](std::string_view kind, const syntax::Scope &scope, TokenIndex name,
                                  const syntax::Attributes &attributes) {
    const std::string present = syntax::qualified(scope, module.tokens.text(name));
    renames(kind, present, attributes);
    for (const std::string &formerName : model::formerNames(module, attributes))
      if (!scope.empty() && formerName.find("::") == std::string::npos)
        annotate(kind, present, syntax::qualified(scope, formerName));
  };
  for (const syntax::Event &event : module.tree.events)
    if (module.file == &module) renamesInScope("EventWas", event.scope, event.name, event.attributes);
  if (!module.entityClass) return;
  const model::Class &entity = *module.entityClass;
  renamesInScope("ClassWas", entity.syntax->scope, entity.syntax->name, entity.syntax->attributes);
  forEachProperty(unit, out, [&](const model::Property &property) {
    renames("PropertyWas", property.name, property.syntax.attributes);
  });
  forEachProcedure(unit, out, Directives::Conditionals, [&](const graph::Procedure &procedure) {
    const model::Procedure &declaration = *procedure.declaration;
    renames("ProcedureWas", declaration.name, declaration.syntax->attributes);
    if (model::isRestartable(module, declaration)) annotate("RestartableProcedure", declaration.name, "");
  });
}

} // namespace ecc::emit
