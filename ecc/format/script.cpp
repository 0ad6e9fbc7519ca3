#include "format/script.h"

#include "lex/scanner.h"
#include "lex/spaced_operators.h"
#include "parse/parser.h"

#include <llvm/ADT/StringRef.h>

namespace ecc::format {
namespace {

/// In C++, a backslash at the end of a `//` comment draws the next line into it.
std::size_t endOfSplices(std::string_view text, std::size_t lineEnd) {
  while (lineEnd < text.size() && text[text.find_last_not_of(" \t", lineEnd - 1)] == '\\')
    lineEnd = std::min(text.find('\n', lineEnd + 1), text.size());
  return lineEnd;
}

bool differOnlyInIndentation(llvm::StringRef left, llvm::StringRef right) {
  while (!left.empty() || !right.empty()) {
    const auto [leftLine, leftRest] = left.split('\n');
    const auto [rightLine, rightRest] = right.split('\n');
    if (leftLine.ltrim(" \t") != rightLine.ltrim(" \t")) return false;
    left = leftRest;
    right = rightRest;
  }
  return true;
}

bool isSamePiece(const Piece &left, const Piece &right) {
  return left.kind == right.kind && llvm::StringRef(left.gap).trim() == llvm::StringRef(right.gap).trim() &&
         (left.kind == Piece::Kind::Comment ? differOnlyInIndentation(left.text, right.text)
                                            : left.text == right.text);
}

} // namespace

Script::Script(const SourceFile &file, Diagnostics &diagnostics) : tokens_(lex(file, diagnostics)) {
  // These stand in the way of compiling, but not of formatting.
  Diagnostics ignored;
  checkSpacedOperators(tokens_, /*warnWhereClassicDiffers=*/false, ignored);
  ParseResult result = parse(tokens_, ParseDepth::Everything, diagnostics);
  if (result.hasErrors || diagnostics.hasErrorsIn(file)) return;
  tree_ = std::move(result.tree);
  terminals_ = shapeFile(tokens_, ParseDepth::Everything);

  for (TokenIndex at = 0; at <= tokens_.size(); ++at) {
    addComments(tokens_, at, /*isCpp=*/false);
    pieceOfToken_.push_back(pieces_.size());
    const Token &token = tokens_[at];
    if (token.kind != TokenKind::CppBlock) {
      addToken(tokens_, at);
      continue;
    }
    add(Piece::Kind::Fence, token.offset, token.offset + 2);
    const Tokens code = scanCpp(file, token.offset + 2, token.end() - 2);
    for (TokenIndex inner = 0; inner <= code.size(); ++inner) {
      addComments(code, inner, /*isCpp=*/true);
      addToken(code, inner);
    }
    add(Piece::Kind::Fence, token.end() - 2, token.end());
  }
  pieces_.push_back({.gap = file.text().substr(end_), .text = file.text().substr(file.text().size())});
}

void Script::add(Piece::Kind kind, std::size_t begin, std::size_t end, DirectiveKind directive) {
  const std::string_view text = tokens_.file().text();
  if (begin >= end_) {
    pieces_.push_back({kind, directive, text.substr(end_, begin - end_), text.substr(begin, end - begin)});
  } else if (end > end_) {
    // It starts on a line that a comment has drawn in.
    std::string_view &comment = pieces_.back().text;
    comment = text.substr(end_ - comment.size(), comment.size() + end - end_);
  }
  end_ = std::max(end_, end);
}

void Script::addComments(const Tokens &tokens, TokenIndex before, bool isCpp) {
  const std::string_view text = tokens.file().text();
  for (const Comment comment : tokens.commentsBefore(before)) {
    const bool maySplice = isCpp && tokens.text(comment).starts_with("//");
    const std::size_t end = maySplice ? endOfSplices(text, comment.end()) : comment.end();
    add(Piece::Kind::Comment, comment.offset, text.find_last_not_of(" \t", end - 1) + 1);
  }
}

void Script::addToken(const Tokens &tokens, TokenIndex at) {
  if (at == tokens.size()) return;
  add(tokens.kind(at) == TokenKind::Directive ? Piece::Kind::Directive : Piece::Kind::Token,
      tokens[at].offset, tokens[at].end(), tokens.directiveKind(at));
}

const Piece *firstDifference(const Script &before, const Script &after) {
  const auto piece = std::ranges::mismatch(before.pieces(), after.pieces(), isSamePiece).in1;
  if (piece != before.pieces().end()) return &*piece;
  const auto isSameTerminal = [](const ShapedToken &left, const ShapedToken &right) {
    return left.terminal == right.terminal && left.range.end == right.range.end;
  };
  const auto terminal = std::ranges::mismatch(before.terminals(), after.terminals(), isSameTerminal).in1;
  return terminal == before.terminals().end() ? nullptr
                                              : &before.pieces()[before.pieceOf(terminal->range.begin)];
}

} // namespace ecc::format
