#pragma once

#include "graph/ids.h"
#include "syntax/tree.h"

#include <optional>
#include <string>
#include <variant>

/// What a block is made of.
namespace ecc::graph {
namespace op {

/// Copied as it is.
struct Code {
  TokenRange text;
};
/// `expression;`
struct Evaluate {
  TokenRange expression;
};
/// `{`, for the statement that starts at `anchor`.
struct Open {
  TokenIndex anchor;
};
struct Close {};
/// `if (condition) {`
struct If {
  TokenRange condition;
};
/// `switch (value) {`
struct Switch {
  TokenRange value;
};
/// A label inside a block.
struct Label {
  LabelId label;
};
struct Goto {
  /// `kNone` in dead code.
  LabelId label;
  /// The `break` or `continue` that this stands for, if any.
  const syntax::Statement *replaced;
  /// The scopes of the locals `[releaseBegin, releaseEnd)` end here. It is empty if none of them holds
  /// anything.
  LocalId releaseBegin;
  LocalId releaseEnd;
  /// If it leaves a block with a defer or a branch: the cleanup that stays pending, or `kNone`.
  std::optional<CleanupId> undoesTo{};
};
/// Counts against the budget.
struct LoopTurn {
  const syntax::Statement *loop;
};
/// A declaration in a scope that waits.
struct Declare {
  DeclarationId declaration;
};
/// Fails the build if the statement at `statement`, which ecc took for no declaration, has declared `name` in
/// the scope that ends here.
struct AssertUndeclared {
  TokenIndex statement;
  std::string name;
  /// Only a macro of this name could have. It is empty if a type could too.
  std::string macro;
};
/// The local names the event being offered.
struct BindEvent {
  LocalId local;
};
struct EnterWait {
  WaitId wait;
};
/// All of a waiting state that has no handlers.
struct Await {
  WaitId wait;
  /// The call of an `autocall`, or `kNone`.
  TransferId call;
};
/// Opens the switch over the handlers of a wait.
struct Handlers {
  WaitId wait;
};
struct Handler {
  const syntax::Statement *handler;
};
struct EndHandler {
  bool isReached;
};
struct EndHandlers {
  WaitId wait;
};
struct Transfer {
  TransferId transfer;
};
/// `stop`, `resume`, `pass`, or a `break` that ends a handler.
struct Verdict {
  const syntax::Statement *statement;
  /// `kNone` outside a handler.
  WaitId wait;
};
/// What only the native target has: see the note "Strands" in lower_strands.cpp.
namespace strand {

/// Declares the parameter at `index`.
struct Parameter {
  LocalId local;
  std::uint32_t index;
};
/// The two hidden locals of a loop over a range.
struct Range {
  LocalId copy;
  LocalId index;
};
/// Copies `text`, and sets the index to 0.
struct StartRange {
  Range range;
  TokenRange text;
  TokenRange variableType;
};
/// `if (index < size) {`
struct IfMore {
  Range range;
};
/// Declares the loop's variable, or one name of its structured binding as a copy of that part.
struct Element {
  Range range;
  LocalId local;
  std::size_t part;
  /// 0 without a binding.
  std::size_t partCount;
};
struct NextIndex {
  Range range;
};
/// `result` is for an await of another entity, and otherwise `kNone`.
struct Await {
  WaitId wait;
  LocalId result;
};
/// All of the waiting state of an await within the entity.
struct TakeResult {
  WaitId wait;
};
/// Says what stands for the `await` in the text that follows.
struct UseResult {
  WaitId wait;
  LocalId result;
};
/// Starts a strand at `first`, and goes on at `next`.
struct Fork {
  StateId first;
  StateId next;
  /// The wait that an arm starts with, if the arm can be put there without running it. Otherwise `kNone`.
  WaitId asleepAt;
};
struct Join {
  WaitId wait;
};
/// All of a waiting state that takes no event.
struct Decline {
  WaitId wait;
};
struct EndArm {
  /// Where the frame around the arms goes on if this decides, or `kNone`.
  StateId next;
};
struct Expect {
  CleanupId cleanup;
};
struct EndDefer {};

} // namespace strand

using Strand =
    std::variant<strand::Parameter, strand::StartRange, strand::IfMore, strand::Element, strand::NextIndex,
                 strand::Await, strand::TakeResult, strand::UseResult, strand::Fork, strand::Join,
                 strand::Decline, strand::EndArm, strand::Expect, strand::EndDefer>;
/// The end of the procedure.
struct FallOff {};

} // namespace op

using Op = std::variant<op::Code, op::Evaluate, op::Open, op::Close, op::If, op::Switch, op::Label, op::Goto,
                        op::LoopTurn, op::Declare, op::AssertUndeclared, op::BindEvent, op::EnterWait,
                        op::Await, op::Handlers, op::Handler, op::EndHandler, op::EndHandlers, op::Transfer,
                        op::Verdict, op::Strand, op::FallOff>;

} // namespace ecc::graph
