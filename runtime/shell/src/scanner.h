#pragma once

#include "symbols.h"

namespace es::shell::detail {

/// The tokens of shell statements, one at a time. Everything here throws `Refusal`.
class Scanner {
public:
  enum class Kind : std::uint8_t { Word, Number, Sign, End };

  explicit Scanner(std::string_view text) : text_(text) { advance(); }

  Kind kind() const { return kind_; }
  std::string_view token() const { return text_.substr(start_, end_ - start_); }
  std::size_t offset() const { return start_; }
  /// The text from an offset to the end of the token before the current one.
  std::string_view since(std::size_t offset) const { return text_.substr(offset, previous_end_ - offset); }

  /// Returns the token that was current.
  std::string_view advance();
  bool accept(std::string_view spelling);
  void expect(std::string_view spelling);
  /// "expected WHAT, but found" the current token.
  [[noreturn]] void unexpected(std::string_view what) const;

private:
  std::string_view rest() const { return text_.substr(start_); }
  void skip_space();

  std::string_view text_;
  std::size_t start_ = 0;
  std::size_t end_ = 0;
  std::size_t previous_end_ = 0;
  Kind kind_ = Kind::End;
};

} // namespace es::shell::detail
