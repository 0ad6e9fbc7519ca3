#include "emit/se1_tables.h"

#include "emit/class_parts.h"
#include "emit/se1_procedure.h"

#include <llvm/ADT/STLExtras.h>

namespace ecc::emit {
namespace {

std::string_view engineConstant(const model::Property &property, Dialect dialect) {
  if (property.type->nativeKind == "Time" && dialect == Dialect::Enhanced) return "ENGINE_SPECIFIC_EPT_TIME";
  if (property.type->nativeKind == "Time" && dialect == Dialect::Revolution)
    return "CEntityProperty::EPT_DOUBLE";
  return property.type->engineConstant;
}

/// Adds a `CEntityProperty` expression to the current line. A reference has no offset and no enum.
void writeProperty(const Unit &unit, const model::Property &property, bool isReference, Writer &out) {
  const Dialect dialect = unit.settings().dialect;
  const TokenIndex shortcut = property.syntax.shortcut;
  out.text(fmt::format(
      "{}({}, {}, 0x{:08x}, {}, {}, {}, ",
      dialect == Dialect::Enhanced ? "ENGINE_SPECIFIC_PROP_DEF" : "CEntityProperty",
      engineConstant(property, dialect),
      isReference || property.enumName.empty() ? "NULL" : fmt::format("&{}_enum", property.enumName),
      property.id,
      isReference ? "0" : fmt::format("ECC_OFFSETOF({}, {})", unit.module().entityClass->name, property.name),
      literalOrEmpty(unit, property.syntax.label),
      shortcut == kNoToken ? "0" : unit.tokens().text(shortcut)));
  if (dialect == Dialect::Enhanced || dialect == Dialect::Revolution)
    out.text(fmt::format("\"{}\", ", property.name));
  writeColourAndFlags(property, out);
  out.text(")");
}

void writePropertyReferences(const Unit &unit, std::string_view prefix, Writer &out) {
  const model::Class &entity = *unit.module().entityClass;
  // `m_penPrediction` alone does not count, as in the table of properties.
  if (entity.syntax->properties.empty()) {
    out.line("{}EntityPropertyRef {}_proprefs[] = {{ EntityPropertyRef() }};", prefix, entity.name);
    out.line("{}const INDEX {}_proprefsct = 0;", prefix, entity.name);
    return;
  }
  out.open("{}EntityPropertyRef {}_proprefs[] = {{", prefix, entity.name);
  forEachProperty(unit, out, [&](const model::Property &property) {
    out.lineAt(property.syntax.id, "EntityPropertyRef(\"{}\", ", property.name);
    writeProperty(unit, property, /*isReference=*/true, out);
    out.text("),");
  });
  out.close("};");
  out.line("{0}const INDEX {1}_proprefsct = ARRAYCOUNT({1}_proprefs);", prefix, entity.name);
}

class TablesEmitter {
public:
  explicit TablesEmitter(const Unit &unit)
      : unit_(unit), module_(unit.module()), tokens_(unit.tokens()), out_(startFile(unit, "_tables.h")) {}

  OutputFile run() {
    for (const syntax::Enum &enumeration : module_.tree.enums) enumTable(enumeration);
    if (hasEnhancedExtras(unit_.settings()) || dialect() == Dialect::Se150) eventTables();
    if (module_.entityClass) {
      out_.blank();
      out_.directive(fmt::format("#define ENTITYCLASS {}", entity().name));
      properties();
      components();
      handlers();
      classDefinition();
    }
    return out_.finish();
  }

private:
  const model::Class &entity() const { return *module_.entityClass; }
  Dialect dialect() const { return unit_.settings().dialect; }

  void enumTable(const syntax::Enum &enumeration) {
    out_.blank();
    out_.open("EP_ENUMBEG({})", tokens_.text(enumeration.name));
    for (const syntax::Enumerator &entry : enumeration.enumerators)
      out_.line("EP_ENUMVALUE({}, {}),", tokens_.text(entry.name), tokens_.text(entry.label));
    out_.close(fmt::format("EP_ENUMEND({});", tokens_.text(enumeration.name)));
  }

