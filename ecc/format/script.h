#pragma once

#include "diagnostics/diagnostics.h"
#include "parse/shaper.h"
#include "syntax/tree.h"

#include <string>
#include <string_view>
#include <vector>

/// The formatter. A script is cut into pieces and disguised as C++, clang-format lays that out, and the gaps
/// that it chose go back between the real pieces.
namespace ecc::format {

/// Text that moves as a whole.
struct Piece {
  enum class Kind : std::uint8_t {
    Token,
    Comment,
    Directive,
    Fence, ///< `%{` or `%}`, between which the C++ is in pieces too
    End,
  };

  Kind kind = Kind::End;
  DirectiveKind directive = DirectiveKind::Other;
  /// All since the previous piece: white space, but for a spliced line or a stray character in a C++ block.
  std::string_view gap;
  std::string_view text;

  bool isLineComment() const { return kind == Kind::Comment && text.starts_with("//"); }
  bool startsLine() const { return gap.find('\n') != std::string_view::npos; }
};

/// A parsed script, with every byte in a piece or in a gap.
class Script {
public:
  /// `file` must outlive it.
  Script(const SourceFile &file, Diagnostics &diagnostics);

  /// If not, it has no pieces.
  bool parsed() const { return !pieces_.empty(); }
  /// With the repairs of spaced operators.
  const Tokens &tokens() const { return tokens_; }
  const std::vector<ShapedToken> &terminals() const { return terminals_; }
  const syntax::File &tree() const { return tree_; }
  /// The last is `End`.
  const std::vector<Piece> &pieces() const { return pieces_; }
  std::size_t pieceOf(TokenIndex token) const { return pieceOfToken_[token]; }

private:
  void add(Piece::Kind kind, std::size_t begin, std::size_t end,
           DirectiveKind directive = DirectiveKind::Other);
  void addComments(const Tokens &tokens, TokenIndex before, bool isCpp);
  void addToken(const Tokens &tokens, TokenIndex at);

  Tokens tokens_;
  std::vector<ShapedToken> terminals_;
  syntax::File tree_;
  std::vector<Piece> pieces_;
  std::vector<std::size_t> pieceOfToken_;
  /// The offset at which the last piece ends.
  std::size_t end_ = 0;
};

/// The piece of `before` from which `after` is not the same script, or null. They are the same if they have
/// the same pieces, but for the indentation inside comments, and the parser takes those in the same way.
const Piece *firstDifference(const Script &before, const Script &after);

} // namespace ecc::format
