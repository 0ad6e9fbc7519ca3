#include "lsp/symbols.h"

#include "source/paths.h"
#include "syntax/statement_keywords.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <ranges>

namespace ecc::lsp {
namespace {

using Kind = Symbol::Kind;

std::optional<Symbol> findIn(const std::vector<Symbol> &symbols, std::string_view name,
                             const std::function<bool(const Symbol &)> &fits) {
  const auto found =
      llvm::find_if(symbols, [&](const Symbol &symbol) { return symbol.name() == name && fits(symbol); });
  return found == symbols.end() ? std::nullopt : std::optional(*found);
}

bool isProcedure(const Symbol &symbol) { return symbol.kind == Kind::Procedure; }
bool isAwaitable(const Symbol &symbol) {
  return isProcedure(symbol) && symbol.extent.begin < symbol.nameToken;
}
bool isAnything(const Symbol & /*symbol*/) { return true; }
bool isInCpp(const Symbol &symbol) {
  return symbol.kind != Kind::Procedure && symbol.kind != Kind::Input && !symbol.isConstructor();
}

} // namespace

TokenIndex firstEndingAfter(const Tokens &tokens, std::uint32_t offset) {
  // libc++ cannot search llvm::seq.
  const auto indices = std::views::iota(TokenIndex{0}, tokens.size());
  const auto found =
      std::ranges::partition_point(indices, [&](TokenIndex at) { return tokens[at].end() <= offset; });
  return found == indices.end() ? tokens.size() : *found;
}

TokenIndex startOfName(const Tokens &tokens, TokenIndex last) {
  while (tokens.is(last - 1, "::") && tokens.isIdentifier(last - 2)) last -= 2;
  return last;
}

Resolver::Resolver(Project &project, const model::Module &module)
    : project_(project), module_(module), surroundings_(project.workspace(), module, ignored_),
      visible_{&module} {
  llvm::append_range(visible_, surroundings_.reachable());
  // Each class brings the libraries that it leans on.
  for (const auto &part : module.earlierParts) {
    const model::Surroundings itsOwn(project.workspace(), *part, ignored_);
    for (const model::Module *file : itsOwn.reachable())
      if (!llvm::is_contained(visible_, file)) visible_.push_back(file);
  }
  visible_.push_back(&project.workspace().builtins());
}

const std::vector<Symbol> &Resolver::symbolsIn(const model::Module &module) {
  const auto [entry, isNew] = symbols_.try_emplace(module.file);
  if (isNew) entry->second = symbolsOf(module);
  return entry->second;
}

TokenIndex Resolver::tokenAt(std::uint32_t offset) const {
  const TokenIndex found = offset == 0 ? 0 : firstEndingAfter(tokens(), offset - 1);
  if (found == tokens().size() || tokens()[found].offset > offset) return kNoToken;
  TokenIndex next = found + 1;
  while (tokens()[next].isMissing()) ++next;
  return !tokens().isIdentifier(found) && next < tokens().size() && tokens()[next].offset == offset ? next
                                                                                                    : found;
}

Span Resolver::wordAt(std::uint32_t offset) const {
  const TokenIndex token = tokenAt(offset);
  if (token != kNoToken && !holdsWords(tokens().kind(token))) return tokens().span(token);
  const std::string_view text = tokens().file().text();
  Span word{&tokens().file(), offset, offset};
  while (token != kNoToken && word.begin > 0 && isNameCharacter(text[word.begin - 1])) --word.begin;
  while (token != kNoToken && word.end < text.size() && isNameCharacter(text[word.end])) ++word.end;
  return word;
}

const Locals &Resolver::locals() { return locals_ ? *locals_ : locals_.emplace(tokens()); }

Terminal Resolver::terminalAt(TokenIndex token) {
  if (!terminals_) {
    terminals_.emplace();
    for (const ShapedToken &shaped : shapeFile(tokens(), ParseDepth::Everything))
      if (shaped.terminal >= Terminal::USES || shaped.terminal == Terminal::LABEL)
        terminals_->emplace(shaped.range.begin, shaped.terminal);
    for (const syntax::Class &entity : module().tree.classes)
      for (const syntax::Component &component : entity.components)
        terminals_->emplace(component.kind, Terminal::COMPONENTS);
  }
  const auto found = terminals_->find(token);
  return found == terminals_->end() ? Terminal::IDENTIFIER : found->second;
}

bool Resolver::isKeyword(TokenIndex token) {
  return llvm::all_of(tokens().text(token), [](char c) { return c >= 'a' && c <= 'z'; }) &&
         (terminalAt(token) >= Terminal::USES || syntax::endOfAwait(tokens(), token) != kNoToken);
}

bool Resolver::isLabel(TokenIndex token) {
  return tokens().is(token - 1, "goto") ||
         (tokens().is(token + 1, ":") && terminalAt(token) == Terminal::LABEL);
}

const std::vector<Symbol> &Resolver::membersOf(const std::optional<Symbol> &type) {
  const auto [entry, isNew] =
      members_.try_emplace({type ? type->module : nullptr, type ? type->nameToken : 0});
  std::vector<Symbol> &members = entry->second;
  if (!isNew) return members;
  std::set<std::pair<const model::Module *, TokenIndex>> seen;
  for (std::optional<Symbol> owner = type; owner && seen.emplace(owner->module, owner->nameToken).second;) {
    const model::Module &home = *owner->module;
    for (const Symbol &symbol : symbolsIn(home))
      if (symbol.owner == owner->nameToken && symbol.isMember()) members.push_back(symbol);
    // Of a struct with several bases, the last.
    const TokenIndex brace = home.tokens.find(owner->extent, TokenKind::LBrace);
    if (!home.tokens.is(owner->nameToken + 1, ":") || !home.tokens.isIdentifier(brace - 1)) break;
    owner = resolveGlobal(home.tokens.qualifiedName(brace - 1), owner->scope);
  }
  return members;
}

std::optional<Symbol> Resolver::typeAround(TokenIndex token) {
  const std::vector<Symbol> &symbols = symbolsIn(module());
  for (const Symbol &symbol : llvm::reverse(symbols))
    if (symbol.holds(token) && !symbol.isMember() && symbol.kind != Kind::Enum &&
        symbol.kind != Kind::Enumerator)
      return symbol.hasMembers() ? std::optional(symbol) : std::nullopt;
  // A macro is most likely about the last class, and so is code after a brace too many.
  if (module().parsed && !holdsWords(tokens().kind(token))) return std::nullopt;
  const auto last = llvm::find_if(llvm::reverse(symbols), [](const Symbol &symbol) {
    return symbol.kind == Kind::Class || symbol.kind == Kind::Trait;
  });
  return last == symbols.rend() ? std::nullopt : std::optional(*last);
}

std::string Resolver::scopeAt(const model::Module &user, TokenIndex token) {
  for (const Symbol &symbol : llvm::reverse(symbolsIn(user)))
    if (symbol.holds(token) && (symbol.kind == Kind::Namespace || symbol.kind == Kind::Struct))
      return symbol.qualifiedName();
  return {};
}

std::optional<Symbol> Resolver::lookUp(const model::Module &user, TokenIndex name) {
  return resolveGlobal(user.tokens.qualifiedName(name), scopeAt(user, name));
}

std::vector<Symbol> Resolver::namesAfter(TokenIndex scopeOperator) {
  const std::optional<Symbol> owner =
      tokens().isIdentifier(scopeOperator - 1) ? lookUp(module(), scopeOperator - 1) : std::nullopt;
  std::vector<Symbol> names = owner && owner->hasMembers() ? membersOf(owner) : std::vector<Symbol>();
  // A namespace may be known only as a part of `namespace a::b`.
  const std::string scope = owner ? owner->qualifiedName() : tokens().qualifiedName(scopeOperator - 1);
  for (const model::Module *file : visible_)
    for (const Symbol &symbol : symbolsIn(*file))
      if (!symbol.isMember() && symbol.scope == scope) names.push_back(symbol);
  return names;
}

std::optional<Symbol> Resolver::resolveGlobal(std::string_view written, std::string_view scope) {
  const std::string_view name = written.substr(written.rfind(':') + 1);
  const Symbol *best = nullptr;
  std::size_t bestRank = 0;
  for (const model::Module *module : visible_) {
    if (module->source->text().find(name) == std::string_view::npos) continue;
    for (const Symbol &symbol : symbolsIn(*module)) {
      if (symbol.isMember() || symbol.name() != name) continue;
      std::size_t rank = syntax::rankOf(symbol.qualifiedName(), written, scope);
      // The values of a plain enum are also in the scope around it.
      if (const std::size_t cut = symbol.scope.rfind("::"); symbol.kind == Kind::Enumerator)
        rank = std::max(
            rank, syntax::rankOf(
                      syntax::qualified(symbol.scope.substr(0, cut == std::string::npos ? 0 : cut), name),
                      written, scope));
      if (rank <= bestRank) continue;
      best = &symbol;
      bestRank = rank;
    }
  }
  if (best != nullptr) return *best;
  // The classes of Serious Engine itself come with its headers.
  if (const model::Module *engine =
          name.starts_with('C') && name.ends_with("Entity")
              ? project_.workspace().findUsed(module(), "Engine/Classes/" + std::string(name.substr(1)))
              : nullptr)
    return findIn(symbolsIn(*engine), name, isAnything);
  llvm::StringRef macro(name);
  if (macro.consume_front("EVENTCODE_")) return resolveGlobal(macro, scope);
  if (!macro.consume_front("STATE_")) return std::nullopt;
  for (std::size_t cut = macro.find('_'); cut != llvm::StringRef::npos; cut = macro.find('_', cut + 1))
    if (const auto found =
            findIn(membersOf(resolveGlobal(macro.substr(0, cut), scope)), macro.substr(cut + 1), isProcedure))
      return found;
  return std::nullopt;
}

std::optional<Symbol> Resolver::resolveString(TokenIndex token) {
  const std::string_view text = tokens().text(token);
  const std::string path = withForwardSlashes(text.substr(1, text.size() - 2));
  const bool isClass = tokens().is(token - 2, "class") && llvm::StringRef(path).lower().ends_with(".ecl");
  if (!tokens().is(token - 1, "uses") && !isClass) return std::nullopt;
  const model::Module *found =
      project_.workspace().findUsed(module(), isClass ? withoutExtension(fileName(path)) : path);
  return found == nullptr ? std::nullopt : std::optional(Symbol{Kind::File, found, kNoToken, {}});
}

std::optional<Symbol> Resolver::resolveName(TokenIndex token, std::string_view name) {
  const std::uint32_t offset = tokens()[token].offset;
  if (const auto own = findIn(symbolsIn(module()), name, [&](const Symbol &symbol) {
        return symbol.span().begin == offset && !symbol.isConstructor();
      }))
    return own;
  if (tokens().isAny(token - 1, {".", "->"})) {
    const std::vector<Symbol> members = membersAfter(token - 1);
    const std::optional<Symbol> member = findIn(members, name, isInCpp);
    // `await other->Open()`
    const bool mayBeAwaited = project_.settings().target == Target::Native && tokens().is(token + 1, "(");
    return member || !mayBeAwaited ? member : findIn(members, name, isAwaitable);
  }
  const bool isQualified = tokens().is(token - 1, "::") && tokens().isIdentifier(token - 2);
  const TokenIndex before = startOfName(tokens(), token) - 1;
  const std::vector<Symbol> &members =
      membersOf(isQualified ? lookUp(module(), token - 2) : typeAround(token));
  const bool isTarget =
      !tokens().is(token + 1, "::") && (tokens().isAny(before, {"jump", "call", "autocall"}) ||
                                        (tokens().is(before, "await") && tokens().is(token + 1, "(")) ||
                                        (isQualified && tokens().is(before, ":") &&
                                         tokens().is(before - 1, ")") && tokens().is(token + 1, "{")));
  if (isTarget) {
    if (const auto member = findIn(members, name, isProcedure)) return member;
    const std::optional<Symbol> global = lookUp(module(), token);
    return global && isProcedure(*global) ? global : std::nullopt;
  }
  const bool mayBeLocal =
      !tokens().is(token - 1, "::") && !tokens().is(token + 1, "::") && !locals().isInitializedMember(token);
  if (mayBeLocal && locals().find(name, token) != nullptr) return resolveBare(token, name);
  // `::Name` is no member.
  if (!isQualified && tokens().is(token - 1, "::")) return lookUp(module(), token);
  // `traits Breakable(m_fHealth = 30)`
  for (const syntax::Class &entity : module().tree.classes)
    for (const syntax::TraitUse &use : entity.traits)
      for (const TokenRange value : use.values)
        if (value.begin == token) return findIn(membersOf(lookUp(module(), use.name)), name, isInCpp);
  if (const auto member = findIn(members, name, isInCpp)) return member;
  if (const auto global = lookUp(module(), token)) return global;
  // On se1 a procedure is a method too.
  const bool isMethod =
      project_.settings().target == Target::Se1 && (isQualified || tokens().is(token + 1, "("));
  return isMethod ? findIn(members, name, isProcedure) : std::nullopt;
}

std::optional<Symbol> Resolver::resolveBare(TokenIndex token, std::string_view name) {
  if (const Locals::Local *local = locals().find(name, token))
    return local->isMember ? std::nullopt
                           : std::optional(Symbol{Kind::Local, &module(), local->name, local->declaration});
  if (const auto member = findIn(membersOf(typeAround(token)), name, isInCpp)) return member;
  return resolveGlobal(name, scopeAt(module(), token));
}

std::optional<Symbol> Resolver::resolve(Span word) {
  const TokenIndex token =
      word.begin == word.end ? kNoToken : tokenAt(word.begin + (word.end - word.begin) / 2);
  const std::string_view name = tokens().file().text().substr(word.begin, word.end - word.begin);
  if (tokens().kind(token) == TokenKind::String && name.size() >= 2) return resolveString(token);
  if (tokens().isIdentifier(token))
    return isKeyword(token) || isLabel(token) ? std::nullopt : resolveName(token, name);
  if (token == kNoToken || !holdsWords(tokens().kind(token))) return std::nullopt;
  return resolveInText(token, word);
}

} // namespace ecc::lsp
