#include "lsp/features.h"
#include "source/utf8.h"

namespace ecc::lsp {

int symbolKindOf(Symbol::Kind kind) {
  using Kind = Symbol::Kind;
  switch (kind) {
  case Kind::File: return 1;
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

json::Array outline(const model::Module &module) {
  json::Array top;
  for (const Symbol &symbol : symbolsOf(module)) {
    json::Array &list = symbol.owner == kNoToken ? top : *top.back().getAsObject()->getArray("children");
    list.push_back(json::Object{{"name", asUtf8(symbol.name())},
                                {"detail", asUtf8(symbol.detail())},
                                {"kind", symbolKindOf(symbol.kind)},
                                {"range", rangeOf(module.tokens.span(symbol.extent))},
                                {"selectionRange", rangeOf(symbol.span())},
                                {"children", json::Array()}});
  }
  return top;
}

} // namespace ecc::lsp
