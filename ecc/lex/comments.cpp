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
  for (llvm::StringRef line : lines) {
    line = line.trim();
    const bool isComment = inBlock || line.startswith("//") || line.startswith("/*");
    const bool closesBlock = !line.startswith("//") && line.endswith("*/");
    inBlock = (inBlock || line.startswith("/*")) && !line.contains("*/");
    const llvm::StringRef words = (closesBlock ? line.drop_back(2) : line).ltrim("/*! \t").rtrim("* \t");
    const bool isRule = words.find_first_not_of("-=_*/#~ ") == llvm::StringRef::npos;
    // A line that ends as C++ does is code that has been switched off.
    const bool isCode =
        words.endswith("{") || words.endswith("}") || words.endswith(");") || words.endswith("};");
    if (!isComment || isCode || (isRule && line.size() > 3))
      kept.clear();
    else if (!isRule)
      kept.push_back(words);
  }
  return asUtf8(llvm::join(kept, " "));
}

} // namespace ecc
