#include "emit/native_tables.h"

#include "emit/class_parts.h"
#include "emit/native_identity.h"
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

} // namespace

std::string_view uniqueName(const model::Module &module) {
  if (module.entityClass) return module.entityClass->name;
  if (!module.events.empty()) return module.events.front().name;
  return module.tree.enums.empty() ? "" : module.tokens.text(module.tree.enums.front().name);
}

void defineNativeTables(const Unit &unit, Writer &out) { TablesEmitter(unit, out).run(); }

} // namespace ecc::emit
