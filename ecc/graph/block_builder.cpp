#include "graph/block_builder.h"

namespace ecc::graph {

BlockBuilder::Join BlockBuilder::newJoin(const std::string &purpose, TokenIndex anchor) {
  const auto id = static_cast<LabelId>(procedure_.labels.size());
  procedure_.labels.push_back({id == 0 ? purpose : fmt::format("{}_{}", purpose, id), anchor});
  arrivals_.emplace_back();
  return {id, scopes_.depth(), place_.cleanup};
}

void BlockBuilder::goTo(Join join, const syntax::Statement *replaced) {
  const std::vector<Op> &ops = procedure_.blocks[current_].ops;
  const bool followsExit =
      !ops.empty() &&
      (std::holds_alternative<op::Goto>(ops.back()) || std::holds_alternative<op::Switch>(ops.back()) ||
       std::holds_alternative<op::Transfer>(ops.back()) || std::holds_alternative<op::Verdict>(ops.back()));
  if (reachable_ || replaced != nullptr || !followsExit)
    add(op::Goto{join.label, replaced, scopes_.firstLocalAbove(join.depth),
                 static_cast<LocalId>(procedure_.locals.size()),
                 place_.cleanup == join.cleanup ? std::nullopt : std::optional(join.cleanup)});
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
  if (const auto *last = ops.empty() ? nullptr : std::get_if<op::Goto>(&ops.back());
      last != nullptr && last->label == join.label && last->replaced == nullptr && !last->undoesTo &&
      last->releaseBegin == last->releaseEnd)
    ops.pop_back();
  procedure_.labels[join.label].block = opener;
  add(op::Label{join.label});
}

void BlockBuilder::startBlock(Join join, bool reachable) {
  returnTo(static_cast<BlockId>(procedure_.blocks.size()), reachable);
  procedure_.blocks.emplace_back().label = join.label;
  procedure_.blocks.back().depth = place_.depth;
  procedure_.blocks.back().floor = place_.floor;
  procedure_.labels[join.label].block = current_;
  procedure_.labels[join.label].startsBlock = true;
  scopes_.startBlock(current_);
}

void BlockBuilder::cut(const std::string &purpose, TokenIndex anchor) {
  const Join next = newJoin(purpose, anchor);
  const BlockId before = current_;
  const bool reachable = reachable_;
  goTo(next);
  startBlock(next, reachable);
  continued_[current_] = before;
}

StateId BlockBuilder::addState(StateKind kind, Join join, const syntax::Statement *statement,
                               TokenIndex position) {
  procedure_.states.push_back({kind, 0, join.label, statement, position, place_});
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
    const auto continued = continued_.find(id);
    block.restState = continued == continued_.end() ? latest : procedure_.blocks[continued->second].restState;
    for (Op &op : block.ops) {
      auto *jump = std::get_if<op::Goto>(&op);
      if (jump == nullptr) continue;
      Label &target = procedure_.labels[jump->label];
      // Dead code in a later block may name a label that ended up inside an earlier one.
      if (target.startsBlock || target.block == id)
        target.used = true;
      else
        jump->label = kNone;
    }
  }
}

} // namespace ecc::graph
