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

/// Takes the symbols from the front that lie in `around`, each with those inside it.
static json::Array entriesIn(TokenRange around, std::span<const Symbol> &rest) {
  json::Array entries;
  while (!rest.empty() && rest.front().nameToken < around.end) {
    const Symbol &symbol = rest.front();
    rest = rest.subspan(1);
    const bool isLeaf = symbol.isMember() || symbol.kind == Symbol::Kind::Enumerator;
    entries.push_back(json::Object{{"name", asUtf8(symbol.name())},
                                   {"detail", asUtf8(symbol.detail())},
                                   {"kind", symbolKindOf(symbol.kind)},
                                   {"range", rangeOf(symbol.module->tokens.span(symbol.extent))},
                                   {"selectionRange", rangeOf(symbol.span())},
                                   {"children", isLeaf ? json::Array() : entriesIn(symbol.extent, rest)}});
  }
  return entries;
}

json::Array outline(const model::Module &module) {
  const std::vector<Symbol> symbols = symbolsOf(module);
  std::span<const Symbol> rest = symbols;
  return entriesIn({0, kNoToken}, rest);
}

} // namespace ecc::lsp
