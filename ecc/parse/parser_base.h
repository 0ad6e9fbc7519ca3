#pragma once

#include <Parser.h>
#include <ParserRuleContext.h>
#include <TokenStream.h>

namespace grammar {

/// The base of the generated parser. It overrides or hides what that calls for every rule, since ANTLR's own
/// versions spend a third of a parse on `dynamic_cast` and growing lists. So parse listeners
/// are not called, and the grammar may have no labelled alternatives or left recursion.
class ParserBase : public antlr4::Parser {
public:
  using Parser::Parser;

  void enterRule(antlr4::ParserRuleContext *context, std::size_t state, std::size_t /*rule*/) override {
    setState(state);
    _ctx = context;
    context->start = _input->LT(1);
    context->children.reserve(4);
    if (context->parent != nullptr) context->parent->children.push_back(context);
  }

  void enterOuterAlt(antlr4::ParserRuleContext * /*context*/, std::size_t /*alternative*/) final {}

  void exitRule() {
    _ctx->stop = _input->LT(_matchedEOF ? 1 : -1);
    setState(_ctx->invokingState);
    _ctx = static_cast<antlr4::ParserRuleContext *>(_ctx->parent);
  }
};

} // namespace grammar
