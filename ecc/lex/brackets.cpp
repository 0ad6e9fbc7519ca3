#include "lex/brackets.h"

#include "lex/brace_faults.h"

#include <vector>

namespace ecc {
namespace {

TokenKind openerOf(TokenKind closer) {
  if (closer == TokenKind::RParen) return TokenKind::LParen;
  return closer == TokenKind::RBracket ? TokenKind::LBracket : TokenKind::LBrace;
}

class BracketPairer {
public:
  /// With `surplus`, which gathers the offsets of the braces that are one too many, it mends the first wrong
  /// brace.
  BracketPairer(Tokens &tokens, Diagnostics &diagnostics, std::set<std::uint32_t> *surplus = nullptr)
      : tokens_(tokens), diagnostics_(diagnostics), surplus_(surplus) {}

  /// Returns false if it has stopped after mending a brace.
  bool run() {
    for (TokenIndex at = 0; at < tokens_.size(); ++at) {
      tokens_.edit(at).conditionalDepth = static_cast<std::uint16_t>(conditionals_.size());
      switch (tokens_.kind(at)) {
      case TokenKind::LParen:
      case TokenKind::LBracket:
      case TokenKind::LBrace: open_.push_back(at); break;
      case TokenKind::RParen:
      case TokenKind::RBracket:
      case TokenKind::RBrace: close(at); break;
      case TokenKind::Directive: directive(at); break;
      case TokenKind::Identifier:
        // A section heading is directly inside the class, so whatever else is open was left open.
        if (open_.size() > 1 && tokens_[at].startsLine && startsSection(tokens_, at) && !isGotoTarget(at))
          endDownTo(openNamespaces() + 1, at);
        break;
      default: break;
      }
      if (hasMended_) return false;
      if (open_.size() > kMaxNesting || conditionals_.size() > kMaxNesting) {
        giveUp(at);
        return true;
      }
    }
    endDownTo(0, tokens_.size());
    if (hasMended_) return false;
    for (const Conditional &conditional : conditionals_)
      diagnostics_.report(Diag::UnbalancedConditional, tokens_.span(conditional.first),
                          "this '#if' has no '#endif'");
    return true;
  }

private:
  struct Conditional {
    TokenIndex first;
    TokenIndex latest;
    std::size_t depthAtStart;
    TokenIndex innermostAtStart;
    /// In a later branch of an unbalanced conditional, the brackets below this depth are not its to close.
    std::size_t floor;
    bool unbalanced = false;
  };

  TokenIndex innermost() const { return open_.empty() ? kNoToken : open_.back(); }
  std::size_t currentFloor() const { return conditionals_.empty() ? 0 : conditionals_.back().floor; }
  void demote(TokenIndex at) { tokens_.edit(at).kind = TokenKind::Operator; }

  bool isGotoTarget(TokenIndex label) {
    if (!gotoTargets_) {
      gotoTargets_.emplace();
      for (TokenIndex at = 0; at < tokens_.size(); ++at)
        if (tokens_.is(at, "goto")) gotoTargets_->insert(tokens_.text(at + 1));
    }
    return gotoTargets_->contains(tokens_.text(label));
  }

  void close(TokenIndex at) {
    const std::size_t floor = currentFloor();
    std::size_t depth = open_.size();
    while (depth > floor && tokens_.kind(open_[depth - 1]) != openerOf(tokens_.kind(at))) --depth;
    if (depth <= floor) {
      if (floor == 0) reportSurplus(at);
      demote(at);
      return;
    }
    const TokenIndex opener = open_[depth - 1];
    if (depth < open_.size() && couldOpenMacroArguments(opener)) {
      // The arguments of a macro need only balance their parentheses.
      if (!tokens_.isCapitals(opener - 1))
        diagnostics_.report(Diag::AssumedMacro, tokens_.span(open_.back()),
                            "this '{}' must be closed, unless '{}' is a macro", tokens_.text(open_.back()),
                            tokens_.text(opener - 1));
      forgetDownTo(depth);
    }
    abandonDownTo(depth);
    open_.pop_back();
    tokens_.edit(opener).partner = at;
    tokens_.edit(at).partner = opener;
  }

  std::size_t openNamespaces() const {
    const auto isOfNamespace = [&](TokenIndex brace) {
      TokenIndex name = brace - 1;
      while (tokens_.is(name - 1, "::")) name -= 2;
      return tokens_.is(name - 1, "namespace");
    };
    return std::ranges::find_if_not(open_, isOfNamespace) - open_.begin();
  }

  void forgetDownTo(std::size_t depth) {
    for (; open_.size() > depth; open_.pop_back()) demote(open_.back());
  }

  bool couldOpenMacroArguments(TokenIndex opener) const {
    return tokens_.kind(opener) == TokenKind::LParen && tokens_.isIdentifier(opener - 1) &&
           !tokens_.isAny(opener - 1, {"if", "while", "for", "switch", "catch", "return", "sizeof", "wait",
                                       "autowait", "waitevent", "on", "otherwise"});
  }

