// The part of `NameReader` that reads declarations.
#include "graph/name_reader.h"
#include "graph/type_hints.h"

#include <llvm/ADT/STLExtras.h>

namespace ecc::graph {
namespace {

using syntax::DeclarationPlace;

bool hasWord(const Tokens &tokens, TokenRange range, std::initializer_list<std::string_view> words) {
  for (TokenIndex at = range.begin; at < range.end; ++at)
    if (tokens.isAny(at, words)) return true;
  return false;
}

bool isUnique(const Tokens &tokens, TokenRange declaration) {
  for (TokenIndex at = declaration.begin; at < declaration.end; at = tokens.skip(at))
    if (tokens.opensGroup(at) && hasWord(tokens, tokens.group(at), {"static", "thread_local"})) return true;
  return hasWord(tokens, declaration, {"__COUNTER__"});
}

/// `= T(...)` or `= T{...}`.
bool mayBeTemporary(const Tokens &tokens, TokenRange initializer) {
  return syntax::canBeRepeated(tokens, initializer) && !tokens.is(initializer.begin + 1, "*") &&
         tokens.isAny(initializer.end - 1, {")", "}"});
}

/// Takes in another build's declaration of the same variable.
void merge(LocalUsage &first, const LocalUsage &other) {
  if (first.hint != other.hint) first.hint = TypeHint::Unknown;
  if (first.obstacle.empty()) first.obstacle = other.obstacle;
  first.isConst = first.isConst && other.isConst;
  first.isArray = first.isArray || other.isArray;
}

/// An expansion has a space between any two tokens.
std::string withTightScopes(std::string type) {
  for (std::size_t at = type.find(":: "); at != std::string::npos; at = type.find(":: ", at)) {
    type.erase(at + 2, 1);
    if (at > 0 && type[at - 1] == ' ') type.erase(--at, 1);
  }
  return type;
}

} // namespace

std::optional<syntax::Declaration> NameReader::parse(const Tokens &tokens, TokenRange range,
                                                     DeclarationPlace place) const {
  // `await Step(i);` has the form of a declaration.
  if (!range.empty() && tokens.is(range.begin, "await") && !procedure_.waits.empty() &&
      procedure_.waits.back().statement->kind == syntax::StatementKind::Await)
    return std::nullopt;
  const LocalId first = range.empty() ? kNone : scopes_.find(tokens.text(range.begin));
  if (first != kNone && procedure_.locals[first].lifetime != Lifetime::CompileTime &&
      !tokens.is(range.begin + 1, "::") && !tokens.isIdentifier(range.begin + 1))
    return std::nullopt;
  return syntax::parseDeclaration(tokens, range, isType_, place);
}

NameReader::ConditionVariable NameReader::variableOf(TokenRange condition) {
  ConditionVariable result;
  forEachForm(condition, kNone, [&](const Code &code) {
    const auto declaration = parse(code.tokens, code.range, DeclarationPlace::Condition);
    if (!declaration || declaration->declarators.empty()) return;
    const TokenIndex name = declaration->declarators.front().name;
    result = {true, tokens_.is(code.origin(name), code.tokens.text(name)) ? code.origin(name) : kNoToken};
  });
  return result;
}

DeclarationId NameReader::read(TokenRange code, DeclarationPlace place, BlockId block) {
  if (code.empty()) return kNone;
  Reading reading;
  reading.declaration.text = code;
  reading.declaration.isConditional = isConditional(code.begin);
  reading.firstLocal = static_cast<LocalId>(procedure_.locals.size());
  reading.usage.moment = now_;
  reading.usage.previous = scopes_.lastLocalOf(block);
  reading_ = &reading;
  std::optional<std::size_t> namesOfEach;
  forEachForm(code, block, [&](const Code &form) {
    reading.declarationCount = reading.nameCount = 0;
    reading.hasVariants = form.isVariant;
    syntax::NameUseFinder finder = finderFor(form);
    if (form.origins == nullptr || place != DeclarationPlace::Statement)
      readPiece(form, form.range, place, finder);
    else
      finder.inStatements(form.range, [&](TokenRange piece) { readPiece(form, piece, place, finder); });
    const std::size_t names = reading.declaration.names.size();
    reading.usage.isMixed |=
        reading.declarationCount > 1 || reading.nameCount != names || namesOfEach.value_or(names) != names;
    namesOfEach = names;
  });
  reading_ = nullptr;
  return finish(reading, place);
}

void NameReader::readPiece(const Code &code, TokenRange piece, DeclarationPlace place,
                           syntax::NameUseFinder &finder) {
  if (const auto declaration = parse(code.tokens, piece, place)) {
    readDeclaration(code, *declaration, finder);
  } else if (waits_) {
    finder.inExpression(piece);
    if (place == DeclarationPlace::Statement) suspect(code, piece);
  }
  // What a macro does besides would be done again, or not at all, if the text were repeated or moved.
  const bool isWhole = piece.begin == code.range.begin && code.range.end - piece.end <= 1;
  if (!isWhole && piece.size() > 1) reading_->hasMore = true;
}

void NameReader::readDeclaration(const Code &code, const syntax::Declaration &declaration,
                                 syntax::NameUseFinder &finder) {
  const Tokens &tokens = code.tokens;
  Reading &reading = *reading_;
  ++reading.declarationCount;
  if (reading.hasDeclaration && reading.declaration.lifetime != declaration.kind)
    reading.usage.isMixed = true;
  reading.hasDeclaration = true;
  reading.declaration.lifetime = declaration.kind;
  reading.declaration.isAutomaticConstant =
      declaration.isConstexpr && !hasWord(tokens, declaration.specifiers, {"static"});
  reading.usage.definesType = declaration.definesType;
  reading.usage.isUnique |= isUnique(tokens, declaration.range);

  // A class and its enumerators are in scope in its own body, but an alias is not in what it stands for.
  const auto declareOthers = [&] {
    for (const TokenIndex name : declaration.otherNames)
      if (tokens.isIdentifier(name))
        declareName(code, declaration, {.name = name, .range = {}, .bounds = {}, .initializer = {}},
                    /*isVariable=*/false);
  };
  if (declaration.definesType) declareOthers();
  finder.inExpression(declaration.specifiers);
  const auto alias = syntax::plainAliasAt(tokens, declaration.range.begin);
  const auto aliased = alias ? aliases_.find(scopes_.find(alias->type)) : aliases_.end();
  const std::string aliasType = !alias                      ? ""
                                : aliased == aliases_.end() ? withTightScopes(alias->type)
                                                            : aliased->second;
  if (!declaration.definesType) declareOthers();

  for (const syntax::Declarator &declarator : declaration.declarators) {
    finder.inExpression(declarator.bounds);
    const LocalId id = declareName(code, declaration, declarator, /*isVariable=*/true);
    const TypeHint hint = usage_.locals[id].hint;
    reading.usage.isTimeless &= hint != TypeHint::Unknown && isTimeless(tokens, declarator.initializer, true);
    reading.initialized = id;
    if (!declarator.isFunction) finder.inExpression(declarator.initializer);
    reading.initialized = kNone;
  }
  if (alias) aliases_.emplace(scopes_.find(alias->name), aliasType);
}

LocalUsage NameReader::describe(const syntax::Declaration &declaration,
                                const syntax::Declarator &declarator) const {
  std::string type = withTightScopes(declaration.type);
  const LocalId localType = scopes_.find(type);
  const auto alias = aliases_.find(localType);
  if (alias != aliases_.end()) type = alias->second;
  const bool isLocalType =
      localType != kNone &&
      (alias == aliases_.end() || procedure_.locals[localType].isConditional || scopes_.find(type) != kNone);

  const TypeHint named = isLocalType || (declarator.isPointer && !declarator.isReference)
                             ? TypeHint::Unknown
                             : hintOfType(type, surroundings_);
  LocalUsage usage;
  usage.hint = declarator.isReference ? TypeHint::Reference
               : declarator.isPointer ? TypeHint::Pointer
                                      : named;
  usage.mayHoldTemporary = declarator.isReference && named == TypeHint::Unknown;
  usage.isConst = declaration.isConst;
  usage.isArray = !declarator.bounds.empty();
  usage.hasDestructor = usage.hint == TypeHint::Unknown && !isLocalType &&
                        surroundings_.cpp().names.typesWithDestructors.contains(type);
  if (declarator.isPart)
    usage.obstacle = declaration.definesType
                         ? "a member of an anonymous union cannot be kept; give it a variable of its own"
                         : "a structured binding cannot be kept; copy the value to a variable";
  else if (declaration.definesType)
    usage.obstacle = "its declaration also defines a type; define that first, by itself";
  return usage;
}

LocalId NameReader::declareName(const Code &code, const syntax::Declaration &declaration,
                                const syntax::Declarator &declarator, bool isVariable) {
  Reading &reading = *reading_;
  const std::string_view name = code.tokens.text(declarator.name);
  const Lifetime lifetime = isVariable && !declarator.isFunction ? declaration.kind : Lifetime::CompileTime;
  const auto next = static_cast<DeclarationId>(procedure_.declarations.size());
  ++reading.nameCount;

  // Each branch of an `#if` may declare the same variable.
  LocalId id = scopes_.find(name);
  LocalUsage usage = describe(declaration, declarator);
  for (Declaration::Name &known : reading.declaration.names) {
    if (!code.isVariant || known.local != id) continue;
    known.hasInitializer = known.hasInitializer || !declarator.initializer.empty();
    merge(usage_.locals[id], usage);
    return id;
  }
  const bool isTwin =
      scopes_.isInInnermost(id) && scopes_.innermostWaits() && reading.declaration.isConditional &&
      procedure_.locals[id].isConditional && procedure_.locals[id].block == code.block &&
      procedure_.locals[id].lifetime == Lifetime::Automatic && lifetime == Lifetime::Automatic;
  usage.isFixed = isVariable ? declaration.isConstexpr &&
                                   (usage.hint == TypeHint::Number ||
                                    (declaration.type == "auto" && usage.hint == TypeHint::Unknown &&
                                     isTimeless(code.tokens, declarator.initializer, false)))
                             : declaration.definesType && declaration.type.starts_with("enum");
  usage.isNameless =
      name.find("__LINE__") != std::string_view::npos || name.find("__COUNTER__") != std::string_view::npos;
  usage.mayHoldTemporary = usage.mayHoldTemporary && mayBeTemporary(code.tokens, declarator.initializer);
  usage.isType = isVariable
                     ? declaration.isTypedef
                     : declaration.isTypedef ||
                           code.tokens.isAny(declarator.name - 1, {"struct", "class", "union", "enum"});
  if (isTwin) {
    merge(usage_.locals[id], usage);
  } else {
    Local local;
    local.name = name;
    local.token = code.origin(declarator.name);
    local.block = code.block;
    local.lifetime = lifetime;
    local.isType = usage.isType;
    local.isConditional = reading.declaration.isConditional;
    const auto alias = aliases_.find(scopes_.find(declaration.type));
    local.type = alias == aliases_.end() ? withTightScopes(declaration.type) : alias->second;
    id = scopes_.declare(std::move(local), usage, lifetime != Lifetime::CompileTime);
  }
  if (scopes_.innermostWaits()) procedure_.locals[id].declarations.push_back(next);
  const Declaration::Name entry{id, !declarator.initializer.empty()};
  std::vector<Declaration::Name> &names = reading.declaration.names;
  names.insert(
      isVariable ? names.begin() + static_cast<std::ptrdiff_t>(reading.variableCount++) : names.end(), entry);
  return id;
}

/// Whether the local is a constant number, or a name for the type of one. An `extern`, a function and a
/// `constexpr` pointer need no frame either, but what they give can change.
bool NameReader::isFixed(LocalId id) const {
  const auto alias = aliases_.find(id);
  return usage_.locals[id].isFixed || (alias != aliases_.end() && isArithmeticType(alias->second));
}

/// Whether an initialiser gives the same value whenever it runs. A name in capitals that is declared nowhere
/// in sight is a constant of the engine or of a header.
bool NameReader::isTimeless(const Tokens &tokens, TokenRange initializer, bool trustsConstants) const {
  const CppNames &names = surroundings_.cpp().names;
  for (TokenIndex at = initializer.begin; at < initializer.end; ++at) {
    const std::string_view name = tokens.text(at);
    if (!tokens.isIdentifier(at) || tokens.isAny(at, {"true", "false", "nullptr", "TRUE", "FALSE"})) continue;
    if (const LocalId local = scopes_.find(name); local != kNone) {
      if (!isFixed(local)) return false;
      continue;
    }
    const bool isVariable =
        surroundings_.isMember(name) || (names.declared.contains(name) && !names.macros.contains(name));
    const bool isTrusted = hintOfType(name, surroundings_) == TypeHint::PlainValue ||
                           (names.constants.contains(name) && !surroundings_.isMember(name)) ||
                           (tokens.isCapitals(at) && !isVariable && !tokens.is(at + 1, "("));
    if (!isArithmeticType(name) && !(trustsConstants && isTrusted)) return false;
  }
  return true;
}

/// Notes the parts of the statement as it is written, if its macros leave them where they seem to be.
void NameReader::matchWritten(Reading &reading, DeclarationPlace place) {
  Declaration &declaration = reading.declaration;
  auto written = syntax::parseDeclaration(tokens_, declaration.text, isType_, place);
  if (!written || reading.usage.isMixed || reading.hasMore || written->kind != declaration.lifetime ||
      written->declarators.size() != reading.variableCount)
    return;
  for (TokenIndex at = declaration.text.begin; at < declaration.text.end; at = tokens_.skip(at))
    if (tokens_.kind(at) == TokenKind::Directive) return;
  for (std::size_t index = 0; index < reading.variableCount; ++index)
    if (!tokens_.is(written->declarators[index].name, procedure_.locals[declaration.names[index].local].name))
      return;
  for (std::size_t index = 0; index < reading.variableCount; ++index)
    if (Local &local = procedure_.locals[declaration.names[index].local]; local.declarator.name == kNoToken)
      local.declarator = written->declarators[index];

  // `const INDEX N = 4;` needs no frame, and is never in a save.
  const bool isLiteral =
      surroundings_.settings().target == Target::Native && declaration.lifetime == Lifetime::Automatic &&
      written->isConst && isArithmeticType(written->type) &&
      llvm::all_of(written->declarators,
                   [&](const syntax::Declarator &declarator) {
                     return !declarator.isPointer && !declarator.isReference &&
                            isTimeless(tokens_, declarator.initializer, false);
                   }) &&
      llvm::all_of(reading.usage.dependencies,
                   [&](LocalId id) { return procedure_.locals[id].lifetime == Lifetime::CompileTime; }) &&
      llvm::all_of(declaration.names,
                   [&](const Declaration::Name &name) { return name.local >= reading.firstLocal; });
  if (isLiteral) {
    declaration.lifetime = Lifetime::CompileTime;
    declaration.isAutomaticConstant = true;
    for (const Declaration::Name &name : declaration.names) {
      procedure_.locals[name.local].lifetime = Lifetime::CompileTime;
      usage_.locals[name.local].isFixed = true;
    }
  }
  declaration.written = std::move(written);
}

DeclarationId NameReader::finish(Reading &reading, DeclarationPlace place) {
  if (!reading.hasDeclaration || !scopes_.innermostWaits()) return kNone;
  matchWritten(reading, place);
  Declaration &declaration = reading.declaration;
  const auto id = static_cast<DeclarationId>(procedure_.declarations.size());
  const bool isAutomatic = declaration.lifetime == Lifetime::Automatic;
  reading.usage.isMixed |=
      (reading.hasMore && !isAutomatic) ||
      tokens_[declaration.text.begin].conditionalDepth != tokens_[declaration.text.end].conditionalDepth;
  if (!isAutomatic) scopes_.layOutLater(layout::Repeat{id});
  for (const Declaration::Name &name : declaration.names) {
    LocalUsage &usage = usage_.locals[name.local];
    if (isAutomatic && name.local >= reading.firstLocal) scopes_.layOutLater(layout::Hide{name.local});
    usage.isNameless = usage.isNameless || (reading.usage.isMixed && reading.hasVariants);
    if (usage.obstacle.empty() &&
        (reading.usage.isMixed || (!declaration.written && declaration.names.size() > 1)))
      usage.obstacle = "a macro or an '#if' ties it to other names; declare it in a statement of its own";
  }
  procedure_.declarations.push_back(std::move(declaration));
  usage_.declarations.push_back(std::move(reading.usage));
  return id;
}

} // namespace ecc::graph
