#pragma once

#include "diagnostics/diagnostics.h"
#include "lex/tokens.h"

#include <DefaultErrorStrategy.h>

namespace ecc {

/// Reports syntax errors in the user's terms, at most one a line, and recovers at the next list item or
/// statement.
class SyntaxErrors final : public antlr4::DefaultErrorStrategy {
public:
  SyntaxErrors(const Tokens &tokens, Diagnostics &diagnostics) : tokens_(tokens), diagnostics_(diagnostics) {}

  void reportError(antlr4::Parser *parser, const antlr4::RecognitionException &error) override;
  antlr4::Token *recoverInline(antlr4::Parser *parser) override;
  void sync(antlr4::Parser *parser) override;
  void recover(antlr4::Parser *parser, std::exception_ptr error) override;

  /// In a first pass over a file that is probably right, `sync` does nothing: it costs more than the parse.
  void setCareful(bool careful) { careful_ = careful; }
  bool failed() const { return failed_; }

private:
  void report(antlr4::Parser &parser, const antlr4::Token &found);

  const Tokens &tokens_;
  Diagnostics &diagnostics_;
  bool careful_ = false;
  bool failed_ = false;
  std::uint32_t lastLine_ = 0;
};

/// Thrown to end a parse early: in the first pass at the first error, in the second when there are too many.
struct ParseAbandoned {};

} // namespace ecc
