#pragma once

#include <es/vocabulary/numbers.h>

#include <compare>
#include <cstdarg>
#include <cstdio>
#include <string>
#include <string_view>
#include <type_traits>

class CTString;

namespace es::detail {

std::string format(const char *pattern, ...);
std::string format_list(const char *pattern, std::va_list arguments);

/// Scripts pass strings straight to `%s`, which C++ varargs do not allow.
template <class T> auto printf_argument(const T &value) {
  if constexpr (std::is_base_of_v<CTString, T> || std::is_same_v<T, std::string>)
    return value.c_str();
  else if constexpr (std::is_array_v<T>)
    return &value[0];
  else if constexpr (requires { typename T::es_value_type; })
    return static_cast<typename T::es_value_type>(value);
  else {
    static_assert(std::is_scalar_v<T>, "a format can print only numbers, pointers and strings");
    return value;
  }
}

template <class... Args> std::string formatted(const char *pattern, const Args &...args) {
  return format(pattern, printf_argument(args)...);
}

} // namespace es::detail

/// A string that compares without regard to ASCII case and converts to `const char *`. None of its code is
/// inline that touches the `std::string`, which would bring dozens of functions into every script that has
/// one.
class CTString {
public:
  CTString() noexcept;
  /// A null pointer gives the empty string.
  CTString(const char *text);
  explicit CTString(std::string_view text);
  /// `CTString(0, "%d", n)`. The first argument only tells this constructor from the others.
  template <class... Args> CTString(INDEX /*unused*/, const char *pattern, const Args &...args) : CTString() {
    es_format(pattern, es::detail::printf_argument(args)...);
  }
  CTString(const CTString &other);
  CTString(CTString &&other) noexcept;
  CTString &operator=(const CTString &other);
  CTString &operator=(CTString &&other) noexcept;
  ~CTString();

  operator const char *() const { return c_str(); }
  const char *c_str() const;
  std::string_view view() const;
  INDEX Length() const;
  void Clear();

  CTString &operator+=(const CTString &other);
  friend CTString operator+(CTString left, const CTString &right) { return left += right; }
  friend CTString operator+(CTString left, const char *right) { return left += right; }
  friend CTString operator+(const char *left, const CTString &right) { return CTString(left) += right; }
  bool operator==(const CTString &other) const;
  bool operator==(const char *other) const;
  std::weak_ordering operator<=>(const CTString &other) const;
  std::weak_ordering operator<=>(const char *other) const;
  BOOL IsEqualCaseSensitive(const CTString &other) const;

  /// Replaces the contents and returns the new length.
  template <class... Args> INDEX PrintF(const char *pattern, const Args &...args) {
    es_format(pattern, es::detail::printf_argument(args)...);
    return Length();
  }
  /// Returns how many values were read, as `sscanf` does.
  INDEX ScanF(const char *pattern, ...) const;

  /// In the pattern, `*` stands for any run of characters and `?` for any one.
  BOOL Matches(const CTString &pattern) const;
  BOOL HasPrefix(const CTString &prefix) const;
  /// Returns whether the prefix was there.
  BOOL RemovePrefix(const CTString &prefix);
  /// The position of the first occurrence, or -1.
  INDEX FindSubstr(const CTString &part) const;
  /// Replaces the first occurrence and returns whether there was one.
  BOOL ReplaceSubstr(const CTString &part, const CTString &replacement);

  // The trims return how many characters they removed.
  /// Keeps only the last `count` characters.
  INDEX TrimLeft(INDEX count);
  /// Keeps only the first `count` characters.
  INDEX TrimRight(INDEX count);
  INDEX TrimSpacesLeft();
  INDEX TrimSpacesRight();

  /// Positions are clamped to the string.
  void Split(INDEX position, CTString &before, CTString &after) const;
  void InsertChar(INDEX position, char character);
  void DeleteChar(INDEX position);

private:
  int compare(std::string_view other) const;
  void es_format(const char *pattern, ...);

  std::string text_;
};

/// A path with either kind of slash.
class CTFileName : public CTString {
public:
  CTFileName() = default;
  CTFileName(const char *text) : CTString(text) {}
  CTFileName(const CTString &text) : CTString(text) {}

  /// With its final slash.
  CTFileName FileDir() const;
  /// Without the folder and the extension.
  CTFileName FileName() const;
  /// With its dot.
  CTFileName FileExt() const;
  CTFileName NoExt() const;
};

using CTFileNameNoDep = CTString;
using CTStringTrans = CTString;

#define CTFILENAME(text) CTFileName(text)
/// Marks text for translation, which is left to the host.
#define TRANS(text) (text)
