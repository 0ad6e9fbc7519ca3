#pragma once

#include "diagnostics/diagnostics.h"
#include "parse/antlr_tokens.h"

#include <DefaultErrorStrategy.h>

namespace ecc {

enum class OnError : std::uint8_t {
  Abandon, ///< report nothing and throw `ParseAbandoned`
  Recover,
};

struct ParseAbandoned {};

/// Reports syntax errors, at most one a line, and recovers at the next list item or statement.
class SyntaxErrors final : public antlr4::DefaultErrorStrategy {
public:
  SyntaxErrors(const Tokens &tokens, AntlrTokenStream &stream, OnError onError, Diagnostics &diagnostics)
      : tokens_(tokens), stream_(stream), onError_(onError), diagnostics_(diagnostics) {}

  void reportError(antlr4::Parser *parser, const antlr4::RecognitionException &error) override;
  antlr4::Token *recoverInline(antlr4::Parser *parser) override;
  void sync(antlr4::Parser *parser) override;
  void recover(antlr4::Parser *parser, std::exception_ptr error) override;

  /// Reports a limit at the current terminal, and leaves the rest of the file unread.
  void stopAtLimit(const std::string &message);

private:
  void report(antlr4::Parser &parser);
  void stop();
  bool startsLine(const antlr4::Token *terminal) const;
  bool lacksComma(const antlr4::misc::IntervalSet &acceptable);
  bool canResume(const antlr4::misc::IntervalSet &follows);
  void skipOne();

  const Tokens &tokens_;
  AntlrTokenStream &stream_;
  OnError onError_;
  Diagnostics &diagnostics_;
  std::size_t errorCount_ = 0;
  std::uint32_t lastLine_ = 0;
  bool hasStopped_ = false;
};

} // namespace ecc
