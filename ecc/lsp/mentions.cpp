// Finding the places that mean a symbol.
#include "emit/class_parts.h"
#include "lex/scanner.h"
#include "lsp/symbols.h"
#include "source/paths.h"

#include <llvm/ADT/STLExtras.h>

namespace ecc::lsp {
namespace {

using Kind = Symbol::Kind;

/// Whether the generated code has a word that is made of a symbol's name and these two.
bool isDerivedName(Kind kind, llvm::StringRef before, llvm::StringRef after) {
  if (kind == Kind::Enum) return before.empty() && after == "_enum";
  if (kind != Kind::Class || !after.consume_front("_")) return false;
  if (!before.empty()) return before == "STATE_";
  const auto isHook = [&](const emit::ClassHook &hook) { return after == "On" + std::string(hook.name); };
  return after == "ClassID" || after == "DLLClass" || llvm::any_of(emit::kClassHooks, isHook);
}

} // namespace

Resolver::WordContext Resolver::contextInside(TokenIndex token, std::uint32_t offset) {
  Span text = tokens().span(token);
  bool isInMacro = tokens().kind(token) == TokenKind::Directive;
  text.begin += isInMacro ? 1 : 2;
  while (true) {
    auto scanned = scannedTexts_.find(text.begin);
    if (scanned == scannedTexts_.end())
      scanned = scannedTexts_.emplace(text.begin, scanCpp(*text.file, text.begin, text.end)).first;
    const Tokens &inside = scanned->second;
    const TokenIndex at = firstEndingAfter(inside, offset);
    if (at == inside.size() || inside[at].offset > offset) return WordContext::NoCode;
    if (inside.kind(at) != TokenKind::Directive)
      return !inside.isIdentifier(at)                  ? WordContext::NoCode
             : inside.isAny(at - 1, {".", "->", "::"}) ? WordContext::Qualified
             : isInMacro                               ? WordContext::Macro
                                                       : WordContext::Block;
    text = {text.file, inside[at].offset + 1, inside[at].end()};
    isInMacro = true;
  }
}

bool Resolver::mayMean(Span word, const Symbol &symbol) {
  const TokenIndex token = tokenAt(word.begin + (word.end - word.begin) / 2);
  if (symbol.kind == Kind::File || symbol.kind == Kind::Local || token == kNoToken || isKeyword(token))
    return false;
  const auto isItsFile = [&](const model::Module *file) {
    return file->path() == symbol.module->path() ||
           canonicalPath(file->path()) == canonicalPath(symbol.module->path());
  };
  if (surroundings_.seesEverything() && llvm::none_of(visible_, isItsFile)) return false;
  if (!tokens().isIdentifier(token))
    return holdsWords(tokens().kind(token)) && symbol.kind != Kind::Component &&
           contextInside(token, word.begin) != WordContext::NoCode;
  if (tokens().isAny(token - 1, {".", "->"}))
    return symbol.isMember() && symbol.kind != Kind::Component && !typeOfExpression(token - 2, 0);
  // It may be inherited from a base whose script was not found.
  return symbol.kind != Kind::Component && (!symbol.isMember() || !surroundings_.lineageComplete());
}

Resolver::Mentions Resolver::mentionsOf(const Symbol &symbol) {
  const std::string name = symbol.kind == Kind::File ? withoutExtension(fileName(symbol.module->path()))
                                                     : std::string(symbol.name());
  const std::string_view text = tokens().file().text();
  Mentions found;
  for (std::size_t at = text.find(name); at != std::string_view::npos && !name.empty();
       at = text.find(name, at + name.size())) {
    const Span part{&tokens().file(), static_cast<std::uint32_t>(at),
                    static_cast<std::uint32_t>(at + name.size())};
    const Span word = wordAt(part.begin);
    if (word.begin > part.begin || word.end < part.end) continue;
    const std::string_view before = text.substr(word.begin, part.begin - word.begin);
    const std::string_view after = text.substr(part.end, word.end - part.end);
    const bool isDerived = isDerivedName(symbol.kind, before, after);
    if (!after.empty() && !isDerived && symbol.kind != Kind::File) continue;
    const std::optional<Symbol> meant = isDerived ? resolveGlobal(name, "") : resolve(word);
    if (meant && meant->isSameAs(symbol))
      found.certain.push_back(symbol.kind == Kind::File ? word : part);
    else if (!meant && before.empty() && after.empty() && mayMean(word, symbol))
      found.doubtful.push_back(part);
  }
  return found;
}

} // namespace ecc::lsp
