// The uses of names, and the checks for declarations that may have gone unseen.
#include "graph/name_reader.h"

#include "graph/type_hints.h"

#include <llvm/ADT/STLExtras.h>

namespace ecc::graph {
namespace {

std::uint64_t bindingKey(BlockId block, LocalId local) { return std::uint64_t{block} << 32 | local; }

/// `decltype(name)`, or `decltype(auto) other = name`.
bool givesDeclaredType(const Tokens &tokens, TokenIndex name) {
  return tokens.isAny(name - 2, {"decltype", "typeof", "__typeof__"}) ||
         (tokens.is(name - 6, "decltype") && tokens.is(name - 4, "auto") &&
          tokens.isAny(name - 1, {"=", "(", "{"}));
}

} // namespace

llvm::StringMap<TokenIndex> lastMentions(const syntax::Statement &body, const Tokens &tokens,
                                         const CppNames &names, model::MacroExpander &expander) {
  llvm::StringMap<TokenIndex> last;
  for (TokenIndex at = body.range.begin; body.waits && at < body.range.end; ++at) {
    if (!tokens.isIdentifier(at)) continue;
    last[tokens.text(at)] = at;
    if (!names.macros.contains(tokens.text(at))) continue;
    for (const model::Expansion &expansion :
         expander.expand({at, tokens.is(at + 1, "(") ? tokens.skip(at + 1) : at + 1}))
      for (TokenIndex word = 0; word < expansion.tokens.size(); ++word)
        if (expansion.tokens.isIdentifier(word)) last[expansion.tokens.text(word)] = at;
  }
  return last;
}

NameReader::NameReader(Procedure &procedure, NameUsage &usage, Scopes &scopes,
                       const model::Surroundings &surroundings, model::MacroExpander &expander,
                       bool checksSuspects)
    : procedure_(procedure), usage_(usage), scopes_(scopes), surroundings_(surroundings),
      tokens_(surroundings.module().tokens), expander_(expander), checksSuspects_(checksSuspects),
      waits_(procedure.declaration->syntax->body.waits),
      isType_([this](std::string_view name) { return isType(name); }) {}

bool NameReader::isType(std::string_view name) const {
  const LocalId local = scopes_.find(name);
  return local != kNone ? usage_.locals[local].isType : isKnownType(name, surroundings_);
}

bool NameReader::isConditional(TokenIndex token) const {
  return tokens_[token].conditionalDepth > tokens_[procedure_.declaration->syntax->name].conditionalDepth;
}

void NameReader::forEachForm(TokenRange range, BlockId block,
                             const std::function<void(const Code &)> &visit) {
  const std::vector<model::Expansion> expansions =
      waits_ ? expander_.expand(range) : std::vector<model::Expansion>();
  if (expansions.empty()) visit({tokens_, range, block});
  for (const model::Expansion &expansion : expansions)
    visit({expansion.tokens, {0, expansion.tokens.size()}, block, &expansion.origins, expansions.size() > 1});
}

syntax::NameUseFinder NameReader::finderFor(const Code &code) {
  return {code.tokens, isType_, [this, &code](const syntax::NameUse &use) { mention(code, use); }};
}

void NameReader::use(TokenRange code, BlockId block) {
  if (waits_ && !code.empty())
    forEachForm(code, block, [&](const Code &form) { finderFor(form).inExpression(form.range); });
}

void NameReader::mention(const Code &code, const syntax::NameUse &use) {
  if (!waits_ || (code.origin(use.at) >= skipped_.begin && code.origin(use.at) < skipped_.end)) return;
  const std::string_view name = code.tokens.text(use.at);
  ++now_;
  if (!suspects_.empty()) {
    LastUses &last = lastUses_[name];
    last = {now_, code.block, last.block == code.block ? last.elsewhere : last.latest};
  }
  bool isCertain = !code.isVariant && !isConditional(code.origin(use.at));
  std::vector<LocalId> unlessDeclared;
  for (const LocalId id : llvm::reverse(scopes_.findAll(name))) {
    const Local &local = procedure_.locals[id];
    if (use.needsType && local.lifetime != Lifetime::CompileTime) continue;
    isCertain = isCertain && !local.isConditional;
    mentionLocal(id, code, use, isCertain, unlessDeclared);
    if (!local.isConditional) return;
    if (local.block != code.block) unlessDeclared.push_back(id);
  }
  if (!usage_.freeNames.contains(name)) usage_.freeNames.emplace(name);
}

void NameReader::mentionLocal(LocalId id, const Code &code, const syntax::NameUse &use, bool isCertain,
                              const std::vector<LocalId> &unlessDeclared) {
  Local &local = procedure_.locals[id];
  LocalUsage &usage = usage_.locals[id];
  const TokenIndex place = code.origin(use.at);
  local.used = true;
  usage.lastUse = now_;
  usage.inLambda = usage.inLambda || use.inLambda;
  usage.inDecltype = usage.inDecltype || givesDeclaredType(code.tokens, use.at);
  if (reading_ != nullptr && id < reading_->firstLocal) reading_->usage.dependencies.push_back(id);

  noteEscape(id, code, use);
  if (local.block == code.block) return;
  usage.foreignUse = std::min(usage.foreignUse, place);
  if (isCertain) usage.certainForeignUse = std::min(usage.certainForeignUse, place);
  bind(id, code.block, unlessDeclared);
}

void NameReader::noteEscape(LocalId id, const Code &code, const syntax::NameUse &use) {
  LocalUsage &usage = usage_.locals[id];
  const UseInCode inCode{code.tokens, code.range, use};
  const TokenIndex place = code.origin(use.at);
  const LocalId initialized = reading_ == nullptr ? kNone : reading_->initialized;
  const bool bindsReference = initialized != kNone && usage_.locals[initialized].hint == TypeHint::Reference;
  usage.mayEscape = usage.mayEscape || bindsReference || mayEscape(inCode, usage);
  if (usage.addressed == kNoToken && mayTakeAddress(inCode)) usage.addressed = place;
  if (initialized == id) {
    usage.useInOwnInitializer = place;
    usage.mayEscapeInOwnInitializer = usage.mayEscape;
  }
  const auto isLocal = [&](std::string_view name) {
    const LocalId other = scopes_.find(name);
    return other != kNone && procedure_.locals[other].lifetime == Lifetime::Automatic;
  };
  if (usage.stored == kNoToken && storesAddress(inCode, usage, surroundings_, isLocal)) usage.stored = place;
}

void NameReader::bind(LocalId id, BlockId block, const std::vector<LocalId> &unlessDeclared) {
  if (bound_.insert(bindingKey(block, id)).second)
    procedure_.blocks[block].bindings.push_back({id, unlessDeclared});
}

LocalId NameReader::declareGiven(TokenRange type, TokenIndex name, BlockId block) {
  Local local;
  local.name = tokens_.text(name);
  local.token = name;
  local.block = block;
  local.type = tokens_.spelling(type);
  LocalUsage usage;
  usage.hint = tokens_.is(type.end - 1, "*")  ? TypeHint::Pointer
               : isArithmeticType(local.type) ? TypeHint::Number
                                              : TypeHint::Unknown;
  const LocalId id = scopes_.declare(std::move(local), usage, /*hasValue=*/true);
  if (scopes_.innermostWaits()) scopes_.layOutLater(layout::Hide{id});
  return id;
}

LocalId NameReader::declareEvent(std::string_view name, std::string_view type, TokenIndex token,
                                 BlockId block) {
  Local local;
  local.name = name;
  local.token = token;
  local.block = block;
  local.type = type;
  local.isEvent = true;
  LocalUsage usage;
  usage.hint = TypeHint::OtherValue;
  usage.isConst = true;
  const LocalId id = scopes_.declare(std::move(local), usage, /*hasValue=*/true);
  if (scopes_.innermostWaits()) {
    scopes_.layOutLater(layout::Hide{id});
    events_.push_back(id);
  }
  return id;
}

void NameReader::passEventsOn(BlockId from, BlockId to) {
  std::erase_if(events_, [&](LocalId id) {
    return !llvm::is_contained(scopes_.findAll(procedure_.locals[id].name), id);
  });
  for (const LocalId id : events_)
    if (scopes_.find(procedure_.locals[id].name) == id &&
        (procedure_.locals[id].block == from || bound_.contains(bindingKey(from, id))))
      bind(id, to, {});
}

void NameReader::passCaseLabel(const syntax::Statement &switchStatement, BlockId switchBlock) {
  ++now_;
  for (const LocalId id : llvm::reverse(scopes_.innermostLocals())) {
    LocalUsage &usage = usage_.locals[id];
    if (usage.labelsOf != nullptr) break;
    usage.firstLabel = now_;
    usage.labelsOf = &switchStatement;
    usage.inBlockOfSwitch = procedure_.locals[id].block == switchBlock;
  }
}

void NameReader::suspect(const Code &code, TokenRange piece) {
  const Tokens &tokens = code.tokens;
  const TokenIndex head = piece.begin;
  if (!waits_ || !scopes_.innermostWaits() || !tokens.isIdentifier(head) ||
      syntax::isExpressionKeyword(tokens.text(head)) || scopes_.find(tokens.text(head)) != kNone ||
      surroundings_.isMember(tokens.text(head)))
    return;
  TokenIndex after = head + 1;
  while (tokens.is(after, "::") && tokens.isIdentifier(after + 1)) after += 2;
  if (tokens.is(after, "<")) after = std::min(syntax::skipTemplateArguments(tokens, after), piece.end);
  const bool hasArguments = tokens.is(after, "(");
  if (hasArguments) after = tokens.skip(after);
  // `UNUSED INDEX n`, `LOG("x") INDEX n` and `Type (n) = 1` are no expressions, unless the last is a call.
  const bool looksLikeDeclaration =
      after < piece.end && (tokens.isIdentifier(after) || (hasArguments && tokens.is(after, "=")));
  const bool mayBeMacro = !surroundings_.cpp().isComplete && (after >= piece.end || tokens.is(after, ";"));
  if (!looksLikeDeclaration && !mayBeMacro) return;

  Suspect found{scopes_.depth(), code.block, now_, {}, looksLikeDeclaration || tokens.isCapitals(head)};
  const std::string macro(looksLikeDeclaration ? "" : tokens.text(head));
  for (TokenIndex at = head + 1; checksSuspects_ && at < piece.end; ++at)
    if (tokens.isIdentifier(at) && !tokens.isAny(at - 1, {".", "->", "::", "=", "["}) &&
        (at + 1 == piece.end || tokens.isAny(at + 1, {",", ")", "=", ";", "(", "[", "{"}) ||
         tokens.isIdentifier(at + 1)) &&
        !syntax::isReservedWord(tokens.text(at)))
      found.checks.push_back({code.origin(head), std::string(tokens.text(at)), macro});
  suspects_.push_back(std::move(found));
}

bool NameReader::hasSuspect(BlockId block) const {
  for (const Suspect &suspect : llvm::reverse(suspects_)) {
    if (suspect.block != block) break;
    if (suspect.isLikely) return true;
  }
  return false;
}

void NameReader::closeScope() {
  for (; !suspects_.empty() && suspects_.back().depth == scopes_.depth(); suspects_.pop_back()) {
    const Suspect &suspect = suspects_.back();
    for (const op::AssertUndeclared &check : suspect.checks) {
      const LastUses last = lastUses_.lookup(check.name);
      const LocalId local = scopes_.find(check.name);
      const bool isDeclaredHere =
          scopes_.isInInnermost(local) && procedure_.locals[local].block == suspect.block;
      if ((last.block == suspect.block ? last.elsewhere : last.latest) > suspect.moment && !isDeclaredHere)
        procedure_.blocks[suspect.block].ops.emplace_back(check);
    }
  }
  scopes_.close();
}

std::string NameReader::eventTypeOf(TokenRange expression) const {
  if (expression.empty()) return "EVoid";
  std::string type;
  if (const LocalId id = scopes_.find(tokens_.text(expression.begin));
      expression.size() == 1 && id != kNone) {
    type = procedure_.locals[id].type;
  } else if (tokens_.opensGroup(expression.begin + 1) &&
             tokens_.skip(expression.begin + 1) == expression.end) {
    type = tokens_.text(expression.begin);
  }
  return type;
}

} // namespace ecc::graph
