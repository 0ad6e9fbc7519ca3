#include "emit/native_procedure.h"

#include "emit/class_parts.h"
#include "emit/native_frame.h"
#include "emit/native_patching.h"
#include "emit/native_strands.h"
#include "emit/procedure_emitter.h"

namespace ecc::emit {
namespace {

using syntax::StatementKind;

class NativeProcedure final : public ProcedureEmitter {
public:
  NativeProcedure(const Unit &unit, const graph::Procedure &procedure, FrameCode &frame, Writer &out)
      : ProcedureEmitter(unit, procedure, out, &frame), frame_(frame),
        suffix_(procedureSuffix(unit, procedure)), entries_(unit, procedure, frame, out) {}

  void define() {
    out_.blank();
    if (procedure_.hasFrame()) out_.line("namespace {{ struct es_frame_{}; }}", suffix_);
    out_.line("extern const es_detail::es_state es_states_{}[{}];", suffix_, procedure_.states.size());
    if (!procedure_.cleanups.empty())
      out_.line("extern const es_detail::es_cleanup es_cleanups_{}[{}];", suffix_,
                procedure_.cleanups.size());
    defineEntryMark();
    out_.lineAt(procedure_.declaration->syntax->name,
                "es_detail::es_verdict {}::es_run_{}([[maybe_unused]] es_detail::es_activation &es_run, "
                "[[maybe_unused]] es_detail::es_state_index es_state) {{",
                unit_.module().entityClass->name, procedure_.declaration->name);
    out_.indent();
    callEntryMark();
    if (procedure_.hasFrame())
      out_.line("[[maybe_unused]] const es_detail::es_locals_of<es_frame_{}> es_locals(es_run.es_frame());",
                suffix_);
    if (!procedure_.declaration->parameters.empty())
      out_.line("auto *const es_given = es_run.es_carried<es_parameters_{}>();",
                procedure_.declaration->name);
    emitBody();
  }

private:
  // es/script.h says what an entry mark is for. A name that is also a macro gets none.
  template <class Write> void ifMarked(const Write &write) {
    out_.directive(
        fmt::format("#if defined(ES_DETAIL_MARKS_ENTRIES) && !defined({})", procedure_.declaration->name));
    write();
    out_.directive("#endif");
  }

  void defineEntryMark() {
    const model::Class &entity = *unit_.module().entityClass;
    ifMarked([&] {
      out_.line("using es_self_{} = {};", suffix_, entity.name);
      out_.lineAt(procedure_.declaration->syntax->name,
                  "namespace es_entry::{} {{ ES_DETAIL_ENTRY_MARK {}(es_self_{} *es_self) {{ "
                  "static_cast<void>(es_self); ES_DETAIL_ENTRY_MARK_BODY }} }}",
                  entity.qualifiedName, procedure_.declaration->name, suffix_);
    });
  }

  void callEntryMark() {
    ifMarked([&] {
      out_.lineAt(procedure_.declaration->syntax->name, "if (es_state == 0) es_entry::{}::{}(this);",
                  unit_.module().entityClass->qualifiedName, procedure_.declaration->name);
    });
  }

  std::string stateAt(graph::StateId state) const { return fmt::format("es_states_{}[{}]", suffix_, state); }
  /// The runtime says whether the code may go straight on, or must be entered again through `HandleEvent`.
  std::string goOnIf(std::string_view method, graph::StateId state) const {
    return fmt::format("{{ if (es_run.es_{}({})) goto {}; return es_run.es_verdict(); }}", method,
                       stateAt(state), labelOfState(state));
  }

  std::string currentState() const override { return "es_state"; }
  std::string stateValue(graph::StateId state) const override { return std::to_string(state); }
  std::string eventCode() const override { return "es_run.es_code()"; }
  std::string verdict(bool taken) const override {
    return taken                               ? "return es_detail::es_taken;"
           : procedure_.declaration->isTyped() ? "return es_run.es_pass_typed();"
                                               : "return es_detail::es_passed;";
  }
  std::string_view fallOffCheck() const override { return ""; }
  std::string rest(graph::StateId state, bool taken) const override {
    return state == 0 ? verdict(taken)
                      : fmt::format("es_run.es_rest({}); {}", stateAt(state), verdict(taken));
  }

  std::string bindEvent(graph::LocalId id) const override {
    const graph::Local &local = procedure_.locals[id];
    if (local.storage == graph::Storage::Kept)
      return frame_.keepEvent(id, fmt::format("es_run.es_event<{}>()", local.type));
    return fmt::format("[[maybe_unused]] const {0} &{1} = es_run.es_event<{0}>();", local.type, local.name);
  }

  Around enterWait(const graph::Wait &wait) const override {
    if (wait.statement->kind == StatementKind::AutoCall) return {goOnIf("begin", wait.waiting), ""};
    const bool wantsBegin =
        wait.statement->kind == StatementKind::Wait || tokens_.is(wait.statement->event.type, "EBegin");
    const std::string_view method = wantsBegin ? "wait" : "sleep";
    return {fmt::format("return es_run.es_{}({}, ", method, stateAt(wait.waiting)), ");",
            wait.statement->kind == StatementKind::WaitUntil ? "0" : "es_detail::es_no_timer"};
  }

