#include "lex/comments.h"

#include "source/utf8.h"

#include <llvm/ADT/StringExtras.h>

namespace ecc {
namespace {

void addLines(llvm::StringRef comment, std::vector<std::string_view> &kept) {
  if (comment[1] == '*') comment.consume_back("*/");
  for (const llvm::StringRef line : llvm::split(comment, '\n')) {
    const std::string_view words = line.ltrim("/*! \t").rtrim("* \t");
    const bool isRule = words.find_first_not_of("-=_*/#~ ") == std::string_view::npos;
    // A line that ends as C++ does is code that has been switched off.
    const bool isCode =
        words.ends_with('{') || words.ends_with('}') || words.ends_with(");") || words.ends_with("};");
    if (isCode || (isRule && line.trim().size() > 3))
      kept.clear();
    else if (!isRule)
      kept.push_back(words);
  }
}

} // namespace

std::vector<std::string_view> commentLinesAbove(const Tokens &tokens, TokenIndex token) {
  if (!tokens[token].startsLine) return {};
  const auto lineOf = [&](std::uint32_t offset) { return tokens.file().position(offset).line; };
  std::vector<std::string_view> kept;
  std::uint32_t lastLine = 0;
  for (const Comment comment : tokens.commentsBefore(token)) {
    const std::uint32_t line = lineOf(comment.offset);
    // What follows the previous token on its line is about that token.
    if ((token > 0 && line == lineOf(tokens[token - 1].end())) || line == tokens.line(token)) continue;
    if (line > lastLine + 1) kept.clear();
    addLines(tokens.text(comment), kept);
    lastLine = lineOf(comment.end());
  }
  if (tokens.line(token) > lastLine + 1) kept.clear();
  return kept;
}

std::string commentAbove(const Tokens &tokens, TokenIndex token) {
  std::string text;
  for (const std::string_view line : commentLinesAbove(tokens, token))
    text.append(text.empty() ? "" : " ").append(line);
  return asUtf8(text);
}

} // namespace ecc
