#pragma once

#include "emit/declaration_emitter.h"
#include "emit/resume_paths.h"

namespace ecc::emit {

/// Writes the body of the one C++ function that a procedure becomes. It prints the blocks of the state graph;
/// a target supplies the text for what touches the state stack.
class ProcedureEmitter {
public:
  /// A target that keeps no locals has no `frame`.
  ProcedureEmitter(const Unit &unit, const graph::Procedure &procedure, Writer &out,
                   const FrameCode *frame = nullptr)
      : unit_(unit), tokens_(unit.tokens()), procedure_(procedure), out_(out),
        declarations_(unit, procedure, frame, out), resumePaths_(procedure) {}
  ProcedureEmitter(const ProcedureEmitter &) = delete;
  ProcedureEmitter &operator=(const ProcedureEmitter &) = delete;
  virtual ~ProcedureEmitter() = default;

protected:
  /// Generated text around an expression from the source. `whenEmpty` stands for an absent expression.
  struct Around {
    std::string before;
    std::string after;
    std::string whenEmpty{};
  };

  /// Everything after the function's opening brace.
  void emitBody();
  void emitAround(const Around &around, TokenRange expression);

  std::string labelOf(graph::LabelId label) const { return "ecc_" + procedure_.labels[label].name; }
  std::string labelOfState(graph::StateId state) const { return labelOf(procedure_.states[state].label); }

  /// The expression that tells which state the function was entered in, and its value for a state.
  virtual std::string currentState() const = 0;
  virtual std::string stateValue(graph::StateId state) const = 0;
  virtual std::string eventCode() const = 0;
  /// The statement that takes, or declines, the event and leaves the stack alone.
  virtual std::string verdict(bool taken) const = 0;
  /// The same outside a handler, where the frame must be left in `state`.
  virtual std::string rest(graph::StateId state, bool taken) const = 0;
  /// What a debug build does when control runs off an end.
  virtual std::string_view fallOffCheck() const = 0;

  virtual std::string bindEvent(graph::LocalId local) const = 0;
  virtual Around enterWait(const graph::Wait &wait) const = 0;
  /// Moves on from a waiting state. `withEvent`: the after-state receives the event being offered.
  virtual std::string proceed(const graph::Wait &wait, bool withEvent) const = 0;
  virtual std::string stop(const graph::Wait &wait) const = 0;
  virtual std::string strayStop(graph::StateRef target) const = 0;
  /// A return, jump or call. For an autocall, its call.
  virtual Around transfer(const graph::Transfer &transfer) const = 0;

  virtual std::string loopTurn(const syntax::Statement & /*loop*/) const { return {}; }
  // The rest is for what only the native target has.
  virtual void enterBlock(const graph::Block & /*block*/) {}
  /// What comes first inside its braces.
  virtual void openBlock(const graph::Block & /*block*/) {}
  virtual void emitStrandOp(const graph::op::Strand & /*op*/) {}
  virtual std::string undo(graph::CleanupId /*kept*/) const { return {}; }
  virtual std::string returnNothing() const { return {}; }

  const Unit &unit_;
  const Tokens &tokens_;
  const graph::Procedure &procedure_;
  Writer &out_;

private:
  void emitDispatch();
  void emitOnwardFrom(graph::BlockId block);
  void emitTransfer(const graph::Transfer &transfer);
  void replace(const syntax::Statement &statement, const std::string &code);
  void openHeader(std::string_view keyword, TokenRange expression);
  bool redeclaresBinding(const graph::Block &block) const;

  void emit(const graph::layout::Open &);
  void emit(const graph::layout::Close &);
  void emit(const graph::layout::Block &item);
  void emit(const graph::layout::Hide &item);
  void emit(const graph::layout::Repeat &item);

  void emit(const graph::op::Code &op);
  void emit(const graph::op::Evaluate &op);
  void emit(const graph::op::Open &op);
  void emit(const graph::op::Close &op);
  void emit(const graph::op::If &op);
  void emit(const graph::op::Switch &op);
  void emit(const graph::op::Label &op);
  void emit(const graph::op::Goto &op);
  void emit(const graph::op::LoopTurn &op);
  void emit(const graph::op::Declare &op);
  void emit(const graph::op::AssertUndeclared &op);
  void emit(const graph::op::BindEvent &op);
  void emit(const graph::op::EnterWait &op);
  void emit(const graph::op::Await &op);
  void emit(const graph::op::Handlers &op);
  void emit(const graph::op::Handler &op);
  void emit(const graph::op::EndHandler &op);
  void emit(const graph::op::EndHandlers &op);
  void emit(const graph::op::Transfer &op);
  void emit(const graph::op::Verdict &op);
  void emit(const graph::op::Strand &op) { emitStrandOp(op); }
  void emit(const graph::op::FallOff &op);

  DeclarationEmitter declarations_;
  ResumePaths resumePaths_;
  graph::BlockId block_ = graph::kNone;
};

} // namespace ecc::emit
