#include "graph/type_hints.h"

namespace ecc::graph {

TypeHint hintOfType(std::string_view type, const model::Surroundings &surroundings) {
  const CppNames &names = surroundings.cpp().names;
  if (type.starts_with("::")) type.remove_prefix(2);
  if (const auto alias = names.aliases.find(std::string(type)); alias != names.aliases.end())
    type = alias->second;
  if (isArithmeticType(type) || surroundings.isEnum(type) || names.enums.contains(type) ||
      (type.starts_with("enum ") && type.find('{') == std::string_view::npos))
    return TypeHint::Number;
  const auto &properties = surroundings.settings().types.properties;
  const auto property = properties.find(type);
  if (property == properties.end())
    return surroundings.isEvent(type) ? TypeHint::OtherValue : TypeHint::Unknown;
  return property->second.defaultRule == DefaultRule::Required && property->second.nativeKind != "Custom"
             ? TypeHint::PlainValue
             : TypeHint::OtherValue;
}

bool isKnownType(std::string_view name, const model::Surroundings &surroundings) {
  return hintOfType(name, surroundings) != TypeHint::Unknown ||
         surroundings.cpp().names.types.contains(name) || surroundings.findClass(name) != nullptr ||
         surroundings.module().entityClass->nestedTypes.contains(name) || name == "CEntity" ||
         name == "CLiveEntity" || name == "CRationalEntity" || name == "CEntityEvent";
}

} // namespace ecc::graph
