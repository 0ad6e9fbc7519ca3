#pragma once

#include "parse/antlr_tokens.h"

#include <ParserRuleContext.h>

/// Reads the labelled parts of a rule as C++ tokens. A part that is absent gives `kNoToken` or an empty
/// range.
namespace ecc {

inline TokenRange rangeOf(const antlr4::Token *part) {
  return part == nullptr ? TokenRange{} : AntlrToken::rangeOf(part);
}

/// All the tokens of a rule. One that has matched nothing is empty where it would have been.
inline TokenRange rangeOf(const antlr4::ParserRuleContext &rule) {
  const TokenIndex begin = rangeOf(rule.start).begin;
  return {begin, std::max(begin, rangeOf(rule.stop).end)};
}

inline TokenIndex tokenOf(const antlr4::Token *part) {
  return part == nullptr ? kNoToken : rangeOf(part).begin;
}

/// The last part of a name that may be qualified.
inline TokenIndex nameOf(const antlr4::Token *part) {
  return part == nullptr ? kNoToken : rangeOf(part).end - 1;
}

/// What is between the brackets of a terminal such as `PARENS`.
inline TokenRange insideOf(const antlr4::Token *part) {
  return part == nullptr ? TokenRange{} : rangeOf(part).inside();
}

inline Terminal terminalOf(const antlr4::Token *part) {
  return part->getType() == antlr4::Token::EOF ? Terminal::OTHER : static_cast<Terminal>(part->getType());
}

/// Whether a syntax error cut the rule short. The rules inside it may have failed even if it has not.
inline bool hasFailed(const antlr4::ParserRuleContext &rule) { return rule.exception != nullptr; }

/// Visits two labelled lists of one rule as the single list that they are in the source.
template <class Rule, class VisitTerminal, class VisitRule>
void inSourceOrder(const std::vector<antlr4::Token *> &terminals, const std::vector<Rule *> &rules,
                   const VisitTerminal &visitTerminal, const VisitRule &visitRule) {
  auto terminal = terminals.begin();
  for (const Rule *rule : rules) {
    while (terminal != terminals.end() && tokenOf(*terminal) < tokenOf(rule->start))
      visitTerminal(*terminal++);
    visitRule(*rule);
  }
  while (terminal != terminals.end()) visitTerminal(*terminal++);
}

} // namespace ecc
