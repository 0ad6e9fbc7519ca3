#pragma once

#include "lex/tokens.h"

#include <string>

namespace antlr4 {
class Parser;
} // namespace antlr4

namespace ecc {

struct SyntaxError {
  Span span;
  std::string message;
};

/// Says in the user's terms why the parser cannot take its current terminal.
SyntaxError describeError(antlr4::Parser &parser, const Tokens &tokens);

} // namespace ecc
