// Finding the places that mean a symbol.
#include "emit/class_parts.h"
#include "lex/scanner.h"
#include "lsp/symbols.h"
#include "source/paths.h"
#include "syntax/cpp_declaration.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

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
  using enum WordContext::Kind;
  Span text = tokens().span(token);
  bool isInDirective = tokens().kind(token) == TokenKind::Directive;
  text.begin += isInDirective ? 1 : 2;
  while (true) {
    auto scanned = scannedTexts_.find(text.begin);
    if (scanned == scannedTexts_.end())
      scanned = scannedTexts_.emplace(text.begin, scanCpp(*text.file, text.begin, text.end)).first;
    const Tokens &inside = scanned->second;
    const TokenIndex at = firstEndingAfter(inside, offset);
    if (at == inside.size() || inside[at].offset > offset) return {NoCode};
    if (inside.kind(at) == TokenKind::Directive) {
      text = {text.file, inside[at].offset + 1, inside[at].end()};
      isInDirective = true;
      continue;
    }
    if (!inside.isIdentifier(at) || (isInDirective && inside.is(0, "include"))) return {NoCode};
    if (inside.isAny(at - 1, {".", "->", "::"})) return {Qualified};
    if (isInDirective && inside.is(0, "define")) return {Macro, inside.text(1)};
    const bool followsType = inside.isIdentifier(at - 1) &&
                             !syntax::isExpressionKeyword(inside.text(at - 1)) &&
                             !inside.isAny(at - 1, {"class", "struct", "enum"});
    return {followsType && inside.isAny(at + 1, {";", ",", "=", "[", ")"}) ? Declared : Block};
  }
}

bool Resolver::standsFor(TokenIndex token, std::string_view word) const {
  if (!tokens().isIdentifier(token)) return false;
  if (!module().isMacro(tokens().text(token))) return tokens().is(token, word);
  std::vector<std::string_view> words{tokens().text(token)};
  for (std::size_t next = 0; next < words.size(); ++next) {
    if (!module().isMacro(words[next])) continue;
    for (const Macro &macro : module().cppNames.macros.at(words[next]))
      for (std::size_t at = 0; at < macro.body.size(); ++at) {
        const bool isQualified =
            at > 0 && llvm::is_contained(std::array{".", "->", "::"}, macro.body[at - 1]);
        if (!isQualified && !llvm::is_contained(macro.parameters, macro.body[at]) &&
            !llvm::is_contained(words, macro.body[at]))
          words.push_back(macro.body[at]);
      }
  }
  return llvm::is_contained(words, word);
}

std::optional<Symbol> Resolver::resolveInText(TokenIndex token, Span word) {
  const std::string_view name = tokens().file().text().substr(word.begin, word.end - word.begin);
  const WordContext context = contextInside(token, word.begin);
  if (context.kind != WordContext::Kind::Macro && context.kind != WordContext::Kind::Block)
    return std::nullopt;
  if (context.kind == WordContext::Kind::Macro && module().isMacro(context.macro)) {
    const auto takesIt = [&](const Macro &macro) { return llvm::is_contained(macro.parameters, name); };
    if (llvm::any_of(module().cppNames.macros.at(context.macro), takesIt)) return std::nullopt;
    // It means what it means wherever the macro is used, if that is one thing.
    std::optional<Symbol> agreed;
    for (TokenIndex use = 0; use < tokens().size(); ++use) {
      if (!tokens().isIdentifier(use) || !module().isMacro(tokens().text(use)) ||
          !standsFor(use, context.macro))
        continue;
      const std::optional<Symbol> meant = resolveBare(use, name);
      if (!meant || (agreed && !agreed->isSameAs(*meant))) return std::nullopt;
      agreed = meant;
    }
    if (agreed) return agreed;
  }
  if (const auto global = resolveGlobal(name, "")) return global;
  // In a block, the name of a member may as well be that of a local there.
  for (const Symbol &member : membersOf(typeAround(token)))
    if (member.name() == name && member.kind == Kind::Component) return member;
  return std::nullopt;
}

TokenIndex Resolver::findSharedMacro(const Symbol &symbol) {
  std::set<std::string_view> doubtfulMacros;
  for (const Span word : mentionsOf(symbol).doubtful)
    if (const TokenIndex token = tokenAt(word.begin + 1); holdsWords(tokens().kind(token)))
      doubtfulMacros.insert(contextInside(token, word.begin).macro);
  for (const std::string_view macro : doubtfulMacros)
    for (TokenIndex use = 0; use < tokens().size() && !macro.empty(); ++use)
      if (standsFor(use, macro) && standsFor(use, symbol.name()))
        if (const std::optional<Symbol> meant = resolveBare(use, symbol.name());
            meant && meant->isSameAs(symbol))
          return use;
  return kNoToken;
}

bool Resolver::mayMean(Span word, const Symbol &symbol) {
  const TokenIndex token = tokenAt(word.begin + (word.end - word.begin) / 2);
  if (symbol.kind == Kind::File || symbol.kind == Kind::Component || token == kNoToken) return false;
  if (holdsWords(tokens().kind(token))) {
    const WordContext::Kind context = contextInside(token, word.begin).kind;
    if (symbol.kind == Kind::Local || context == WordContext::Kind::NoCode)
      return context == WordContext::Kind::Macro;
  } else if (symbol.kind == Kind::Local || !tokens().isIdentifier(token) || isKeyword(token) ||
             isLabel(token) || (!symbol.isMember() && tokens().isAny(token - 1, {".", "->"}))) {
    return false;
  }
  return !surroundings_.seesEverything() || llvm::any_of(visible_, [&](const model::Module *file) {
    return file->path() == symbol.module->path() ||
           canonicalPath(file->path()) == canonicalPath(symbol.module->path());
  });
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
