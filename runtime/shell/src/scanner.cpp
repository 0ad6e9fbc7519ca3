#include "scanner.h"

#include <es/shared/text.h>

namespace es::shell::detail {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) {
  return (es::detail::to_lower(c) >= 'a' && es::detail::to_lower(c) <= 'z') || c == '_';
}

} // namespace

void Scanner::skip_space() {
  for (start_ = end_;;) {
    start_ = std::min(text_.find_first_not_of(es::detail::kSpaces, start_), text_.size());
    if (rest().starts_with("//")) {
      start_ = std::min(text_.find('\n', start_), text_.size());
    } else if (rest().starts_with("/*")) {
      const std::size_t close = text_.find("*/", start_ + 2);
      if (close == std::string_view::npos) throw Refusal{start_, "this comment is never closed"};
      start_ = close + 2;
    } else {
      return;
    }
  }
}

std::string_view Scanner::advance() {
  const std::string_view previous = token();
  previous_end_ = end_;
  skip_space();
  end_ = start_;
  const auto at = [this](std::size_t index) { return index < text_.size() ? text_[index] : '\0'; };
  if (start_ == text_.size()) {
    kind_ = Kind::End;
  } else if (is_letter(at(start_))) {
    kind_ = Kind::Word;
    while (is_letter(at(end_)) || is_digit(at(end_))) ++end_;
  } else if (is_digit(at(start_)) || (at(start_) == '.' && is_digit(at(start_ + 1)))) {
    kind_ = Kind::Number;
    const bool is_decimal = es::detail::to_lower(at(start_ + 1)) != 'x';
    const auto is_sign_of_exponent = [&] {
      return is_decimal && (at(end_) == '+' || at(end_) == '-') && es::detail::to_lower(at(end_ - 1)) == 'e';
    };
    while (is_letter(at(end_)) || is_digit(at(end_)) || at(end_) == '.' || is_sign_of_exponent()) ++end_;
  } else {
    kind_ = Kind::Sign;
    constexpr std::string_view kPairs[]{"==", "!=", "<=", ">=", "&&", "||",
                                        "<<", ">>", "+=", "-=", "*=", "/="};
    end_ += std::ranges::count(kPairs, rest().substr(0, 2)) != 0 ? 2 : 1;
    // The rest of a UTF-8 character, so that a message shows it whole.
    while ((at(end_) & 0xC0) == 0x80) ++end_;
  }
  return previous;
}

bool Scanner::accept(std::string_view spelling) {
  if (token() != spelling) return false;
  advance();
  return true;
}

void Scanner::expect(std::string_view spelling) {
  if (!accept(spelling)) unexpected("'" + std::string(spelling) + "'");
}

void Scanner::unexpected(std::string_view what) const {
  const bool is_decimal_comma = token() == "," && start_ > 0 && is_digit(text_[start_ - 1]) &&
                                end_ < text_.size() && is_digit(text_[end_]);
  throw Refusal{start_, "expected " + std::string(what) + ", but found " +
                            (kind_ == Kind::End ? "the end" : "'" + std::string(token()) + "'") +
                            (is_decimal_comma ? "; a fraction is written with '.'" : "")};
}

} // namespace es::shell::detail
