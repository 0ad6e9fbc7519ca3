#pragma once

#include "lex/tokens.h"
#include "picture/picture.h"

#include <string>
#include <vector>

/// Code and comments, cut to the size of a label.
namespace ecc::picture {

/// The code on one line. If it is long, the arguments of its calls give way to `…`, the deepest first.
std::string brief(const Tokens &tokens, TokenRange code);

/// Adds the text, broken into lines of a readable width. What exceeds `mostLines` gives way to `…`.
void addWrapped(Label &label, std::string_view text, Emphasis emphasis, std::size_t mostLines = 3);

/// Adds the first sentence of the comment above a token, if there is one.
void addComment(Label &label, const Tokens &tokens, TokenIndex token);

/// `Door.es:12`
std::string placeOf(const Tokens &tokens, TokenIndex token);

/// Words in the order of their first mention.
class WordList {
public:
  void add(const std::string &word);
  bool empty() const { return words_.empty(); }
  std::string joined(std::string_view separator = ", ") const;

private:
  std::vector<std::string> words_;
};

} // namespace ecc::picture
