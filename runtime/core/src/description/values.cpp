#include "description/values.h"

namespace es::detail {

using Kind = ValueType::Kind;

std::int64_t read_integer(const ValueType &type, const void *value) {
  const bool is_signed = type.kind == Kind::Signed || type.kind == Kind::Enum;
  switch (type.size) {
  case 1: return is_signed ? std::int64_t{load_as<std::int8_t>(value)} : load_as<std::uint8_t>(value);
  case 2: return is_signed ? std::int64_t{load_as<std::int16_t>(value)} : load_as<std::uint16_t>(value);
  case 4: return is_signed ? std::int64_t{load_as<std::int32_t>(value)} : load_as<std::uint32_t>(value);
  default: return load_as<std::int64_t>(value);
  }
}

void write_integer(const ValueType &type, void *value, std::int64_t number) {
  switch (type.size) {
  case 1: store_as(value, static_cast<std::uint8_t>(number)); break;
  case 2: store_as(value, static_cast<std::uint16_t>(number)); break;
  case 4: store_as(value, static_cast<std::uint32_t>(number)); break;
  default: store_as(value, number);
  }
}

} // namespace es::detail
