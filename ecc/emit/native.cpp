#include "emit/class_parts.h"
#include "emit/native_identity.h"
#include "emit/native_procedure.h"
#include "emit/native_wiring.h"
#include "model/attributes.h"
#include "source/paths.h"

#include <llvm/ADT/StringExtras.h>

namespace ecc::emit {
namespace {

/// Must equal `es::detail::kGeneratedCodeVersion`. Raise both when generated code needs a different runtime.
constexpr int kGeneratedCodeVersion = 2;

/// A name that no other file of the program can have, since C++ allows one definition of a type. It is empty
/// for a file that declares nothing.
std::string_view uniqueName(const model::Module &module) {
  if (module.entityClass) return module.entityClass->name;
  if (!module.events.empty()) return module.events.front().name;
  return module.tree.enums.empty() ? "" : module.tokens.text(module.tree.enums.front().name);
}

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

class TablesEmitter {
public:
  TablesEmitter(const Unit &unit, Writer &out)
      : unit_(unit), module_(unit.module()), tokens_(unit.tokens()), out_(out) {}

  void run() {
    const std::string_view unique = uniqueName(module_);
    if (unique.empty()) return;
    out_.blank();
    out_.line("extern const es::Module es_module_{};", unique);
    for (const syntax::Enum &enumeration : module_.tree.enums) enumTable(enumeration);
    for (const model::Event &event : module_.events) eventTable(event);
    const bool hasTrait = module_.entityClass && module_.entityClass->isTrait();
    const bool hasClass = module_.entityClass && !hasTrait;
    if (hasClass) classTables(*module_.entityClass);
    if (hasTrait) traitTables(*module_.entityClass);
    list("const es::EventType *", tableName("events"), [&] {
      for (const model::Event &event : module_.events) out_.line("&{}::es_type,", event.name);
    });
    list("es::detail::Annotation", tableName("annotations"), [&] { listAnnotations(unit_, out_); });
    list("const es::TraitType *", tableName("library_traits"), [&] {
      for (const std::string_view trait : unit_.surroundings.libraryTraits())
        out_.line("&{}::es_trait,", trait);
    });
    out_.line("constinit const es::Module es_module_{0}{{{1}, {2}, es::detail::entries(es_events_{0}), "
              "es::detail::entries(es_annotations_{0}), {3}, es::detail::entries(es_library_traits_{0})}};",
              unique, stringLiteral(unit_.naming.sourcePath),
              hasClass ? fmt::format("&{}::es_class", unique) : "nullptr",
              hasTrait ? fmt::format("&{}::es_trait", unique) : "nullptr");
  }

private:
  std::string tableName(std::string_view what) const {
    return fmt::format("es_{}_{}", what, uniqueName(module_));
  }

  /// An array with one spare entry at its end, since C++ has no empty arrays and `#if` can empty any list.
  template <class Entries> void list(std::string_view type, std::string_view name, const Entries &entries) {
    out_.open("static constinit {}{}const {}[] = {{", type, type.ends_with('*') ? "" : " ", name);
    entries();
    out_.line("{{}},");
    out_.close("};");
  }

  void enumTable(const syntax::Enum &enumeration) {
    const std::string_view name = tokens_.text(enumeration.name);
    list("es::EnumValue", fmt::format("es_values_{}", name), [&] {
      for (const syntax::Enumerator &entry : enumeration.enumerators)
        out_.line("{{{0}, \"{0}\", {1}}},", tokens_.text(entry.name), tokens_.text(entry.label));
    });
    out_.line("constinit const es::EnumType {0}_enum{{\"{0}\", es::detail::entries(es_values_{0})}};", name);
    out_.blank();
  }

  void eventTable(const model::Event &event) {
    list("es::Field", fmt::format("es_fields_{}", event.name), [&] {
      for (const model::Field &field : event.fields)
        out_.lineAt(field.declaration.begin, "es::detail::field<&{0}::{1}>(\"{1}\"),", event.name,
                    field.name);
    });
    out_.line("constinit const es::EventType {0}::es_type = es::detail::event_type<{0}>(\"{0}\", "
              "es::detail::entries(es_fields_{0}));",
              event.name);
    out_.blank();
  }

  void property(const model::Class &entity, const model::Property &property) {
    const TokenIndex shortcut = property.syntax.shortcut;
    out_.lineAt(property.syntax.id,
                "es::detail::property<&{0}::{1}>(0x{2:08x}, \"{1}\", es::PropertyType::{3}, {4}, {5}, {6}, ",
                entity.name, property.name, property.id, property.type->nativeKind,
                property.type == &unit_.settings().types.flags ? fmt::format("&{}_enum", property.enumName)
                                                               : "nullptr",
                literalOrEmpty(unit_, property.syntax.label),
                shortcut == kNoToken ? "0" : tokens_.text(shortcut));
    writeColourAndFlags(property, out_);
    if (model::readAttributes(tokens_, property.syntax.attributes).networked) out_.text(", true");
    out_.text("),");
  }