  void eventTables() {
    const bool enhanced = dialect() == Dialect::Enhanced;
    out_.blank();
    for (const model::Event &event : module_.events) {
      out_.line("CEntityEvent *{0}_New(void) {{ return new {0}; }}", event.name);
      out_.line("CDLLEntityEvent DLLEvent_{0} = {{ 0x{1:08x}, &{0}_New{2} }};", event.name, event.code,
                enhanced ? fmt::format(", sizeof({})", event.name) : "");
    }
    if (!module_.entityClass) return;
    out_.open("CDLLEntityEvent *{}_events[] = {{", entity().name);
    for (const model::Event &event : llvm::reverse(module_.events)) out_.line("&DLLEvent_{},", event.name);
    if (module_.events.empty()) out_.line("NULL");
    out_.close("};");
    if (enhanced)
      out_.line("const INDEX {}_eventsct = {};", entity().name, module_.events.size());
    else
      out_.directive(fmt::format("#define {}_eventsct {}", entity().name, module_.events.size()));
  }

  /// C++ has no empty arrays, so an empty table gets `filler` and a count of 0.
  template <class Entries>
  void table(std::string_view type, std::string_view suffix, bool empty, std::string_view filler,
             const Entries &entries) {
    const std::string name = fmt::format("{}_{}", entity().name, suffix);
    out_.blank();
    out_.open("{} {}[] = {{", type, name);
    if (empty)
      out_.line("{}", filler);
    else
      entries();
    out_.close("};");
    out_.directive(fmt::format("#define {}ct {}", name, empty ? "0" : fmt::format("ARRAYCOUNT({})", name)));
  }

  /// The constructors are inline, and g++ takes long to optimise a copy for each entry of a table. So while
  /// `table` is written, the constructor's name stands for one function that calls it.
  template <class Table>
  void withSharedConstructor(std::string_view type, std::string_view parameters, std::string_view arguments,
                             std::size_t entries, const Table &table) {
    constexpr std::size_t kFewest = 3;
    if (dialect() != Dialect::Classic || entries < kFewest) return table();
    out_.blank();
    out_.directive("#if defined(__GNUC__) && !defined(__clang__)");
    out_.line(
        "template <class Kind> static __attribute__((noinline)) {0} ecc_{1}_{0}(Kind kind, {2}) throw() {{ "
        "return {0}(kind, {3}); }}",
        type, entity().name, parameters, arguments);
    out_.directive(
        fmt::format("#define {0}(kind, {2}) ecc_{1}_{0}(kind, {2})", type, entity().name, arguments));
    out_.directive("#endif");
    table();
    out_.directive(fmt::format("#undef {}", type));
  }

  void properties() {
    // The Linux ports define `_offsetof`, because `offsetof` on these classes draws a warning from their
    // compilers.
    for (const std::string_view line :
         {"#ifndef ECC_OFFSETOF", "#ifdef _offsetof", "#define ECC_OFFSETOF _offsetof", "#else",
          "#define ECC_OFFSETOF offsetof", "#endif", "#endif"})
      out_.directive(line);
    const auto entries = [&] {
      forEachProperty(unit_, out_, [&](const model::Property &property) {
        out_.lineAt(property.syntax.id, "");
        writeProperty(unit_, property, /*isReference=*/false, out_);
        out_.text(",");
      });
    };
    const std::size_t count = entity().syntax->properties.size();
    withSharedConstructor(
        "CEntityProperty",
        "CEntityPropertyEnumType *values, ULONG id, SLONG offset, const char *label, char shortcut, "
        "COLOR colour, ULONG flags",
        "values, id, offset, label, shortcut, colour, flags", count,
        [&] { table("CEntityProperty", "properties", count == 0, "CEntityProperty()", entries); });
    if (hasEnhancedExtras(unit_.settings())) writePropertyReferences(unit_, "", out_);
  }

