#pragma once

#include "parse/shaper.h"

#include <Token.h>
#include <TokenStream.h>
#include <misc/Interval.h>

#include <vector>

/// Shows shaped tokens to ANTLR. Its own token and stream classes cost 150 bytes and an allocation per token.
namespace ecc {

class AntlrToken final : public antlr4::Token {
public:
  AntlrToken(std::size_t type, TokenRange range, std::size_t index)
      : type_(type), index_(index), range_(range) {}

  /// The C++ tokens that a terminal of the parse tree stands for.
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
  }

  antlr4::Token *LT(ssize_t k) override {
    const ssize_t index = static_cast<ssize_t>(next_) + (k > 0 ? k - 1 : k);
    return index < 0 ? nullptr : get(static_cast<std::size_t>(index));
  }
  std::size_t LA(ssize_t k) override {
    const antlr4::Token *token = LT(k);
    return token == nullptr ? std::size_t{antlr4::Token::INVALID_TYPE} : token->getType();
  }
  antlr4::Token *get(std::size_t index) const override {
    return &tokens_[std::min(index, tokens_.size() - 1)];
  }
  void consume() override { seek(next_ + 1); }
  void seek(std::size_t index) override { next_ = std::min(index, tokens_.size() - 1); }
  std::size_t index() override { return next_; }
  std::size_t size() override { return tokens_.size(); }
  ssize_t mark() override { return 0; }
  void release(ssize_t /*marker*/) override {}

  antlr4::TokenSource *getTokenSource() const override { return nullptr; }
  std::string getSourceName() const override { return {}; }
  std::string getText() override { return {}; }
  std::string getText(const antlr4::misc::Interval & /*interval*/) override { return {}; }
  std::string getText(antlr4::RuleContext * /*context*/) override { return {}; }
  std::string getText(antlr4::Token * /*start*/, antlr4::Token * /*stop*/) override { return {}; }

private:
  mutable std::vector<AntlrToken> tokens_;
  std::size_t next_ = 0;
};

} // namespace ecc
