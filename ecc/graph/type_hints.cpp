#include "graph/type_hints.h"

namespace ecc::graph {

namespace {

using model::NameKind;

/// Classic code takes most of its types from the engine's headers, which are not read. So it loses little if
/// those of distant scripts are as unknown, and reading all of them would triple the time for a file.
bool isOfScript(NameKind kind, std::string_view name, const model::Surroundings &surroundings) {
  if (surroundings.keepsClassicScopes()) return surroundings.isDeclaredNearby(kind, name);
  if (kind == NameKind::Class) return surroundings.findClass(name) != nullptr;
  return kind == NameKind::Enum ? surroundings.isEnum(name) : surroundings.isEvent(name);
}

} // namespace

TypeHint hintOfType(std::string_view type, const model::Surroundings &surroundings) {
  const CppNames &names = surroundings.cpp().names;
  if (type.starts_with("::")) type.remove_prefix(2);
  if (const auto alias = names.aliases.find(std::string(type)); alias != names.aliases.end())
    type = alias->second;
  if (isArithmeticType(type) || isOfScript(NameKind::Enum, type, surroundings) ||
      names.enums.contains(type) || (type.starts_with("enum ") && type.find('{') == std::string_view::npos))
    return TypeHint::Number;
  const auto &properties = surroundings.settings().types.properties;
  const auto property = properties.find(type);
  if (property == properties.end())
    return isOfScript(NameKind::Event, type, surroundings) ? TypeHint::OtherValue : TypeHint::Unknown;
  return property->second.defaultRule == DefaultRule::Required && property->second.nativeKind != "Custom"
             ? TypeHint::PlainValue
             : TypeHint::OtherValue;
}

bool isKnownType(std::string_view name, const model::Surroundings &surroundings) {
  return hintOfType(name, surroundings) != TypeHint::Unknown ||
         surroundings.cpp().names.types.contains(name) || isOfScript(NameKind::Class, name, surroundings) ||
         surroundings.module().entityClass->nestedTypes.contains(name) || name == "CEntity" ||
         name == "CLiveEntity" || name == "CRationalEntity" || name == "CEntityEvent";
}

} // namespace ecc::graph
