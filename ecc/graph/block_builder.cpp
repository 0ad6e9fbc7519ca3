#include "graph/block_builder.h"

namespace ecc::graph {

BlockBuilder::Join BlockBuilder::newJoin(const std::string &purpose) {
  const auto id = static_cast<LabelId>(procedure_.labels.size());
  procedure_.labels.push_back({id == 0 ? purpose : fmt::format("{}_{}", purpose, id)});
  arrivals_.emplace_back();
  return {id, scopes_.depth()};
}

void BlockBuilder::goTo(Join join, const syntax::Statement *replaced) {
  const std::vector<Op> &ops = procedure_.blocks[current_].ops;
  const bool followsExit =
      !ops.empty() && (ops.back().kind == OpKind::Goto || ops.back().kind == OpKind::Action);
  if (reachable_ || replaced != nullptr || !followsExit)
    add({.kind = OpKind::Goto,
         .index = join.label,
         .statement = replaced,
         .released = scopes_.releasableAbove(join.depth)});
  if (reachable_) {
    Arrivals &arrivals = arrivals_[join.label];
    arrivals.fromSeveral = arrivals.fromSeveral || (arrivals.from != kNone && arrivals.from != current_);
    arrivals.from = current_;
  }
  reachable_ = false;
}

void BlockBuilder::place(Join join, BlockId opener, TokenIndex position) {
  const Arrivals arrivals = arrivals_[join.label];
  const bool wantsLocals = pinned_ > 0 || scopes_.hasLiveLocal(opener, restsAnywhere_ ? position : 0);
  if (arrivals.from != opener || arrivals.fromSeveral || !wantsLocals) {
    startBlock(join, arrivals.from != kNone);
    return;
  }
  returnTo(opener, true);
  std::vector<Op> &ops = procedure_.blocks[opener].ops;
  if (!ops.empty() && ops.back().kind == OpKind::Goto && ops.back().index == join.label &&
      ops.back().statement == nullptr && ops.back().released.empty())
    ops.pop_back();
  procedure_.labels[join.label].block = opener;
  add({.kind = OpKind::Label, .index = join.label});
}

void BlockBuilder::startBlock(Join join, bool reachable) {
  returnTo(static_cast<BlockId>(procedure_.blocks.size()), reachable);
  procedure_.blocks.emplace_back().label = join.label;
  procedure_.labels[join.label].block = current_;
  procedure_.labels[join.label].startsBlock = true;
  scopes_.startBlock(current_);
}

StateId BlockBuilder::addState(StateKind kind, Join join, const syntax::Statement *statement,
                               TokenIndex position) {
  procedure_.states.push_back({kind, 0, join.label, statement, position});
  return static_cast<StateId>(procedure_.states.size() - 1);
}

void BlockBuilder::finish() {
  // Where states share a label, the outermost statement's comes last, and that is the one classic code is in.
  std::vector<StateId> stateAt(procedure_.labels.size(), kNone);
  for (StateId id = 0; id < procedure_.states.size(); ++id) {
    const State &state = procedure_.states[id];
    stateAt[state.label] = id;
    if (id > 0 && procedure_.isEnterable(state)) procedure_.labels[state.label].used = true;
  }
  StateId latest = 0;
  for (BlockId id = 0; id < procedure_.blocks.size(); ++id) {
    Block &block = procedure_.blocks[id];
    if (stateAt[block.label] != kNone) latest = stateAt[block.label];
    block.restState = latest;
    for (Op &op : block.ops) {
      if (op.kind != OpKind::Goto) continue;
      Label &target = procedure_.labels[op.index];
      // Dead code in a later block may name a label that ended up inside an earlier one.
      if (target.startsBlock || target.block == id)
        target.used = true;
      else
        op.index = kNone;
    }
  }
}

} // namespace ecc::graph