  static std::string_view componentKind(std::string_view word) {
    if (word == "texture") return "Texture";
    if (word == "sound") return "Sound";
    if (word == "class") return "Class";
    return word == "model" || word == "skamodel" ? "Model" : "Other";
  }

  void propertyTable(const model::Class &entity) {
    list("es::Property", tableName("properties"), [&] {
      forEachProperty(unit_, out_, [&](const model::Property &entry) { property(entity, entry); });
    });
  }

  /// Returns the initialisers of the descriptor's traits, inputs and outputs.
  std::string wiringTables(const model::Class &entity) {
    const syntax::Class &written = *entity.syntax;
    if (written.traits.empty() && written.inputs.empty() && written.outputs.empty()) return "{}, {}, {}";
    list("const es::TraitType *", tableName("traits"), [&] {
      for (const syntax::TraitUse &use : written.traits)
        out_.lineAt(use.name, "&{}::es_trait,", tokens_.text(use.name));
    });
    list("es::Input", tableName("inputs"), [&] {
      for (const syntax::Input &input : written.inputs)
        out_.line("es::detail::input<&{0}::es_input_{1}>(\"{1}\"),", entity.name, tokens_.text(input.name));
    });
    list("es::Output", tableName("outputs"), [&] {
      for (const TokenIndex output : written.outputs)
        out_.line("{{\"{}\", es::detail::trait_of<{}>()}},", tokens_.text(output), entity.name);
    });
    defineOutputs(unit_, tableName("outputs"), out_);
    return fmt::format("es::detail::entries(es_traits_{0}), es::detail::entries(es_inputs_{0}), "
                       "es::detail::entries(es_outputs_{0})",
                       entity.name);
  }

  void traitTables(const model::Class &trait) {
    propertyTable(trait);
    const std::string wiring = wiringTables(trait);
    out_.open("constinit const es::TraitType {}::es_trait{{", trait.name);
    out_.line("{0}, \"{1}\", &es_module_{1}, es::detail::entries(es_properties_{1}),", module_.id,
              trait.name);
    out_.line("{},", wiring);
    out_.lineAt(trait.syntax->name, "es::detail::trait_code<{}>(),", trait.name);
    out_.close("};");
  }

  void classTables(const model::Class &entity) {
    propertyTable(entity);
    const std::string wiring = wiringTables(entity);
    list("es::Component", tableName("components"), [&] {
      for (const model::Component &component : entity.components)
        out_.lineAt(component.syntax->id, "{{0x{:08x}, es::ComponentKind::{}, \"{}\", {}, {}}},",
                    component.id, componentKind(tokens_.text(component.syntax->kind)), component.name,
                    tokens_.text(component.syntax->path), component.syntax->editorOnly);
    });
    list("const es::detail::Procedure *", tableName("procedures"), [&] {
      forEachProcedure(unit_, out_, Directives::Conditionals, [&](const graph::Procedure &procedure) {
        out_.line("&{}::es_procedure_{},", entity.name, procedure.declaration->name);
      });
    });
    std::vector<std::string> hooks;
    for (const ClassHook &hook : kClassHooks) {
      hooks.push_back(implements(entity, hook) ? fmt::format("{}_On{}", entity.name, hook.name) : "nullptr");
      if (implements(entity, hook)) out_.line("void {}({});", hooks.back(), hook.parameters);
    }
    out_.open("constinit const es::EntityClass {}::es_class{{", entity.name);
    out_.line("{}, \"{}\", {}, {},", module_.id, entity.name,
              literalOrEmpty(unit_, entity.syntax->displayName),
              literalOrEmpty(unit_, entity.syntax->thumbnail));
    out_.lineAt(entity.syntax->base, "&{1}::es_class, &es_module_{0},", entity.name, entity.base);
    out_.line("es::detail::entries(es_properties_{0}), es::detail::entries(es_components_{0}),", entity.name);
    out_.lineAt(entity.syntax->name,
                "es::detail::class_code<{0}, {1}>(es::detail::entries(es_procedures_{0}), {{{2}}}),",
                entity.name, entity.has("AbstractBaseClass"), llvm::join(hooks, ", "));
    out_.line("{},", wiring);
    out_.close("};");
  }

  const Unit &unit_;
  const model::Module &module_;
  const Tokens &tokens_;
  Writer &out_;
};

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
  for (const TokenIndex block : module.tree.blocks) out.cppBlock(block);
  silenceWarnings(out);
  if (module.entityClass) {
    defineDefaults(unit, out);
    defineFunctions(unit, out);
    defineInputs(unit, out);
    defineHandlers(unit, out);
    forEachProcedure(unit, out, Directives::All,
                     [&](const graph::Procedure &procedure) { defineNativeProcedure(unit, procedure, out); });
  }
  TablesEmitter(unit, out).run();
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
