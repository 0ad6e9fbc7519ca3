#include "parse/parser.h"

#include "EsParser.h"
#include "lex/brackets.h"
#include "parse/antlr_tokens.h"
#include "parse/syntax_errors.h"
#include "parse/tree_builder.h"

namespace ecc {
namespace {

/// The generated parser recurses once per level of statements, so the depth has to be bounded.
class DepthLimitedParser final : public grammar::EsParser {
public:
  struct TooDeep {
    TokenIndex at;
  };

  using EsParser::EsParser;

  void enterRule(antlr4::ParserRuleContext *context, std::size_t state, std::size_t rule) override {
    if (rule == RuleStatement) {
      // `exitRule` is not virtual, but the statements that have ended by now are those with a last token.
      while (!open_.empty() && open_.back()->stop != nullptr) open_.pop_back();
      open_.push_back(context);
      if (open_.size() > kMaxNesting) throw TooDeep{AntlrToken::rangeOf(getCurrentToken()).begin};
    }
    EsParser::enterRule(context, state, rule);
  }

private:
  std::vector<const antlr4::ParserRuleContext *> open_;
};

/// The first pass stops at the first error without a word. The careful one reports and recovers.
std::optional<syntax::File> parsePass(const Tokens &tokens, AntlrTokenStream &stream, bool careful,
                                      Diagnostics &diagnostics) {
  stream.seek(0);
  DepthLimitedParser parser(&stream);
  const auto errors = std::make_shared<SyntaxErrors>(tokens, diagnostics);
  errors->setCareful(careful);
  parser.removeErrorListeners();
  parser.setErrorHandler(errors);
  parser.getInterpreter<antlr4::atn::ParserATNSimulator>()->setPredictionMode(
      antlr4::atn::PredictionMode::SLL);
  try {
    const grammar::EsParser::FileContext *file = parser.file();
    if (!errors->failed()) return buildTree(*file, tokens, diagnostics);
  } catch (const DepthLimitedParser::TooDeep &limit) {
    diagnostics.report(Diag::LimitExceeded, tokens.span(limit.at), "statements are nested more than {} deep",
                       kMaxNesting);
  } catch (const ParseAbandoned &) {
    return std::nullopt;
  }
  return std::nullopt;
}

} // namespace

std::optional<syntax::File> parse(const Tokens &tokens, ParseDepth depth, Diagnostics &diagnostics) {
  const std::vector<ShapedToken> shaped = shapeFile(tokens, depth);
  if (shaped.size() > kMaxTerminals) {
    diagnostics.report(Diag::LimitExceeded, tokens.span(shaped[kMaxTerminals].range.begin),
                       "the file has too many statements; split it before this point");
    return std::nullopt;
  }
  AntlrTokenStream stream(shaped, tokens.size());
  const std::size_t errorsBefore = diagnostics.errorCount();
  std::optional<syntax::File> file = parsePass(tokens, stream, /*careful=*/false, diagnostics);
  if (!file) parsePass(tokens, stream, /*careful=*/true, diagnostics);
  if (diagnostics.errorCount() > errorsBefore) return std::nullopt;
  return file;
}

} // namespace ecc
