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
  /// The text from the current token on.
  std::string_view rest() const { return text_.substr(start_); }

  /// Returns the token that was current.
  std::string_view advance();
  bool accept(std::string_view spelling);
  void expect(std::string_view spelling);
  /// "expected WHAT, but found" the current token.
  [[noreturn]] void unexpected(std::string_view what) const;

private:
  void skip_space();

  std::string_view text_;
  std::size_t start_ = 0;
  std::size_t end_ = 0;
  Kind kind_ = Kind::End;
};

} // namespace es::shell::detail