  void reportUnpaired(TokenIndex at) {
    // A brace may be missing anywhere after its opener, and one too many may stand anywhere before it.
    tokens_.noteGuess(tokens_.kind(at) == TokenKind::RBrace
                          ? 0
                          : tokens_[at].offset - (tokens_.file().position(tokens_[at].offset).column - 1));
    diagnostics_.report(Diag::UnbalancedBracket, tokens_.span(at), "this '{}' {}", tokens_.text(at),
                        tokens_.opensGroup(at) ? "is never closed" : "closes nothing");
  }

  void reportSurplus(TokenIndex unpaired) {
    if (surplus_ == nullptr || tokens_.kind(unpaired) != TokenKind::RBrace || !open_.empty())
      return reportUnpaired(unpaired);
    const TokenIndex brace = findSurplusBrace(tokens_, unpaired);
    if (!tokens_[brace].isMissing()) reportUnpaired(brace);
    surplus_->insert(tokens_[brace].offset);
    hasMended_ = true;
  }

  void abandonDownTo(std::size_t depth) {
    if (open_.size() <= depth) return;
    reportUnpaired(open_.back());
    forgetDownTo(depth);
  }

  /// At a place where no more than `depth` brackets can be open.
  void endDownTo(std::size_t depth, TokenIndex at) {
    std::size_t braces = open_.size();
    while (braces > depth && tokens_.kind(open_[braces - 1]) != TokenKind::LBrace) --braces;
    if (surplus_ == nullptr || braces <= depth) return abandonDownTo(depth);
    abandonDownTo(braces);
    const MissingBrace missing = findMissingBrace(tokens_, open_, at);
    reportUnpaired(missing.opener);
    tokens_.insertMissingBrace(missing.before);
    hasMended_ = true;
  }

  void directive(TokenIndex at) {
    const DirectiveKind kind = tokens_.directiveKind(at);
    if (kind == DirectiveKind::Other) return;
    if (kind == DirectiveKind::If) {
      conditionals_.push_back({at, at, open_.size(), innermost(), currentFloor()});
      return;
    }
    if (conditionals_.empty()) {
      diagnostics_.report(Diag::UnbalancedConditional, tokens_.span(at), "this line belongs to no '#if'");
      return;
    }
    Conditional &conditional = conditionals_.back();
    if (conditional.unbalanced) forgetDownTo(conditional.floor);
    tokens_.edit(conditional.latest).partner = at;
    conditional.latest = at;
    if (kind == DirectiveKind::Endif) {
      tokens_.edit(at).partner = conditional.first;
      conditionals_.pop_back();
    } else if (open_.size() != conditional.depthAtStart || innermost() != conditional.innermostAtStart) {
      conditional.floor = open_.size();
      conditional.unbalanced = true;
    }
  }

  void giveUp(TokenIndex at) {
    diagnostics_.report(Diag::LimitExceeded, tokens_.span(at), "nested more than {} deep", kMaxNesting);
    tokens_.noteGuess(0);
    forgetDownTo(0);
    for (; at < tokens_.size(); ++at) demote(at);
  }

  Tokens &tokens_;
  Diagnostics &diagnostics_;
  std::vector<TokenIndex> open_;
  std::vector<Conditional> conditionals_;
  std::optional<std::set<std::string_view>> gotoTargets_;
  std::set<std::uint32_t> *surplus_;
  bool hasMended_ = false;
};

/// Makes the brackets what the scanner found again, but for the surplus ones.
void unpair(Tokens &tokens, const std::set<std::uint32_t> &surplus) {
  constexpr std::pair<std::string_view, TokenKind> kBrackets[]{
      {"(", TokenKind::LParen},   {")", TokenKind::RParen}, {"[", TokenKind::LBracket},
      {"]", TokenKind::RBracket}, {"{", TokenKind::LBrace}, {"}", TokenKind::RBrace}};
  for (TokenIndex at = 0; at < tokens.size(); ++at) {
    Token &token = tokens.edit(at);
    token.partner = kNoToken;
    if (token.kind == TokenKind::Operator)
      for (const auto &[spelling, kind] : kBrackets)
        if (tokens.is(at, spelling)) token.kind = kind;
    if (token.kind == TokenKind::RBrace && surplus.contains(token.offset)) token.kind = TokenKind::Operator;
  }
}

} // namespace

void pairBrackets(Tokens &tokens, Diagnostics &diagnostics) { BracketPairer(tokens, diagnostics).run(); }

void pairBracketsWithRecovery(Tokens &tokens, Diagnostics &diagnostics) {
  // Each brace costs a pass over the file. Any beyond these are only reported.
  constexpr int kMostMended = 16;
  std::set<std::uint32_t> surplus;
  for (int mended = 0; !BracketPairer(tokens, diagnostics, mended < kMostMended ? &surplus : nullptr).run();
       ++mended)
    unpair(tokens, surplus);
}

bool startsDeclaration(const Tokens &tokens, TokenIndex at) {
  return tokens[at].startsLine &&
         tokens.isAny(at, {"uses", "enum", "event", "class", "trait", "procedure"}) &&
         (tokens.isIdentifier(at + 1) || tokens.kind(at + 1) == TokenKind::String);
}

bool startsSection(const Tokens &tokens, TokenIndex at) {
  return tokens.kind(at + 1) == TokenKind::Colon &&
         tokens.isAny(at, {"properties", "components", "functions", "procedures"}) &&
         !tokens.isAny(at - 1, {"?", "case"});
}

} // namespace ecc
