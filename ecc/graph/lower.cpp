#include "graph/lower.h"

#include "graph/block_builder.h"
#include "graph/lower_strands.h"
#include "graph/macro_order.h"
#include "graph/name_reader.h"
#include "graph/storage.h"
#include "graph/visibility.h"
#include "model/attributes.h"

#include <utility>

namespace ecc::graph {
namespace {

using syntax::DeclarationPlace;
using syntax::Statement;
using syntax::StatementKind;
using Join = BlockBuilder::Join;

bool containsKind(const Statement &body, StatementKind kind, bool insideHandlers) {
  if (body.kind == kind) return true;
  if (body.isHandler() && !insideHandlers) return false;
  return std::any_of(body.children.begin(), body.children.end(),
                     [&](const Statement &child) { return containsKind(child, kind, insideHandlers); });
}

Callee resolve(syntax::Target target, const model::Surroundings &surroundings) {
  const Tokens &tokens = surroundings.module().tokens;
  const model::FoundProcedure found = surroundings.resolve(target);
  return {tokens.text(target.name), tokens.qualifiedName(found.isFree() ? target.name : target.className),
          found                ? found.module->entityClass->name
          : target.qualified() ? tokens.text(target.className)
                               : surroundings.rootBase()};
}

Procedure startProcedure(const model::Procedure &declaration, const model::Surroundings &surroundings) {
  Procedure procedure;
  procedure.declaration = &declaration;
  if (!declaration.overrides()) return procedure;
  const syntax::Target target = declaration.syntax->overridden;
  procedure.overridden = resolve(target, surroundings);
  procedure.overrideWorks = !declaration.isMain() && procedure.overridden->name != "Main" &&
                            surroundings.resolve(target).module != &surroundings.module();
  return procedure;
}

/// One walk over a procedure.
class Lowering : private StrandLowering::Host {
public:
  Lowering(const model::Procedure &declaration, const FlowTable &flows, const Cuts &cuts,
           const model::Surroundings &surroundings, model::MacroExpander &expander, Diagnostics &diagnostics)
      : procedure_(startProcedure(declaration, surroundings)), body_(declaration.syntax->body), flows_(flows),
        cuts_(cuts), surroundings_(surroundings), tokens_(surroundings.module().tokens),
        diagnostics_(diagnostics),
        scopes_(procedure_, usage_, lastMentions(body_, tokens_, surroundings.cpp().names, expander)),
        names_(procedure_, usage_, scopes_, surroundings, expander, !surroundings.keepsClassicScopes()),
        out_(procedure_, scopes_,
             flows[body_].completes != 0 || containsKind(body_, StatementKind::Resume, false) ||
                 containsKind(body_, StatementKind::Pass, false),
             containsKind(body_, StatementKind::Goto, false)) {}

  /// The result has no decisions about its locals yet.
  std::pair<Procedure, NameUsage> run() {
    const syntax::Procedure &written = *procedure_.declaration->syntax;
    const Join entry = out_.newJoin("entry", body_.range.begin + 1);
    out_.addState(StateKind::Entry, entry, nullptr, written.name);
    out_.startBlock(entry, true);
    scopes_.open(body_.waits, body_.range.end);
    if (written.isTyped())
      strands_.declareParameters();
    else
      bindEvent(written.parameter.variable,
                written.parameter.type == kNoToken ? "EVoid" : tokens_.qualifiedName(written.parameter.type),
                "e", written.name);
    lowerChildren(body_);
    procedure_.canFallOff = flows_[body_].completes != 0 && !written.isTyped();
    out_.add(op::FallOff{});
    names_.closeScope();

    out_.finish();
    checkGotos();
    return {std::move(procedure_), std::move(usage_)};
  }

private:
  /// Where `break` and `continue` lead. A join without a label means that C++ handles it.
  struct Exits {
    Join onBreak;
    Join onContinue;
    /// The innermost switch, if it waits, and the block that holds its case labels.
    const Statement *switchStatement = nullptr;
    BlockId switchBlock = kNone;
    bool switchReachable = false;
    std::size_t switchDepth = 0;
    bool breakEndsHandler = false;
  };

  void copy(TokenRange range) {
    if (!range.empty()) out_.add(op::Code{range});
  }

  void use(TokenRange code) { names_.use(code, out_.current()); }

