// Reading values from text.
#include "description/values.h"

#include <es/shared/numbers.h>
#include <es/shared/text.h>
#include <es/shared/value_text.h>

#include <utility>

namespace es::detail {
namespace {

using Kind = ValueType::Kind;

template <class T, class... Base> bool read_whole(std::string_view text, T &number, Base... base) {
  const auto [end, error] = read_number(text.data(), text.data() + text.size(), number, base...);
  return error == std::errc() && end == text.data() + text.size();
}

template <class T> bool parse_real(std::string_view text, void *value) {
  T number{};
  if (!read_whole(text, number)) return false;
  store_as(value, number);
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

/// A null value is only checked.
class ValueParser {
public:
  ValueParser(std::string_view text, const FindEntity &find) : rest_(text), find_(find) {}

  bool whole(const ValueType &type, void *value) {
    if (type.kind == Kind::Text) return own_text(type, trimmed(rest_), value);
    return read(type, value) && trimmed(rest_).empty();
  }

  /// If set, references may be any word or quoted text, and are only listed here.
  std::vector<std::string_view> *references = nullptr;

private:
  bool take(char mark) {
    rest_ = trimmed(rest_);
    if (!rest_.starts_with(mark)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::string_view word() {
    rest_ = trimmed(rest_);
    const std::string_view result = rest_.substr(0, rest_.find_first_of(" \t\r\n,=[]{}"));
    rest_.remove_prefix(result.size());
    return result;
  }

  bool read(const ValueType &type, void *value) {
    std::string text;
    switch (type.kind) {
    case Kind::String:
      if (!take_quoted(rest_, text)) return false;
      if (value != nullptr) write_string(type, value, text);
      return true;
    case Kind::Text: return take_quoted(rest_, text) && own_text(type, text, value);
    case Kind::EntityPointer: return reference(type, value);
    case Kind::Event:
    case Kind::Struct: return structure(type, value);
    case Kind::Array: return array(type, value);
    case Kind::Sequence: return sequence(type, value);
    case Kind::Opaque: return false;
    default: return number(type, value);
    }
  }

  static bool own_text(const ValueType &type, std::string_view text, void *value) {
    return value == nullptr ? type.accepts(text) : type.parse(text, value);
  }

  bool number(const ValueType &type, void *value) {
    long double scratch = 0;
    if (value == nullptr) value = &scratch;
    std::string_view text = word();
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    if (type.kind == Kind::Real)
      return type.size == sizeof(float)    ? parse_real<float>(text, value)
             : type.size == sizeof(double) ? parse_real<double>(text, value)
                                           : parse_real<long double>(text, value);
    if (type.kind == Kind::Bool && equal_ignoring_case(text, "true")) text = "1";
    if (type.kind == Kind::Bool && equal_ignoring_case(text, "false")) text = "0";
    if (type.enum_type != nullptr)
      for (const EnumValue &entry : type.enum_type->values)
        if (text == entry.name) {
          write_integer(type, value, entry.value);
          return true;
        }
    return parse_integer(type, text, value);
  }

  bool reference(const ValueType &type, void *value) {
    if (references != nullptr) return list_reference();
    const std::string_view text = word();
    ULONG id = 0;
    std::optional<CEntity *> target;
    if (equal_ignoring_case(text, "null"))
      target = nullptr;
    else if (find_ && text.starts_with('#') && read_whole(text.substr(1), id))
      target = find_(id);
    if (target && !may_refer_to(type, *target)) return false;
    if (target && value != nullptr) *static_cast<CEntityPointer *>(value) = *target;
    return target.has_value();
  }

  bool list_reference() {
    const std::string_view start = trimmed(rest_);
    if (std::string name; start.starts_with('"') ? !take_quoted(rest_, name) : word().empty()) return false;
    references->push_back(start.substr(0, start.size() - rest_.size()));
    return true;
  }

  /// A struct of numbers, such as another library's vector, can be written as our own vectors are.
  bool row_of_numbers(const ValueType &type, void *value) {
    for (const Field &member : type.fields)
      if (member.type->kind > Kind::Enum ||
          !number(*member.type, value == nullptr ? nullptr : member.address(value)))
        return false;
    return !type.fields.empty();
  }

  bool structure(const ValueType &type, void *value) {
    const std::string_view start = rest_;
    // The type's name may stand in front.
    while (!word().empty()) {
    }
    if (!take('{')) {
      rest_ = start;
      return row_of_numbers(type, value);
    }
    const std::span<const Field> members = type.members();
    for (bool is_first = true; !take('}'); is_first = false) {
      if (!is_first && !take(',')) return false;
      const auto member =
          std::ranges::find(members, word(), [](const Field &field) { return std::string_view(field.name); });
      if (member == members.end() || !take('=') ||
          !read(*member->type, value == nullptr ? nullptr : member->address(value)))
        return false;
    }
    return true;
  }

  bool array(const ValueType &type, void *value) {
    for (std::size_t offset = 0; offset < type.size; offset += type.element->size)
      if (!read(*type.element, value == nullptr ? nullptr : static_cast<char *>(value) + offset))
        return false;
    return true;
  }

  bool sequence(const ValueType &type, void *value) {
    if (!take('[') || depth_ == kDeepestSequence) return false;
    ++depth_;
    const std::string_view start = rest_;
    std::size_t length = 0;
    for (; !take(']'); ++length)
      if (length == std::min(type.sequence->longest, kLongestSequence) || (length > 0 && !take(',')) ||
          !read(*type.element, nullptr))
        return false;
    bool is_read = true;
    if (value != nullptr) {
      const std::string_view end = std::exchange(rest_, start);
      write_elements(type, value, 0, [](void * /*element*/) {});
      write_elements(type, value, length, [&](void *element) {
        is_read = read(*type.element, element) && is_read;
        take(',');
      });
      rest_ = end;
    }
    --depth_;
    return is_read;
  }

  std::string_view rest_;
  const FindEntity &find_;
  int depth_ = 0;
};

} // namespace

bool parse_value(const ValueType &type, std::string_view text, void *value, const FindEntity &find) {
  return ValueParser(text, find).whole(type, value);
}

std::optional<std::vector<std::string_view>> references_in(const ValueType &type, std::string_view text) {
  std::vector<std::string_view> found;
  const FindEntity none;
  ValueParser parser(text, none);
  parser.references = &found;
  return parser.whole(type, nullptr) ? std::optional(found) : std::nullopt;
}

bool parse_numbers(const ValueType &type, std::string_view text, void *value) {
  const ValueType *scalar = &type;
  while (scalar->kind == Kind::Array) scalar = scalar->element;
  return scalar->kind <= Kind::Enum && parse_value(type, text, value, {});
}

} // namespace es::detail
