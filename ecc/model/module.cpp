#include "model/module.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/xxhash.h>

namespace ecc::model {

std::uint32_t idOfName(std::string_view qualifiedName) {
  constexpr std::uint32_t kFirst = 1U << 30;
  return kFirst + static_cast<std::uint32_t>(llvm::xxHash64(llvm::StringRef(qualifiedName)) % kFirst);
}

std::vector<const Module *> Module::parts() const {
  std::vector<const Module *> result;
  result.reserve(file->earlierParts.size() + 1);
  for (const std::unique_ptr<Module> &part : file->earlierParts) result.push_back(part.get());
  result.push_back(file);
  return result;
}

const Module *Module::findClass(std::string_view name) const {
  if (file->entityClass && file->entityClass->name == name) return file;
  for (const std::unique_ptr<Module> &part : llvm::reverse(file->earlierParts))
    if (part->entityClass->name == name) return part.get();
  return nullptr;
}

const Module &Module::partAt(TokenIndex token) const {
  for (const std::unique_ptr<Module> &part : file->earlierParts)
    if (token >= part->entityClass->syntax->name && token < part->entityClass->syntax->end) return *part;
  return *file;
}

std::string_view Module::unquoted(TokenIndex token) const {
  const std::string_view literal = tokens.text(token);
  return literal.size() < 2 ? std::string_view() : literal.substr(1, literal.size() - 2);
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
