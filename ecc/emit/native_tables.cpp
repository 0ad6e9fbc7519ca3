#include "emit/native_tables.h"

#include "emit/class_parts.h"
#include "emit/native_identity.h"
#include "emit/native_procedure_tables.h"
#include "emit/native_wiring.h"
#include "model/attributes.h"

#include <llvm/ADT/StringExtras.h>

namespace ecc::emit {
namespace {

class TablesEmitter {
public:
  TablesEmitter(const Unit &unit, Writer &out)
      : unit_(unit), module_(unit.module()), tokens_(unit.tokens()), out_(out) {}

  void run() {
    const std::string unique = uniqueName(module_);
    if (unique.empty()) return;
    out_.blank();
    out_.line("#include <es/detail/hide_macros.h>");
    out_.line("extern const es::Module es_module_{};", unique);
    for (const syntax::Enum &enumeration : module_.tree.enums)
      if (module_.file == &module_) inScope(enumeration.scope, out_, [&] { enumTable(enumeration); });
    for (const model::Event &event : module_.events) inScope(event.scope, out_, [&] { eventTable(event); });
    const bool hasTrait = module_.entityClass && module_.entityClass->isTrait();
    const bool hasClass = module_.entityClass && !hasTrait;
    if (module_.entityClass)
      inScope(module_.entityClass->syntax->scope, out_,
              [&] { hasTrait ? traitTables(*module_.entityClass) : classTables(*module_.entityClass); });
    list("const es::EventType *", tableName("events"), [&] {
      for (const model::Event &event : module_.events) out_.line("&{}::es_type,", event.qualifiedName());
    });
    list("es::detail::Annotation", tableName("annotations"), [&] { listAnnotations(unit_, out_); });
    list("const es::TraitType *", tableName("library_traits"), [&] {
      for (const std::string_view trait : unit_.surroundings.libraryTraits())
        out_.line("&{}::es_trait,", trait);
    });
    const std::set<std::string> free = freeProceduresNamed();
    if (!free.empty())
      list("const es::EntityClass *", tableName("free_procedures"), [&] {
        for (const std::string &name : free) out_.line("&{}::es_class,", name);
      });
    out_.open("constinit const es::Module es_module_{}{{", unique);
    out_.line(".source = {},", stringLiteral(unit_.naming.sourcePath));
    out_.line(".entity_class = {},",
              hasClass ? fmt::format("&{}::es_class", module_.entityClass->qualifiedName) : "nullptr");
    listMember("events", "events");
    listMember("annotations", "annotations");
    if (hasTrait) out_.line(".trait = &{}::es_trait,", module_.entityClass->qualifiedName);
    listMember("library_traits", "library_traits");
    if (!free.empty()) listMember("es_free_procedures", "free_procedures");
    out_.close("};");
    out_.line("#include <es/detail/restore_macros.h>");
  }

private:
  std::string tableName(std::string_view what) const {
    return fmt::format("es_{}_{}", what, uniqueName(module_));
  }

  std::set<std::string> freeProceduresNamed() const {
    std::set<std::string> names;
    const auto add = [&](const model::FoundProcedure &found) {
      if (found.isFree()) names.insert(found.qualifiedName());
    };
    for (const graph::Procedure &procedure : unit_.graph) {
      for (const graph::Transfer &transfer : procedure.transfers)
        if (transfer.callee) add(unit_.surroundings.resolve(transfer.statement->target));
      for (const graph::Wait &wait : procedure.waits)
        if (!wait.statement->object.empty())
          add(unit_.surroundings.findFreeProcedure(wait.statement->target.name));
    }
    return names;
  }

  std::string formerNamesOf(TokenIndex name) const {
    return llvm::join(model::formerNamesAt(module_, name), " ");
  }

  void listMember(std::string_view member, std::string_view table) {
    out_.line(".{} = es::detail::entries({}),", member, tableName(table));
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
        out_.line("{{.value = {0}, .name = \"{0}\", .label = {1}}},", tokens_.text(entry.name),
                  tokens_.text(entry.label));
    });
    out_.line("constinit const es::EnumType {0}_enum{{.name = \"{1}\", .values = "
              "es::detail::entries(es_values_{0})}};",
              name, syntax::qualified(enumeration.scope, name));
    out_.blank();
  }

