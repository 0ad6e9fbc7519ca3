#pragma once

#include "parse/shaper.h"

#include <Token.h>
#include <TokenStream.h>
#include <misc/Interval.h>

#include <deque>
#include <vector>

/// Shows shaped tokens to ANTLR. Its own token and stream classes cost 150 bytes and an allocation per token.
namespace ecc {

class AntlrToken final : public antlr4::Token {
public:
  AntlrToken(std::size_t type, TokenRange range, std::size_t index)
      : type_(type), index_(index), range_(range) {}

  /// The C++ tokens that a terminal stands for.
  static TokenRange rangeOf(const antlr4::Token *token) {
    return static_cast<const AntlrToken *>(token)->range_;
  }

  std::size_t getType() const override { return type_; }
  std::size_t getTokenIndex() const override { return index_; }
  std::size_t getChannel() const override { return DEFAULT_CHANNEL; }
  // Text and positions come from `rangeOf`; ANTLR needs them only for its own messages, which are never
  // shown.
  std::string getText() const override { return {}; }
  std::string toString() const override { return {}; }
  std::size_t getLine() const override { return 0; }
  std::size_t getCharPositionInLine() const override { return 0; }
  std::size_t getStartIndex() const override { return range_.begin; }
  std::size_t getStopIndex() const override { return range_.end; }
  antlr4::TokenSource *getTokenSource() const override { return nullptr; }
  antlr4::CharStream *getInputStream() const override { return nullptr; }

private:
  std::size_t type_;
  std::size_t index_;
  TokenRange range_;
};

class AntlrTokenStream final : public antlr4::TokenStream {
public:
  AntlrTokenStream(const std::vector<ShapedToken> &shaped, TokenIndex end) {
    tokens_.reserve(shaped.size() + 1);
    for (const ShapedToken &token : shaped)
      tokens_.emplace_back(static_cast<std::size_t>(token.terminal), token.range, tokens_.size());
    tokens_.emplace_back(std::size_t{antlr4::Token::EOF}, TokenRange{end, end + 1}, tokens_.size());
    order_.reserve(tokens_.size());
    for (AntlrToken &token : tokens_) order_.push_back(&token);
  }

  /// Makes a terminal that stands for no token the current one. This takes time in proportion to the file.
  void insert(Terminal terminal) {
    const TokenIndex at = AntlrToken::rangeOf(LT(1)).begin;
    AntlrToken &token = inserted_.emplace_back(static_cast<std::size_t>(terminal), TokenRange{at, at}, next_);
    order_.insert(order_.begin() + static_cast<std::ptrdiff_t>(next_), &token);
  }
  bool followsInsertion() { return !inserted_.empty() && LT(-1) == &inserted_.back(); }

  antlr4::Token *LT(ssize_t k) override {
    const ssize_t index = static_cast<ssize_t>(next_) + (k > 0 ? k - 1 : k);
    return index < 0 ? nullptr : get(static_cast<std::size_t>(index));
  }
  std::size_t LA(ssize_t k) override {
    const antlr4::Token *token = LT(k);
    return token == nullptr ? std::size_t{antlr4::Token::INVALID_TYPE} : token->getType();
  }
  antlr4::Token *get(std::size_t index) const override { return order_[std::min(index, order_.size() - 1)]; }
  void consume() override { seek(next_ + 1); }
  void seek(std::size_t index) override { next_ = std::min(index, order_.size() - 1); }
  std::size_t index() override { return next_; }
  std::size_t size() override { return order_.size(); }
  ssize_t mark() override { return 0; }
  void release(ssize_t /*marker*/) override {}

  antlr4::TokenSource *getTokenSource() const override { return nullptr; }
  std::string getSourceName() const override { return {}; }
  std::string getText() override { return {}; }
  std::string getText(const antlr4::misc::Interval & /*interval*/) override { return {}; }
  std::string getText(antlr4::RuleContext * /*context*/) override { return {}; }
  std::string getText(antlr4::Token * /*start*/, antlr4::Token * /*stop*/) override { return {}; }

private:
  /// The parser holds pointers to the terminals, so they never move.
  std::vector<AntlrToken> tokens_;
  std::deque<AntlrToken> inserted_;
  std::vector<AntlrToken *> order_;
  std::size_t next_ = 0;
};

} // namespace ecc