  void bindEvent(TokenIndex variable, std::string_view type, std::string_view defaultName,
                 TokenIndex fallbackToken) {
    const bool named = variable != kNoToken;
    const LocalId local = names_.declareEvent(named ? tokens_.text(variable) : defaultName, type,
                                              named ? variable : fallbackToken, out_.current());
    out_.add(op::BindEvent{local});
  }

  /// A whole simple statement, or a part of a header.
  DeclarationId simple(TokenRange code, DeclarationPlace place) {
    const DeclarationId declaration = names_.read(code, place, out_.current());
    if (declaration == kNone)
      copy(code);
    else
      out_.add(op::Declare{declaration});
    return declaration;
  }

  /// The end of the statements from `first` on that an `#if` makes into one, as where each branch has its own
  /// end of an initialiser. That is `first + 1` for any other statement.
  std::size_t endOfJoined(const std::vector<Statement> &list, std::size_t first) const {
    const std::uint16_t depth = tokens_[list[first].range.begin].conditionalDepth;
    for (std::size_t at = first; at < list.size(); ++at) {
      if (list[at].kind != StatementKind::Simple && list[at].kind != StatementKind::Directive) break;
      if (tokens_[list[at].range.end].conditionalDepth == depth) return at + 1;
    }
    return first + 1;
  }

  void lowerChildren(const Statement &list) {
    const std::vector<Statement> &children = list.children;
    for (std::size_t at = 0, end = 0; at < children.size(); at = end) {
      const Statement &child = children[at];
      end = endOfJoined(children, at);
      if (startsConditionalCase(std::span(children).subspan(at))) returnToSwitch();
      if (end > at + 1) {
        simple({child.range.begin, children[end - 1].range.end}, DeclarationPlace::Statement);
        out_.setReachable(true);
      } else if (cuts_.bare.contains(&child)) {
        lowerBare(child, end < children.size() && cuts_.bare.contains(&children[end]));
      } else {
        const std::size_t declarations = usage_.declarations.size();
        const bool canCut =
            child.kind == StatementKind::Simple && !out_.isPinned() && !names_.hasSuspect(out_.current());
        lower(child);
        if (canCut && usage_.declarations.size() > declarations)
          usage_.declarations.back().cutBefore = &child;
      }
    }
  }

  /// Whether the first statement opens an `#if` that has a label of the switch around it.
  bool startsConditionalCase(std::span<const Statement> rest) const {
    const TokenIndex first = rest.front().range.begin;
    if (tokens_.kind(first) != TokenKind::Directive || tokens_.directiveKind(first) != DirectiveKind::If)
      return false;
    TokenIndex last = first;
    while (tokens_[last].partner > last) last = tokens_[last].partner;
    for (; !rest.empty() && rest.front().range.begin < last; rest = rest.subspan(1))
      if (flows_[rest.front()].hasCaseLabel) return true;
    return false;
  }

  /// The lines of an `#if` must all be in one block, and a case label can only be in that of its switch.
  void returnToSwitch() {
    if (exits_.switchBlock != kNone && !out_.reachable() && scopes_.depth() == exits_.switchDepth &&
        !cuts_.splitSwitches.contains(exits_.switchStatement))
      out_.returnTo(exits_.switchBlock, exits_.switchReachable);
  }

  void lowerBare(const Statement &declaration, bool anotherFollows) {
    const BlockId before = out_.current();
    out_.cut("declare", declaration.range.begin);
    names_.passEventsOn(before, out_.current());
    scopes_.layOutBare(simple(declaration.range, DeclarationPlace::Statement));
    if (anotherFollows) return;
    const BlockId bare = out_.current();
    out_.cut("declared", declaration.range.begin);
    names_.passEventsOn(bare, out_.current());
  }

  void lower(const Statement &statement) {
    if (model::isOwnMarker(tokens_, statement)) return;
    if (flows_[statement].hasEntry) out_.setReachable(true);
    if (!statement.waits) {
      lowerPlain(statement);
      return;
    }
    if (statement.kind == StatementKind::For && splitHeader(statement, tokens_).isRangeFor)
      return strands_.rangeFor(statement);
    switch (statement.kind) {
    case StatementKind::Simple:
    case StatementKind::Return:
      lowerAwaits(statement);
      lowerPlain(statement);
      break;
    case StatementKind::WaitUntil: strands_.waitUntil(statement); break;
    case StatementKind::Race:
    case StatementKind::Sync: strands_.arms(statement); break;
    case StatementKind::Fork: strands_.branch(statement); break;
    case StatementKind::Defer: strands_.defer(statement); break;
    case StatementKind::If: lowerIf(statement); break;
    case StatementKind::While:
    case StatementKind::DoWhile:
    case StatementKind::For: lowerLoop(statement); break;
    case StatementKind::Switch: lowerSwitch(statement); break;
    case StatementKind::Block:
    case StatementKind::Sequence: lowerBareBlock(statement); break;
    default: lowerWait(statement);
    }
  }