  void eventTable(const model::Event &event) {
    list("es::Field", fmt::format("es_fields_{}", event.name), [&] {
      for (const model::Field &field : event.fields)
        out_.lineAt(field.declaration.begin, "es::detail::field<&{0}::{1}>(\"{1}\", \"{2}\"),", event.name,
                    field.name, formerNamesOf(field.nameToken));
    });
    out_.line("constinit const es::EventType {0}::es_type = es::detail::event_type<{0}>(\"{1}\", "
              "es::detail::entries(es_fields_{0}));",
              event.name, event.qualifiedName());
    out_.line("const es::EventType *{}::es_event_type() const {{ return &es_type; }}", event.name);
    for (const model::Field &field : event.fields)
      if (!isArithmeticType(field.type) && !unit_.settings().types.properties.contains(field.type))
        out_.lineAt(field.declaration.begin,
                    "ES_DETAIL_WARN_IF_UNSAVABLE(decltype({0}::{1}), \"the member '{1}' of {0}\");",
                    event.name, field.name);
    out_.blank();
  }

  void property(const model::Class &entity, const model::Property &property) {
    const syntax::Property &written = property.syntax;
    out_.lineAt(
        written.begin(),
        "es::detail::property<&{0}::{1}>({{.id = 0x{2:08x}, .name = \"{1}\", .type = es::PropertyType::{3}",
        entity.name, property.name, property.id, property.type->nativeKind);
    if (property.type == &unit_.settings().types.flags)
      out_.text(fmt::format(", .enum_type = &{}_enum", property.enumName));
    out_.text(fmt::format(", .label = {}", literalOrEmpty(unit_, written.label)));
    if (written.shortcut != kNoToken)
      out_.text(fmt::format(", .shortcut = {}", tokens_.text(written.shortcut)));
    if (written.colour.empty() && written.label != kNoToken) out_.text(", .colour = 0x7F0000FF");
    for (const auto &[member, bits] :
         {std::pair("colour", written.colour), std::pair("flags", written.flags)}) {
      if (bits.empty()) continue;
      out_.text(fmt::format(", .{} = es::detail::low_bits(", member));
      out_.copy(bits);
      out_.text(")");
    }
    const auto attributes = model::readAttributes(tokens_, written.attributes);
    if (attributes.networked) out_.text(", .networked = true");
    if (attributes.transient) out_.text(", .transient = true");
    out_.text("}),");
  }

  static std::string_view componentKind(std::string_view word) {
    if (word == "texture") return "Texture";
    if (word == "sound") return "Sound";
    if (word == "class") return "Class";
    return word == "model" || word == "skamodel" ? "Model" : "Other";
  }

  void propertyTable(const model::Class &entity) {
    requireValues(unit_, out_);
    list("es::Property", tableName("properties"), [&] {
      forEachProperty(unit_, out_, [&](const model::Property &entry) { property(entity, entry); });
    });
  }

  static bool hasWiring(const syntax::Class &written) {
    return !written.traits.empty() || !written.inputs.empty() || !written.outputs.empty();
  }

  void wiringTables(const model::Class &entity) {
    const syntax::Class &written = *entity.syntax;
    if (!hasWiring(written)) return;
    list("const es::TraitType *", tableName("traits"), [&] {
      for (const syntax::TraitUse &use : written.traits)
        out_.lineAt(use.name, "&{}::es_trait,", tokens_.qualifiedName(use.name));
    });
    list("es::Input", tableName("inputs"), [&] {
      for (const syntax::Input &input : written.inputs)
        out_.line("es::detail::input<&{0}::es_input_{1}>(\"{1}\", \"{2}\"),", entity.name,
                  tokens_.text(input.name), formerNamesOf(input.name));
    });
    list("es::Output", tableName("outputs"), [&] {
      for (const TokenIndex output : written.outputs)
        out_.line("{{.name = \"{}\", .trait = es::detail::trait_of<{}>(), .former_names = \"{}\"}},",
                  tokens_.text(output), entity.name, formerNamesOf(output));
    });
    defineOutputs(unit_, tableName("outputs"), out_);
  }

