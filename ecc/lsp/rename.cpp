#include "lsp/rename.h"

#include "analysis/analysis.h"
#include "model/attributes.h"
#include "model/read_module.h"
#include "source/paths.h"
#include "syntax/cpp_declaration.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace ecc::lsp {
namespace {

using Kind = Symbol::Kind;

[[noreturn]] void refuse(std::string message) { throw Refusal{Refusal::kFailed, std::move(message)}; }

bool isReserved(std::string_view name) {
  constexpr llvm::StringLiteral kWords = " Main alignas alignof and asm auto autocall autowait bool break "
                                         "call case catch char class concept const consteval "
                                         "constexpr constinit continue decltype default delete do double "
                                         "else enum explicit export extern false float for friend "
                                         "goto if inline int jump long mutable namespace new noexcept not "
                                         "nullptr operator or private protected public register "
                                         "requires return short signed sizeof static struct switch template "
                                         "this throw true try typedef typeid typename union "
                                         "unsigned using virtual void volatile wait waitevent while xor ";
  // The language declares these where nothing shows it.
  constexpr llvm::StringLiteral kImplicit = " activator caller e self FALSE NULL TRUE ";
  const std::string word = fmt::format(" {} ", name);
  return kWords.contains(word) || kImplicit.contains(word) || syntax::isReservedWord(name) ||
         name.ends_with("_cast") ||
         llvm::any_of(std::array{"co_", "es_", "ecc_", "ECC_", "ES_"},
                      [&](const char *start) { return name.starts_with(start); });
}

std::string placeOf(const Tokens &tokens, TokenIndex at) {
  return fmt::format("{}:{}", fileName(tokens.file().path()), tokens.line(at));
}

[[noreturn]] void refuseAsTaken(const std::string &newName, const Tokens &tokens, TokenIndex at) {
  refuse(fmt::format("'{}' already means something at {}", newName, placeOf(tokens, at)));
}

/// The renamed symbol must neither hide what has the new name in some code, nor be hidden by it.
void checkNoCapture(Resolver &file, const Symbol &symbol, TokenRange code, const std::vector<Span> &places,
                    const std::string &newName) {
  const Tokens &tokens = file.tokens();
  for (TokenIndex at = 0; at < tokens.size() && !places.empty(); ++at) {
    if (!file.standsFor(at, symbol.name()) || tokens.isAny(at - 1, {".", "->", "::"})) continue;
    const Locals::Local *local = file.locals().find(newName, at);
    const auto isHere = [&](Span place) { return place.begin == tokens[at].offset; };
    if (local != nullptr && (!tokens.is(at, symbol.name()) || llvm::any_of(places, isHere)))
      refuseAsTaken(newName, tokens, local->name);
  }
  for (TokenIndex at = code.begin; at < code.end; ++at) {
    if (!file.standsFor(at, newName) || tokens.isAny(at - 1, {".", "->", "::"})) continue;
    // A local that is declared inside keeps its meaning.
    const Locals::Local *local = file.locals().find(newName, at);
    if (local == nullptr || local->name < code.begin) refuseAsTaken(newName, tokens, at);
  }
}

void checkInFile(Resolver &file, const Symbol &symbol, const std::string &newName) {
  const std::vector<Span> places = file.mentionsOf(symbol).certain;
  const bool isGlobal = !symbol.isMember();
  for (const Symbol &other : file.symbolsIn(file.module()))
    if (isGlobal && !other.isMember() && other.name() == newName && other.scope == symbol.scope)
      refuse(fmt::format("'{}' is already declared at {}", newName, placeOf(file.tokens(), other.nameToken)));
  // It would hide a member that the class inherits from the engine.
  for (TokenIndex at = 1; at < file.tokens().size() && !isGlobal && symbol.kind != Kind::Procedure; ++at)
    if (file.tokens().is(at, newName) && file.tokens().isAny(at - 1, {".", "->"}) &&
        llvm::any_of(file.membersAfter(at - 1),
                     [&](const Symbol &member) { return member.isSameAs(symbol); }) &&
        !file.resolve(file.tokens().span(at)))
      refuseAsTaken(newName, file.tokens(), at);
  bool isConcerned = isGlobal && !places.empty();
  for (const Symbol &type : file.symbolsIn(file.module())) {
    if (!type.hasMembers()) continue;
    const std::vector<Symbol> &members = file.membersOf(type);
    // A member of the new name would hide a global in any class that uses it.
    if (isGlobal ? places.empty()
                 : llvm::none_of(members, [&](const Symbol &member) { return member.isSameAs(symbol); }))
      continue;
    isConcerned = true;
    for (const Symbol &member : members)
      if (member.name() == newName)
        refuse(fmt::format("'{}' already has a member '{}'", member.ownerName(), newName));
    if (!isGlobal && symbol.kind != Kind::Procedure && symbol.kind != Kind::Input)
      checkNoCapture(file, symbol, type.extent, places, newName);
  }
  if (!isConcerned) return;
  if (file.surroundings().isEvent(newName) || file.surroundings().findClass(newName) != nullptr)
    refuse(fmt::format("'{}' is already the name of an event, a class or a free procedure", newName));
  if ((isGlobal && symbol.kind != Kind::Procedure) || symbol.kind == Kind::Component)
    checkNoCapture(file, symbol, {0, file.tokens().size()}, places, newName);
}

/// The feature whose generated method reads a property, or nothing.
std::string_view featureNeeding(std::string_view property) {
  constexpr std::pair<std::string_view, std::string_view> kNeeds[]{
      {"HasName", "m_strName"},         {"HasDescription", "m_strDescription"},
      {"HasTarget", "m_penTarget"},     {"HasRaidObject", "m_bRaidObject"},
      {"RaidEvent", "m_RaidEventType"}, {"AlignBackground", "m_AlignBackground"}};
  const auto *found =
      std::ranges::find(kNeeds, property, &std::pair<std::string_view, std::string_view>::second);
  return found == std::end(kNeeds) ? "" : found->first;
}

bool isKeptLocal(Project &project, const Symbol &symbol) {
  Diagnostics ignored(project.warnings());
  const std::unique_ptr<model::Module> module =
      model::readModule(std::make_unique<SourceFile>(symbol.module->path(), symbol.module->source->text()),
                        ParseDepth::Everything, project.settings(), ignored);
  if (!module->parsed) return false;
  const Analysis analysis(project.workspace(), *module, ignored);
  for (const ClassAnalysis &part : analysis.parts)
    for (const graph::Procedure &procedure : part.graph)
      for (const graph::Local &local : procedure.locals)
        if (local.token == symbol.nameToken) return local.storage == graph::Storage::Kept && !local.isEvent;
  return false;
}

} // namespace