  void lowerAwaits(const Statement &holder) {
    for (const Statement &await : holder.awaited) {
      if (await.object.empty()) addTransfer(await);
      strands_.await(await);
    }
  }

  void lowerWithExits(const Statement &body, Join onEnd, Join onBreak, Join onContinue) override {
    const Exits outer = std::exchange(exits_, {onBreak, onContinue});
    lowerBody(body, onEnd);
    exits_ = outer;
  }
  std::pair<Join, Join> loopExits() const override { return {exits_.onBreak, exits_.onContinue}; }

  /// Copies a statement without a wait, but for the .es statements in it.
  void lowerPlain(const Statement &statement) {
    const bool reachable = out_.reachable();
    switch (statement.kind) {
    case StatementKind::Simple:
      // In a switch that waits, the next case may be in another block, and C++ allows the attribute only
      // before it.
      if (exits_.switchBlock != kNone && tokens_.opensAttribute(statement.range.begin) &&
          tokens_.is(statement.range.begin + 2, "fallthrough"))
        out_.add(op::Evaluate{{statement.range.begin, statement.range.begin}});
      else
        simple(statement.range, DeclarationPlace::Statement);
      break;
    case StatementKind::CaseLabel: lowerCaseLabel(statement); return;
    case StatementKind::Label:
    case StatementKind::Goto:
      (statement.kind == StatementKind::Label ? gotoLabels_ : gotos_)
          .emplace_back(&statement, out_.current());
      copy(statement.range);
      break;
    case StatementKind::Break:
    case StatementKind::Continue:
      if (const Join join = statement.kind == StatementKind::Break ? exits_.onBreak : exits_.onContinue;
          join.label != kNone)
        out_.goTo(join, &statement);
      else if (statement.kind == StatementKind::Break && exits_.breakEndsHandler)
        out_.add(op::Verdict{&statement, handlersOf_});
      else
        copy(statement.range);
      break;
    case StatementKind::Directive:
      copy(statement.range);
      if (tokens_.directiveKind(statement.range.begin) != DirectiveKind::Other) out_.setReachable(true);
      return;
    default:
      if (syntax::isTransfer(statement.kind))
        out_.add(op::Transfer{addTransfer(statement)});
      else if (syntax::isVerdict(statement.kind))
        lowerVerdict(statement);
      else
        lowerPlainCompound(statement);
    }
    out_.setReachable((reachable || flows_[statement].hasEntry) && flows_[statement].completes != 0);
  }

  TransferId addTransfer(const Statement &statement) {
    use(statement.head);
    Transfer &transfer = procedure_.transfers.emplace_back();
    transfer.statement = &statement;
    transfer.eventType = names_.eventTypeOf(statement.head);
    if (statement.kind != StatementKind::Return) transfer.callee = resolve(statement.target, surroundings_);
    const model::FoundProcedure callee =
        transfer.callee ? surroundings_.resolve(statement.target) : model::FoundProcedure();
    transfer.isTyped =
        callee ? callee.procedure->isTyped()
               : statement.kind == StatementKind::Await ||
                     (procedure_.declaration->isTyped() &&
                      (statement.kind == StatementKind::Return || statement.kind == StatementKind::Jump));
    return static_cast<TransferId>(procedure_.transfers.size() - 1);
  }

  void lowerVerdict(const Statement &verdict) {
    if (verdict.kind == StatementKind::Stop && handlersOf_ == kNone) procedure_.strayStops[&verdict] = {};
    out_.add(op::Verdict{&verdict, handlersOf_});
  }

