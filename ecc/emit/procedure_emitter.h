#pragma once

#include "emit/emit.h"
#include "emit/writer.h"

namespace ecc::emit {

/// Writes the body of the one C++ function that a procedure becomes. It prints the blocks of the state graph;
/// a target supplies the text for what touches the state stack.
class ProcedureEmitter {
public:
  ProcedureEmitter(const Unit &unit, const graph::Procedure &procedure, Writer &out)
      : unit_(unit), tokens_(unit.tokens()), procedure_(procedure), out_(out) {}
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

  /// Everything between the function's braces.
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
  virtual Around transfer(const syntax::Statement &statement) const = 0;

  /// Only a target that keeps locals has anything to say in these.
  virtual std::string loopTurn(const syntax::Statement & /*loop*/) const { return {}; }
  virtual std::string bindKept(graph::LocalId /*local*/) const { return {}; }
  virtual std::string release(graph::LocalId /*local*/) const { return {}; }
  virtual Around keep(graph::LocalId /*local*/) const { return {}; }

  const Unit &unit_;
  const Tokens &tokens_;
  const graph::Procedure &procedure_;
  Writer &out_;

private:
  void emitHoisted();
  void emitDispatch();
  void emitLayout(const graph::LayoutItem &item);
  void hide(graph::LocalId id);
  void emitBlock(graph::BlockId id);
  bool redeclaresBinding(const graph::Block &block) const;
  void emitOp(const graph::Op &op, const graph::Block &block);
  void emitGoto(const graph::Op &op);
  void emitDeclaration(const graph::Declaration &declaration);
  void emitAwait(const graph::Wait &wait);
  void emitAction(const graph::Op &op, const graph::Block &block);
  void replace(const syntax::Statement &statement, const Around &around, TokenRange expression = {});
};

/// A constant's declaration made `static`, so that a jump may pass it and a class may hold it.
std::string asStaticDeclaration(const syntax::Declaration &declaration, const Tokens &tokens);

} // namespace ecc::emit
