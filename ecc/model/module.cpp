#include "model/module.h"

namespace ecc::model {

std::string_view Module::unquoted(TokenIndex token) const {
  const std::string_view text = tokens.text(token);
  return text.size() < 2 ? std::string_view() : text.substr(1, text.size() - 2);
}

std::string dump(const Module &module) {
  std::string text = fmt::format("file {}\n", module.id);
  for (const Event &event : module.events) {
    text += fmt::format("event {} 0x{:08x}\n", event.name, event.code);
    for (const Field &field : event.fields) text += fmt::format("  {} {}\n", field.type, field.name);
  }
  if (!module.entityClass) return text;
  const Class &entity = *module.entityClass;
  text += entity.isTrait() ? fmt::format("trait {}\n", entity.name)
                           : fmt::format("class {} : {}\n", entity.name, entity.base);
  for (const auto &[feature, token] : entity.features) text += fmt::format("  feature {}\n", feature);
  for (const Property &property : entity.properties)
    text += fmt::format("  property 0x{:08x} {} {}\n", property.id, property.cppType, property.name);
  for (const Component &component : entity.components)
    text += fmt::format("  component 0x{:08x} {} {}\n", component.id,
                        module.tokens.text(component.syntax->kind), component.name);
  for (const Procedure &procedure : entity.procedures) {
    const syntax::Target overridden = procedure.syntax->overridden;
    text += fmt::format("  procedure {}({})", procedure.name, procedure.eventType);
    if (procedure.overrides())
      text += fmt::format(
          " overrides {}",
          module.tokens.spelling({std::min(overridden.className, overridden.name), overridden.name + 1}));
    text += '\n';
  }
  return text;
}

} // namespace ecc::model