void checkRenamable(const std::optional<Symbol> &symbol) {
  if (!symbol) refuse("only what a script declares can be renamed here");
  if (symbol->module->path().starts_with('<') || model::isLibraryScript(*symbol->module->file))
    refuse(fmt::format("'{}' belongs to the runtime", symbol->name()));
  if (symbol->kind == Kind::File) refuse("rename the file itself, and then change this line");
  if (symbol->kind == Kind::Function)
    refuse(
        "a function cannot be renamed here, since it may override one in C++, and would silently cease to");
  if (symbol->kind == Kind::Namespace || symbol->kind == Kind::Enumerator)
    refuse(fmt::format("saves hold the name '{}', and it cannot have a [[was]]", symbol->name()));
  if (symbol->kind == Kind::Procedure && symbol->name() == "Main")
    refuse("'Main' is where an entity starts, so it cannot be renamed");
}

void checkNewName(const Symbol &symbol, const std::string &newName, const FileSearch &search) {
  if (newName.empty() || llvm::isDigit(newName.front()) ||
      !llvm::all_of(newName, [](char c) { return llvm::isAlnum(c) || c == '_'; }))
    refuse(fmt::format("'{}' is not an identifier", newName));
  if (newName == symbol.name()) return;
  if (isReserved(newName)) refuse(fmt::format("'{}' is reserved", newName));
  const std::string_view feature = symbol.kind == Kind::Property ? featureNeeding(symbol.name()) : "";
  search("", [&](Resolver &file) {
    const bool isInReach = symbol.kind == Kind::Local
                               ? &file.tokens() == &symbol.module->tokens
                               : file.tokens().file().text().find(symbol.name()) != std::string_view::npos;
    if (isInReach && !file.module().parsed)
      refuse(fmt::format("{} mentions '{}' and has syntax errors; mend it first",
                         fileName(file.module().path()), symbol.name()));
    if (const TokenIndex use = isInReach ? file.findSharedMacro(symbol) : kNoToken; use != kNoToken)
      refuse(fmt::format("the macro at {} uses '{}', and means something else by that name elsewhere",
                         placeOf(file.tokens(), use), symbol.name()));
    if (symbol.kind != Kind::Local) {
      const auto needsIt = [&](const Symbol &type) {
        return type.kind == Kind::Class && type.module->entityClass->has(feature) &&
               llvm::any_of(file.membersOf(type),
                            [&](const Symbol &member) { return member.isSameAs(symbol); });
      };
      if (!feature.empty() && llvm::any_of(file.symbolsIn(file.module()), needsIt))
        refuse(fmt::format("the feature \"{}\" needs a property named '{}'", feature, symbol.name()));
      checkInFile(file, symbol, newName);
    } else if (&file.tokens() == &symbol.module->tokens) {
      const TokenIndex scopeEnd = file.locals().find(symbol.name(), symbol.nameToken)->scopeEnd;
      const auto isNewName = [&](TokenIndex at) {
        return file.standsFor(at, newName) && !file.tokens().isAny(at - 1, {".", "->", "::"});
      };
      // A later local of that name could be in the same scope, which C++ does not allow.
      for (TokenIndex at = symbol.nameToken; at < scopeEnd; ++at)
        if (isNewName(at)) refuseAsTaken(newName, file.tokens(), at);
      checkNoCapture(file, symbol, {}, {symbol.span()}, newName);
    }
  });
}

