#include "emit/native_patching.h"

#include "emit/native_strands.h"

namespace ecc::emit {

WaitEntries::WaitEntries(const Unit &unit, const graph::Procedure &procedure, const FrameCode &frame,
                         Writer &out)
    : unit_(unit), procedure_(procedure), frame_(frame), out_(out), code_(procedure, unit.surroundings) {
  for (graph::WaitId id = 0; id < procedure.waits.size(); ++id)
    waitAt_.emplace(procedure.states[procedure.waits[id].waiting].label, id);
}

void WaitEntries::emitFor(const graph::Block &block) {
  const auto found = waitAt_.find(block.label);
  const std::optional<graph::EntryCode> entry =
      found == waitAt_.end() ? std::nullopt : code_.entryOf(procedure_.waits[found->second]);
  if (!entry) return;
  out_.open("if (es_run.es_enters_again()) {{");
  for (const graph::LocalId id : entry->bound) out_.line("{}", frame_.bind(id));
  for (const graph::LocalId id : entry->repeated)
    out_.line("[[maybe_unused]] const {} {} {};", procedure_.locals[id].type, procedure_.locals[id].name,
              code_.initializerOf(id).value_or(""));
  emitEntry(found->second);
  out_.close();
}

void WaitEntries::emitEntry(graph::WaitId id) {
  const graph::Wait &wait = procedure_.waits[id];
  const syntax::Statement &statement = *wait.statement;
  if (statement.kind == syntax::StatementKind::Await)
    return emitStrandOp(graph::op::strand::Await{id, procedure_.states[wait.waiting].result}, unit_,
                        procedure_, frame_, "", out_);
  if (syntax::hasArms(statement.kind)) {
    // Each arm's state follows the one in which the frame goes on.
    graph::StateId first = wait.after;
    while (procedure_.states[first].kind != graph::StateKind::StrandStart) ++first;
    return emitStrandOp(graph::op::strand::Fork{first, first - 1, graph::kNone}, unit_, procedure_, frame_,
                        "", out_);
  }
  out_.lineAt(statement.range.begin, "return es_run.es_wait(es_states_{}[{}], {});",
              procedureSuffix(unit_, procedure_), wait.waiting,
              statement.kind == syntax::StatementKind::WaitUntil ? "0"
                                                                 : unit_.tokens().spelling(statement.head));
}

void defineInitialValues(const Unit &unit, const graph::Procedure &procedure, Writer &out) {
  if (!procedure.hasFrame()) return;
  const graph::RepeatableCode code(procedure, unit.surroundings);
  const std::string suffix = procedureSuffix(unit, procedure);
  bool isOpen = false;
  for (graph::LocalId id = 0; id < procedure.locals.size(); ++id) {
    const std::string initializer =
        procedure.locals[id].storage == graph::Storage::Kept ? code.initializerOf(id).value_or("") : "";
    if (initializer.empty()) continue;
    if (!std::exchange(isOpen, true)) out.open(".es_initialize = [](void *es_locals, int es_id) {{");
    out.lineAt(procedure.locals[id].token,
               "if (es_id == {0}) {{ es_detail::es_local_type<es_frame_{1}, {0}> es_value {2}; "
               "es_detail::es_set_local<es_frame_{1}, {0}>(es_locals, es_value); }}",
               id, suffix, initializer);
  }
  if (isOpen) out.close("},");
}

} // namespace ecc::emit
