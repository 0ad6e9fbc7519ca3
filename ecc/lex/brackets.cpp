#include "lex/brackets.h"

#include <vector>

namespace ecc {
namespace {

TokenKind openerOf(TokenKind closer) {
  if (closer == TokenKind::RParen) return TokenKind::LParen;
  return closer == TokenKind::RBracket ? TokenKind::LBracket : TokenKind::LBrace;
}

class BracketPairer {
public:
  BracketPairer(Tokens &tokens, Diagnostics &diagnostics) : tokens_(tokens), diagnostics_(diagnostics) {}

  void run() {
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
          abandonDownTo(1);
        break;
      default: break;
      }
      if (open_.size() > kMaxNesting || conditionals_.size() > kMaxNesting) {
        giveUp(at);
        return;
      }
    }
    abandonDownTo(0);
    for (const Conditional &conditional : conditionals_)
      diagnostics_.report(Diag::UnbalancedConditional, tokens_.span(conditional.first),
                          "this '#if' has no '#endif'");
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
      if (floor == 0)
        diagnostics_.report(Diag::UnbalancedBracket, tokens_.span(at), "this '{}' closes nothing",
                            tokens_.text(at));
      demote(at);
      return;
    }
    const TokenIndex opener = open_[depth - 1];
    // The arguments of a macro need only balance their parentheses.
    const bool macroArguments =
        depth < open_.size() && tokens_.kind(at) == TokenKind::RParen && tokens_.isCapitals(opener - 1);
    if (macroArguments) forgetDownTo(depth);
    abandonDownTo(depth);
    open_.pop_back();
    tokens_.edit(opener).partner = at;
    tokens_.edit(at).partner = opener;
  }

  void forgetDownTo(std::size_t depth) {
    for (; open_.size() > depth; open_.pop_back()) demote(open_.back());
  }

  void abandonDownTo(std::size_t depth) {
    if (open_.size() <= depth) return;
    const TokenIndex culprit = likelyUnclosed(open_.back());
    diagnostics_.report(Diag::UnbalancedBracket, tokens_.span(culprit), "this '{}' is never closed",
                        tokens_.text(culprit));
    forgetDownTo(depth);
  }

  std::size_t indentOf(TokenIndex at) const {
    return tokens_.file().lineText(tokens_.line(at)).find_first_not_of(" \t");
  }

  /// A missing `}` makes every brace around it take its neighbour's. The innermost pair whose closing brace
  /// is indented less than its opening line shows where that began.
  TokenIndex likelyUnclosed(TokenIndex unclosed) {
    if (tokens_.kind(unclosed) != TokenKind::LBrace) return unclosed;
    for (TokenIndex at = std::max(unclosed, searchedUpTo_); at < tokens_.size(); searchedUpTo_ = ++at) {
      const Token &token = tokens_[at];
      if (token.kind != TokenKind::RBrace) continue;
      if (token.partner == kNoToken) break;
      if (token.startsLine && token.partner > unclosed && indentOf(at) < indentOf(token.partner))
        return token.partner;
    }
    return unclosed;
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
    forgetDownTo(0);
    for (; at < tokens_.size(); ++at) demote(at);
  }

  Tokens &tokens_;
  Diagnostics &diagnostics_;
  std::vector<TokenIndex> open_;
  std::vector<Conditional> conditionals_;
  std::optional<std::set<std::string_view>> gotoTargets_;
  TokenIndex searchedUpTo_ = 0;
};

} // namespace

void pairBrackets(Tokens &tokens, Diagnostics &diagnostics) { BracketPairer(tokens, diagnostics).run(); }

bool startsSection(const Tokens &tokens, TokenIndex at) {
  return tokens.kind(at + 1) == TokenKind::Colon &&
         tokens.isAny(at, {"properties", "components", "functions", "procedures"}) &&
         !tokens.isAny(at - 1, {"?", "case"});
}

} // namespace ecc
