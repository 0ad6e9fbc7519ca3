#include "emit/se1_procedure.h"

#include "emit/procedure_emitter.h"

namespace ecc::emit {
namespace {

using syntax::StatementKind;

constexpr std::string_view kEventParameter = "const CEntityEvent &__eeInput";

/// `STATE_CURRENT` is the number on the engine's stack for the running code: the state that the function was
/// entered in, since the edges of `if` and loops do not touch the stack.
class Se1Procedure final : public ProcedureEmitter {
public:
  using ProcedureEmitter::ProcedureEmitter;

  void define() {
    const model::Procedure &declaration = *procedure_.declaration;
    const std::string_view owner = unit_.module().entityClass->name;
    const TokenIndex name = declaration.syntax->name;
    out_.blank();
    defineFormerStates(owner);
    out_.lineAt(name, "BOOL {}::{}({}) {{", owner, declaration.name, kEventParameter);
    out_.indent();
    if (declaration.eventType != "CEntityEvent")
      out_.lineAt(name, R"(ASSERTMSG(__eeInput.ee_slEvent == EVENTCODE_{0}, "{1}::{2} takes {0}");)",
                  declaration.eventType, owner, declaration.name);
    if (procedure_.waits.empty()) {
      out_.lineAt(name, "const SLONG STATE_CURRENT = {}; (void)STATE_CURRENT;", stateValue(0));
    } else {
      out_.lineAt(name, "return ecc_{}({}, __eeInput);", declaration.name, stateValue(0));
      out_.close();
      defineStateMethods(owner);
      out_.lineAt(name, "BOOL {}::ecc_{}(const SLONG STATE_CURRENT, {}) {{", owner, declaration.name,
                  kEventParameter);
      out_.indent();
    }
    emitBody();
  }

private:
  void defineStateMethods(std::string_view owner) {
    for (graph::StateId id = 1; id < procedure_.states.size(); ++id) {
      const std::string body =
          procedure_.isEnterable(procedure_.states[id])
              ? fmt::format("return ecc_{}({}, __eeInput);", procedure_.declaration->name, stateValue(id))
              : "(void)__eeInput; ASSERT(FALSE); return TRUE; /* never on the stack */";
      out_.line("BOOL {}::{}({}) {{ {} }}", owner, graph::methodName(procedure_, id), kEventParameter, body);
    }
  }

  /// A loaded stack may hold a former number, and the engine unwinds to a frame by its number.
  void defineFormerStates(std::string_view owner) {
    for (graph::StateId id = 0; id < procedure_.states.size(); ++id)
      for (const std::uint32_t former : procedure_.states[id].formerNumbers) {
        out_.open("BOOL {}::{}({}) {{", owner, se1FormerMethod(procedure_, former), kEventParameter);
        out_.line("for (INDEX i = 0; i < en_stslStateStack.Count(); ++i)");
        out_.line("  if (en_stslStateStack[i] == (SLONG)0x{:08x}) {{ en_stslStateStack[i] = {}; }}", former,
                  stateValue(id));
        out_.line("return {}::{}(__eeInput);", owner, graph::methodName(procedure_, id));
        out_.close();
      }
  }

  static std::string jumpTo(std::uint32_t state, std::string_view event) {
    return fmt::format("this->Jump(STATE_CURRENT, 0x{:08x}, FALSE, {}); return TRUE;", state, event);
  }
  std::uint32_t numberOf(graph::StateId state) const { return procedure_.states[state].number; }

  std::string currentState() const override { return "STATE_CURRENT"; }
  std::string stateValue(graph::StateId state) const override {
    return fmt::format("0x{:08x}", numberOf(state));
  }
  std::string eventCode() const override { return "__eeInput.ee_slEvent"; }
  std::string verdict(bool taken) const override { return taken ? "return TRUE;" : "return FALSE;"; }
  std::string_view fallOffCheck() const override { return "ASSERT(FALSE); "; }

  std::string rest(graph::StateId state, bool taken) const override {
    if (state == 0) return verdict(taken);
    return fmt::format("if (en_stslStateStack.Count() > 0 && en_stslStateStack[en_stslStateStack.Count() - "
                       "1] == STATE_CURRENT) "
                       "{{ en_stslStateStack[en_stslStateStack.Count() - 1] = {}; }} {}",
                       stateValue(state), verdict(taken));
  }

  std::string bindEvent(graph::LocalId id) const override {
    const graph::Local &local = procedure_.locals[id];
    return fmt::format("const {0} &{1} = (const {0} &)__eeInput; (void){1};", local.type, local.name);
  }

  Around enterWait(const graph::Wait &wait) const override {
    const std::string enter = jumpTo(numberOf(wait.waiting), "::EBegin()");
    if (wait.statement->kind == StatementKind::AutoCall) return {enter, ""};
    if (unit_.tokens().is(wait.statement->range.begin, "tickwait"))
      return {"this->TimerAfter(", "); " + enter};
    return {wait.statement->head.empty() ? "this->SetTimerAt(" : "this->SetTimerAfter(", "); " + enter,
            "THINKTIME_NEVER"};
  }

  std::string proceed(const graph::Wait &wait, bool withEvent) const override {
    return fmt::format("{{ {} }}", jumpTo(numberOf(wait.after), withEvent ? "__eeInput" : "::EInternal()"));
  }

  static std::string stopAt(std::uint32_t state) {
    return fmt::format("{{ this->UnsetTimer(); {} }}", jumpTo(state, "::EInternal()"));
  }
  std::string stop(const graph::Wait &wait) const override { return stopAt(numberOf(wait.after)); }
  std::string strayStop(graph::StateRef target) const override {
    return stopAt(unit_.graph[target.procedure].states[target.state].number);
  }

  Around transfer(const graph::Transfer &transfer) const override {
    std::string call = "Return(STATE_CURRENT";
    if (transfer.callee)
      call = fmt::format(
          "{}(STATE_CURRENT, {}, {}", transfer.statement->kind == StatementKind::Jump ? "Jump" : "Call",
          se1StateMacro(*transfer.callee), transfer.callee->qualifier.empty() ? "TRUE" : "FALSE");
    return {"{ this->" + call + ", ", "); return TRUE; }", "::EVoid()"};
  }
};

} // namespace

std::string se1StateMacro(const graph::Callee &callee) {
  return fmt::format("STATE_{}_{}", callee.owner, callee.name);
}

std::string se1FormerMethod(const graph::Procedure &procedure, std::uint32_t number) {
  return fmt::format("H0x{:08x}_{}_was", number, procedure.declaration->name);
}

void declareSe1Procedure(const Unit &unit, const graph::Procedure &procedure, Writer &out) {
  const std::string_view name = procedure.declaration->name;
  out.directive(fmt::format(
      "#define STATE_{}_{} {}", unit.module().entityClass->name, name,
      procedure.declaration->isMain() ? "1" : fmt::format("0x{:08x}", procedure.states.front().number)));
  for (graph::StateId id = 0; id < procedure.states.size(); ++id)
    out.line("BOOL {}({});", graph::methodName(procedure, id), kEventParameter);
  for (const graph::State &state : procedure.states)
    for (const std::uint32_t former : state.formerNumbers)
      out.line("BOOL {}({});", se1FormerMethod(procedure, former), kEventParameter);
  if (!procedure.waits.empty()) out.line("BOOL ecc_{}(SLONG slState, const CEntityEvent &ee);", name);
}

void defineSe1Procedure(const Unit &unit, const graph::Procedure &procedure, Writer &out) {
  Se1Procedure(unit, procedure, out).define();
}

} // namespace ecc::emit
