#include "values.h"

#include "text.h"

#include <array>
#include <charconv>
#include <cstring>

namespace es {
namespace detail {
namespace {

using Kind = ValueType::Kind;

template <class T> T load(const void *value) {
  T result;
  std::memcpy(&result, value, sizeof result);
  return result;
}

template <class T> void store(void *value, T number) { std::memcpy(value, &number, sizeof number); }

/// The shortest text that reads back as the same number.
template <class T> std::string print_number(T number) {
  std::array<char, 64> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
}

template <class T, class... Base> bool read_whole(std::string_view text, T &number, Base... base) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base...);
  return error == std::errc() && end == text.data() + text.size();
}

template <class T> bool parse_real(std::string_view text, void *value) {
  T number{};
  if (!read_whole(text, number)) return false;
  store(value, number);
  return true;
}

bool parse_integer(const ValueType &type, std::string_view text, void *value) {
  const bool negative = text.starts_with('-');
  if (negative) text.remove_prefix(1);
  const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
  std::uint64_t magnitude = 0;
  if (!read_whole(text.substr(hexadecimal ? 2 : 0), magnitude, hexadecimal ? 16 : 10)) return false;
  const std::uint64_t all_bits = type.kind == Kind::Bool ? 1 : ~std::uint64_t{0} >> (64 - 8 * type.size);
  const bool is_signed = type.kind == Kind::Signed || type.kind == Kind::Enum;
  const std::uint64_t lowest_magnitude = is_signed ? all_bits / 2 + 1 : 0;
  const std::uint64_t highest = is_signed ? all_bits / 2 : all_bits;
  if (magnitude > (negative ? lowest_magnitude : highest)) return false;
  write_integer(type, value, static_cast<std::int64_t>(negative ? 0 - magnitude : magnitude));
  return true;
}

bool take_numbers(const ValueType &type, std::string_view &text, void *value) {
  if (type.kind == Kind::Array) {
    for (std::size_t offset = 0; offset < type.size; offset += type.element->size)
      if (!take_numbers(*type.element, text, static_cast<char *>(value) + offset)) return false;
    return true;
  }
  std::string_view word = take_word(text);
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  if (type.kind != Kind::Real) return type.kind <= Kind::Enum && parse_integer(type, word, value);
  if (type.size == sizeof(float)) return parse_real<float>(word, value);
  return type.size == sizeof(double) ? parse_real<double>(word, value) : parse_real<long double>(word, value);
}

std::string print_enum(const ValueType &type, const void *value) {
  const std::int64_t number = read_integer(type, value);
  if (type.enum_type != nullptr)
    for (const EnumValue &entry : type.enum_type->values)
      if (entry.value == number) return entry.name;
  return print_number(number);
}

std::string print_event(const EventType &type, const void *value) {
  std::string members;
  for (const Field &field : type.fields)
    members += formatted("%s%s = ", members.empty() ? "" : ", ", field.name) +
               print_value(*field.type, field.address(const_cast<void *>(value)));
  return type.name + ("{" + members + "}");
}

} // namespace

std::int64_t read_integer(const ValueType &type, const void *value) {
  const bool is_signed = type.kind == Kind::Signed || type.kind == Kind::Enum;
  switch (type.size) {
  case 1: return is_signed ? std::int64_t{load<std::int8_t>(value)} : load<std::uint8_t>(value);
  case 2: return is_signed ? std::int64_t{load<std::int16_t>(value)} : load<std::uint16_t>(value);
  case 4: return is_signed ? std::int64_t{load<std::int32_t>(value)} : load<std::uint32_t>(value);
  default: return load<std::int64_t>(value);
  }
}

void write_integer(const ValueType &type, void *value, std::int64_t number) {
  switch (type.size) {
  case 1: store(value, static_cast<std::uint8_t>(number)); break;
  case 2: store(value, static_cast<std::uint16_t>(number)); break;
  case 4: store(value, static_cast<std::uint32_t>(number)); break;
  default: store(value, number);
  }
}

std::string quoted(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') result += '\\';
    result += c;
  }
  return result + '"';
}

bool take_quoted(std::string_view &text, std::string &result) {
  text = trimmed(text);
  if (!text.starts_with('"')) return false;
  result.clear();
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (text[at] == '"') {
      text.remove_prefix(at + 1);
      return true;
    }
    if (text[at] == '\\' && at + 1 < text.size()) ++at;
    result += text[at];
  }
  return false;
}

std::string_view take_word(std::string_view &text) {
  text = trimmed(text);
  const std::string_view word = text.substr(0, text.find_first_of(kSpaces));
  text.remove_prefix(word.size());
  return word;
}

std::string print_value(const ValueType &type, const void *value) {
  switch (type.kind) {
  case Kind::Bool: return read_integer(type, value) != 0 ? "true" : "false";
  case Kind::Signed: return print_number(read_integer(type, value));
  case Kind::Unsigned: return print_number(static_cast<std::uint64_t>(read_integer(type, value)));
  case Kind::Real:
    if (type.size == sizeof(float)) return print_number(load<float>(value));
    return type.size == sizeof(double) ? print_number(load<double>(value))
                                       : print_number(load<long double>(value));
  case Kind::Enum: return print_enum(type, value);
  case Kind::String: return quoted(static_cast<const CTString *>(value)->view());
  case Kind::EntityPointer: {
    const CEntity *entity = *static_cast<const CEntityPointer *>(value);
    return entity == nullptr ? "null" : formatted("#%u", entity->en_ulID);
  }
  case Kind::Array: {
    std::string text;
    for (std::size_t offset = 0; offset < type.size; offset += type.element->size)
      text +=
          (offset == 0 ? "" : " ") + print_value(*type.element, static_cast<const char *>(value) + offset);
    return text;
  }
  case Kind::Event: return print_event(*type.event_type, value);
  case Kind::Text: return type.print(value);
  default: return "?";
  }
}

bool parse_numbers(const ValueType &type, std::string_view text, void *value) {
  return take_numbers(type, text, value) && trimmed(text).empty();
}

} // namespace detail

std::string event_name(const CEntityEvent &event) {
  const EventType *type = event.es_event_type();
  return type != nullptr ? type->name : detail::formatted("event 0x%08x", event.ee_slEvent);
}

} // namespace es
