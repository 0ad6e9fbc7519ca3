#include "graph/saved_frames.h"

#include <utility>

namespace ecc::graph {
namespace {

/// Whether the operation leaves the frame in its block's resting state.
bool comesToRest(const Op &op, const Procedure &procedure) {
  const auto *verdict = std::get_if<op::Verdict>(&op);
  return verdict != nullptr ? verdict->wait == kNone
                            : std::holds_alternative<op::FallOff>(op) && procedure.canFallOff;
}

BlockId blockOf(const Procedure &procedure, StateId state) {
  return procedure.labels[procedure.states[state].label].block;
}

/// For each block, those from which control can come to its top.
std::vector<std::vector<BlockId>> predecessorsIn(const Procedure &procedure) {
  std::vector<std::vector<BlockId>> predecessors(procedure.blocks.size());
  for (BlockId id = 0; id < procedure.blocks.size(); ++id) {
    const Block &block = procedure.blocks[id];
    for (const Op &op : block.ops) {
      BlockId next = kNone;
      if (const auto *jump = std::get_if<op::Goto>(&op); jump != nullptr && jump->label != kNone)
        next = procedure.labels[jump->label].block;
      if (const auto *enter = std::get_if<op::EnterWait>(&op))
        next = blockOf(procedure, procedure.waits[enter->wait].waiting);
      if (const auto *await = std::get_if<op::Await>(&op))
        next = blockOf(procedure, procedure.waits[await->wait].after);
      const auto *strand = std::get_if<op::Strand>(&op);
      if (const auto *await = std::get_if<op::strand::Await>(strand))
        next = blockOf(procedure, procedure.waits[await->wait].waiting);
      if (const auto *take = std::get_if<op::strand::TakeResult>(strand))
        next = blockOf(procedure, procedure.waits[take->wait].after);
      if (const auto *join = std::get_if<op::strand::Join>(strand))
        next = blockOf(procedure, procedure.waits[join->wait].after);
      if (const auto *decline = std::get_if<op::strand::Decline>(strand))
        next = blockOf(procedure, procedure.waits[decline->wait].after);
      if (const auto *handlers = std::get_if<op::Handlers>(&op))
        next = blockOf(procedure, procedure.waits[handlers->wait].after);
      if (comesToRest(op, procedure)) next = blockOf(procedure, block.restState);
      if (next != kNone) predecessors[next].push_back(id);
    }
  }
  return predecessors;
}

} // namespace

std::vector<bool> restingStates(const Procedure &procedure) {
  std::vector<bool> rests(procedure.states.size());
  for (const Wait &wait : procedure.waits) rests[wait.waiting] = true;
  for (const Block &block : procedure.blocks)
    for (const Op &op : block.ops)
      if (comesToRest(op, procedure)) rests[block.restState] = true;
  return rests;
}

TokenIndex scopeBegin(const Local &local, const Tokens &tokens) {
  // The event of a `waitevent` or `autocall` has its value only once that wait is over.
  return local.isEvent && local.block != 0
             ? tokens.find({local.token, local.scopeEnd}, TokenKind::Semicolon) + 1
             : local.token;
}

std::vector<LocalId> savedLocals(const Procedure &procedure, StateId state, const Tokens &tokens) {
  std::vector<LocalId> result;
  const TokenIndex position = procedure.states[state].position;
  const bool waits = procedure.states[state].kind == StateKind::Waiting;
  for (LocalId id = 0; state != 0 && id < procedure.locals.size(); ++id)
    if (const Local &local = procedure.locals[id];
        local.storage == Storage::Kept && position >= scopeBegin(local, tokens) &&
        position < local.scopeEnd + (waits ? 0 : 1) &&
        procedure.blocks[local.block].depth == procedure.states[state].place.depth)
      result.push_back(id);
  return result;
}

std::vector<TokenIndex> neededUntil(const Procedure &procedure) {
  std::vector<TokenIndex> until(procedure.locals.size(), procedure.declaration->syntax->name);
  const std::vector<std::vector<BlockId>> predecessors = predecessorsIn(procedure);
  std::vector<TokenIndex> pastLastState(procedure.blocks.size());
  for (StateId id = 0; id < procedure.states.size(); ++id)
    if (const BlockId block = blockOf(procedure, id); block != kNone)
      pastLastState[block] = std::max(pastLastState[block], procedure.states[id].position + 1);
  std::vector<std::vector<BlockId>> users(procedure.locals.size());
  for (BlockId id = 0; id < procedure.blocks.size(); ++id)
    for (const Binding &binding : procedure.blocks[id].bindings) users[binding.local].push_back(id);

  std::vector<LocalId> visitedFor(procedure.blocks.size(), kNone);
  for (LocalId id = 0; id < procedure.locals.size(); ++id) {
    // A stray `stop` can lead anywhere, and a defer or a branch can run at any wait.
    if (!procedure.strayStops.empty() || procedure.hasStrands || procedure.locals[id].isHidden)
      until[id] = procedure.locals[id].scopeEnd + 1;
    // Backwards from each use, as far as the block that gives the local a new value.
    for (std::vector<BlockId> &open = users[id]; !open.empty();) {
      const BlockId block = open.back();
      open.pop_back();
      if (block == procedure.locals[id].block || std::exchange(visitedFor[block], id) == id) continue;
      until[id] = std::max(until[id], pastLastState[block]);
      open.insert(open.end(), predecessors[block].begin(), predecessors[block].end());
    }
  }
  return until;
}

} // namespace ecc::graph
