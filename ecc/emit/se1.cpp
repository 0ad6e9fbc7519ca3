#include "emit/class_parts.h"
#include "emit/declaration_emitter.h"
#include "emit/se1_procedure.h"
#include "emit/se1_tables.h"
#include "emit/straight_procedure.h"

namespace ecc::emit {
namespace {

void declareEnum(const syntax::Enum &enumeration, const Tokens &tokens, Writer &out) {
  const std::string_view name = tokens.text(enumeration.name);
  out.blank();
  out.line("extern DECL_DLL CEntityPropertyEnumType {}_enum;", name);
  out.lineAt(enumeration.name, "enum {} {{", name);
  out.indent();
  for (const syntax::Enumerator &entry : enumeration.enumerators)
    out.lineAt(entry.name, "{} = {}{}", tokens.text(entry.name), tokens.spelling(entry.value),
               &entry == &enumeration.enumerators.back() ? "" : ",");
  out.close("};");
  out.line("DECL_DLL inline void ClearToDefault({0} &e) {{ e = ({0})0; }}", name);
}

void declareEvent(const model::Event &event, const Unit &unit, Writer &out) {
  out.blank();
  out.directive(fmt::format("#define EVENTCODE_{} 0x{:08x}", event.name, event.code));
  out.lineAt(event.nameToken, "class DECL_DLL {} : public CEntityEvent {{", event.name);
  out.indent();
  out.label("public:");
  out.line("{}();", event.name);
  out.line("CEntityEvent *MakeCopy(void);");
  if (unit.settings().dialect == Dialect::Se150) {
    out.line("BOOL CheckIDs(void);");
    out.line("SLONG GetSizeOf(void);");
  }
  for (const model::Field &field : event.fields)
    out.lineAt(field.declaration.begin, "{};", unit.tokens().spelling(field.declaration));
  out.close("};");
  out.line("DECL_DLL inline void ClearToDefault({0} &e) {{ e = {0}(); }}", event.name);
}

void declareClass(const Unit &unit, Writer &out) {
  const model::Class &entity = *unit.module().entityClass;
  const bool exported = entity.syntax->exported || unit.settings().exportClass;
  out.blank();
  if (hasEnhancedExtras(unit.settings())) {
    out.line("extern \"C\" DECL_DLL CDLLEntityEvent *{}_events[];", entity.name);
    out.line("extern \"C\" DECL_DLL const INDEX {}_eventsct;", entity.name);
    out.line("extern \"C\" DECL_DLL EntityPropertyRef {}_proprefs[];", entity.name);
    out.line("extern \"C\" DECL_DLL const INDEX {}_proprefsct;", entity.name);
  }
  out.directive(fmt::format("#define {}_ClassID {}", entity.name, unit.module().id));
  out.line("extern \"C\" DECL_DLL CDLLEntityClass {}_DLLClass;", entity.name);
  out.lineAt(entity.syntax->base, "class {}{} : public {} {{", exported ? "DECL_DLL " : "", entity.name,
             entity.base);
  out.indent();
  out.label("public:");
  declareMembers(unit, out, exported ? "" : "DECL_DLL");
  forEachProcedure(unit, out, Directives::All,
                   [&](const graph::Procedure &procedure) { declareSe1Procedure(unit, procedure, out); });
  if (unit.naming.isForEditor) declareStraightProcedures(unit, out);
  out.close("};");
}

} // namespace

OutputFile se1Header(const Unit &unit) {
  const model::Module &module = unit.module();
  const std::string guard = fmt::format("_{}_INCLUDED", asIdentifier(unit.naming.includeStem));
  Writer out = startFile(unit, ".h");
  out.directive("#ifndef " + guard);
  out.directive(fmt::format("#define {} 1", guard));
  if (hasEnhancedExtras(unit.settings())) out.directive("#include <EccExtras.h>");
  for (std::size_t index = 0; index < module.tree.uses.size(); ++index) {
    const std::string used = usedHeader(unit, index);
    out.linesAt(unit.tokens()[module.tree.uses[index]].offset, unit.settings().dialect != Dialect::Classic
                                                                   ? fmt::format("#include \"{}\"", used)
                                                                   : fmt::format("#include <{}>", used));
  }
  for (const syntax::Enum &enumeration : module.tree.enums) declareEnum(enumeration, unit.tokens(), out);
  declareLifted(unit, out, /*followsEvents=*/false);
  for (const model::Event &event : module.events) declareEvent(event, unit, out);
  declareLifted(unit, out, /*followsEvents=*/true);
  if (module.entityClass) declareClass(unit, out);
  out.blank();
  out.directive("#endif");
  return out.finish();
}

namespace {

void defineEvent(const model::Event &event, const Unit &unit, Writer &out) {
  out.blank();
  out.open("{0}::{0}() : CEntityEvent(EVENTCODE_{0}) {{", event.name);
  for (const model::Field &field : event.fields)
    out.lineAt(field.declaration.begin, "ClearToDefault({});", field.name);
  out.close();
  out.line("CEntityEvent *{0}::MakeCopy(void) {{ return new {0}(*this); }}", event.name);
  if (unit.settings().dialect != Dialect::Se150) return;
  std::string valid = "TRUE";
  for (const model::Field &field : event.fields)
    if (field.type == "CEntityID") valid += fmt::format(" && {}.IsValid()", field.name);
  out.line("BOOL {}::CheckIDs(void) {{ return {}; }}", event.name, valid);
  out.line("SLONG {}::GetSizeOf(void) {{ return sizeof(*this); }}", event.name);
}

OutputFile implementation(const Unit &unit) {
  const model::Module &module = unit.module();
  Writer out = startFile(unit, ".cpp");
  // A file without tokens has no prologue to bring in the engine, so it gets no includes either.
  if (module.tree.id == kNoToken) return out.finish();
  if (module.tree.prologue != kNoToken) out.cppBlock(module.tree.prologue);
  const std::string &stem = unit.naming.includeStem;
  for (const std::string_view ending : {".h", "_tables.h"})
    out.directive(stem.find('>') == std::string::npos ? fmt::format("#include <{}{}>", stem, ending)
                                                      : fmt::format("#include \"{}{}\"", stem, ending));
  for (const model::Event &event : module.events) defineEvent(event, unit, out);
  writeBlocks(unit, out);
  if (module.entityClass) {
    defineDefaults(unit, out);
    defineFunctions(unit, out);
    defineHidingMacro(unit, out);
    forEachProcedure(unit, out, Directives::All,
                     [&](const graph::Procedure &procedure) { defineSe1Procedure(unit, procedure, out); });
  }
  for (const TokenIndex block : module.tree.trailingBlocks) out.cppBlock(block);
  return out.finish();
}

} // namespace

std::vector<OutputFile> emitSe1(const Unit &unit) {
  // A braced list would copy each text.
  std::vector<OutputFile> files;
  files.push_back(implementation(unit));
  files.push_back(se1Header(unit));
  files.push_back(emitSe1Tables(unit));
  return files;
}

} // namespace ecc::emit
