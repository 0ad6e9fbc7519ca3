#include "lsp/features.h"
#include "source/utf8.h"

namespace ecc::lsp {

int symbolKindOf(Symbol::Kind kind) {
  using Kind = Symbol::Kind;
  switch (kind) {
  case Kind::File: return 1;
  case Kind::Namespace: return 3;
  case Kind::Alias: return 26;
  case Kind::Enum: return 10;
  case Kind::Enumerator: return 22;
  case Kind::Event:
  case Kind::Output: return 24;
  case Kind::Struct: return 23;
  case Kind::Field: return 8;
  case Kind::Class: return 5;
  case Kind::Trait: return 11;
  case Kind::Property: return 7;
  case Kind::Component: return 14;
  case Kind::Procedure: return 12;
  default: return 6;
  }
}

/// Its detail is what stands before the statements inside it.
static json::Object strandEntry(const syntax::Statement &statement, const Tokens &tokens, std::string name,
                                json::Array children) {
  constexpr int kOperator = 25;
  TokenRange head = statement.range;
  if (!statement.children.empty()) head.end = statement.children.front().range.begin;
  if (!head.empty() && tokens.is(head.end - 1, "{")) --head.end;
  return json::Object{{"name", std::move(name)},
                      {"detail", asUtf8(tokens.spelling(head))},
                      {"kind", kOperator},
                      {"range", rangeOf(tokens.span(statement.range))},
                      {"selectionRange", rangeOf(tokens.span(statement.range.begin))},
                      {"children", std::move(children)}};
}

/// The `race`, `sync`, `branch` and `defer` statements at or below a statement, as they nest.
static json::Array strandsIn(const syntax::Statement &statement, const Tokens &tokens) {
  json::Array inner;
  for (const syntax::Statement &child : statement.children) {
    json::Array entries = strandsIn(child, tokens);
    if (syntax::hasArms(statement.kind))
      inner.push_back(
          strandEntry(child, tokens, fmt::format("arm {}", inner.size() + 1), std::move(entries)));
    else
      for (json::Value &entry : entries) inner.push_back(std::move(entry));
  }
  if (!syntax::hasOwnStrands(statement.kind) && statement.kind != syntax::StatementKind::Defer) return inner;
  json::Array entries;
  entries.push_back(
      strandEntry(statement, tokens, std::string(tokens.text(statement.range.begin)), std::move(inner)));
  return entries;
}

/// Takes the symbols from the front that lie in `around`, each with those inside it.
static json::Array entriesIn(TokenRange around, std::span<const Symbol> &rest) {
  json::Array entries;
  while (!rest.empty() && rest.front().nameToken < around.end) {
    const Symbol &symbol = rest.front();
    rest = rest.subspan(1);
    const bool isLeaf = symbol.isMember() || symbol.kind == Symbol::Kind::Enumerator;
    json::Array children = symbol.body != nullptr ? strandsIn(*symbol.body, symbol.module->tokens)
                           : isLeaf               ? json::Array()
                                                  : entriesIn(symbol.extent, rest);
    entries.push_back(json::Object{{"name", asUtf8(symbol.name())},
                                   {"detail", asUtf8(symbol.detail())},
                                   {"kind", symbolKindOf(symbol.kind)},
                                   {"range", rangeOf(symbol.module->tokens.span(symbol.extent))},
                                   {"selectionRange", rangeOf(symbol.span())},
                                   {"children", std::move(children)}});
  }
  return entries;
}

json::Array outline(const model::Module &module) {
  const std::vector<Symbol> symbols = symbolsOf(module);
  std::span<const Symbol> rest = symbols;
  return entriesIn({0, kNoToken}, rest);
}

} // namespace ecc::lsp
