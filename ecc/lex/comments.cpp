#include "lex/comments.h"

#include "source/utf8.h"

#include <llvm/ADT/StringExtras.h>

namespace ecc {

std::string commentAbove(const Tokens &tokens, TokenIndex token) {
  if (!tokens[token].startsLine) return {};
  llvm::StringRef gap = llvm::StringRef(tokens.file().text())
                            .slice(token == 0 ? 0 : tokens[token - 1].end(), tokens[token].offset);
  // What follows the previous token on its line is about that token.
  if (token > 0) gap = gap.split('\n').second;
  llvm::SmallVector<llvm::StringRef> lines;
  gap.split(lines, '\n');
  lines.pop_back();

  std::vector<llvm::StringRef> kept;
  bool inBlock = false;
  for (const llvm::StringRef untrimmed : lines) {
    const std::string_view line = untrimmed.trim();
    const bool isComment = inBlock || line.starts_with("//") || line.starts_with("/*");
    const bool closesBlock = !line.starts_with("//") && line.ends_with("*/");
    inBlock = (inBlock || line.starts_with("/*")) && line.find("*/") == std::string_view::npos;
    const std::string_view words =
        llvm::StringRef(line).drop_back(closesBlock ? 2 : 0).ltrim("/*! \t").rtrim("* \t");
    const bool isRule = words.find_first_not_of("-=_*/#~ ") == llvm::StringRef::npos;
    // A line that ends as C++ does is code that has been switched off.
    const bool isCode =
        words.ends_with("{") || words.ends_with("}") || words.ends_with(");") || words.ends_with("};");
    if (!isComment || isCode || (isRule && line.size() > 3))
      kept.clear();
    else if (!isRule)
      kept.emplace_back(words);
  }
  return asUtf8(llvm::join(kept, " "));
}

} // namespace ecc
