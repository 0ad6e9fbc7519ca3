#pragma once

#include "source/source_file.h"

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ecc {

/// Keywords are identifiers here: what a word means depends on where it stands.
enum class TokenKind : std::uint8_t {
  Identifier,
  Number,
  String,
  Character,
  LParen,
  RParen,
  LBracket,
  RBracket,
  LBrace,
  RBrace,
  Semicolon,
  Comma,
  Colon,
  Operator,  ///< any other punctuation, and a bracket that pairs with nothing
  Directive, ///< a whole preprocessor line
  CppBlock,  ///< from `%{` to `%}`
  End,
};

using TokenIndex = std::uint32_t;
inline constexpr TokenIndex kNoToken = ~TokenIndex{0};

struct Token {
  std::uint32_t offset = 0;
  std::uint32_t length = 0;
  /// The other bracket of a pair. For `#if`, `#elif` and `#else`, the next line of the same conditional; for
  /// `#endif`, its `#if`.
  TokenIndex partner = kNoToken;
  TokenKind kind = TokenKind::End;
  bool startsLine = false;
  /// How many `#if` are open around the token.
  std::uint16_t conditionalDepth = 0;

  std::uint32_t end() const { return offset + length; }
  /// Whether this is a `}` that the source lacks. Only a file with errors has any.
  bool isMissing() const { return length == 0 && kind == TokenKind::RBrace; }
};

/// A `//` comment without its line end, or a `/* */` one. What is inside a directive or a C++ block is part
/// of that token instead.
struct Comment {
  std::uint32_t offset = 0;
  std::uint32_t length = 0;

  std::uint32_t end() const { return offset + length; }
};

/// Tokens `[begin, end)`.
struct TokenRange {
  TokenIndex begin = 0;
  TokenIndex end = 0;

  bool empty() const { return begin >= end; }
  std::uint32_t size() const { return end - begin; }
  /// The range without its first and last token, such as the inside of brackets.
  TokenRange inside() const { return {begin + 1, end - 1}; }
};

enum class DirectiveKind : std::uint8_t { If, Else, Endif, Other };

/// The tokens of a file. Reading past the end, or at `kNoToken`, gives the `End` token.
///
/// Comments are kept beside the tokens and have no index. All that lies between the two is white space, but
/// for characters that were reported as stray.
class Tokens {
public:
  Tokens(const SourceFile &file, std::vector<Token> tokens, std::vector<Comment> comments = {})
      : file_(&file), tokens_(std::move(tokens)), comments_(std::move(comments)) {
    tokens_.push_back({.offset = tokens_.empty() ? 0 : tokens_.back().end()});
  }

  const SourceFile &file() const { return *file_; }
  /// The index of the `End` token.
  [[gnu::always_inline]] TokenIndex size() const { return static_cast<TokenIndex>(tokens_.size() - 1); }

  // Every phase asks these all the time, and in a large unit the optimiser runs out of will to inline them.
  [[gnu::always_inline]] const Token &operator[](TokenIndex index) const {
    return tokens_[std::min(index, size())];
  }
  Token &edit(TokenIndex index) { return tokens_[index]; }
  [[gnu::always_inline]] TokenKind kind(TokenIndex index) const { return (*this)[index].kind; }
  [[gnu::always_inline]] std::string_view text(TokenIndex index) const {
    const Token &token = (*this)[index];
    return {file_->text().data() + token.offset, token.length};
  }
  [[gnu::always_inline]] bool is(TokenIndex index, std::string_view spelling) const {
    const std::string_view own = text(index);
    return own.size() == spelling.size() && std::equal(spelling.begin(), spelling.end(), own.begin());
  }
  bool isAny(TokenIndex index, std::initializer_list<std::string_view> spellings) const {
    const std::string_view own = text(index);
    for (const std::string_view spelling : spellings)
      if (own.size() == spelling.size() && (own.empty() || own.front() == spelling.front()) &&
          own == spelling)
        return true;
    return false;
  }
  bool isIdentifier(TokenIndex index) const { return kind(index) == TokenKind::Identifier; }
  /// An identifier without a lower-case letter, which by convention is a macro or a constant.
  bool isCapitals(TokenIndex index) const {
    const std::string_view name = text(index);
    return isIdentifier(index) &&
           std::none_of(name.begin(), name.end(), [](char c) { return c >= 'a' && c <= 'z'; });
  }
  bool opensGroup(TokenIndex index) const {
    const TokenKind k = kind(index);
    return k == TokenKind::LParen || k == TokenKind::LBracket || k == TokenKind::LBrace;
  }
  /// Whether `[[` starts here.
  bool opensAttribute(TokenIndex index) const {
    return kind(index) == TokenKind::LBracket && kind(index + 1) == TokenKind::LBracket;
  }
  /// The token after this one, or after its closing bracket.
  TokenIndex skip(TokenIndex index) const { return (opensGroup(index) ? tokens_[index].partner : index) + 1; }
  /// The token, or the bracket group that it opens.
  TokenRange group(TokenIndex index) const { return {index, skip(index)}; }
  /// The first token of a kind outside any bracket group, or the end of the range.
  TokenIndex find(TokenRange range, TokenKind wanted) const;

  DirectiveKind directiveKind(TokenIndex index) const;
  std::uint32_t line(TokenIndex index) const { return file_->position((*this)[index].offset).line; }
  Span span(TokenIndex index) const { return {file_, (*this)[index].offset, (*this)[index].end()}; }
  Span span(TokenRange range) const;

  /// The comments between a token and the one before it. Those of the `End` token end the file.
  std::span<const Comment> commentsBefore(TokenIndex index) const;
  std::string_view text(Comment comment) const {
    return file_->text().substr(comment.offset, comment.length);
  }

  /// Whether an error left the scanner to guess where a bracket, a literal or a comment ends.
  bool holdsGuesses() const { return firstGuess_ != UINT32_MAX; }
  /// The offset up to which the tokens are certain.
  std::uint32_t firstGuess() const { return firstGuess_; }
  void noteGuess(std::uint32_t offset) { firstGuess_ = std::min(firstGuess_, offset); }
  /// Puts a missing `}` before a token, which moves the later ones. The brackets must then be paired again.
  void insertMissingBrace(TokenIndex before);

  /// The source from the first token to the last, with the comments between them and the repairs applied.
  std::string text(TokenRange range) const;
  /// Source bytes `[begin, end)` with the repairs applied.
  std::string repairedText(std::uint32_t begin, std::uint32_t end) const;
  /// Calls `take` with each part of that text in turn: its bytes, their offset, and whether they are the
  /// source's own.
  template <class Take> void forEachPiece(std::uint32_t begin, std::uint32_t end, const Take &take) const {
    for (auto repair = repairs_.lower_bound(begin); repair != repairs_.end(); ++repair) {
      const auto &[repairEnd, replacement] = repair->second;
      if (repairEnd > end) break;
      if (repair->first < begin) continue;
      take(file_->text().substr(begin, repair->first - begin), begin, /*isSource=*/true);
      take(replacement, repair->first, /*isSource=*/false);
      begin = repairEnd;
    }
    take(file_->text().substr(begin, end - begin), begin, /*isSource=*/true);
  }
  /// The tokens on one line, without comments, and a single space wherever the source has a gap. An
  /// attribute that has been repaired away is left out.
  std::string spelling(TokenRange range) const;
  /// The name at `last` with the qualifiers before it, such as `game::Stun`.
  std::string qualifiedName(TokenIndex last) const;

  /// Records that bytes `[begin, end)` reach the output as `replacement`, which keeps their line count.
  void repair(std::uint32_t begin, std::uint32_t end, std::string replacement) {
    repairs_[begin] = {end, std::move(replacement)};
  }

private:
  const SourceFile *file_;
  std::vector<Token> tokens_;
  std::vector<Comment> comments_;
  std::uint32_t firstGuess_ = UINT32_MAX;
  std::map<std::uint32_t, std::pair<std::uint32_t, std::string>> repairs_;
};

/// One line per token, for `--dump=tokens`.
std::string dump(const Tokens &tokens);

} // namespace ecc