  void components() {
    out_.blank();
    defineComponentNames(unit_, out_);
    const auto entries = [&] {
      for (const model::Component &component : entity().components) {
        std::string_view flags;
        if (dialect() == Dialect::Se150) flags = component.syntax->editorOnly ? "2, " : "0, ";
        out_.lineAt(component.syntax->id, "CEntityComponent({}, 0x{:08x}, {}\"EFNM\" {}),",
                    component.engineConstant, component.id, flags, tokens_.text(component.syntax->path));
      }
    };
    const std::size_t count = entity().components.size();
    withSharedConstructor("CEntityComponent", "ULONG id, const char *path", "id, path", count, [&] {
      table("CEntityComponent", "components", count == 0, "CEntityComponent()", entries);
    });
  }

  void handlers() {
    table("CEventHandlerEntry", "handlers", unit_.graph.empty(), "{0, -1, NULL, \"\"}", [&] {
      forEachProcedure(unit_, out_, Directives::Conditionals, [&](const graph::Procedure &procedure) {
        const syntax::Target overridden = procedure.declaration->syntax->overridden;
        for (graph::StateId id = 0; id < procedure.states.size(); ++id) {
          const bool overrides = id == 0 && procedure.declaration->overrides();
          const std::string entry = fmt::format(
              "{{0x{0:08x}, {1}, CEntity::pEventHandler(&{2}::{3}), DEBUGSTRING(\"{2}::{3}\")}},",
              procedure.states[id].number, overrides ? se1StateMacro(*procedure.overridden) : "-1",
              entity().name, graph::methodName(procedure, id));
          if (overrides)
            out_.lineAt(overridden.name, "{}", entry);
          else
            out_.line("{}", entry);
          for (const std::uint32_t former : procedure.states[id].formerNumbers)
            out_.line("{{0x{0:08x}, -1, CEntity::pEventHandler(&{1}::{2}), DEBUGSTRING(\"{1}::{2}\")}},",
                      former, entity().name, se1FormerMethod(procedure, former));
        }
      });
    });
  }

  void classDefinition() {
    const std::string_view name = entity().name;
    const std::string_view thumbnail = literalOrEmpty(unit_, entity().syntax->thumbnail);
    out_.blank();
    out_.lineAt(entity().syntax->name, "CEntity *{}_New(void) {{ return {}; }}", name,
                entity().has("AbstractBaseClass") ? "NULL" : fmt::format("new {}", name));
    for (const ClassHook &hook : kClassHooks)
      out_.line("void {}_On{}({}){}", name, hook.name, hook.parameters,
                implements(entity(), hook) ? ";" : " {}");
    out_.lineAt(entity().syntax->base, "ENTITY_CLASSDEFINITION({}, {}, {}, {}, 0x{:08x});", name,
                entity().base, literalOrEmpty(unit_, entity().syntax->displayName), thumbnail, module_.id);
    out_.line("DECLARE_CTFILENAME(_fnm{}_tbn, {});", name, thumbnail);
    if (hasEnhancedExtras(unit_.settings())) out_.line("ENTITYTABLEENTRY({});", name);
  }

  const Unit &unit_;
  const model::Module &module_;
  const Tokens &tokens_;
  Writer out_;
};

} // namespace

OutputFile emitSe1Tables(const Unit &unit) { return TablesEmitter(unit).run(); }

std::string emitPropertyList(const Unit &unit, bool preamble) {
  Writer out(unit.tokens(), "", "", "");
  if (preamble) {
    out.line(
        "// Generated by ecc. Define ENTITYPROPERTYREF_ENTRY before including this to visit each class.");
    for (const std::string_view line :
         {"#include <EccExtras/EntityProperties.h>", "#ifndef ENTITYPROPERTYREF_ENTRY",
          "#define ENTITYPROPERTYREF_ENTRY(Class, Refs, RefsCount)", "#endif",
          "#ifndef ENTITYPROPERTYREF_DECL", "#define ENTITYPROPERTYREF_DECL static", "#endif"})
      out.directive(line);
  }
  if (unit.module().entityClass) {
    out.blank();
    writePropertyReferences(unit, "ENTITYPROPERTYREF_DECL ", out);
    out.line("ENTITYPROPERTYREF_ENTRY({0}, {0}_proprefs, {0}_proprefsct);", unit.module().entityClass->name);
  }
  return out.finish().text;
}

} // namespace ecc::emit
