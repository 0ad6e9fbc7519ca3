#pragma once

#include "graph/scopes.h"

#include <string>
#include <vector>

namespace ecc::graph {

/// Appends operations to a procedure's blocks and decides where a new block must start. See the note "Blocks"
/// in state_graph.h.
class BlockBuilder {
public:
  /// A place in the text that control can arrive at from several others.
  struct Join {
    LabelId label = kNone;
    /// How many scopes are open there.
    std::size_t depth = 0;
    CleanupId cleanup = kNone;
  };

  /// `restsAnywhere`: the frame can come to rest without a wait, and the classic state it is in then matters.
  BlockBuilder(Procedure &procedure, Scopes &scopes, bool restsAnywhere, bool hasGoto)
      : procedure_(procedure), scopes_(scopes), restsAnywhere_(restsAnywhere), pinned_(hasGoto ? 1 : 0) {}

  /// What new blocks, states and joins get.
  Place &where() { return place_; }

  BlockId current() const { return current_; }
  bool reachable() const { return reachable_; }
  void setReachable(bool reachable) { reachable_ = reachable; }
  /// Goes on in a block that an enclosing statement left open.
  void returnTo(BlockId block, bool reachable) {
    current_ = block;
    reachable_ = reachable;
  }

  void add(Op op) { addTo(current_, std::move(op)); }
  void addTo(BlockId block, Op op) {
    std::vector<Op> &ops = procedure_.blocks[block].ops;
    if (ops.empty()) ops.reserve(4);
    ops.push_back(std::move(op));
  }

  /// `anchor` starts the statement that it belongs to.
  Join newJoin(const std::string &purpose, TokenIndex anchor);
  /// Leaves for `join`. With `replaced`, the goto stands for that `break` or `continue`.
  void goTo(Join join, const syntax::Statement *replaced = nullptr);
  /// Continues at `join`: inside `opener` if only that block leads there and its locals are still wanted,
  /// else in a new block. `position` is the first token that follows.
  void place(Join join, BlockId opener, TokenIndex position);
  /// Continues at `join` in a new block.
  void startBlock(Join join, bool reachable);
  /// Goes straight on in a new block, where no state of the classic compiler begins.
  void cut(const std::string &purpose, TokenIndex anchor);

  /// While pinned, no block ends unless it must, because something in it can be jumped back to.
  void pin() { ++pinned_; }
  void unpin() { --pinned_; }
  bool isPinned() const { return pinned_ > 0; }

  StateId addState(StateKind kind, Join join, const syntax::Statement *statement, TokenIndex position);
  /// Gives each block its resting state and marks the labels in use.
  void finish();

private:
  struct Arrivals {
    BlockId from = kNone;
    bool fromSeveral = false;
  };

  Procedure &procedure_;
  Scopes &scopes_;
  bool restsAnywhere_;
  int pinned_;
  BlockId current_ = kNone;
  bool reachable_ = true;
  Place place_;
  /// For each label, the blocks that can really get there.
  std::vector<Arrivals> arrivals_;
  /// From each block that `cut` started to the one that it continues.
  std::map<BlockId, BlockId> continued_;
};

} // namespace ecc::graph