  void lowerPlainCompound(const Statement &statement) {
    // The branches of an `#if` declare into the scope around them.
    const bool isScope = !inConditional_ && statement.kind != StatementKind::Conditional;
    const bool wasInConditional =
        std::exchange(inConditional_, !isScope && statement.kind != StatementKind::Sequence);
    if (isScope) scopes_.open(false, statement.range.end);
    const Exits outer = exits_;
    if (statement.isLoop() || statement.kind == StatementKind::Macro) exits_ = {};
    if (statement.kind == StatementKind::Switch) exits_ = {{}, exits_.onContinue};
    const bool isList = statement.kind == StatementKind::Block || statement.kind == StatementKind::Sequence;
    const bool reachable = out_.reachable();

    if (statement.kind != StatementKind::DoWhile) readPlainHeader(statement);
    TokenIndex copied = statement.range.begin;
    for (const Statement &child : statement.children) {
      copy({copied, child.range.begin});
      copied = child.range.end;
      if (!isList || child.kind == StatementKind::CaseLabel) out_.setReachable(reachable);
      // What a condition declares is in scope in the later branches too.
      if (statement.kind == StatementKind::If) readPlainHeader(child, true);
      lower(child);
    }
    copy({copied, statement.range.end});
    if (statement.kind == StatementKind::DoWhile) use(statement.head);

    exits_ = outer;
    if (isScope) names_.closeScope();
    inConditional_ = wasInConditional;
  }

  void readPlainHeader(const Statement &statement, bool ofIf = false) {
    const bool isCatch =
        statement.kind == StatementKind::Branch && tokens_.is(statement.head.begin - 2, "catch");
    if (statement.head.empty() || (statement.kind == StatementKind::Branch && !ofIf && !isCatch)) return;
    if (statement.kind == StatementKind::Macro) {
      use(statement.head);
      return;
    }
    const Header header = splitHeader(statement, tokens_);
    names_.read(header.init, DeclarationPlace::Statement, out_.current());
    const TokenIndex colon =
        header.isRangeFor ? tokens_.find(header.condition, TokenKind::Colon) : header.condition.end;
    use({colon, header.condition.end});
    names_.read({header.condition.begin, colon},
                header.isRangeFor || isCatch ? DeclarationPlace::Parameter : DeclarationPlace::Condition,
                out_.current());
    use(header.increment);
  }

  /// Lowers the body of a rebuilt statement, whose braces are already there, and leaves it for `exit`.
  void lowerBody(const Statement &body, Join exit) {
    const CleanupId pending = out_.where().cleanup;
    scopes_.open(body.waits, body.range.end);
    if (body.kind == StatementKind::Block || body.kind == StatementKind::Sequence)
      lowerChildren(body);
    else
      lower(body);
    out_.goTo(exit);
    names_.closeScope();
    out_.where().cleanup = pending;
  }

  void lowerBareBlock(const Statement &block) {
    const BlockId opener = out_.current();
    const Join end = out_.newJoin("end_block", block.range.begin);
    out_.add(op::Open{block.range.begin});
    lowerBody(block, end);
    out_.addTo(opener, op::Close{});
    out_.place(end, opener, block.range.end);
  }

  /// Opens a scope and braces for what a header declares. Adds the block that holds them to `openers`.
  void declareInHeader(TokenRange code, DeclarationPlace place, TokenIndex scopeEnd,
                       std::vector<BlockId> &openers) {
    openHeaderScope(code.begin, scopeEnd, openers);
    simple(code, place);
  }

  void openHeaderScope(TokenIndex anchor, TokenIndex scopeEnd, std::vector<BlockId> &openers) {
    scopes_.open(true, scopeEnd);
    openers.push_back(out_.current());
    out_.add(op::Open{anchor});
  }

  /// Returns what is left to test: the condition, or the name that it declares.
  TokenRange lowerCondition(TokenRange condition, TokenIndex scopeEnd, std::vector<BlockId> &openers) {
    const NameReader::ConditionVariable variable = names_.variableOf(condition);
    if (variable.name != kNoToken) {
      declareInHeader(condition, DeclarationPlace::Condition, scopeEnd, openers);
      return {variable.name, variable.name + 1};
    }
    if (!variable.exists) {
      use(condition);
      return condition;
    }
    openHeaderScope(condition.begin, scopeEnd, openers);
    for (const Declaration::Name &name :
         procedure_.declarations[names_.read(condition, DeclarationPlace::Condition, out_.current())].names)
      usage_.locals[name.local].obstacle =
          "a macro declares it in a condition; declare it before the statement";
    return condition;
  }

