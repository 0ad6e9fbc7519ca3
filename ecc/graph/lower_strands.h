#pragma once

#include "graph/block_builder.h"
#include "graph/flow.h"
#include "graph/name_reader.h"

namespace ecc::graph {

/// The part of lowering for typed procedures, strands and defers.
class StrandLowering {
public:
  using Join = BlockBuilder::Join;

  /// What lowers the other statements.
  class Host {
  public:
    /// In a scope of its own. Control goes to one of the three when it leaves.
    virtual void lowerWithExits(const syntax::Statement &body, Join onEnd, Join onBreak, Join onContinue) = 0;
    /// Where `break` and `continue` lead at present.
    virtual std::pair<Join, Join> loopExits() const = 0;

  protected:
    ~Host() = default;
  };

  StrandLowering(Host &host, Procedure &procedure, const FlowTable &flows, const Tokens &tokens,
                 Scopes &scopes, NameReader &names, BlockBuilder &out)
      : host_(host), procedure_(procedure), flows_(flows), tokens_(tokens), scopes_(scopes), names_(names),
        out_(out) {}

  void declareParameters();
  /// The text that holds it comes next.
  void await(const syntax::Statement &await);
  void waitUntil(const syntax::Statement &statement);
  void rangeFor(const syntax::Statement &loop);
  void arms(const syntax::Statement &statement);
  void branch(const syntax::Statement &statement);
  void defer(const syntax::Statement &statement);

private:
  using Range = op::strand::Range;

  /// Where the frame around the arms goes on when one of them ends, breaks or continues.
  struct Outcomes {
    StateId onEnd = kNone;
    StateId onBreak = kNone;
    StateId onContinue = kNone;
  };

  WaitId addWait(const syntax::Statement &statement, Join waiting, Join after);
  LocalId declareHidden(std::string name, TokenIndex token);
  Range startRange(const syntax::Statement &statement);
  /// Starts the block `top`, which goes to `done` at the range's end, and then the block `turn`.
  void startTurn(Range range, Join top, Join turn, Join done, bool reachable);
  void declareElement(const syntax::Statement &statement, Range range);
  /// Starts `body` in a new strand, and goes on after that. `range` is for the arm of an element.
  StateId fork(const syntax::Statement &statement, const syntax::Statement &body, Outcomes outcomes,
               std::optional<Range> range);
  void addCleanup(StateId body, bool isBranch);

  Host &host_;
  Procedure &procedure_;
  const FlowTable &flows_;
  const Tokens &tokens_;
  Scopes &scopes_;
  NameReader &names_;
  BlockBuilder &out_;
};

} // namespace ecc::graph