  std::string proceed(const graph::Wait &wait, bool withEvent) const override {
    return goOnIf(withEvent ? "receive" : "wake", wait.after);
  }
  std::string stop(const graph::Wait &wait) const override { return goOnIf("stop", wait.after); }
  std::string strayStop(graph::StateRef target) const override {
    return fmt::format("return es_run.es_stop_in(es_procedure_{}, {});",
                       unit_.graph[target.procedure].declaration->name, target.state);
  }

  Around transfer(const graph::Transfer &transfer) const override {
    if (transfer.isTyped) return typedTransfer(transfer);
    if (!transfer.callee) return {"return es_run.es_leave(", ");", "::EVoid()"};
    const graph::Callee &callee = *transfer.callee;
    return {fmt::format("return es_run.es_{}({}, ",
                        transfer.statement->kind == StatementKind::Jump ? "jump" : "call", targetOf(callee)),
            ");", "::EVoid()"};
  }

  bool givesNothing() const { return tokens_.spelling(procedure_.declaration->syntax->result) == "void"; }

  std::string returnNothing() const override {
    return givesNothing()
               ? "return es_run.es_give<es_detail::es_nothing>({});"
               : fmt::format(
                     "FatalError(\"'{}' has reached its end without a result\"); return es_detail::es_taken;",
                     procedure_.declaration->name);
  }

  Around typedTransfer(const graph::Transfer &transfer) const {
    const std::string_view name = procedure_.declaration->name;
    if (!transfer.callee)
      return givesNothing()
                 ? Around{"return static_cast<void>(", "), es_run.es_give<es_detail::es_nothing>({});", "0"}
                 : Around{fmt::format("return es_run.es_give<es_result_{}>(", name), ");"};
    const graph::Callee &callee = *transfer.callee;
    const bool jumps = transfer.statement->kind == StatementKind::Jump;
    const std::string check = !jumps ? ""
                                     : fmt::format("static_assert(std::is_same_v<es_result_{}, {}>, \"a jump "
                                                   "leads to a procedure with the same result\"); ",
                                                   name, memberOf(callee, "result"));
    return {fmt::format("{{ {}return es_run.es_start(es_detail::es_verdict::{}, {}, {}(", check,
                        jumps ? "Jump" : "Call", targetOf(callee), memberOf(callee, "arguments")),
            ")); }"};
  }

  void enterBlock(const graph::Block &block) override { frame_.setDepth(block.depth); }
  void openBlock(const graph::Block &block) override { entries_.emitFor(block); }
  void emitStrandOp(const graph::op::Strand &op) override {
    emit::emitStrandOp(op, unit_, procedure_, frame_, verdict(false), out_);
  }
  std::string undo(graph::CleanupId kept) const override {
    return fmt::format("if (!es_run.es_undo({})) return es_detail::es_taken;",
                       kept == graph::kNone ? "nullptr" : fmt::format("&es_cleanups_{}[{}]", suffix_, kept));
  }

  std::string loopTurn(const syntax::Statement &loop) const override {
    return fmt::format("es_run.es_turn({});", tokens_.line(loop.range.begin));
  }

  FrameCode &frame_;
  std::string suffix_;
  WaitEntries entries_;
};

} // namespace

void declareNativeProcedures(const Unit &unit, Writer &out) {
  const model::Class &entity = *unit.module().entityClass;
  forEachProcedure(unit, out, Directives::All, [&](const graph::Procedure &procedure) {
    const model::Procedure &declaration = *procedure.declaration;
    out.line("inline es_detail::es_verdict es_run_{}(es_detail::es_activation &, es_detail::es_state_index);",
             declaration.name);
    out.line("static const es::detail::Procedure es_procedure_{};", declaration.name);
    if (declaration.isTyped()) declareTypedHead(unit, procedure, out);
    if (procedure.overrideWorks)
      out.line("static constexpr int es_slot_{} = {}::es_slot_{};", declaration.name,
               procedure.overridden->qualifier, procedure.overridden->name);
  });
  if (entity.isFreeProcedure()) {
    out.line("static constexpr const es::detail::Procedure &es_slot_{0} = es_procedure_{0};", entity.name);
    out.line("template <class es_T> using es_unless_in = std::conditional_t<requires {{ es_T::es_slot_{0}; "
             "}}, es_T, {0}>;",
             entity.name);
    return;
  }
  // Slots work like a virtual table. They are counted by C++, so the base's source need not be at hand.
  out.open("enum : int {{");
  out.line("es_slots_before = {}::es_slots_end - 1,", entity.writtenBase);
  forEachProcedure(unit, out, Directives::Conditionals, [&](const graph::Procedure &procedure) {
    if (!procedure.declaration->isMain() && !procedure.overrideWorks)
      out.line("es_slot_{},", procedure.declaration->name);
  });
  out.line("es_slots_end");
  out.close("};");
}

void defineNativeProcedure(const Unit &unit, const graph::Procedure &procedure, Writer &out) {
  FrameCode frame(unit, procedure);
  NativeProcedure(unit, procedure, frame, out).define();
}

} // namespace ecc::emit