  /// `traits` is the member that lists the traits which are named.
  void wiringMembers(const model::Class &entity, std::string_view traits) {
    if (!hasWiring(*entity.syntax)) return;
    listMember(traits, "traits");
    listMember("inputs", "inputs");
    listMember("outputs", "outputs");
  }

  void traitTables(const model::Class &trait) {
    propertyTable(trait);
    wiringTables(trait);
    out_.open("constinit const es::TraitType {}::es_trait{{", trait.name);
    out_.line(".id = {},", module_.id);
    out_.line(".name = \"{}\",", trait.qualifiedName);
    out_.line(".module = &es_module_{},", uniqueName(module_));
    listMember("properties", "properties");
    wiringMembers(trait, "required");
    out_.lineAt(trait.syntax->name, ".detail = es::detail::trait_code<{}>(),", trait.name);
    out_.close("};");
  }

  /// `InitClass` is `init_class`.
  static std::string memberFor(const ClassHook &hook) { return llvm::convertToSnakeFromCamelCase(hook.name); }

  void classTables(const model::Class &entity) {
    forEachProcedure(unit_, out_, Directives::Conditionals, [&](const graph::Procedure &procedure) {
      defineProcedureTables(unit_, procedure, out_);
    });
    propertyTable(entity);
    wiringTables(entity);
    list("es::Component", tableName("components"), [&] {
      for (const model::Component &component : entity.components)
        out_.lineAt(component.syntax->begin(),
                    "{{.id = 0x{:08x}, .kind = es::ComponentKind::{}, .name = \"{}\", .path = {}, "
                    ".editor_only = {}}},",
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
      if (!implements(entity, hook)) continue;
      out_.line("void {}_On{}({});", entity.name, hook.name, hook.parameters);
      hooks.push_back(fmt::format(".{} = {}_On{}", memberFor(hook), entity.name, hook.name));
    }
    out_.open("constinit const es::EntityClass {}::es_class{{", entity.name);
    out_.line(".id = {},", module_.id);
    out_.line(".name = \"{}\",", entity.qualifiedName);
    out_.line(".display_name = {},", literalOrEmpty(unit_, entity.syntax->displayName));
    out_.line(".thumbnail = {},", literalOrEmpty(unit_, entity.syntax->thumbnail));
    out_.lineAt(entity.syntax->placeOfBase(), ".base = &{}::es_class,", entity.writtenBase);
    out_.line(".module = &es_module_{},", uniqueName(module_));
    listMember("properties", "properties");
    listMember("components", "components");
    out_.lineAt(entity.syntax->name,
                ".detail = es::detail::class_code<{0}, {1}>(es::detail::entries({3}), {{{2}}}),", entity.name,
                entity.has("AbstractBaseClass"), llvm::join(hooks, ", "), tableName("procedures"));
    wiringMembers(entity, "traits");
    out_.close("};");
  }

  const Unit &unit_;
  const model::Module &module_;
  const Tokens &tokens_;
  Writer &out_;
};

std::string firstName(const model::Module &module) {
  if (module.entityClass) return module.entityClass->qualifiedName;
  if (!module.events.empty()) return module.events.front().qualifiedName();
  if (!module.tree.enums.empty())
    return syntax::qualified(module.tree.enums.front().scope,
                             module.tokens.text(module.tree.enums.front().name));
  return module.types.empty() ? "" : module.types.front().qualifiedName;
}

} // namespace

std::string uniqueName(const model::Module &module) {
  return (model::isLibraryScript(module) ? "es_library_" : "") + asIdentifier(firstName(module));
}

void requireValues(const Unit &unit, Writer &out) {
  forEachProperty(unit, out, [&](const model::Property &entry) {
    if (entry.type == &unit.settings().types.anyValue &&
        !model::readAttributes(unit.tokens(), entry.syntax.attributes).transient)
      out.lineAt(entry.syntax.name, "ES_DETAIL_REQUIRE_VALUE(decltype({0}::{1}), \"the property '{1}'\");",
                 unit.module().entityClass->name, entry.name);
  });
}

void defineNativeTables(const Unit &unit, Writer &out) { TablesEmitter(unit, out).run(); }

} // namespace ecc::emit
