#include "emit/procedure_emitter.h"

#include "emit/class_parts.h"

#include <llvm/ADT/STLExtras.h>

#include <unordered_set>

namespace ecc::emit {

namespace layout = graph::layout;
namespace op = graph::op;
using syntax::StatementKind;

void ProcedureEmitter::emitBody() {
  declarations_.emitHoisted();
  emitDispatch();
  for (const graph::LayoutItem &item : procedure_.layout)
    std::visit([&](const auto &alternative) { emit(alternative); }, item);
  out_.outdent();
  out_.lineAt(procedure_.declaration->syntax->body.range.end - 1, "}}");
}

void ProcedureEmitter::emitDispatch() {
  if (procedure_.states.size() == 1) return;
  if (resumePaths_.passAnyStatic()) out_.line("int ecc_resume = 0;");
  out_.line("switch ({}) {{", currentState());
  for (graph::StateId id = 1; id < procedure_.states.size(); ++id) {
    if (!procedure_.isEnterable(procedure_.states[id])) continue;
    const graph::BlockId destination = procedure_.labels[procedure_.states[id].label].block;
    const graph::BlockId stop = resumePaths_.firstStop(destination);
    out_.line("case {}: {}goto {};", stateValue(id),
              stop == destination ? "" : fmt::format("ecc_resume = {}; ", destination),
              labelOf(procedure_.blocks[stop].label));
  }
  out_.line("default: break;");
  out_.line("}}");
}

void ProcedureEmitter::emitOnwardFrom(graph::BlockId block) {
  const ResumePaths::Onward *onward = resumePaths_.onwardFrom(block);
  if (onward == nullptr) return;
  out_.line("switch (ecc_resume) {{");
  for (const graph::BlockId destination : onward->destinations)
    out_.line("case {}: ecc_resume = 0; goto {};", destination,
              labelOf(procedure_.blocks[destination].label));
  out_.line("default: break;");
  out_.line("}}");
  for (const graph::BlockId next : llvm::reverse(onward->statics))
    out_.line("if (ecc_resume >= {}) goto {};", next, labelOf(procedure_.blocks[next].label));
}

void ProcedureEmitter::emit(const layout::Open & /*item*/) { out_.line("{{"); }
void ProcedureEmitter::emit(const layout::Close & /*item*/) { out_.line("}}"); }
void ProcedureEmitter::emit(const layout::Hide &item) { declarations_.hide(item.local); }
void ProcedureEmitter::emit(const layout::Repeat &item) { declarations_.repeat(item.declaration); }

bool ProcedureEmitter::redeclaresBinding(const graph::Block &block) const {
  std::unordered_set<std::string_view> bound;
  for (const graph::Binding &binding : block.bindings) bound.insert(procedure_.locals[binding.local].name);
  const auto isBound = [&](graph::LocalId id) { return bound.contains(procedure_.locals[id].name); };
  return !bound.empty() && llvm::any_of(block.ops, [&](const graph::Op &any) {
    if (const auto *event = std::get_if<op::BindEvent>(&any)) return isBound(event->local);
    if (const auto *check = std::get_if<op::AssertUndeclared>(&any)) return bound.contains(check->name);
    const auto *declare = std::get_if<op::Declare>(&any);
    return declare != nullptr &&
           llvm::any_of(procedure_.declarations[declare->declaration].names,
                        [&](const graph::Declaration::Name &name) { return isBound(name.local); });
  });
}

void ProcedureEmitter::emit(const layout::Block &item) {
  block_ = item.block;
  const graph::Block &block = procedure_.blocks[block_];
  enterBlock(block);
  const graph::Label &label = procedure_.labels[block.label];
  const bool isBraced = procedure_.blocks.size() > 1 && !block.isBare;
  const bool isLabelled = label.used || resumePaths_.onwardFrom(block_) != nullptr;
  out_.indentLike(label.anchor, isBraced ? 1 : 0);
  if (isBraced)
    out_.open("{}{{", isLabelled ? labelOf(block.label) + ": " : "");
  else if (isLabelled)
    out_.label(labelOf(block.label) + ":;");

  openBlock(block);
  for (const graph::Binding &binding : block.bindings) {
    if (procedure_.locals[binding.local].storage == graph::Storage::Kept)
      declarations_.bind(binding);
    else
      out_.line("{}", bindEvent(binding.local));
  }
  const bool isNested = redeclaresBinding(block);
  if (isNested) out_.line("{{");
  for (const graph::Op &any : block.ops) std::visit([&](const auto &alternative) { emit(alternative); }, any);
  if (isNested) out_.line("}}");
  if (isBraced) out_.close();
  out_.outdent();
}

void ProcedureEmitter::emitAround(const Around &around, TokenRange expression) {
  out_.text(around.before);
  if (expression.empty()) out_.text(around.whenEmpty);
  out_.copy(expression);
  out_.text(around.after);
}

void ProcedureEmitter::replace(const syntax::Statement &statement, const std::string &code) {
  out_.moveTo(statement.range.begin);
  out_.text(code);
  out_.consumedTo(statement.range.end);
}

void ProcedureEmitter::openHeader(std::string_view keyword, TokenRange expression) {
  out_.lineAt(expression.begin, "{} (", keyword);
  emitAround({"", ") {"}, expression);
  out_.indent();
}

void ProcedureEmitter::emit(const op::Code &op) { out_.source(op.text); }
void ProcedureEmitter::emit(const op::Open & /*op*/) { out_.open("{{"); }
void ProcedureEmitter::emit(const op::Close & /*op*/) { out_.close(); }
void ProcedureEmitter::emit(const op::If &op) { openHeader("if", op.condition); }
void ProcedureEmitter::emit(const op::Switch &op) { openHeader("switch", op.value); }
void ProcedureEmitter::emit(const op::AssertUndeclared &op) { declarations_.assertUndeclared(op); }

void ProcedureEmitter::emit(const op::Evaluate &op) {
  out_.lineAt(op.expression.begin, "");
  emitAround({"", ";"}, op.expression);
}

void ProcedureEmitter::emit(const op::Label &op) {
  if (procedure_.labels[op.label].used) out_.label(labelOf(op.label) + ":;");
}

void ProcedureEmitter::emit(const op::Goto &op) {
  const bool releases = op.releaseBegin != op.releaseEnd;
  const std::string code =
      (op.undoesTo ? undo(*op.undoesTo) + " " : "") +
      (releases ? FrameCode::release(op.releaseBegin, op.releaseEnd) + " " : "") +
      (op.label == graph::kNone ? verdict(true) : fmt::format("goto {};", labelOf(op.label)));
  if (op.replaced != nullptr)
    replace(*op.replaced, releases || op.undoesTo ? "{ " + code + " }" : code);
  else
    out_.line("{}", code);
}

void ProcedureEmitter::emit(const op::LoopTurn &op) {
  if (const std::string turn = loopTurn(*op.loop); !turn.empty())
    out_.lineAt(op.loop->range.begin, "{}", turn);
}

void ProcedureEmitter::emit(const op::Declare &op) {
  declarations_.declare(op.declaration);
  emitOnwardFrom(block_);
}

void ProcedureEmitter::emit(const op::BindEvent &op) {
  // It is declared even if it seems unused, since a macro from a header may use it.
  if (const graph::Local &local = procedure_.locals[op.local]; local.used || !local.redeclared)
    out_.lineAt(local.token, "{}", bindEvent(op.local));
}

void ProcedureEmitter::emit(const op::EnterWait &op) {
  const graph::Wait &wait = procedure_.waits[op.wait];
  out_.moveTo(wait.statement->range.begin);
  emitAround(enterWait(wait), wait.statement->kind == StatementKind::AutoCall ||
                                      wait.statement->kind == StatementKind::WaitUntil
                                  ? TokenRange{}
                                  : wait.statement->head);
}

void ProcedureEmitter::emitTransfer(const graph::Transfer &transfer) {
  Around around = this->transfer(transfer);
  // `return a, b;` has one operand.
  if (const TokenRange event = transfer.statement->head; !transfer.callee && !tokens_.is(event.begin, "{") &&
                                                         !transfer.isTyped &&
                                                         tokens_.find(event, TokenKind::Comma) != event.end)
    around = {around.before + "(", ")" + around.after};
  emitAround(around, transfer.statement->head);
}

void ProcedureEmitter::emit(const op::Await &op) {
  const graph::Wait &wait = procedure_.waits[op.wait];
  const syntax::Statement &statement = *wait.statement;
  const TokenIndex keyword = statement.range.begin;
  if (op.call != graph::kNone) {
    out_.lineAt(keyword, "if ({} == EVENTCODE_EBegin) ", eventCode());
    emitTransfer(procedure_.transfers[op.call]);
  }
  const bool isTimer =
      statement.kind == StatementKind::AutoWait || statement.kind == StatementKind::WaitUntil;
  out_.lineAt(isTimer ? keyword : statement.event.type, "if ({} == {}) {}", eventCode(),
              isTimer ? "EVENTCODE_ETimer" : codeOfEvent(unit_, statement.event.type),
              proceed(wait, !isTimer));
  if (op.call == graph::kNone) out_.line("if ({} == EVENTCODE_EBegin) {}", eventCode(), verdict(true));
  out_.line("{}", verdict(false));
}

void ProcedureEmitter::emit(const op::Handlers &op) {
  out_.lineAt(procedure_.waits[op.wait].statement->range.begin, "switch ({}) {{", eventCode());
}

void ProcedureEmitter::emit(const op::Handler &op) {
  out_.indentLike(op.handler->range.begin);
  if (op.handler->kind == StatementKind::On)
    out_.lineAt(op.handler->event.type, "case {}: {{", codeOfEvent(unit_, op.handler->event.type));
  else
    out_.lineAt(op.handler->range.begin, "default: {{");
  out_.indent();
}

void ProcedureEmitter::emit(const op::EndHandler &op) {
  out_.text(fmt::format(" {}{} }}", op.isReached ? fallOffCheck() : "", verdict(true)));
  out_.outdent();
  out_.outdent();
}

void ProcedureEmitter::emit(const op::EndHandlers &op) {
  out_.lineAt(procedure_.waits[op.wait].statement->range.end - 1, "}} {}", verdict(false));
}

void ProcedureEmitter::emit(const op::Transfer &op) {
  const graph::Transfer &transfer = procedure_.transfers[op.transfer];
  out_.moveTo(transfer.statement->range.begin);
  emitTransfer(transfer);
  out_.consumedTo(transfer.statement->range.end);
}

void ProcedureEmitter::emit(const op::Verdict &op) {
  const syntax::Statement &statement = *op.statement;
  const bool stops = statement.kind == StatementKind::Stop;
  const bool taken = statement.kind != StatementKind::Pass;
  if (op.wait != graph::kNone)
    replace(statement, stops ? stop(procedure_.waits[op.wait]) : verdict(taken));
  else if (stops && procedure_.strayStops.at(&statement).state != graph::kNone)
    replace(statement, strayStop(procedure_.strayStops.at(&statement)));
  else
    replace(statement, "{ " + rest(procedure_.blocks[block_].restState, taken) + " }");
}

void ProcedureEmitter::emit(const op::FallOff & /*op*/) {
  out_.lineAt(procedure_.declaration->syntax->body.range.end - 1, "{}",
              procedure_.declaration->isTyped() ? returnNothing()
              : procedure_.canFallOff
                  ? std::string(fallOffCheck()) + rest(procedure_.blocks[block_].restState, true)
                  : verdict(true));
}

} // namespace ecc::emit
