#pragma once

#include "diagnostics/diagnostics.h"

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace ecc {

/// What a property holds when its declaration gives no default.
enum class DefaultRule : std::uint8_t {
  Required,
  AlwaysNull, ///< writing a default is an error
  EmptyModel,
  EmptyAnimation,
  EmptyModelInstance,
  OwnedSound,
  ValueInitialized,
};

struct PropertyType {
  /// The enumerator of `es::PropertyType`, or nothing if only se1 has the type.
  std::string nativeKind;
  /// The engine's constant, such as `CEntityProperty::EPT_FLOAT`.
  std::string engineConstant;
  std::string cppType;
  DefaultRule defaultRule = DefaultRule::Required;
};

/// The property types and component kinds of all dialects, and those that `-cfg` adds.
struct TypeTable {
  TypeTable();

  /// Adds or replaces an entry for each `ECC_PROP_TYPE(...)` and `ECC_COMP_TYPE(...)` in the file.
  void configure(const SourceFile &file, Diagnostics &diagnostics);

  std::map<std::string, PropertyType, std::less<>> properties;
  /// From the word in the source to the engine's constant.
  std::map<std::string, std::string, std::less<>> components;
  /// The types of `enum X`, `flags X` and `zoneflags_ex X` properties.
  PropertyType enumeration{"Enum", "CEntityProperty::EPT_ENUM", ""};
  PropertyType flags{"Flags", "CEntityProperty::EPT_FLAGS", "ULONG"};
  PropertyType wideFlags{"", "CEntityProperty::EPT_ZONEFLAGS_EX", "ULONG64"};
  /// Any other C++ type, which the C++ compiler checks.
  PropertyType anyValue{"Custom", "", "", DefaultRule::ValueInitialized};
};

/// Whether `type`, spelled as in `syntax::Declaration::type`, is a number of C++ or of the script vocabulary.
bool isArithmeticType(std::string_view type);

} // namespace ecc
