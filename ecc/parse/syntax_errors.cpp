#include "parse/syntax_errors.h"

#include "EsParser.h"
#include "parse/error_wording.h"
#include "parse/rule_parts.h"

namespace ecc {
namespace {

using antlr4::misc::IntervalSet;
using grammar::EsParser;

/// Whether the rule has taken a `{`, and so must be the one to take its `}`.
bool ownsBraces(const antlr4::ParserRuleContext &rule) {
  switch (rule.getRuleIndex()) {
  case EsParser::RuleSpaceBody:
  case EsParser::RuleEnumBody:
  case EsParser::RuleEventBody:
  case EsParser::RuleClassBody:
  case EsParser::RuleBlock:
  case EsParser::RuleHandlerBlock: return terminalOf(rule.start) == Terminal::LBRACE;
  default: return false;
  }
}

/// The terminals with which some rule around the current one can go on, within the same braces.
IntervalSet resumingTerminals(antlr4::Parser &parser) {
  const antlr4::atn::ATN &atn = parser.getATN();
  IntervalSet result;
  for (const antlr4::ParserRuleContext *rule = parser.getContext();
       rule->parent != nullptr && !ownsBraces(*rule);
       rule = static_cast<const antlr4::ParserRuleContext *>(rule->parent)) {
    const auto &call =
        static_cast<const antlr4::atn::RuleTransition &>(*atn.states[rule->invokingState]->transitions[0]);
    result.addAll(atn.nextTokens(call.followState));
  }
  return result;
}

} // namespace

/// Runs before each choice. ANTLR's own version lets a wrong token end every optional part and list around
/// it, and so reports it far from where it stands.
void SyntaxErrors::sync(antlr4::Parser *parser) {
  if (onError_ == OnError::Abandon || parser->isExpectedToken(stream_.LA(1))) return;
  report(*parser);
  const IntervalSet expected = parser->getExpectedTokens();
  const IntervalSet follows = resumingTerminals(*parser);
  while (!expected.contains(stream_.LA(1))) {
    if (lacksComma(expected))
      stream_.insert(Terminal::COMMA);
    else if (canResume(follows))
      throw antlr4::InputMismatchException(parser);
    else
      skipOne();
  }
}

/// Runs when a rule has failed, and skips what is left of it.
void SyntaxErrors::recover(antlr4::Parser *parser, std::exception_ptr /*error*/) {
  const IntervalSet follows = resumingTerminals(*parser);
  while (!canResume(follows)) skipOne();
}

void SyntaxErrors::reportError(antlr4::Parser *parser, const antlr4::RecognitionException & /*error*/) {
  report(*parser);
}

antlr4::Token *SyntaxErrors::recoverInline(antlr4::Parser *parser) {
  // ANTLR would invent the missing token, which needs a token factory. Leaving the rule recovers as well.
  throw antlr4::InputMismatchException(parser);
}

bool SyntaxErrors::startsLine(const antlr4::Token *terminal) const {
  return tokens_[tokenOf(terminal)].startsLine;
}

/// Whether the next entry of a list starts here, where the comma before it is still wanted.
bool SyntaxErrors::lacksComma(const IntervalSet &acceptable) {
  const Terminal found = terminalOf(stream_.LT(1));
  return acceptable.contains(static_cast<std::size_t>(Terminal::COMMA)) && startsLine(stream_.LT(1)) &&
         !stream_.followsInsertion() &&
         (found == Terminal::NUMBER || found == Terminal::BRACKETS || found == Terminal::ATTRIBUTE);
}

bool SyntaxErrors::canResume(const IntervalSet &follows) {
  const Terminal found = terminalOf(stream_.LT(1));
  if (stream_.LA(1) == antlr4::Token::EOF || found == Terminal::RBRACE || lacksComma(follows)) return true;
  const bool isBoundary = startsLine(stream_.LT(1)) || found == Terminal::COMMA ||
                          found == Terminal::LBRACE || found == Terminal::BRACES;
  return isBoundary && follows.contains(stream_.LA(1));
}

/// Skips a terminal, or a pair of braces with all between them.
void SyntaxErrors::skipOne() {
  int depth = 0;
  do {
    if (terminalOf(stream_.LT(1)) == Terminal::LBRACE) ++depth;
    if (terminalOf(stream_.LT(1)) == Terminal::RBRACE) --depth;
    stream_.consume();
  } while (depth > 0 && stream_.LA(1) != antlr4::Token::EOF);
}

/// Every open rule then fails at the end of the file, and keeps the parts that it has.
void SyntaxErrors::stop() {
  hasStopped_ = true;
  stream_.seek(stream_.size());
}

void SyntaxErrors::stopAtLimit(const std::string &message) {
  if (onError_ == OnError::Abandon) throw ParseAbandoned();
  if (!hasStopped_)
    diagnostics_.report(Diag::LimitExceeded, tokens_.span(tokenOf(stream_.LT(1))), "{}", message);
  stop();
}

void SyntaxErrors::report(antlr4::Parser &parser) {
  constexpr std::size_t kMostErrors = 100;
  if (onError_ == OnError::Abandon) throw ParseAbandoned();
  if (hasStopped_ || inErrorRecoveryMode(&parser)) return;
  if (++errorCount_ > kMostErrors) return stopAtLimit("there are too many syntax errors to read on");
  beginErrorCondition(&parser);
  const SyntaxError error = describeError(parser, tokens_);
  const std::uint32_t line = tokens_.file().position(error.span.begin).line;
  if (line != lastLine_) diagnostics_.report(Diag::Syntax, error.span, "{}", error.message);
  lastLine_ = line;
}

} // namespace ecc
