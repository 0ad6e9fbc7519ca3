#include "picture/wording.h"

#include "lex/comments.h"
#include "source/paths.h"
#include "source/utf8.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace ecc::picture {
namespace {

constexpr std::size_t kLineWidth = 38;

/// Shows the arguments of calls that are nested less than `depth` deep.
std::string spellDownTo(const Tokens &tokens, TokenRange code, int depth) {
  std::string text;
  std::vector<TokenIndex> closers;
  for (TokenIndex at = code.begin; at < code.end; ++at) {
    const bool isLogical = tokens.isAny(at, {"&&", "||"}) || tokens.isAny(at - 1, {"&&", "||"});
    if (at > code.begin && (isLogical || tokens[at].offset != tokens[at - 1].end())) text += ' ';
    text += tokens.text(at);
    if (!closers.empty() && closers.back() == at) closers.pop_back();
    if (tokens.kind(at) != TokenKind::LParen || !tokens.isIdentifier(at - 1) || at == code.begin) continue;
    const TokenIndex closer = tokens[at].partner;
    closers.push_back(closer);
    if (std::ssize(closers) <= depth || closer == at + 1) continue;
    text += "…";
    at = closer - 1;
  }
  return text;
}

/// Where a line that starts `text` ends: at a space if there is one in reach, and never inside a character.
std::size_t endOfLine(std::string_view text) {
  if (text.size() <= kLineWidth + 4) return text.size();
  if (const std::size_t space = text.rfind(' ', kLineWidth); space != std::string_view::npos && space > 8)
    return space;
  std::size_t end = text.find_last_of("(<>=+*/,", kLineWidth);
  end = end == std::string_view::npos || end < kLineWidth / 2 ? kLineWidth : end + 1;
  while (end < text.size() && (text[end] & 0xC0) == 0x80) ++end;
  return end;
}

} // namespace

std::string brief(const Tokens &tokens, TokenRange code) {
  std::string text;
  for (int depth = 3; depth >= 0; --depth) {
    text = spellDownTo(tokens, code, depth);
    if (text.size() <= kLineWidth * 3 / 2) break;
  }
  return asUtf8(text);
}

void addWrapped(Label &label, std::string_view text, Emphasis emphasis, std::size_t mostLines) {
  for (std::size_t lines = 0; !text.empty(); ++lines) {
    if (lines == mostLines) {
      label.back().text += " …";
      return;
    }
    const std::size_t end = endOfLine(text);
    label.push_back({std::string(text.substr(0, end)), emphasis});
    text = llvm::StringRef(text.substr(end)).ltrim(' ');
  }
}

void addComment(Label &label, const Tokens &tokens, TokenIndex token) {
  const std::string comment = commentAbove(tokens, token);
  addWrapped(label, std::string_view(comment).substr(0, comment.find(". ")), Emphasis::Quiet);
}

std::string placeOf(const Tokens &tokens, TokenIndex token) {
  return asUtf8(fileName(tokens.file().path())) + ":" + std::to_string(tokens.line(token));
}

void WordList::add(const std::string &word) {
  // No label has room for more, and the search stays short.
  constexpr std::size_t kMostWords = 100;
  if (words_.size() < kMostWords && !llvm::is_contained(words_, word)) words_.push_back(word);
}

std::string WordList::joined(std::string_view separator) const { return llvm::join(words_, separator); }

} // namespace ecc::picture