  void closeHeaderScopes(std::vector<BlockId> &openers) {
    for (; !openers.empty(); openers.pop_back()) {
      names_.closeScope();
      out_.addTo(openers.back(), op::Close{});
    }
  }

  /// Lowers `if (condition) { body; goto exit; }` and goes on after it in the same block.
  void lowerGuarded(TokenIndex anchor, TokenRange condition, const Statement &body, Join exit) {
    const BlockId block = out_.current();
    const bool reachable = out_.reachable();
    out_.add(condition.empty() ? Op(op::Open{anchor}) : Op(op::If{condition}));
    lowerBody(body, exit);
    out_.addTo(block, op::Close{});
    out_.returnTo(block, reachable && !isAlwaysTrue(condition, tokens_));
  }

  void lowerIf(const Statement &chain) {
    const std::vector<Statement> &branches = chain.children;
    const BlockId opener = out_.current();
    const Join after = out_.newJoin("end_if", chain.range.begin);
    std::size_t waitingLinks = branches.size();
    while (!branches[waitingLinks - 1].waits) --waitingLinks;

    std::vector<BlockId> headerBlocks;
    std::vector<Join> elseJoins;
    for (std::size_t link = 0; link < branches.size(); ++link) {
      const Statement &branch = branches[link];
      const Header header = splitHeader(branch, tokens_);
      if (!header.init.empty())
        declareInHeader(header.init, DeclarationPlace::Statement, chain.range.end, headerBlocks);
      lowerAwaits(branch);
      lowerGuarded(branch.range.begin, lowerCondition(header.condition, chain.range.end, headerBlocks),
                   branch.children.front(), after);
      if (link >= waitingLinks || link + 1 == branches.size()) continue;
      const BlockId block = out_.current();
      elseJoins.push_back(out_.newJoin("else", chain.range.begin));
      out_.goTo(elseJoins.back());
      out_.place(elseJoins.back(), block, branch.range.end);
    }
    out_.goTo(after);
    closeHeaderScopes(headerBlocks);

    for (std::size_t link = waitingLinks; link-- > 0;) {
      if (branches[link].head.empty()) continue;
      out_.addState(StateKind::AfterIf, after, &branches[link], chain.range.end);
      if (link < elseJoins.size())
        out_.addState(StateKind::Else, elseJoins[link], &branches[link + 1], branches[link].range.end);
    }
    out_.place(after, opener, chain.range.end);
  }

  void lowerLoop(const Statement &loop) {
    const Statement &body = loop.children.front();
    const Header header = splitHeader(loop, tokens_);
    const BlockId opener = out_.current();
    const Join after = out_.newJoin("end_loop", loop.range.begin);
    std::vector<BlockId> initBlocks;
    if (!header.init.empty())
      declareInHeader(header.init, DeclarationPlace::Statement, loop.range.end, initBlocks);

    const Join top = out_.newJoin("loop", loop.range.begin);
    const bool testsLast = loop.kind == StatementKind::DoWhile;
    const bool reachable = out_.reachable();
    out_.goTo(top);
    if (!loop.awaited.empty() || ((flows_[body].completes | flows_[body].continues) & kAfterWaiting) != 0)
      out_.startBlock(top, reachable);
    else
      out_.place(top, opener, loop.range.begin);
    const BlockId topBlock = out_.current();
    if (topBlock == opener) out_.pin();
    out_.add(op::LoopTurn{&loop});
    lowerAwaits(loop);

    std::vector<BlockId> conditionBlocks;
    const TokenRange test =
        testsLast ? TokenRange{} : lowerCondition(header.condition, loop.range.end, conditionBlocks);
    // What the condition declares is in scope in the increment.
    const Join next =
        testsLast || !header.increment.empty() ? out_.newJoin("next_turn", loop.range.begin) : top;
    const Exits outer = exits_;
    exits_.onBreak = after;
    exits_.onContinue = next;
    lowerGuarded(loop.range.begin, test, body, next);
    if (!testsLast) out_.goTo(after);
    exits_ = outer;

    if (next.label != top.label) {
      out_.place(next, topBlock, loop.range.begin);
      lowerLoopEnd(testsLast ? header.condition : header.increment, testsLast, top, after);
    }
    closeHeaderScopes(conditionBlocks);
    if (topBlock == opener) out_.unpin();
    closeHeaderScopes(initBlocks);
    out_.addState(StateKind::LoopTop, top, &loop, body.range.begin);
    out_.addState(StateKind::AfterLoop, after, &loop, loop.range.end);
    out_.place(after, opener, loop.range.end);
  }

