#pragma once

#include "EsTerminals.h"
#include "lex/tokens.h"

#include <algorithm>
#include <array>
#include <vector>

/// Turns C++ tokens into the terminals of grammar/EsParser.g4. It decides which words are keywords where they
/// stand and merges opaque C++, which keeps the grammar LL(1) and the parser's work small. It judges nothing,
/// and no decision depends on letter case: whatever is out of place goes to the parser, which reports it.
namespace ecc {

struct ShapedToken {
  Terminal terminal;
  TokenRange range;
};

/// Whether it is the word that starts a section of a class.
inline bool isHeading(Terminal terminal) {
  using enum Terminal;
  constexpr std::array kHeadings{PROPERTIES, COMPONENTS, FUNCTIONS, PROCEDURES, INPUTS, OUTPUTS, HANDLERS};
  return std::ranges::find(kHeadings, terminal) != kHeadings.end();
}

enum class ParseDepth : std::uint8_t {
  Declarations, ///< a procedure's body is one terminal
  Everything,
};

std::vector<ShapedToken> shapeFile(const Tokens &tokens, ParseDepth depth);

/// Appends the terminals of a procedure's body, braces included.
void shapeBody(const Tokens &tokens, TokenRange body, std::vector<ShapedToken> &out);

/// Appends the terminals of the parentheses at `open`, which hold the parameters of a procedure, a handler or
/// an input, and returns the token after them.
TokenIndex shapeParameters(const Tokens &tokens, TokenIndex open, std::vector<ShapedToken> &out);

/// The same as `plainTerminal`, but that a qualified name is one terminal.
ShapedToken nameTerminal(const Tokens &tokens, TokenIndex at);

/// The terminal of a token, or of the bracket group that it opens, where it has no special meaning.
ShapedToken plainTerminal(const Tokens &tokens, TokenIndex at);

} // namespace ecc
