#include "parse/error_wording.h"

#include "EsParser.h"
#include "parse/rule_parts.h"

#include <fmt/format.h>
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
    {Terminal::USES, "'uses', 'enum', 'event', 'class', 'trait', 'procedure' or '%{'"},
    {Terminal::NAME, "'name', 'thumbnail', 'features' or a section such as 'properties:'"},
    {Terminal::NUMBER, "a number"},
    {Terminal::IDENTIFIER, "a name"},
    {Terminal::STRING, "a string"},
    {Terminal::PARENS, "'('"},
    {Terminal::LPAREN, "'('"},
    {Terminal::CATCH, "'catch'"},
    {Terminal::CODE, "a value"},
    {Terminal::LBRACE, "'{'"},
    {Terminal::RBRACE, "'}'"},
};

std::string_view placeOf(const antlr4::RuleContext &rule) {
  switch (rule.getRuleIndex()) {
  case EsParser::RuleParameterList: return placeOf(*static_cast<const antlr4::RuleContext *>(rule.parent));
  case EsParser::RuleUse: return " in 'uses \"Dir/File\";'";
  case EsParser::RuleEnumeration:
  case EsParser::RuleEnumBody:
  case EsParser::RuleEnumerator: return " in an enum, whose entries read '0 NAME \"Label\",'";
  case EsParser::RuleEvent:
  case EsParser::RuleEventBody: return " in an event";
  case EsParser::RuleProperty: return " in a property, which reads '1 TYPE m_name \"Label\" = default,'";
  case EsParser::RuleComponent: return " in a component, which reads '1 sound NAME \"path\",'";
  case EsParser::RuleProcedure: return " in a procedure, which reads 'Name(Event e) { ... }'";
  case EsParser::RuleHandler: return " in a handler, which reads 'on (Event e) : { ... }'";
  case EsParser::RuleInput: return " in an input, which reads 'Name() { ... }'";
  case EsParser::RuleTraitUse: return " for a trait";
  case EsParser::RuleParameter: return " for the event to wait for";
  default: return "";
  }
}

/// The innermost rule of a kind that the parser is in, or null.
const antlr4::ParserRuleContext *enclosing(antlr4::Parser &parser, std::size_t rule) {
  const antlr4::ParserRuleContext *context = parser.getContext();
  while (context != nullptr && context->getRuleIndex() != rule)
    context = static_cast<const antlr4::ParserRuleContext *>(context->parent);
  return context;
}

std::string_view mistakeInSection(Terminal heading, Terminal previous, Terminal found) {
  if (heading == Terminal::OUTPUTS && previous == Terminal::IDENTIFIER) {
    if (found == Terminal::IDENTIFIER) return "expected ',' after the output";
    if (found == Terminal::PARENS) return "an output is only a name, as in 'outputs: OnOpen, OnClose'";
  }
  const bool inProperties = heading == Terminal::PROPERTIES;
  if (!inProperties && heading != Terminal::COMPONENTS) return {};
  const bool startsItem = previous == Terminal::COMMA || previous == Terminal::COLON;
  if (found == Terminal::SEMICOLON && !inProperties) return "components are separated by ',', not ';'";
  if (found == Terminal::NUMBER && !startsItem && previous != Terminal::NUMBER)
    return inProperties ? "expected ',' after the property" : "expected ',' after the component";
  return {};
}

/// The wording for mistakes that people often make, or nothing.
std::string_view knownMistake(antlr4::Parser &parser, Terminal previous, Terminal found) {
  if (const auto *list = enclosing(parser, EsParser::RuleParameterList);
      list != nullptr && terminalOf(list->start) == Terminal::LPAREN)
    return enclosing(parser, EsParser::RuleInput) != nullptr
               ? "an input takes no parameters; its body can use 'activator' and 'caller'"
               : "expected one event here, as in '(EHit)' or '(EHit eHit)'";
  if (previous == Terminal::ASSIGN) return "expected a default value after '='";
  if (const auto *section = enclosing(parser, EsParser::RuleSection))
    if (const std::string_view mistake = mistakeInSection(terminalOf(section->start), previous, found);
        !mistake.empty())
      return mistake;
  if (found == Terminal::ELSE || found == Terminal::ELSE_IF) return "this 'else' follows no 'if'";
  if ((found == Terminal::ON || found == Terminal::OTHERWISE) && previous != Terminal::PARENS &&
      previous != Terminal::RPAREN)
    return "a handler must stand directly inside 'wait() { ... }'";
  if (previous == Terminal::NAMESPACE && found == Terminal::LBRACE)
    return "a namespace needs a name here, since what it holds goes to the header; put private C++ in '%{ "
           "%}'";
  if (found == Terminal::DIRECTIVE && enclosing(parser, EsParser::RuleBlock) == nullptr)
    return "a preprocessor line cannot stand here; it can in '%{ %}', among functions and procedures, and in "
           "bodies";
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

std::string quoted(const Tokens &tokens, TokenIndex at) {
  constexpr std::size_t kLongestQuote = 40;
  if (tokens.kind(at) == TokenKind::End) return "the end of the file";
  return fmt::format("'{}'", tokens.text(at).substr(0, std::min(kLongestQuote, tokens.text(at).find('\n'))));
}

} // namespace

SyntaxError describeError(antlr4::Parser &parser, const Tokens &tokens) {
  const TokenRange range = rangeOf(parser.getCurrentToken());
  const Terminal found = terminalOf(parser.getCurrentToken());
  const antlr4::Token *before = parser.getTokenStream()->LT(-1);
  const Terminal previous = before == nullptr ? Terminal::OTHER : terminalOf(before);
  const auto endOf = [&](TokenIndex at) { return Span{&tokens.file(), tokens[at].end(), tokens[at].end()}; };

  if (found == Terminal::CODE && enclosing(parser, EsParser::RuleBlock) != nullptr)
    return {endOf(range.end - 1), "expected ';' after this statement"};
  if (range.empty())
    return {endOf(range.begin - 1), "expected the procedure to override, as in ': CBase::Name'"};
  std::string message(knownMistake(parser, previous, found));
  if (message.empty())
    message = fmt::format("expected {}{}, but found {}", expectation(parser), placeOf(*parser.getContext()),
                          quoted(tokens, range.begin));
  // What is missing at the end of a line is missing there, not on the next one.
  const bool belongsBefore = range.begin > 0 && found != Terminal::CODE &&
                             (message.starts_with("expected ';'") || message.starts_with("expected ','") ||
                              previous == Terminal::ASSIGN);
  return {belongsBefore ? endOf(range.begin - 1) : tokens.span(range.begin), std::move(message)};
}

} // namespace ecc