  /// The test of a `do`, or the increment of a `for`.
  void lowerLoopEnd(TokenRange code, bool isTest, Join top, Join after) {
    const bool reachable = out_.reachable();
    use(code);
    out_.add(isTest ? Op(op::If{code}) : Op(op::Evaluate{code}));
    out_.goTo(top);
    if (!isTest) return;
    out_.add(op::Close{});
    out_.setReachable(reachable && !isAlwaysTrue(code, tokens_));
    out_.goTo(after);
  }

  void lowerSwitch(const Statement &statement) {
    const Header header = splitHeader(statement, tokens_);
    const Statement &body = statement.children.front();
    const BlockId opener = out_.current();
    const bool reachable = out_.reachable();
    const Join after = out_.newJoin("end_switch", statement.range.begin);
    std::vector<BlockId> headerBlocks;
    if (!header.init.empty())
      declareInHeader(header.init, DeclarationPlace::Statement, statement.range.end, headerBlocks);
    out_.add(op::Switch{lowerCondition(header.condition, statement.range.end, headerBlocks)});

    const Exits outer =
        std::exchange(exits_, {after, exits_.onContinue, &statement, opener, reachable, scopes_.depth() + 1});
    // A case label cannot move to another block, so neither may code that leads to one without a wait.
    out_.pin();
    out_.setReachable(false);
    if (cuts_.splitSwitches.contains(&statement)) out_.cut("before_cases", body.range.begin);
    lowerBody(body, after);
    out_.unpin();
    exits_ = outer;

    out_.addTo(opener, op::Close{});
    out_.returnTo(opener, reachable && !flows_[body].hasDefaultLabel);
    out_.goTo(after);
    closeHeaderScopes(headerBlocks);
    out_.addState(StateKind::AfterSwitch, after, &statement, statement.range.end);
    out_.place(after, opener, statement.range.end);
  }

  void lowerCaseLabel(const Statement &label) {
    if (exits_.switchBlock != kNone && scopes_.innermostWaits())
      names_.passCaseLabel(*exits_.switchStatement, exits_.switchBlock);
    if (exits_.switchBlock == kNone || exits_.switchBlock == out_.current()) {
      use(label.range);
      copy(label.range);
      if (exits_.switchBlock != kNone) out_.setReachable(out_.reachable() || exits_.switchReachable);
      return;
    }
    if (scopes_.depth() != exits_.switchDepth) {
      diagnostics_.report(Diag::GotoCrossesWait, tokens_.span(label.range),
                          "this label is inside a statement of its switch, after a wait; move it out");
      return;
    }
    if (tokens_[label.range.begin].conditionalDepth >
        tokens_[exits_.switchStatement->range.begin].conditionalDepth) {
      diagnostics_.report(
          Diag::GotoCrossesWait, tokens_.span(label.range),
          "a label under '#if' cannot stand here in a switch that waits; end the case above it "
          "with 'break', and put each case that declares a local in a block");
      return;
    }
    const Join here = out_.newJoin("case", label.range.end);
    out_.goTo(here);
    out_.returnTo(exits_.switchBlock, exits_.switchReachable);
    use(label.range);
    copy(label.range);
    out_.goTo(here);
    if (cuts_.splitSwitches.contains(exits_.switchStatement))
      out_.startBlock(here, exits_.switchReachable);
    else
      out_.place(here, exits_.switchBlock, label.range.end);
  }

  void lowerWait(const Statement &statement) {
    const auto id = static_cast<WaitId>(procedure_.waits.size());
    const Join waiting = out_.newJoin("wait", statement.range.begin);
    const Join after = out_.newJoin("after_wait", statement.range.begin);
    procedure_.waits.push_back({&statement,
                                out_.addState(StateKind::Waiting, waiting, &statement, statement.range.begin),
                                out_.addState(StateKind::AfterWait, after, &statement, statement.range.end)});
    const bool reachable = out_.reachable();
    const bool isCall = statement.kind == StatementKind::AutoCall;
    if (!isCall) use(statement.head);
    out_.add(op::EnterWait{id});

    out_.startBlock(waiting, reachable);
    if (statement.kind == StatementKind::Wait) {
      lowerHandlers(statement, id);
    } else {
      // An autocall calls on EBegin, and again on each EBegin that leaks to it, so its event is made here.
      out_.add(op::Await{id, isCall ? addTransfer(statement) : kNone});
    }

    out_.startBlock(after, reachable && flows_[statement].completes != 0);
    if (statement.event.variable != kNoToken ||
        (statement.event.type != kNoToken && scopes_.isMentioned("__e")))
      bindEvent(statement.event.variable, tokens_.qualifiedName(statement.event.type), "__e",
                statement.event.type);
  }

