#pragma once

#include <es/shared/value_text.h>

#include <array>
#include <charconv>
#include <optional>

namespace es::detail {

/// How each kind of value is written as text, whether it comes from memory or from an image. `es::checksum`
/// is made of these texts, so they must not change.
struct TextForm {
  /// Stands between the elements of an array or a sequence.
  class List {
  public:
    List(TextForm &out, bool is_sequence) : out_(out), is_sequence_(is_sequence) {
      if (is_sequence) out.text += '[';
    }
    /// Before each element.
    void next() {
      if (count_++ > 0) out_.text += is_sequence_ ? ", " : " ";
    }
    void end() {
      if (is_sequence_) out_.text += ']';
    }

  private:
    TextForm &out_;
    bool is_sequence_;
    std::size_t count_ = 0;
  };

  /// The shortest text that reads back as the same number.
  template <class T> void number(T value) {
    std::array<char, 64> digits;
    text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
  }

  void integer(ValueType::Kind kind, std::int64_t value) {
    if (kind == ValueType::Kind::Bool)
      text += value != 0 ? "true" : "false";
    else if (kind == ValueType::Kind::Unsigned)
      number(static_cast<std::uint64_t>(value));
    else
      number(value);
  }

  template <class Enumerators> void enumerator(std::int64_t value, const Enumerators &known) {
    for (const auto &entry : known) {
      if (entry.value != value) continue;
      text += entry.name;
      return;
    }
    number(value);
  }

  void string(std::string_view value) { text += quoted(value); }
  void reference(std::optional<ULONG> id) { text += id ? "#" + std::to_string(*id) : "null"; }

  /// `write` adds the value of a member.
  template <class Members, class Write>
  void structure(std::string_view name, const Members &members, const Write &write) {
    text.append(name) += '{';
    const char *separator = "";
    for (const auto &member : members) {
      text.append(separator).append(member.name) += " = ";
      write(member);
      separator = ", ";
    }
    text += '}';
  }

  std::string text;
};

} // namespace es::detail
