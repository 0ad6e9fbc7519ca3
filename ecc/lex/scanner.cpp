#include "lex/scanner.h"

#include "lex/brackets.h"

#include <llvm/Support/ConvertUTF.h>

#include <array>
#include <utility>

namespace ecc {
namespace {

constexpr std::size_t kNotFound = std::string_view::npos;

constexpr std::array<bool, 256> kIsWordByte = [] {
  std::array<bool, 256> table{};
  for (int c = 0; c < 128; ++c)
    table[c] =
        (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '$';
  return table;
}();

constexpr auto isWordByte = [](char c) { return kIsWordByte[static_cast<unsigned char>(c)]; };
bool isDigit(char c) { return c >= '0' && c <= '9'; }

/// Spaces, quotes, dashes and marks that arrive by pasting and look like ASCII or like nothing.
bool isConfusable(llvm::UTF32 code) {
  return code < 0xC0 || code == 0xD7 || code == 0xF7 || code == 0x37E || (code >= 0x2000 && code < 0x2C00) ||
         (code >= 0x3000 && code < 0x3004) || (code >= 0xFE00 && code < 0xFF21);
}

class Scanner {
public:
  /// Without `diagnostics` the text is plain C++: nothing is reported and `%{` is not special.
  Scanner(const SourceFile &file, std::size_t begin, std::size_t end, Diagnostics *diagnostics)
      : file_(file), text_(file.text().substr(0, end)), at_(begin), diagnostics_(diagnostics) {}

  Tokens scanAll() {
    std::vector<Token> tokens;
    tokens.reserve((text_.size() - at_) / 5 + 1);
    while (skipSpace()) {
      Token token;
      token.offset = static_cast<std::uint32_t>(at_);
      token.startsLine = atLineStart_;
      token.kind = scanToken();
      token.length = static_cast<std::uint32_t>(at_) - token.offset;
      if (token.kind == TokenKind::End) continue;
      atLineStart_ = false;
      if (tokens.size() == kMaxTokens) {
        report(Diag::LimitExceeded, token.offset,
               fmt::format("the file has more than {} tokens", kMaxTokens));
        return {file_, {}};
      }
      tokens.push_back(token);
    }
    Tokens result(file_, std::move(tokens), std::move(comments_));
    for (const std::uint32_t offset : commentSplices_) result.repair(offset, offset + 1, "\\.");
    result.noteGuess(firstGuess_);
    return result;
  }

private:
  char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
  /// On a local, since a member would be stored before each byte is read: a `char` may alias it.
  template <class Test> void skipWhile(const Test &test) {
    std::size_t at = at_;
    while (at < text_.size() && test(text_[at])) ++at;
    at_ = at;
  }
  std::size_t lineEnd() const { return std::min(text_.find('\n', at_), text_.size()); }

  void report(Diag id, std::size_t offset, const std::string &message, std::size_t length = 1) {
    const Span span{&file_, static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(offset + length)};
    if (diagnostics_ == nullptr) return;
    diagnostics_->report(id, span, "{}", message);
    if (id == Diag::Unterminated) firstGuess_ = std::min(firstGuess_, span.begin);
  }

  /// Returns whether a token follows.
  bool skipSpace() {
    while (at_ < text_.size()) {
      const char c = text_[at_];
      // Most tokens start above '/', where only a backslash can be space.
      if (c > '/' && c != '\\') return true;
      if (c == ' ') {
        skipWhile([](char next) { return next == ' '; });
      } else if (c == '\t' || c == '\f' || c == '\v') {
        ++at_;
      } else if (c == '\n') {
        ++at_;
        atLineStart_ = true;
      } else if (c == '\\' && peek(1) == '\n') {
        at_ += 2;
      } else if (c == '/' && (peek(1) == '/' || peek(1) == '*')) {
        scanComment();
      } else {
        return true;
      }
    }
    return false;
  }

  void scanComment() {
    const std::size_t begin = at_;
    if (peek(1) == '/')
      skipLineComment();
    else
      skipBlockComment();
    comments_.push_back({static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(at_ - begin)});
  }

  /// Where the scan goes on after a comment, a raw string or a C++ block that is never closed. The first in a
  /// file is taken to end with its line, so that the rest can still be read; each costs a search to the
  /// file's end.
  std::size_t endOfUnclosed() {
    return diagnostics_ == nullptr || std::exchange(hasUnclosed_, true) ? text_.size() : lineEnd();
  }

  void skipLineComment() {
    at_ = lineEnd();
    if (diagnostics_ == nullptr) return;
    const std::size_t last = text_.find_last_not_of(" \t", at_ - 1);
    if (text_[last] != '\\') return;
    commentSplices_.push_back(static_cast<std::uint32_t>(last));
    report(Diag::CommentSplice, last,
           "backslash at the end of a // comment: the next line is still code here, though not in C++");
  }

  void skipBlockComment() {
    const std::size_t close = text_.find("*/", at_ + 2);
    if (close == kNotFound) report(Diag::Unterminated, at_, "this comment is never closed", 2);
    at_ = close == kNotFound ? endOfUnclosed() : close + 2;
  }

  /// Returns `End` for bytes that make no token.
  TokenKind scanToken() {
    const char c = text_[at_];
    if (isDigit(c) || (c == '.' && isDigit(peek(1)))) return scanNumber();
    if (isWordByte(c) || foreignLetterSize() > 0) return scanWord();
    if (c == '"' || c == '\'') return scanQuoted();
    if (c == '#' && atLineStart_) return scanDirective();
    if (c == '%' && peek(1) == '{' && diagnostics_ != nullptr && (parenDepth_ == 0 || atLineStart_))
      return scanCppBlock();
    return scanPunctuation();
  }

  TokenKind scanNumber() {
    for (++at_;; ++at_) {
      const char c = peek();
      const char before = static_cast<char>(text_[at_ - 1] | 0x20);
      const bool exponentSign = (c == '+' || c == '-') && (before == 'e' || before == 'p');
      if (!isWordByte(c) && c != '.' && !exponentSign && (c != '\'' || !isWordByte(peek(1))))
        return TokenKind::Number;
    }
  }

  /// The code point and size of the UTF-8 sequence here, or size 0.
  std::pair<llvm::UTF32, std::size_t> decodeUtf8() const {
    const auto *begin = reinterpret_cast<const llvm::UTF8 *>(text_.data() + at_);
    const llvm::UTF8 *next = begin;
    llvm::UTF32 code = 0;
    if (llvm::convertUTF8Sequence(&next, begin + (text_.size() - at_), &code, llvm::strictConversion) !=
        llvm::conversionOK)
      return {0, 0};
    return {code, next - begin};
  }

  std::size_t foreignLetterSize() const {
    if (static_cast<unsigned char>(peek()) < 0x80) return 0;
    const auto [code, size] = decodeUtf8();
    return isConfusable(code) ? 0 : size;
  }

  TokenKind scanWord() {
    const std::size_t begin = at_;
    for (std::size_t size = 1; size > 0; at_ += size) {
      skipWhile(isWordByte);
      size = foreignLetterSize();
    }
    if (peek() != '"' && peek() != '\'') return TokenKind::Identifier;
    std::string_view prefix = text_.substr(begin, at_ - begin);
    const bool raw = prefix.ends_with('R') && peek() == '"';
    if (raw) prefix.remove_suffix(1);
    if (!prefix.empty() && prefix != "L" && prefix != "u" && prefix != "U" && prefix != "u8")
      return TokenKind::Identifier;
    return raw ? scanRawString() : scanQuoted();
  }

  TokenKind scanRawString() {
    constexpr std::size_t kLongestDelimiter = 16;
    const std::size_t size = text_.substr(at_ + 1, kLongestDelimiter + 1).find('(');
    if (size == kNotFound) return scanQuoted();
    const std::string closer = fmt::format("){}\"", text_.substr(at_ + 1, size));
    const std::size_t close = text_.find(closer, at_ + 1 + size);
    if (close == kNotFound) report(Diag::Unterminated, at_, "this raw string is never closed");
    at_ = close == kNotFound ? endOfUnclosed() : close + closer.size();
    return TokenKind::String;
  }

  /// Moves past a quoted literal, or to the end of the line if it is not closed there.
  bool skipQuoted() {
    const char quote = text_[at_++];
    while (at_ < text_.size() && text_[at_] != quote && text_[at_] != '\n') at_ += text_[at_] == '\\' ? 2 : 1;
    at_ = std::min(at_, text_.size());
    if (peek() != quote) return false;
    ++at_;
    return true;
  }

  TokenKind scanQuoted() {
    const std::size_t begin = at_;
    const bool isString = peek() == '"';
    if (!skipQuoted())
      report(Diag::Unterminated, begin,
             fmt::format("this {} is not closed on its line", isString ? "string" : "character literal"));
    // A user-defined suffix belongs to the literal.
    if (peek() == '_') skipWhile(isWordByte);
    return isString ? TokenKind::String : TokenKind::Character;
  }

  /// The token stops before a `//` comment, which is then skipped like any other.
  TokenKind scanDirective() {
    std::size_t end = at_;
    while (at_ < text_.size() && peek() != '\n' && (peek() != '/' || peek(1) != '/')) {
      const char c = peek();
      if (c == '/' && peek(1) == '*') {
        skipBlockComment();
      } else if (c == '"') {
        skipQuoted();
      } else {
        at_ += c == '\\' && peek(1) == '\n' ? 2 : 1;
      }
      if (c != ' ' && c != '\t') end = at_;
    }
    at_ = end;
    return TokenKind::Directive;
  }

  TokenKind scanCppBlock() {
    Scanner inner(file_, at_ + 2, text_.size(), nullptr);
    while (inner.skipSpace() && (inner.peek() != '%' || inner.peek(1) != '}')) {
      // `%{ #include "x" %}` closes on the line of its directive, so none is read as a whole.
      inner.atLineStart_ = false;
      inner.scanToken();
    }
    if (inner.at_ >= text_.size()) {
      report(Diag::Unterminated, at_, "this '%{' is never closed by '%}'", 2);
      at_ = endOfUnclosed();
      return TokenKind::End;
    }
    at_ = inner.at_ + 2;
    return TokenKind::CppBlock;
  }

  TokenKind scanPunctuation() {
    const char c = text_[at_++];
    switch (c) {
    case '(': ++parenDepth_; return TokenKind::LParen;
    case ')': parenDepth_ -= parenDepth_ > 0 ? 1 : 0; return TokenKind::RParen;
    case '[': return TokenKind::LBracket;
    case ']': return TokenKind::RBracket;
    case '{': return TokenKind::LBrace;
    case '}': return TokenKind::RBrace;
    case ';': return TokenKind::Semicolon;
    case ',': return TokenKind::Comma;
    case ':': return take(":") ? TokenKind::Operator : TokenKind::Colon;
    case '-': takeAny({">*", ">", "-", "="}); break;
    case '+': takeAny({"+", "="}); break;
    case '&': takeAny({"&", "="}); break;
    case '|': takeAny({"|", "="}); break;
    case '<': takeAny({"<=", "=>", "<", "="}); break;
    case '>': takeAny({">=", ">", "="}); break;
    case '.': takeAny({"..", "*"}); break;
    case '*':
    case '/':
    case '%':
    case '^':
    case '!':
    case '=': take("="); break;
    case '?':
    case '~':
    case '#': break;
    default: --at_; return skipStray();
    }
    return TokenKind::Operator;
  }

  bool take(std::string_view spelling) {
    if (peek() != spelling.front() || !text_.substr(at_).starts_with(spelling)) return false;
    at_ += spelling.size();
    return true;
  }

  void takeAny(std::initializer_list<std::string_view> spellings) {
    for (const std::string_view spelling : spellings)
      if (take(spelling)) return;
  }

  TokenKind skipStray() {
    const std::size_t begin = at_;
    const auto byte = static_cast<unsigned char>(peek());
    const auto [code, size] = decodeUtf8();
    std::string what = fmt::format("byte 0x{:02X}", byte);
    if (byte > ' ' && byte < 0x7F) what = fmt::format("'{}'", peek());
    if (size > 1) what = fmt::format("character U+{:04X}{}", code, code == 0xA0 ? " (a no-break space)" : "");
    // A word in a legacy code page is one mistake, not one for each letter.
    do ++at_;
    while (byte >= 0x80 && static_cast<unsigned char>(peek()) >= 0x80);
    report(Diag::StrayCharacter, begin, what + " cannot stand outside a comment or a string", at_ - begin);
    return TokenKind::End;
  }

  const SourceFile &file_;
  std::string_view text_;
  std::size_t at_;
  Diagnostics *diagnostics_;
  bool atLineStart_ = true;
  std::uint32_t firstGuess_ = UINT32_MAX;
  bool hasUnclosed_ = false;
  std::size_t parenDepth_ = 0;
  std::vector<Comment> comments_;
  /// Offsets of the backslashes that end a `//` comment.
  std::vector<std::uint32_t> commentSplices_;
};

} // namespace

Tokens lex(const SourceFile &file, Diagnostics &diagnostics) {
  if (!file.encodingProblem().empty())
    diagnostics.report(Diag::BadEncoding, {&file, 0, 0}, "{}; save it as UTF-8", file.encodingProblem());
  Tokens tokens = Scanner(file, 0, file.text().size(), &diagnostics).scanAll();
  pairBracketsWithRecovery(tokens, diagnostics);
  return tokens;
}

Tokens scanCpp(const SourceFile &file, std::uint32_t begin, std::uint32_t end) {
  return Scanner(file, begin, end, nullptr).scanAll();
}

} // namespace ecc
