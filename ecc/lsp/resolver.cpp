#include "lsp/symbols.h"

#include "source/paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringExtras.h>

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
bool isAnything(const Symbol & /*symbol*/) { return true; }
bool isInCpp(const Symbol &symbol) { return symbol.kind != Kind::Procedure && symbol.kind != Kind::Input; }

bool holdsWords(TokenKind kind) { return kind == TokenKind::CppBlock || kind == TokenKind::Directive; }

} // namespace

bool isNameCharacter(char c) { return llvm::isAlnum(c) || c == '_' || static_cast<unsigned char>(c) >= 0x80; }

Resolver::Resolver(Project &project, const model::Module &module)
    : project_(project), module_(module), surroundings_(project.workspace(), module, ignored_),
      visible_{&module} {
  llvm::append_range(visible_, surroundings_.reachable());
  visible_.push_back(&project.workspace().builtins());
}

const std::vector<Symbol> &Resolver::symbolsIn(const model::Module &module) {
  const auto [entry, isNew] = symbols_.try_emplace(&module);
  if (isNew) entry->second = symbolsOf(module);
  return entry->second;
}

TokenIndex Resolver::tokenAt(std::uint32_t offset) const {
  const auto indices = llvm::seq<TokenIndex>(0, tokens().size());
  const auto found =
      llvm::partition_point(indices, [&](TokenIndex at) { return tokens()[at].end() < offset; });
  if (found == indices.end() || tokens()[*found].offset > offset) return kNoToken;
  TokenIndex next = *found + 1;
  while (tokens()[next].isMissing()) ++next;
  return !tokens().isIdentifier(*found) && next < tokens().size() && tokens()[next].offset == offset ? next
                                                                                                     : *found;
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

std::vector<Symbol> Resolver::membersOf(std::string_view className) {
  std::vector<Symbol> members;
  std::set<const model::Module *> seen;
  for (const model::Module *owner = surroundings_.findClass(className);
       owner != nullptr && seen.insert(owner).second;
       owner = surroundings_.findClass(owner->entityClass->base))
    llvm::copy_if(symbolsIn(*owner), std::back_inserter(members), std::mem_fn(&Symbol::isMember));
  return members;
}

std::optional<Symbol> Resolver::findType(std::string_view name) {
  if (!surroundings_.isEvent(name) && surroundings_.findClass(name) == nullptr) return std::nullopt;
  return resolveGlobal(name);
}

/// From the nearest `Type name`, `Type &name` or `Type *name` before the use.
std::optional<Symbol> Resolver::typeOfVariable(TokenIndex use) {
  const std::string_view name = tokens().text(use);
  for (TokenIndex at = use; at-- > 1;) {
    // The event of a handler or a procedure that gives it no name.
    if (name == "e" && tokens().is(at - 1, "(") && tokens().is(at + 1, ")") &&
        tokens().isAny(at + 2, {":", "{"}) && surroundings_.isEvent(tokens().text(at)))
      return findType(tokens().text(at));
    if (!tokens().is(at, name)) continue;
    const TokenIndex type = tokens().isAny(at - 1, {"&", "*"}) ? at - 2 : at - 1;
    if (tokens().isIdentifier(type) && !tokens().isAny(type, {"return", "else"}) &&
        tokens().isAny(at + 1, {"=", ";", ",", ")", "(", "{"}))
      return findType(tokens().text(type));
  }
  return std::nullopt;
}

std::optional<Symbol> Resolver::typeBefore(TokenIndex access) {
  const TokenIndex last = access - 1;
  if (tokens().is(last, "this")) return findType(ownClass());
  if (tokens().isIdentifier(last) && tokens().isAny(last - 1, {".", "->"})) {
    // A member of an event that is itself an event. A longer chain is not worth the depth.
    const bool isSimple = tokens().isIdentifier(last - 2) && !tokens().isAny(last - 3, {".", "->"});
    const auto field =
        isSimple ? findIn(membersAfter(last - 1), tokens().text(last), isAnything) : std::nullopt;
    return field ? findType(field->module->tokens.text(field->extent.begin)) : std::nullopt;
  }
  if (tokens().isIdentifier(last)) return typeOfVariable(last);
  const TokenIndex open = tokens()[last].partner;
  if (tokens().kind(last) != TokenKind::RParen || open == kNoToken) return std::nullopt;
  // `((CDoor &)*pen)`, `GetTrait<Breakable>()` or `static_cast<CDoor *>(pen)`.
  if (tokens().is(open - 1, ">"))
    return findType(tokens().text(tokens().isIdentifier(open - 2) ? open - 2 : open - 3));
  return tokens().is(open + 1, "(") ? findType(tokens().text(open + 2)) : std::nullopt;
}

std::vector<Symbol> Resolver::membersAfter(TokenIndex access) {
  const std::optional<Symbol> type = typeBefore(access);
  if (type && type->kind != Kind::Event) return membersOf(type->name());
  std::vector<Symbol> members;
  for (const model::Module *module : type ? std::vector{type->module} : visible_)
    for (const Symbol &symbol : symbolsIn(*module))
      if (type ? symbol.owner == type->nameToken : symbol.isMember() || symbol.kind == Kind::Field)
        members.push_back(symbol);
  return members;
}

std::optional<Symbol> Resolver::resolveGlobal(std::string_view name) {
  for (const model::Module *module : visible_) {
    if (module->source->text().find(name) == std::string_view::npos) continue;
    const auto isGlobal = [](const Symbol &symbol) {
      return !symbol.isMember() && symbol.kind != Kind::Field;
    };
    if (const std::optional<Symbol> found = findIn(symbolsIn(*module), name, isGlobal)) return found;
  }
  // The classes of Serious Engine itself come with its headers.
  if (const model::Module *engine =
          name.starts_with('C') && name.ends_with("Entity")
              ? project_.workspace().findUsed(module(), "Engine/Classes/" + std::string(name.substr(1)))
              : nullptr)
    return findIn(symbolsIn(*engine), name, isAnything);
  llvm::StringRef macro(name);
  if (macro.consume_front("EVENTCODE_")) return resolveGlobal(macro);
  if (!macro.consume_front("STATE_")) return std::nullopt;
  for (std::size_t cut = macro.find('_'); cut != llvm::StringRef::npos; cut = macro.find('_', cut + 1))
    if (const auto found = findIn(membersOf(macro.substr(0, cut)), macro.substr(cut + 1), isProcedure))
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
  if (const auto own = findIn(symbolsIn(module()), name,
                              [&](const Symbol &symbol) { return symbol.span().begin == offset; }))
    return own;
  if (tokens().isAny(token - 1, {".", "->"})) return findIn(membersAfter(token - 1), name, isInCpp);
  const bool isQualified = tokens().is(token - 1, "::") && tokens().isIdentifier(token - 2);
  const TokenIndex before = isQualified ? token - 3 : token - 1;
  const std::vector<Symbol> members = membersOf(isQualified ? tokens().text(token - 2) : ownClass());
  const bool isTarget = !tokens().is(token + 1, "::") &&
                        (tokens().isAny(before, {"jump", "call", "autocall"}) ||
                         (isQualified && tokens().is(before, ":") && tokens().is(token + 1, "{")));
  if (isTarget) return findIn(members, name, isProcedure);
  // `traits Breakable(m_fHealth = 30)`
  for (const syntax::TraitUse &use :
       module().entityClass ? module().entityClass->syntax->traits : std::vector<syntax::TraitUse>())
    for (const TokenRange value : use.values)
      if (module().tokens[value.begin].offset == offset)
        return findIn(membersOf(module().tokens.text(use.name)), name, isInCpp);
  if (const auto member = findIn(members, name, isInCpp)) return member;
  if (const auto global = isQualified ? std::nullopt : resolveGlobal(name)) return global;
  // On se1 a procedure is a method too.
  const bool isMethod =
      project_.settings().target == Target::Se1 && (isQualified || tokens().is(token + 1, "("));
  return isMethod ? findIn(members, name, isProcedure) : std::nullopt;
}

std::optional<Symbol> Resolver::resolve(Span word) {
  const TokenIndex token =
      word.begin == word.end ? kNoToken : tokenAt(word.begin + (word.end - word.begin) / 2);
  const std::string_view name = tokens().file().text().substr(word.begin, word.end - word.begin);
  if (tokens().kind(token) == TokenKind::String && name.size() >= 2) return resolveString(token);
  if (tokens().isIdentifier(token)) return resolveName(token, name);
  if (token == kNoToken || !holdsWords(tokens().kind(token))) return std::nullopt;
  if (const auto global = resolveGlobal(name)) return global;
  return findIn(membersOf(ownClass()), name, isInCpp);
}

std::vector<Span> Resolver::referencesTo(const Symbol &symbol) {
  const std::string name = symbol.kind == Kind::File ? withoutExtension(fileName(symbol.module->path()))
                                                     : std::string(symbol.name());
  const std::string_view text = tokens().file().text();
  std::vector<Span> found;
  for (std::size_t at = text.find(name); at != std::string_view::npos && !name.empty();
       at = text.find(name, at + name.size())) {
    const auto end = static_cast<std::uint32_t>(at + name.size());
    const Span word = wordAt(static_cast<std::uint32_t>(at));
    if (word.begin > at || (word.end != end && symbol.kind != Kind::File)) continue;
    if (const std::optional<Symbol> meant = resolve(word); meant && meant->isSameAs(symbol))
      found.push_back(symbol.kind == Kind::File ? word
                                                : Span{word.file, static_cast<std::uint32_t>(at), end});
  }
  return found;
}

} // namespace ecc::lsp
