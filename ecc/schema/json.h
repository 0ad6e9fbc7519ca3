#pragma once

#include <concepts>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

/// As much JSON as a schema needs. Unlike LLVM's, it keeps members in order and limits the depth of its
/// input.
namespace ecc::json {

struct Value;
struct Member;
using Array = std::vector<Value>;
using Object = std::vector<Member>;

class Error : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

struct Value {
  /// `Other` is null or a number that is not a 64-bit integer, which a reader may skip.
  enum class Kind : std::uint8_t { Other, Boolean, Integer, String, List, Record };

  Value();
  template <std::integral T> Value(T integer) : Value() {
    kind = std::same_as<T, bool> ? Kind::Boolean : Kind::Integer;
    number = integer;
  }
  /// Bytes that are not UTF-8 are taken as Latin-1, since JSON can hold nothing else.
  Value(std::string_view bytes);
  Value(const std::string &bytes);
  Value(const char *bytes);
  Value(Array list);
  Value(Object members);

  Kind kind = Kind::Other;
  std::int64_t number = 0;
  std::string text;
  /// The elements of a list, or the values of a record, whose names are then parallel to them.
  Array items;
  std::vector<std::string> names;
};

struct Member {
  std::string name;
  Value value;
};

/// Indented, with a line end.
std::string print(const Value &value);

/// Throws `Error`, with the line.
Value parse(std::string_view text);

} // namespace ecc::json
