#include "parse/parser.h"

#include "EsParser.h"
#include "lex/brackets.h"
#include "parse/rule_parts.h"
#include "parse/syntax_errors.h"
#include "parse/tree_builder.h"

#include <optional>

namespace ecc {
namespace {

/// The generated parser recurses once per level of statements, so the depth has to be bounded.
class DepthLimitedParser final : public grammar::EsParser {
public:
  DepthLimitedParser(AntlrTokenStream &stream, const std::shared_ptr<SyntaxErrors> &errors)
      : EsParser(&stream), errors_(*errors) {
    setBuildParseTree(false);
    removeErrorListeners();
    setErrorHandler(errors);
    getInterpreter<antlr4::atn::ParserATNSimulator>()->setPredictionMode(antlr4::atn::PredictionMode::SLL);
  }

  void enterRule(antlr4::ParserRuleContext *context, std::size_t state, std::size_t rule) override {
    if (rule == RuleStatement) {
      // `exitRule` is not virtual, but the statements that have ended by now are those with a last token.
      while (!open_.empty() && open_.back()->stop != nullptr) open_.pop_back();
      open_.push_back(context);
      if (open_.size() > kMaxNesting)
        errors_.stopAtLimit(fmt::format("statements are nested more than {} deep", kMaxNesting));
    }
    EsParser::enterRule(context, state, rule);
  }

private:
  SyntaxErrors &errors_;
  std::vector<const antlr4::ParserRuleContext *> open_;
};

/// Gives nothing only if it meets an error that it was told not to recover from.
std::optional<syntax::File> runParser(const Tokens &tokens, const std::vector<ShapedToken> &shaped,
                                      OnError onError, Diagnostics &diagnostics) {
  AntlrTokenStream stream(shaped, tokens.size());
  DepthLimitedParser parser(stream, std::make_shared<SyntaxErrors>(tokens, stream, onError, diagnostics));
  try {
    return buildTree(*parser.file(), tokens, diagnostics);
  } catch (const ParseAbandoned &) {
    return std::nullopt;
  }
}

} // namespace

ParseResult parse(const Tokens &tokens, ParseDepth depth, Diagnostics &diagnostics) {
  const std::vector<ShapedToken> shaped = shapeFile(tokens, depth);
  if (shaped.size() > kMaxTerminals) {
    diagnostics.report(Diag::LimitExceeded, tokens.span(shaped[kMaxTerminals].range.begin),
                       "the file has too many statements; split it before this point");
    return {.tree = {}, .hasErrors = true};
  }
  Diagnostics found(diagnostics.policy());
  // Being ready to recover costs more than parsing does. Both runs make the same choices up to the first
  // error, and only one of them is heard.
  std::optional<syntax::File> tree;
  if (!tokens.holdsGuesses()) tree = runParser(tokens, shaped, OnError::Abandon, found);
  if (!tree) tree = runParser(tokens, shaped, OnError::Recover, found);
  diagnostics.absorb(found, tokens.firstGuess());
  return {.tree = std::move(tree).value_or(syntax::File()),
          .hasErrors = tokens.holdsGuesses() || found.errorCount() > 0};
}

} // namespace ecc