std::optional<QuickFix> formerNameFor(Project &project, const Symbol &symbol, const std::string &formerName) {
  const Tokens &tokens = symbol.module->tokens;
  if (project.settings().target != Target::Native) return std::nullopt;
  const bool isGlobal = symbol.kind == Kind::Class || symbol.kind == Kind::Event;
  const std::string name = isGlobal ? syntax::qualified(symbol.scope, formerName) : formerName;
  const std::string attribute = fmt::format("[[was(\"{}\")]]", name);
  const auto insertAt = [&](std::uint32_t offset, std::string text) {
    return QuickFix{fmt::format("Add {}, so that older saves load", attribute),
                    {symbol.module->source, offset, offset},
                    std::move(text)};
  };
  TokenIndex first = symbol.extent.begin;
  while (tokens.is(first - 1, "]") && tokens.opensAttribute(tokens[first - 1].partner))
    first = tokens[first - 1].partner;
  for (TokenIndex at = first; at < tokens.skip(symbol.nameToken + 1); ++at)
    if (tokens.is(at - 2, "was") && tokens.is(at, '"' + name + '"')) return std::nullopt;
  // An attribute before the type would be for each name of `int a, b`.
  bool isOneOfSeveral = llvm::any_of(symbolsOf(*symbol.module), [&](const Symbol &other) {
    return other.extent.begin == symbol.extent.begin && other.nameToken != symbol.nameToken;
  });
  switch (symbol.kind) {
  case Kind::Local: {
    const Locals locals(tokens);
    const Locals::Local *local = locals.find(symbol.name(), symbol.nameToken);
    if (local == nullptr || local->isPart || !isKeptLocal(project, symbol)) return std::nullopt;
    isOneOfSeveral = local->isOneOfSeveral;
    break;
  }
  case Kind::Field:
    // A plain member of a class is not saved.
    if (symbol.module->entityClass && symbol.owner == symbol.module->entityClass->syntax->name)
      return std::nullopt;
    break;
  case Kind::Class:
  case Kind::Trait:
  case Kind::Event:
  case Kind::Property:
  case Kind::Procedure:
  case Kind::Input:
  case Kind::Output: break;
  default: return std::nullopt;
  }
  if (!isOneOfSeveral) return insertAt(tokens[symbol.extent.begin].offset, attribute + " ");
  if (symbol.kind != Kind::Property) return insertAt(symbol.span().end, " " + attribute);
  refuse(
      fmt::format("'{}' shares its declaration, and so could have no [[was]]; give it one of its own first",
                  symbol.name()));
}

} // namespace ecc::lsp
