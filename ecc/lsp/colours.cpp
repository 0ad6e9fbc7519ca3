// Semantic tokens, and folding.
#include "lsp/features.h"
#include "parse/shaper.h"

#include <llvm/ADT/STLExtras.h>

namespace ecc::lsp {
namespace {

using Kind = Symbol::Kind;

constexpr std::string_view kTokenTypes[]{"keyword",  "namespace", "type",   "enum",      "enumMember",
                                         "struct",   "event",     "class",  "interface", "property",
                                         "variable", "macro",     "method", "function"};

std::string_view tokenTypeOf(Kind kind) {
  switch (kind) {
  case Kind::Namespace: return "namespace";
  case Kind::Enum: return "enum";
  case Kind::Enumerator: return "enumMember";
  case Kind::Struct: return "struct";
  case Kind::Event:
  case Kind::Input:
  case Kind::Output: return "event";
  case Kind::Class: return "class";
  case Kind::Trait: return "interface";
  case Kind::Field:
  case Kind::Property: return "property";
  case Kind::Local: return "variable";
  case Kind::Component: return "macro";
  case Kind::Function: return "method";
  case Kind::Procedure: return "function";
  default: return "type";
  }
}

class Folds {
public:
  explicit Folds(const Tokens &tokens) : tokens_(tokens) {}

  /// Lines count from 1, and `last` is the last that is hidden.
  void add(std::uint32_t first, std::uint32_t last, llvm::StringRef kind = "") {
    if (last <= first) return;
    json::Object &fold =
        byLine_.try_emplace(first, json::Object{{"startLine", first - 1}, {"endLine", last - 1}})
            .first->second;
    if (!kind.empty()) fold["kind"] = kind;
  }

  /// Up to the line before a token, which stays in view.
  void addUntil(TokenIndex first, TokenIndex next) { add(tokens_.line(first), tokens_.line(next) - 1); }

  void addComments(TokenIndex before) {
    std::uint32_t first = 0, last = 0;
    for (const Comment &comment : tokens_.commentsBefore(before)) {
      const std::uint32_t line = tokens_.file().position(comment.offset).line;
      if (before > 0 && line == tokens_.line(before - 1)) continue;
      if (first == 0 || line > last + 1) add(std::exchange(first, line), last, "comment");
      last = tokens_.file().position(comment.end()).line;
    }
    add(first, last, "comment");
  }

  json::Array finish(std::size_t most) {
    json::Array folds;
    for (auto &[line, fold] : byLine_)
      if (folds.size() < most) folds.push_back(std::move(fold));
    return folds;
  }

private:
  const Tokens &tokens_;
  std::map<std::uint32_t, json::Object> byLine_;
};

} // namespace

json::Object semanticLegend() {
  json::Array types;
  for (const std::string_view type : kTokenTypes) types.push_back(std::string(type));
  return json::Object{{"tokenTypes", std::move(types)}, {"tokenModifiers", json::Array{"declaration"}}};
}

json::Array semanticTokens(Resolver &resolver) {
  const Tokens &tokens = resolver.tokens();
  std::unordered_set<std::string_view> known;
  for (const model::Module *file : resolver.visible())
    for (const Symbol &symbol : resolver.symbolsIn(*file)) known.insert(symbol.name());
  json::Array data;
  Coordinates previous;
  for (TokenIndex at = 0; at < tokens.size(); ++at) {
    if (!tokens.isIdentifier(at)) continue;
    const bool isKeyword = resolver.isKeyword(at);
    const bool mayResolve =
        !isKeyword && (known.contains(tokens.text(at)) || resolver.locals().hasAny(tokens.text(at)));
    const std::optional<Symbol> symbol = mayResolve ? resolver.resolve(tokens.span(at)) : std::nullopt;
    if (!isKeyword && !symbol) continue;
    const Coordinates start = coordinatesOf(tokens.file(), tokens[at].offset);
    data.push_back(start.line - previous.line);
    data.push_back(start.character - (start.line == previous.line ? previous.character : 0));
    data.push_back(coordinatesOf(tokens.file(), tokens[at].end()).character - start.character);
    data.push_back(std::ranges::find(kTokenTypes, symbol ? tokenTypeOf(symbol->kind) : "keyword") -
                   kTokenTypes);
    data.push_back(symbol && &symbol->module->tokens == &tokens && symbol->nameToken == at ? 1 : 0);
    previous = start;
  }
  return data;
}

json::Array foldingRanges(const model::Module &module, std::size_t most) {
  const Tokens &tokens = module.tokens;
  Folds folds(tokens);
  TokenIndex heading = kNoToken;
  for (const ShapedToken &shaped : shapeFile(tokens, ParseDepth::Declarations)) {
    const TokenIndex at = shaped.range.begin;
    const bool endsClass = shaped.terminal == Terminal::RBRACE;
    if (heading != kNoToken && (endsClass || isHeading(shaped.terminal)))
      folds.add(tokens.line(std::exchange(heading, kNoToken)), tokens.line(at - 1));
    if (isHeading(shaped.terminal)) heading = at;
  }
  for (TokenIndex at = 0; at <= tokens.size(); ++at) {
    folds.addComments(at);
    const bool opensBranch =
        tokens.kind(at) == TokenKind::Directive && tokens[at].partner != kNoToken && tokens[at].partner > at;
    if (tokens.kind(at) == TokenKind::LBrace || opensBranch) folds.addUntil(at, tokens[at].partner);
    if (tokens.kind(at) == TokenKind::CppBlock)
      folds.add(tokens.line(at), tokens.file().position(tokens[at].end()).line - 1);
  }
  return folds.finish(most);
}

} // namespace ecc::lsp
