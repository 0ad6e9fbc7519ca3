#include "parse/syntax_errors.h"

#include "EsParser.h"
#include "parse/antlr_tokens.h"

#include <llvm/ADT/StringExtras.h>

namespace ecc {
namespace {

using grammar::EsParser;

/// The terminals worth naming as expected, in the order that they are listed.
constexpr std::pair<Terminal, std::string_view> kExpectable[]{
    {Terminal::SEMICOLON, "';'"},
    {Terminal::COMMA, "','"},
    {Terminal::COLON, "':'"},
    {Terminal::SIMPLE, "a statement"},
    {Terminal::ON, "a handler, 'on (Event) : { ... }'"},
    {Terminal::USES, "'uses', 'enum', 'event', 'class', 'trait' or '%{'"},
    {Terminal::NAME, "'name', 'thumbnail', 'features' or a section such as 'properties:'"},
    {Terminal::NUMBER, "a number"},
    {Terminal::IDENTIFIER, "a name"},
    {Terminal::STRING, "a string"},
    {Terminal::PARENS, "'('"},
    {Terminal::CATCH, "'catch'"},
    {Terminal::CODE, "a value"},
    {Terminal::LBRACE, "'{'"},
    {Terminal::RBRACE, "'}'"},
};

std::string_view placeOf(std::size_t rule) {
  switch (rule) {
  case EsParser::RuleUse: return " in 'uses \"Dir/File\";'";
  case EsParser::RuleEnumeration:
  case EsParser::RuleEnumerator: return " in an enum, whose entries read '0 NAME \"Label\",'";
  case EsParser::RuleEvent: return " in an event";
  case EsParser::RuleProperty: return " in a property, which reads '1 TYPE m_name \"Label\" = default,'";
  case EsParser::RuleComponent: return " in a component, which reads '1 sound NAME \"path\",'";
  case EsParser::RuleProcedure: return " in a procedure, which reads 'Name(Event e) { ... }'";
  case EsParser::RuleHandler: return " in a handler, which reads 'on (Event e) : { ... }'";
  case EsParser::RuleInput: return " in an input, which reads 'Name() { ... }'";
  case EsParser::RuleTraitUse: return " for a trait";
  case EsParser::RuleAwaitedEvent: return " for the event to wait for";
  default: return "";
  }
}

bool isWithin(const antlr4::ParserRuleContext *context, std::size_t rule) {
  for (const antlr4::tree::ParseTree *node = context; node != nullptr; node = node->parent)
    if (static_cast<const antlr4::RuleContext *>(node)->getRuleIndex() == rule) return true;
  return false;
}

/// The wording for mistakes that people often make, or nothing.
std::string_view knownMistake(antlr4::Parser &parser, Terminal previous, Terminal found) {
  const antlr4::ParserRuleContext *context = parser.getContext();
  const bool inProperties = isWithin(context, EsParser::RulePropertySection);
  const bool inComponents = isWithin(context, EsParser::RuleComponentSection);
  const bool afterItem =
      previous != Terminal::COMMA && previous != Terminal::COLON && previous != Terminal::NUMBER;
  if (previous == Terminal::ASSIGN) return "expected a default value after '='";
  if (found == Terminal::SEMICOLON && context->getRuleIndex() == EsParser::RuleEvent &&
      previous == Terminal::CODE)
    return "event members are separated by ',', not ';'";
  if (found == Terminal::SEMICOLON && inProperties) return "properties are separated by ',', not ';'";
  if (found == Terminal::SEMICOLON && inComponents) return "components are separated by ',', not ';'";
  if (found == Terminal::NUMBER && inProperties && afterItem) return "expected ',' after the property";
  if (found == Terminal::NUMBER && inComponents && afterItem) return "expected ',' after the component";
  if (found == Terminal::IDENTIFIER && (inProperties || inComponents) &&
      (previous == Terminal::COMMA || previous == Terminal::COLON))
    return "expected the id, a number, at the start of this entry";
  if (found == Terminal::ELSE || found == Terminal::ELSE_IF) return "this 'else' follows no 'if'";
  if ((found == Terminal::ON || found == Terminal::OTHERWISE) && previous != Terminal::PARENS)
    return "a handler must stand directly inside 'wait() { ... }'";
  if (found == Terminal::IDENTIFIER && previous == Terminal::IDENTIFIER &&
      context->getRuleIndex() == EsParser::RuleWiring)
    return "expected ',' after the output";
  if (found == Terminal::PARENS && previous == Terminal::IDENTIFIER &&
      context->getRuleIndex() == EsParser::RuleWiring)
    return "an output is only a name, as in 'outputs: OnOpen, OnClose'";
  if (found >= Terminal::PROPERTIES && found <= Terminal::PROCEDURES &&
      context->getRuleIndex() != EsParser::RuleProperty &&
      context->getRuleIndex() != EsParser::RuleClassSetting &&
      context->getRuleIndex() != EsParser::RuleComponent && context->getRuleIndex() != EsParser::RuleFunction)
    return "sections come once each, in the order 'properties:', 'components:', 'functions:', 'procedures:'";
  if (found == Terminal::DIRECTIVE && !isWithin(context, EsParser::RuleBlock))
    return "a preprocessor line cannot stand here; it can in '%{ %}', among functions and procedures, and in "
           "bodies";
  if (parser.getTokenStream()->index() == 0) return "a file starts with its id, a number from 0 to 32767";
  return {};
}

std::string expectation(antlr4::Parser &parser) {
  const antlr4::misc::IntervalSet expected = parser.getExpectedTokens();
  std::vector<std::string_view> names;
  for (const auto &[terminal, name] : kExpectable) {
    if (!expected.contains(static_cast<std::size_t>(terminal))) continue;
    names.push_back(name);
    // These stand for a whole family, next to which single tokens are noise.
    if (terminal == Terminal::SIMPLE || terminal == Terminal::ON || terminal == Terminal::USES)
      return std::string(name);
  }
  if (names.empty())
    return expected.contains(static_cast<std::size_t>(Terminal::WHILE)) ? "'while'" : "the end of the file";
  return llvm::join(names, " or ");
}

bool isAtEndOfList(antlr4::Parser &parser) {
  const std::size_t type = parser.getCurrentToken()->getType();
  return type == antlr4::Token::EOF || static_cast<Terminal>(type) == Terminal::RBRACE;
}

/// Skips a terminal, or a pair of braces with all between them.
void skipOne(antlr4::Parser &parser) {
  antlr4::TokenStream &stream = *parser.getTokenStream();
  int depth = 0;
  do {
    if (static_cast<Terminal>(stream.LA(1)) == Terminal::LBRACE) ++depth;
    if (static_cast<Terminal>(stream.LA(1)) == Terminal::RBRACE) --depth;
    stream.consume();
  } while (depth > 0 && stream.LA(1) != antlr4::Token::EOF);
}

} // namespace

/// Runs before each choice. ANTLR's own version lets a wrong token end every optional part and list around
/// it, and so reports it far from where it stands.
void SyntaxErrors::sync(antlr4::Parser *parser) {
  const auto fits = [parser] { return parser->isExpectedToken(parser->getCurrentToken()->getType()); };
  if (!careful_ || fits()) return;
  report(*parser, *parser->getCurrentToken());
  while (!fits() && !isAtEndOfList(*parser)) skipOne(*parser);
  if (!fits()) throw antlr4::InputMismatchException(parser);
}

/// Runs when a rule has failed, and skips what is left of it.
void SyntaxErrors::recover(antlr4::Parser *parser, std::exception_ptr /*error*/) {
  const antlr4::misc::IntervalSet follows = getErrorRecoverySet(parser);
  const auto canGoOn = [&] {
    const antlr4::Token *token = parser->getCurrentToken();
    const bool isBoundary = tokens_[AntlrToken::rangeOf(token).begin].startsLine ||
                            static_cast<Terminal>(token->getType()) == Terminal::COMMA;
    return isBoundary && follows.contains(token->getType());
  };
  while (!isAtEndOfList(*parser) && !canGoOn()) skipOne(*parser);
}

void SyntaxErrors::reportError(antlr4::Parser *parser, const antlr4::RecognitionException & /*error*/) {
  report(*parser, *parser->getCurrentToken());
}

antlr4::Token *SyntaxErrors::recoverInline(antlr4::Parser *parser) {
  // ANTLR would invent the missing token, which needs a token factory. Leaving the rule recovers as well.
  throw antlr4::InputMismatchException(parser);
}

void SyntaxErrors::report(antlr4::Parser &parser, const antlr4::Token &found) {
  constexpr std::size_t kMostErrors = 50;
  failed_ = true;
  if (!careful_ || diagnostics_.errorCount() > kMostErrors) throw ParseAbandoned();
  if (inErrorRecoveryMode(&parser)) return;
  beginErrorCondition(&parser);

  const TokenRange range = AntlrToken::rangeOf(&found);
  const auto terminal = static_cast<Terminal>(found.getType());
  const auto previous = static_cast<Terminal>(parser.getTokenStream()->LA(-1));
  const auto endOf = [this](TokenIndex at) {
    return Span{&tokens_.file(), tokens_[at].end(), tokens_[at].end()};
  };
  const bool atEnd = found.getType() == antlr4::Token::EOF;

  Span span = tokens_.span(range.begin);
  std::string message(knownMistake(parser, previous, atEnd ? Terminal::OTHER : terminal));
  if (terminal == Terminal::CODE && isWithin(parser.getContext(), EsParser::RuleBlock)) {
    message = "expected ';' after this statement";
    span = endOf(range.end - 1);
  } else if (message.empty()) {
    constexpr std::size_t kLongestQuote = 40;
    const std::string what =
        atEnd ? "the end of the file"
              : fmt::format("'{}'",
                            tokens_.text(range.begin)
                                .substr(0, std::min(kLongestQuote, tokens_.text(range.begin).find('\n'))));
    message = fmt::format("expected {}{}, but found {}", expectation(parser),
                          placeOf(parser.getContext()->getRuleIndex()), what);
  }
  // What is missing at the end of a line is missing there, not on the next one.
  if (range.begin > 0 &&
      (message.starts_with("expected ';'") || message.starts_with("expected ','") ||
       previous == Terminal::ASSIGN) &&
      terminal != Terminal::CODE)
    span = endOf(range.begin - 1);

  const std::uint32_t line = tokens_.file().position(span.begin).line;
  if (line != lastLine_) diagnostics_.report(Diag::Syntax, span, "{}", message);
  lastLine_ = line;
}

} // namespace ecc
