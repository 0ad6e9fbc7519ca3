#include "emit/class_parts.h"
#include "emit/declaration_emitter.h"
#include "emit/native_procedure.h"
#include "emit/native_tables.h"
#include "emit/native_wiring.h"
#include "source/paths.h"

#include <llvm/ADT/StringExtras.h>

namespace ecc::emit {
namespace {

/// Must equal `es::detail::kGeneratedCodeVersion`. Raise both when generated code needs a different runtime.
constexpr int kGeneratedCodeVersion = 3;

/// Scripts are full of habits that are harmless and that ecc's own rewriting makes worse.
void silenceWarnings(Writer &out) { out.line("ES_DETAIL_BEGIN_GENERATED"); }
void restoreWarnings(Writer &out) { out.line("ES_DETAIL_END_GENERATED"); }

void declareEnum(const syntax::Enum &enumeration, const Tokens &tokens, Writer &out) {
  const std::string_view name = tokens.text(enumeration.name);
  out.blank();
  out.lineAt(enumeration.name, "enum {} : SLONG {{", name);
  out.indent();
  for (const syntax::Enumerator &entry : enumeration.enumerators) {
    const std::string value = tokens.spelling(entry.value);
    // Only a literal this long can be too large for the signed type, as the top bit of a set of flags is.
    out.lineAt(entry.name, "{} = {},", tokens.text(entry.name),
               value.size() < 10 ? value : fmt::format("static_cast<SLONG>({})", value));
  }
  out.close("};");
  out.line("extern const es::EnumType {}_enum;", name);
  out.line("constexpr const es::EnumType *es_enum_type({0}) {{ return &{0}_enum; }}", name);
}

void declareEvent(const model::Event &event, const Tokens &tokens, Writer &out) {
  out.blank();
  out.directive(fmt::format("#define EVENTCODE_{} 0x{:08x}", event.name, event.code));
  out.lineAt(event.nameToken, "class {} : public CEntityEvent {{", event.name);
  out.indent();
  out.label("public:");
  std::string clearing;
  std::string types;
  std::vector<std::string> parameters;
  std::string initializers;
  for (const model::Field &field : event.fields) {
    out.lineAt(field.declaration.begin, "{};", tokens.spelling(field.declaration));
    clearing += fmt::format(" ClearToDefault({});", field.name);
    types += fmt::format(", decltype({})", field.name);
    parameters.push_back(fmt::format("const decltype({0}) &es_given_{0}", field.name));
    initializers += fmt::format(", {0}(es_given_{0})", field.name);
  }
  out.line("{0}() : CEntityEvent(EVENTCODE_{0}) {{{1} }}", event.name, clearing);
  if (!parameters.empty())
    out.line("explicit {0}({1}) : CEntityEvent(EVENTCODE_{0}){2} {{}}", event.name,
             llvm::join(parameters, ", "), initializers);
  out.line("CEntityEvent *MakeCopy() override {{ return new {}(*this); }}", event.name);
  out.line("const es::EventType *es_event_type() const override {{ return &es_type; }}");
  out.line("static const es::EventType es_type;");
  out.line("using es_traits = es::detail::EventTraits<{0}, EVENTCODE_{0}{1}>;", event.name, types);
  out.close("};");
}

void declareClass(const Unit &unit, Writer &out) {
  const model::Class &entity = *unit.module().entityClass;
  out.blank();
  if (!entity.isTrait()) out.directive(fmt::format("#define {}_ClassID {}", entity.name, unit.module().id));
  out.lineAt(entity.isTrait() ? entity.syntax->name : entity.syntax->base, "class {} : public {} {{",
             entity.name, entity.base);
  out.indent();
  out.label("public:");
  declareMembers(unit, out, "");
  declareWiring(unit, out);
  if (entity.isTrait()) {
    out.line("static const es::TraitType es_trait;");
  } else {
    out.line("static const es::EntityClass es_class;");
    declareNativeProcedures(unit, out);
  }
  out.close("};");
}

void includeLibraries(const Unit &unit, bool inHeader, Writer &out) {
  for (const model::LibraryName &use : unit.surroundings.impliedUses())
    if (inHeader == use.inHeader) out.directive(fmt::format("#include <{}.h>", use.file));
}

std::string header(const Unit &unit) {
  const model::Module &module = unit.module();
  const std::string_view unique = uniqueName(module);
  const std::string guard = fmt::format(
      "ES_GENERATED_{}_H", unique.empty() ? asIdentifier(unit.naming.includeStem) : std::string(unique));
  Writer out = startFile(unit, ".h");
  out.directive("#ifndef " + guard);
  out.directive("#define " + guard);
  out.directive("#include <es/script.h>");
  includeLibraries(unit, /*inHeader=*/true, out);
  for (std::size_t index = 0; index < module.tree.uses.size(); ++index)
    out.linesAt(unit.tokens()[module.tree.uses[index]].offset,
                fmt::format("#include \"{}\"", usedHeader(unit, index)));
  out.line("static_assert(es::detail::kGeneratedCodeVersion == {}, \"this file was generated for another "
           "version of the runtime\");",
           kGeneratedCodeVersion);
  silenceWarnings(out);
  for (const syntax::Enum &enumeration : module.tree.enums) declareEnum(enumeration, unit.tokens(), out);
  declareLifted(unit, out, /*followsEvents=*/false);
  for (const model::Event &event : module.events) declareEvent(event, unit.tokens(), out);
  declareLifted(unit, out, /*followsEvents=*/true);
  if (module.entityClass) declareClass(unit, out);
  out.blank();
  restoreWarnings(out);
  out.directive("#endif");
  return out.finish();
}

std::string implementation(const Unit &unit) {
  const model::Module &module = unit.module();
  Writer out = startFile(unit, ".cpp");
  out.directive("#include <es/script.h>");
  // The first C++ block comes before the file's own header, and may need these too.
  for (const bool inHeader : {true, false}) includeLibraries(unit, inHeader, out);
  if (module.tree.prologue != kNoToken) out.cppBlock(module.tree.prologue);
  out.directive(fmt::format("#include \"{}.h\"", fileName(unit.naming.outputStem)));
  if (module.entityClass) {
    defineComponentNames(unit, out);
    forEachProcedure(unit, out, Directives::Conditionals, [&](const graph::Procedure &procedure) {
      out.directive(fmt::format("#define STATE_{}_{} 0x{:08x}", module.entityClass->name,
                                procedure.declaration->name, procedure.states.front().number));
    });
  }
  writeBlocks(unit, out);
  silenceWarnings(out);
  if (module.entityClass) {
    defineDefaults(unit, out);
    defineFunctions(unit, out);
    defineInputs(unit, out);
    defineHandlers(unit, out);
    defineHidingMacro(unit, out);
    forEachProcedure(unit, out, Directives::All,
                     [&](const graph::Procedure &procedure) { defineNativeProcedure(unit, procedure, out); });
  }
  defineNativeTables(unit, out);
  restoreWarnings(out);
  for (const TokenIndex block : module.tree.trailingBlocks) out.cppBlock(block);
  return out.finish();
}

} // namespace

std::vector<OutputFile> emitNative(const Unit &unit) {
  // A braced list would copy each text.
  std::vector<OutputFile> files;
  files.push_back({unit.naming.outputStem + ".cpp", implementation(unit)});
  files.push_back({unit.naming.outputStem + ".h", header(unit)});
  return files;
}

std::vector<OutputFile> emitCatalog(std::span<const model::Module *const> modules, const std::string &name,
                                    const std::string &stem) {
  const std::string preamble = "// Generated by ecc. Do not edit.\n";
  std::string declarations;
  std::string entries;
  for (const model::Module *module : modules) {
    const std::string_view unique = uniqueName(*module);
    if (unique.empty()) continue;
    declarations += fmt::format("extern const es::Module es_module_{};\n", unique);
    entries += fmt::format("  &es_module_{},\n", unique);
  }
  return {
      {stem + ".cpp",
       fmt::format(
           "{}#include \"{}.h\"\n\n{}\nstatic const es::Module *const modules[] = {{\n{}  nullptr,\n}};\n"
           "constinit const es::Catalog {}{{modules}};\n",
           preamble, fileName(stem), declarations, entries, name)},
      {stem + ".h", fmt::format("{}#pragma once\n#include <es/catalog.h>\n\nextern const es::Catalog {};\n",
                                preamble, name)}};
}

} // namespace ecc::emit
