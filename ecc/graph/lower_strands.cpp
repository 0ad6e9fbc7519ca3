// Note "Strands"
//
// An arm or a branch is a run of blocks in its procedure's function, which a frame of its own enters. That
// frame has the locals that are declared inside it, and reaches the others through the frames around it. The
// frame that starts it stands in a state of its own meanwhile, and goes on there when the new strand waits or
// ends.
//
// A defer is a block that the runtime enters by itself. A frame knows only the newest of its pending defers
// and branches, since the text fixes the ones before that. At a wait it is fixed too, so a save need not hold
// it.
#include "graph/lower_strands.h"

#include <llvm/ADT/STLExtras.h>

namespace ecc::graph {

using syntax::Statement;
using syntax::StatementKind;
namespace strand = op::strand;

void StrandLowering::declareParameters() {
  std::uint32_t index = 0;
  for (const model::Parameter &parameter : procedure_.declaration->parameters)
    out_.add(strand::Parameter{names_.declareGiven(parameter.type, parameter.name, out_.current()), index++});
}

WaitId StrandLowering::addWait(const Statement &statement, Join waiting, Join after) {
  procedure_.waits.push_back({&statement,
                              out_.addState(StateKind::Waiting, waiting, &statement, statement.range.begin),
                              out_.addState(StateKind::AfterWait, after, &statement, statement.range.end)});
  return static_cast<WaitId>(procedure_.waits.size() - 1);
}

LocalId StrandLowering::declareHidden(std::string name, TokenIndex token) {
  Local local;
  local.name = std::move(name);
  local.token = token;
  local.block = out_.current();
  local.storage = Storage::Kept;
  local.isHidden = true;
  return scopes_.declare(std::move(local), {}, /*hasValue=*/false);
}

void StrandLowering::await(const Statement &await) {
  const Join waiting = out_.newJoin("await", await.range.begin);
  const Join after = out_.newJoin("after_await", await.range.begin);
  const WaitId wait = addWait(await, waiting, after);
  const bool reachable = out_.reachable();
  LocalId result = kNone;
  if (!await.object.empty()) {
    procedure_.hasStrands = true;
    names_.use(await.object, out_.current());
    names_.use(await.head, out_.current());
    result = procedure_.states[procedure_.waits[wait].waiting].result =
        declareHidden("es_result", await.range.begin);
  }
  out_.add(strand::Await{wait, result});
  out_.startBlock(waiting, reachable);
  out_.add(result == kNone ? op::Strand(strand::TakeResult{wait}) : strand::Decline{wait});
  out_.startBlock(after, reachable);
  out_.add(strand::UseResult{wait, result});
  names_.skip(await.range);
}

void StrandLowering::waitUntil(const Statement &statement) {
  const Join test = out_.newJoin("until", statement.range.begin);
  const Join done = out_.newJoin("end_until", statement.range.begin);
  const Join waiting = out_.newJoin("wait", statement.range.begin);
  const WaitId wait = addWait(statement, waiting, test);
  const bool reachable = out_.reachable();
  out_.goTo(test);
  out_.startBlock(test, reachable);
  names_.use(statement.head, out_.current());
  out_.add(op::If{statement.head});
  out_.goTo(done);
  out_.add(op::Close{});
  out_.add(op::EnterWait{wait});
  out_.startBlock(waiting, reachable);
  out_.add(op::Await{wait, kNone});
  out_.startBlock(done, reachable);
}

strand::Range StrandLowering::startRange(const Statement &statement) {
  const TokenRange text{tokens_.find(statement.head, TokenKind::Colon) + 1, statement.head.end};
  names_.use(text, out_.current());
  const Range range{declareHidden("es_range", statement.range.begin),
                    declareHidden("es_index", statement.range.begin)};
  out_.add(strand::StartRange{range, text, loopVariableOf(statement, tokens_).type});
  return range;
}

void StrandLowering::startTurn(Range range, Join top, Join turn, Join done, bool reachable) {
  out_.goTo(top);
  out_.startBlock(top, reachable);
  out_.add(strand::IfMore{range});
  out_.goTo(turn);
  out_.add(op::Close{});
  out_.setReachable(reachable);
  out_.goTo(done);
  out_.startBlock(turn, reachable);
}

void StrandLowering::declareElement(const Statement &statement, Range range) {
  const LoopVariable variable = loopVariableOf(statement, tokens_);
  for (std::size_t part = 0; part < variable.names.size(); ++part)
    out_.add(strand::Element{range, names_.declareGiven(variable.type, variable.names[part], out_.current()),
                             part, variable.isBinding ? variable.names.size() : 0});
}

void StrandLowering::rangeFor(const Statement &loop) {
  const Statement &body = loop.children.front();
  const Join after = out_.newJoin("end_loop", loop.range.begin);
  const bool reachable = out_.reachable();
  scopes_.open(true, loop.range.end);
  const Range range = startRange(loop);
  const Join top = out_.newJoin("loop", loop.range.begin);
  const Join next = out_.newJoin("next_turn", loop.range.begin);
  const Join turn = out_.newJoin("turn", loop.range.begin);
  startTurn(range, top, turn, after, reachable);
  scopes_.open(true, body.range.end);
  declareElement(loop, range);
  host_.lowerWithExits(body, next, after, next);
  names_.closeScope();
  out_.startBlock(next, reachable);
  out_.add(strand::NextIndex{range});
  out_.goTo(top);
  names_.closeScope();
  out_.startBlock(after, reachable);
}

/// The `autowait` or `waitevent` that an arm starts with, unless its delay could tell in which strand it is
/// computed.
static const Statement *openingSleep(const Statement &arm, const Tokens &tokens) {
  if (arm.kind == StatementKind::Block)
    return arm.children.empty() ? nullptr : openingSleep(arm.children.front(), tokens);
  if (arm.kind != StatementKind::AutoWait &&
      (arm.kind != StatementKind::WaitEvent || tokens.is(arm.event.type, "EBegin")))
    return nullptr;
  for (TokenIndex at = arm.head.begin; at < arm.head.end; ++at)
    if (!tokens.isIdentifier(at) && tokens.kind(at) != TokenKind::Number &&
        !tokens.isAny(at, {".", "::", "+", "-", "*"}))
      return nullptr;
  return &arm;
}

StateId StrandLowering::fork(const Statement &statement, const Statement &body, Outcomes outcomes,
                             std::optional<Range> range) {
  const Join next = out_.newJoin("started", statement.range.begin);
  const StateId nextState = out_.addState(StateKind::Step, next, &statement, statement.range.begin);
  const bool reachable = out_.reachable();
  procedure_.floorsWithLocals.insert(out_.where().floor);
  const TokenIndex floor = range ? statement.head.begin : body.range.begin;
  const Place outer = std::exchange(
      out_.where(), {out_.where().depth + 1, floor, statement.kind == StatementKind::Fork, kNone});
  const Join first = out_.newJoin("strand", body.range.begin);
  const StateId firstState = out_.addState(StateKind::StrandStart, first, &statement, floor);
  const Statement *sleep =
      statement.kind == StatementKind::Fork || range ? nullptr : openingSleep(body, tokens_);
  if (sleep != nullptr) names_.use(sleep->head, out_.current());
  out_.add(strand::Fork{firstState, nextState,
                        sleep == nullptr ? kNone : static_cast<WaitId>(procedure_.waits.size())});

  out_.startBlock(first, reachable);
  scopes_.open(true, body.range.end);
  if (range) declareElement(statement, *range);
  const Join onEnd = out_.newJoin("end_strand", body.range.begin);
  const Join onBreak = outcomes.onBreak == kNone ? Join{} : out_.newJoin("break_arm", body.range.begin);
  const Join onContinue =
      outcomes.onContinue == kNone ? Join{} : out_.newJoin("continue_arm", body.range.begin);
  host_.lowerWithExits(body, onEnd, onBreak, onContinue);
  for (const auto &[join, state] :
       {std::pair(onEnd, outcomes.onEnd), {onBreak, outcomes.onBreak}, {onContinue, outcomes.onContinue}}) {
    if (join.label == kNone) continue;
    out_.startBlock(join, reachable);
    out_.add(strand::EndArm{state});
  }
  names_.closeScope();
  out_.where() = outer;
  out_.startBlock(next, reachable);
  return firstState;
}

void StrandLowering::arms(const Statement &statement) {
  procedure_.hasStrands = true;
  const bool reachable = out_.reachable();
  const Join waiting = out_.newJoin("wait", statement.range.begin);
  const Join after = out_.newJoin("after_wait", statement.range.begin);
  const WaitId wait = addWait(statement, waiting, after);
  Outcomes outcomes{.onEnd = statement.kind == StatementKind::Race ? procedure_.waits[wait].after : kNone};
  std::vector<std::pair<Join, Join>> exits;
  const auto addExit = [&](Arrival arrival, Join target) {
    if (arrival == 0) return kNone;
    exits.emplace_back(out_.newJoin("left_arm", statement.range.begin), target);
    return out_.addState(StateKind::Step, exits.back().first, &statement, statement.range.begin);
  };
  outcomes.onBreak = addExit(flows_[statement].breaks, host_.loopExits().first);
  outcomes.onContinue = addExit(flows_[statement].continues, host_.loopExits().second);

  if (statement.head.empty()) {
    for (const Statement &arm : statement.children) fork(statement, arm, outcomes, std::nullopt);
  } else {
    const Join done = out_.newJoin("all_started", statement.range.begin);
    scopes_.open(true, statement.range.begin);
    const Range range = startRange(statement);
    const Join top = out_.newJoin("loop", statement.range.begin);
    const Join turn = out_.newJoin("turn", statement.range.begin);
    startTurn(range, top, turn, done, reachable);
    fork(statement, statement.children.front(), outcomes, range);
    out_.add(strand::NextIndex{range});
    out_.goTo(top);
    names_.closeScope();
    out_.startBlock(done, reachable);
  }
  out_.add(strand::Join{wait});
  out_.startBlock(waiting, reachable);
  out_.add(strand::Decline{wait});
  for (const auto &[pad, target] : exits) {
    out_.startBlock(pad, reachable);
    out_.goTo(target);
  }
  out_.startBlock(after, reachable && flows_[statement].completes != 0);
}

void StrandLowering::addCleanup(StateId body, bool isBranch) {
  procedure_.hasStrands = true;
  const auto id = static_cast<CleanupId>(procedure_.cleanups.size());
  procedure_.floorsWithLocals.insert(out_.where().floor);
  procedure_.cleanups.push_back({std::exchange(out_.where().cleanup, id), body, isBranch});
  out_.add(strand::Expect{id});
}

void StrandLowering::branch(const Statement &statement) {
  addCleanup(kNone, /*isBranch=*/true);
  const CleanupId id = out_.where().cleanup;
  const StateId first = fork(statement, statement.children.front(), {}, std::nullopt);
  procedure_.cleanups[id].body = first;
}

void StrandLowering::defer(const Statement &statement) {
  const BlockId block = out_.current();
  const bool reachable = out_.reachable();
  const Join start = out_.newJoin("defer", statement.range.begin);
  const Join end = out_.newJoin("end_defer", statement.range.begin);
  const StateId body = out_.addState(StateKind::Step, start, &statement, statement.range.begin);
  out_.startBlock(start, reachable);
  host_.lowerWithExits(statement.children.front(), end, {}, {});
  out_.startBlock(end, reachable);
  out_.add(strand::EndDefer{});
  out_.returnTo(block, reachable);
  addCleanup(body, /*isBranch=*/false);
}

} // namespace ecc::graph
