#include "graph/scopes.h"

#include <llvm/ADT/STLExtras.h>

namespace ecc::graph {

Scopes::Scopes(Procedure &procedure, const model::Surroundings &surroundings)
    : procedure_(procedure), surroundings_(surroundings), tokens_(surroundings.module().tokens) {
  const syntax::Statement &body = procedure.declaration->syntax->body;
  for (TokenIndex at = body.range.begin; body.waits && at < body.range.end; ++at) {
    if (!tokens_.isIdentifier(at)) continue;
    lastMention_[tokens_.text(at)] = at;
    for (const std::string_view name : namesBehind(tokens_.text(at))) lastMention_[name] = at;
  }
}

void Scopes::open(bool waits, TokenIndex end) {
  scopes_.emplace_back();
  scopes_.back().waits = waits;
  scopes_.back().end = end;
}

void Scopes::close() {
  const Scope &scope = scopes_.back();
  for (const LocalId id : llvm::reverse(scope.locals)) {
    const Local &local = procedure_.locals[id];
    visible_[local.name].pop_back();
    std::vector<Live> &live = liveInBlock_[local.block];
    if (!live.empty() && live.back().local == id) live.pop_back();
  }
  procedure_.layout.insert(procedure_.layout.end(), scope.layoutBraces, {LayoutItem::Kind::Close});
  scopes_.pop_back();
}

std::vector<LocalId> Scopes::releasableAbove(std::size_t depth) const {
  std::vector<LocalId> result;
  for (std::size_t level = scopes_.size(); level > depth; --level)
    result.insert(result.end(), scopes_[level - 1].releasable.rbegin(), scopes_[level - 1].releasable.rend());
  return result;
}

void Scopes::layOut(Scope &scope, LayoutItem item) {
  const std::vector<LocalId> single{item.index};
  const std::vector<LocalId> &ids =
      item.kind == LayoutItem::Kind::Hide ? single : procedure_.declarations[item.index].locals;
  // Classic code may declare a name again after a wait, and C++ allows that only in new braces.
  const bool clashes = std::any_of(
      ids.begin(), ids.end(), [&](LocalId id) { return scope.laidOut.contains(procedure_.locals[id].name); });
  if (clashes && item.kind == LayoutItem::Kind::Hide && scope.onlyHides) {
    usage_.locals[item.index].outlivesBlock = true;
    return;
  }
  if (scope.layoutBraces == 0 || clashes) {
    procedure_.layout.push_back({LayoutItem::Kind::Open});
    ++scope.layoutBraces;
    scope.laidOut.clear();
    scope.onlyHides = true;
  }
  if (item.kind == LayoutItem::Kind::Repeat) scope.onlyHides = false;
  for (const LocalId id : ids) {
    scope.laidOut.insert(procedure_.locals[id].name);
    usage_.locals[id].outlivesBlock = true;
  }
  procedure_.layout.push_back(item);
}

void Scopes::startBlock(BlockId block) {
  for (Scope &scope : scopes_) {
    for (const LayoutItem item : scope.pending) layOut(scope, item);
    scope.pending.clear();
  }
  procedure_.layout.push_back({LayoutItem::Kind::Block, block});
  liveInBlock_.resize(block + 1);
}

LocalId Scopes::find(std::string_view name) const {
  const auto found = visible_.find(name);
  return found == visible_.end() || found->second.empty() ? kNone : found->second.back();
}

LocalId Scopes::declare(Local local, bool hasValue) {
  const auto id = static_cast<LocalId>(procedure_.locals.size());
  Scope &scope = scopes_.back();
  local.scopeEnd = scope.end;
  const auto mention = lastMention_.find(local.name);
  if (scope.waits && hasValue && mention != lastMention_.end()) {
    std::vector<Live> &live = liveInBlock_[local.block];
    live.push_back({id, std::max(mention->second, live.empty() ? 0 : live.back().lastMention)});
    local.needsRelease =
        !local.declarator.isPointer && !isArithmeticType(local.type) && !local.type.starts_with("FLOAT");
    if (local.needsRelease) scope.releasable.push_back(id);
  }
  if (const LocalId twin = find(local.name);
      twin != kNone && !scope.locals.empty() && twin >= scope.locals.front())
    procedure_.locals[twin].redeclared = true;
  visible_[local.name].push_back(id);
  scope.locals.push_back(id);
  procedure_.locals.push_back(std::move(local));
  usage_.locals.emplace_back();
  return id;
}

LocalId Scopes::declareEvent(std::string_view name, std::string_view type, TokenIndex token, BlockId block) {
  Local local;
  local.name = name;
  local.token = token;
  local.block = block;
  local.type = type;
  local.isConst = local.isEvent = true;
  const LocalId id = declare(std::move(local), /*hasValue=*/true);
  if (scopes_.back().waits) scopes_.back().pending.push_back({LayoutItem::Kind::Hide, id});
  return id;
}

LocalId Scopes::declareName(const syntax::Declaration &declaration, const syntax::Declarator &declarator,
                            DeclarationId id, BlockId block) {
  Local local;
  local.name = tokens_.text(declarator.name);
  // Each branch of an `#if` may declare the same variable.
  if (const LocalId twin = find(local.name);
      twin != kNone && id != kNone && tokens_[declarator.name].conditionalDepth > 0) {
    const Local &other = procedure_.locals[twin];
    if (other.block == block && other.scopeEnd == scopes_.back().end && !other.isEvent) {
      usage_.locals[twin].hasRivalType |=
          other.type != declaration.type || other.declarator.isPointer != declarator.isPointer ||
          tokens_.spelling(other.declarator.bounds) != tokens_.spelling(declarator.bounds);
      return twin;
    }
  }
  local.token = declarator.name;
  local.block = block;
  local.declaration = id;
  local.declarator = declarator;
  local.type = declaration.type;
  // The frame is declared outside the procedure, where its aliases mean nothing.
  if (const auto alias = aliases_.find(find(local.type)); alias != aliases_.end()) local.type = alias->second;
  local.isConst = declaration.isConst;
  return declare(std::move(local), declaration.kind != syntax::Declaration::Kind::CompileTime);
}

TokenIndex Scopes::declaredByCondition(TokenRange condition) const {
  const auto declaration = syntax::parseDeclaration(tokens_, condition);
  if (!declaration || declaration->declarators.empty()) return kNoToken;
  // Here `a * b` and `a & F(x)` are expressions: a declaration has `=` or braces.
  const syntax::Declarator &declarator = declaration->declarators.front();
  return !declarator.initializer.empty() && tokens_.kind(declarator.initializer.begin) != TokenKind::LParen
             ? declarator.name
             : kNoToken;
}

void Scopes::readParameter(TokenRange code, BlockId block) {
  if (const auto declaration = syntax::parseDeclaration(tokens_, code)) {
    use(declaration->specifiers, block);
    for (const syntax::Declarator &declarator : declaration->declarators)
      declareName(*declaration, declarator, kNone, block);
  }
}

DeclarationId Scopes::read(TokenRange code, BlockId block) {
  std::optional<syntax::Declaration> declaration;
  if (!code.empty() &&
      (tokens_.kind(code.end - 1) == TokenKind::Semicolon || declaredByCondition(code) != kNoToken))
    declaration = syntax::parseDeclaration(tokens_, code);
  if (!declaration) {
    use(code, block);
    return kNone;
  }

  const DeclarationId id =
      scopes_.back().waits ? static_cast<DeclarationId>(procedure_.declarations.size()) : kNone;
  if (id != kNone) usage_.dependencies.emplace_back();
  reading_ = id;
  std::vector<LocalId> names;
  // An alias has no specifiers. Its own name, before the `=`, is no use.
  if (declaration->specifiers.empty())
    use({code.begin + (tokens_.is(code.begin + 2, "=") ? 3 : 1), code.end}, block);
  for (const TokenIndex name : declaration->otherNames) {
    syntax::Declarator declarator;
    declarator.name = name;
    syntax::Declaration type;
    type.kind = syntax::Declaration::Kind::CompileTime;
    if (tokens_.isIdentifier(name)) names.push_back(declareName(type, declarator, id, block));
  }
  use(declaration->specifiers, block);
  std::vector<LocalId> locals;
  for (const syntax::Declarator &declarator : declaration->declarators) {
    use(declarator.bounds, block);
    locals.push_back(declareName(*declaration, declarator, id, block));
    use(declarator.initializer, block);
  }
  reading_ = kNone;
  if (id == kNone) return kNone;
  if (const auto alias = syntax::plainAliasAt(tokens_, code.begin)) {
    const auto earlier = aliases_.find(find(alias->type));
    aliases_.emplace(find(alias->name), earlier == aliases_.end() ? alias->type : earlier->second);
  }

  locals.insert(locals.end(), names.begin(), names.end());
  // Whether a constant can be repeated is decided later, so anything that might be goes in as a whole.
  if (declaration->kind != syntax::Declaration::Kind::Automatic || declaration->isConst)
    scopes_.back().pending.push_back({LayoutItem::Kind::Repeat, id});
  else
    for (const LocalId local : locals) scopes_.back().pending.push_back({LayoutItem::Kind::Hide, local});
  procedure_.declarations.push_back({std::move(*declaration), std::move(locals)});
  return id;
}

TokenIndex Scopes::endOfInnerDeclaration(TokenIndex at, TokenIndex enclosing) const {
  if (enclosing == kNoToken) return kNoToken;
  const TokenKind group = tokens_.kind(enclosing);
  const TokenIndex groupEnd = tokens_.skip(enclosing);
  const bool isParameterList =
      group == TokenKind::LParen && tokens_.kind(enclosing - 1) == TokenKind::RBracket;
  const bool afterType = tokens_.isIdentifier(at - 1) && !syntax::isExpressionKeyword(tokens_.text(at - 1));
  const bool afterPointer = tokens_.isAny(at - 1, {"*", "&", "&&", ">"}) &&
                            (tokens_.isIdentifier(at - 2) || tokens_.isAny(at - 2, {">", "*"})) &&
                            (isParameterList || tokens_.isAny(at + 1, {"=", ":"})) &&
                            !tokens_.isAny(at - 2, {"else", "return", "do"});
  const bool isCapture = group == TokenKind::LBracket && tokens_.is(at + 1, "=") &&
                         tokens_.opensGroup(groupEnd) && !tokens_.isIdentifier(enclosing - 1);
  if (!afterType && !afterPointer && !isCapture) return kNoToken;
  if (group == TokenKind::LBrace) return groupEnd;
  // A parameter, a capture or a loop variable lasts to the end of the body that follows.
  TokenIndex body = groupEnd;
  while (!tokens_.isAny(body, {"{", ";", "}", ")", ""})) body = tokens_.skip(body);
  return tokens_.skip(body);
}

void Scopes::use(TokenRange code, BlockId block) {
  std::vector<TokenIndex> enclosing;
  std::unordered_map<std::string_view, TokenIndex> shadowedUntil;
  for (TokenIndex at = code.begin; at < code.end; ++at) {
    while (!enclosing.empty() && tokens_[enclosing.back()].partner <= at) enclosing.pop_back();
    if (tokens_.opensGroup(at)) enclosing.push_back(at);
    if (!tokens_.isIdentifier(at) || tokens_.isAny(at - 1, {".", "->", "::"})) continue;
    const std::string_view name = tokens_.text(at);
    if (find(name) != kNone) {
      if (const TokenIndex end = endOfInnerDeclaration(at, enclosing.empty() ? kNoToken : enclosing.back());
          end != kNoToken) {
        // The initialiser of `[n = n]` still means the outer one.
        if (tokens_.is(at + 2, name)) mention(name, at + 2, block);
        shadowedUntil[name] = std::max(shadowedUntil[name], end);
      }
      if (const auto shadow = shadowedUntil.find(name); shadow != shadowedUntil.end() && at < shadow->second)
        continue;
    }
    mention(name, at, block);
    for (const std::string_view hidden : namesBehind(name)) mention(hidden, at, block);
  }
}

void Scopes::mention(std::string_view name, TokenIndex at, BlockId block) {
  const LocalId id = find(name);
  if (id == kNone) {
    if (procedure_.declaration->syntax->body.waits) usage_.freeNames.insert(name);
    return;
  }
  Local &local = procedure_.locals[id];
  LocalUsage &usage = usage_.locals[id];
  local.used = true;
  if (reading_ != kNone && local.declaration != reading_) usage_.dependencies[reading_].push_back(id);
  const TokenKind beforeAmpersand = tokens_.kind(at - 2);
  const bool isUnary = beforeAmpersand == TokenKind::Operator || beforeAmpersand == TokenKind::LParen ||
                       beforeAmpersand == TokenKind::Comma;
  if (tokens_.is(at - 1, "&") && isUnary && !tokens_.is(at + 1, "->"))
    usage.addressTaken = std::min(usage.addressTaken, at);
  if (local.block == block) return;
  usage.foreignUse = std::min(usage.foreignUse, at);
  if (bound_.insert(std::uint64_t{block} << 32 | id).second) procedure_.blocks[block].bindings.push_back(id);
}

const std::vector<std::string_view> &Scopes::namesBehind(std::string_view macro) {
  static const std::vector<std::string_view> none;
  const auto &macros = surroundings_.module().cppNames.macros;
  if (!macros.contains(macro)) return none;
  const auto [entry, isNew] = macroNames_.try_emplace(macro);
  if (!isNew) return entry->second;
  std::vector<std::string_view> &names = entry->second;
  std::unordered_set<std::string_view> seen{macro};
  for (std::size_t next = 0; next <= names.size(); ++next) {
    const auto definition = macros.find(next == 0 ? macro : names[next - 1]);
    if (definition == macros.end()) continue;
    for (const std::string_view name : definition->second)
      if (seen.insert(name).second) names.push_back(name);
  }
  return names;
}

bool Scopes::hasLiveLocal(BlockId block, TokenIndex from) const {
  return !liveInBlock_[block].empty() && liveInBlock_[block].back().lastMention >= from;
}

std::string Scopes::eventTypeOf(TokenRange expression) const {
  if (expression.empty()) return "EVoid";
  std::string type;
  if (const LocalId id = find(tokens_.text(expression.begin)); expression.size() == 1 && id != kNone) {
    type = procedure_.locals[id].type;
  } else if (tokens_.opensGroup(expression.begin + 1) &&
             tokens_.skip(expression.begin + 1) == expression.end) {
    type = tokens_.text(expression.begin);
  }
  return surroundings_.isEvent(type) ? type : "";
}

} // namespace ecc::graph