  void lowerHandlers(const Statement &wait, WaitId id) {
    const Exits outer = std::exchange(exits_, {.onBreak = {}, .onContinue = {}, .breakEndsHandler = true});
    handlersOf_ = id;
    out_.add(op::Handlers{id});
    for (const Statement &handler : wait.children) {
      if (!handler.isHandler()) {
        copy(handler.range);
        continue;
      }
      out_.add(op::Handler{&handler});
      scopes_.open(false, handler.range.end);
      const bool isOn = handler.kind == StatementKind::On;
      if (isOn || handler.event.variable != kNoToken)
        bindEvent(handler.event.variable, isOn ? tokens_.qualifiedName(handler.event.type) : "CEntityEvent",
                  "e", handler.range.begin);
      out_.setReachable(true);
      lower(handler.children.front());
      names_.closeScope();
      out_.add(op::EndHandler{flows_[handler.children.front()].completes != 0});
    }
    out_.add(op::EndHandlers{id});
    handlersOf_ = kNone;
    exits_ = outer;
  }

  void checkGotos() {
    std::unordered_map<std::string_view, std::pair<const Statement *, BlockId>> labels;
    for (const auto &label : gotoLabels_) labels.emplace(tokens_.text(label.first->head.begin), label);
    for (const auto &[statement, block] : gotos_) {
      const auto label = labels.find(tokens_.text(statement->head.begin));
      if (label == labels.end()) continue;
      usage_.gotos.emplace_back(statement->range.begin, label->second.first->range.begin);
      const auto [from, to] = std::minmax(statement->range.begin, label->second.first->range.begin);
      const bool passesDefer =
          std::ranges::any_of(procedure_.cleanups, [&, from = from, to = to](const Cleanup &cleanup) {
            const TokenIndex at = procedure_.states[cleanup.body].position;
            return at > from && at < to;
          });
      if (label->second.second != block || passesDefer)
        diagnostics_
            .report(Diag::GotoCrossesWait, tokens_.span(statement->range),
                    "this 'goto' crosses a wait; use a loop, or 'jump' to a procedure")
            .note(tokens_.span(label->second.first->head), "its label is here");
    }
  }

  Procedure procedure_;
  NameUsage usage_;
  const Statement &body_;
  const FlowTable &flows_;
  const Cuts &cuts_;
  const model::Surroundings &surroundings_;
  const Tokens &tokens_;
  Diagnostics &diagnostics_;
  Scopes scopes_;
  NameReader names_;
  BlockBuilder out_;
  StrandLowering strands_{*this, procedure_, flows_, tokens_, scopes_, names_, out_};
  Exits exits_;
  /// The wait whose handlers are being lowered.
  WaitId handlersOf_ = kNone;
  bool inConditional_ = false;
  std::vector<std::pair<const Statement *, BlockId>> gotos_;
  std::vector<std::pair<const Statement *, BlockId>> gotoLabels_;
};

} // namespace

Procedure lower(const model::Procedure &procedure, const FlowTable &flows,
                const model::Surroundings &surroundings, model::MacroExpander &expander,
                Diagnostics &diagnostics) {
  Cuts cuts;
  auto [result, usage] = Lowering(procedure, flows, cuts, surroundings, expander, diagnostics).run();
  if (!procedure.syntax->body.waits) return std::move(result);
  cuts = chooseCuts(result, usage, surroundings.cpp().isComplete);
  if (!cuts.empty())
    std::tie(result, usage) = Lowering(procedure, flows, cuts, surroundings, expander, diagnostics).run();
  decideStorage(result, usage, cuts, surroundings, diagnostics);
  decideVisibility(result, usage, surroundings, diagnostics);
  checkMacroOrder(result, surroundings, diagnostics);
  return std::move(result);
}

} // namespace ecc::graph
