#include "emit/procedure_emitter.h"

#include <llvm/ADT/STLExtras.h>

namespace ecc::emit {

using graph::OpKind;
using graph::Visibility;
using syntax::StatementKind;

namespace {

bool hasSpecifier(const syntax::Declaration &declaration, const Tokens &tokens,
                  std::initializer_list<std::string_view> words) {
  for (TokenIndex at = declaration.specifiers.begin; at < declaration.specifiers.end; at = tokens.skip(at))
    if (tokens.isAny(at, words)) return true;
  return false;
}

} // namespace

std::string asStaticDeclaration(const syntax::Declaration &declaration, const Tokens &tokens) {
  const bool isValue = !declaration.declarators.empty() && (declaration.isConst || declaration.isConstexpr) &&
                       !hasSpecifier(declaration, tokens, {"static", "typedef", "extern"});
  const TokenRange text{isValue ? declaration.specifiers.begin : declaration.range.begin,
                        declaration.range.end};
  return fmt::format("{}{}{}", isValue ? "static " : "", tokens.text(text),
                     tokens.is(text.end - 1, ";") ? "" : ";");
}

void ProcedureEmitter::emitBody() {
  emitHoisted();
  emitDispatch();
  for (const graph::LayoutItem &item : procedure_.layout) emitLayout(item);
}

void ProcedureEmitter::emitHoisted() {
  for (const graph::Declaration &declaration : procedure_.declarations) {
    const syntax::Declaration &written = declaration.syntax;
    if (declaration.visibility == Visibility::Hoisted) {
      out_.lineAt(written.range.begin, "{}", asStaticDeclaration(written, tokens_));
    } else if (declaration.visibility == Visibility::HoistedStorage) {
      const syntax::Declarator &declarator = written.declarators.front();
      out_.lineAt(written.range.begin, "static {}{}{} {};",
                  hasSpecifier(written, tokens_, {"thread_local"}) ? "thread_local " : "",
                  written.isConst && declarator.isPointer ? "const " : "", written.type,
                  tokens_.spelling({declarator.range.begin, declarator.initializer.begin}));
    }
  }
}

void ProcedureEmitter::emitDispatch() {
  if (procedure_.waits.empty()) return;
  out_.line("switch ({}) {{", currentState());
  for (graph::StateId id = 1; id < procedure_.states.size(); ++id)
    if (procedure_.isEnterable(procedure_.states[id]))
      out_.line("case {}: goto {};", stateValue(id), labelOfState(id));
  out_.line("default: break;");
  out_.line("}}");
}

void ProcedureEmitter::emitLayout(const graph::LayoutItem &item) {
  using Kind = graph::LayoutItem::Kind;
  switch (item.kind) {
  case Kind::Open: out_.open("{{"); break;
  case Kind::Close: out_.close(); break;
  case Kind::Block: emitBlock(item.index); break;
  case Kind::Hide: hide(item.index); break;
  case Kind::Repeat:
    if (const graph::Declaration &declaration = procedure_.declarations[item.index];
        declaration.visibility == Visibility::Repeated)
      out_.lineAt(declaration.syntax.range.begin, "{}", asStaticDeclaration(declaration.syntax, tokens_));
    else if (declaration.visibility == Visibility::OwnBlock)
      for (const graph::LocalId local : declaration.locals) hide(local);
    break;
  }
}

void ProcedureEmitter::hide(graph::LocalId id) {
  const graph::Local &local = procedure_.locals[id];
  // As the name of an incomplete type it is an error in any expression, even one that a macro brings.
  if (!local.rebinds)
    out_.line("struct {}; // {}", local.name, local.kept ? "in the frame from here on" : "gone from here on");
}

bool ProcedureEmitter::redeclaresBinding(const graph::Block &block) const {
  std::unordered_set<std::string_view> bound;
  for (const graph::LocalId id : block.bindings) bound.insert(procedure_.locals[id].name);
  const auto isBound = [&](graph::LocalId id) { return bound.contains(procedure_.locals[id].name); };
  return llvm::any_of(block.ops, [&](const graph::Op &op) {
    return (op.kind == OpKind::BindEvent && isBound(op.index)) ||
           (op.kind == OpKind::Declare && llvm::any_of(procedure_.declarations[op.index].locals, isBound));
  });
}

void ProcedureEmitter::emitBlock(graph::BlockId id) {
  const graph::Block &block = procedure_.blocks[id];
  const bool braced = procedure_.blocks.size() > 1;
  if (procedure_.labels[block.label].used)
    out_.open("{}: {{", labelOf(block.label));
  else if (braced)
    out_.open("{{");
  for (const graph::LocalId local : block.bindings) out_.line("{}", bindKept(local));
  const bool nested = !block.bindings.empty() && redeclaresBinding(block);
  if (nested) out_.open("{{");
  for (const graph::Op &op : block.ops) emitOp(op, block);
  if (nested) out_.close();
  if (braced) out_.close();
}

void ProcedureEmitter::emitAround(const Around &around, TokenRange expression) {
  out_.text(around.before);
  if (expression.empty()) out_.text(around.whenEmpty);
  out_.copy(expression);
  out_.text(around.after);
}

void ProcedureEmitter::replace(const syntax::Statement &statement, const Around &around,
                               TokenRange expression) {
  out_.moveTo(statement.range.begin);
  emitAround(around, expression);
  out_.consumedTo(statement.range.end);
}

void ProcedureEmitter::emitOp(const graph::Op &op, const graph::Block &block) {
  switch (op.kind) {
  case OpKind::Code: out_.source(op.range); break;
  case OpKind::Evaluate:
  case OpKind::If:
  case OpKind::Switch:
    out_.lineAt(op.range.begin, "");
    if (op.kind == OpKind::Evaluate) {
      emitAround({"", ";"}, op.range);
    } else {
      emitAround({op.kind == OpKind::If ? "if (" : "switch (", ") {"}, op.range);
      out_.indent();
    }
    break;
  case OpKind::Open: out_.open("{{"); break;
  case OpKind::Close: out_.close(); break;
  case OpKind::Label:
    if (procedure_.labels[op.index].used) out_.label(labelOf(op.index) + ":;");
    break;
  case OpKind::Goto: emitGoto(op); break;
  case OpKind::LoopTurn:
    if (const std::string turn = loopTurn(*op.statement); !turn.empty())
      out_.lineAt(op.statement->range.begin, "{}", turn);
    break;
  case OpKind::Declare: emitDeclaration(procedure_.declarations[op.index]); break;
  case OpKind::BindEvent:
    // It is declared even if it seems unused, since a macro from a header may use it.
    if (const graph::Local &local = procedure_.locals[op.index]; local.used || !local.redeclared)
      out_.lineAt(local.token, "{}", bindEvent(op.index));
    break;
  case OpKind::EnterWait: {
    const syntax::Statement &wait = *procedure_.waits[op.index].statement;
    out_.moveTo(wait.range.begin);
    emitAround(enterWait(procedure_.waits[op.index]),
               wait.kind == StatementKind::AutoCall ? TokenRange{} : wait.head);
    break;
  }
  case OpKind::Await: emitAwait(procedure_.waits[op.index]); break;
  case OpKind::Handlers:
    out_.lineAt(procedure_.waits[op.index].statement->range.begin, "switch ({}) {{", eventCode());
    break;
  case OpKind::Handler:
    if (op.statement->kind == StatementKind::On)
      out_.lineAt(op.statement->event.type, "case EVENTCODE_{}: {{", tokens_.text(op.statement->event.type));
    else
      out_.lineAt(op.statement->range.begin, "default: {{");
    out_.indent();
    break;
  case OpKind::EndHandler:
    out_.outdent();
    out_.text(op.index == 1 ? fmt::format(" {}{} }}", fallOffCheck(), verdict(true))
                            : fmt::format(" {} }}", verdict(true)));
    break;
  case OpKind::EndHandlers: out_.lineAt(op.statement->range.end - 1, "}} {}", verdict(false)); break;
  case OpKind::Action: emitAction(op, block); break;
  case OpKind::FallOff: {
    const TokenIndex closingBrace = procedure_.declaration->syntax->body.range.end - 1;
    out_.lineAt(closingBrace, "{}",
                procedure_.canFallOff ? std::string(fallOffCheck()) + rest(block.restState, true)
                                      : verdict(true));
    break;
  }
  }
}

void ProcedureEmitter::emitGoto(const graph::Op &op) {
  std::string code;
  for (const graph::LocalId local : op.released)
    if (procedure_.locals[local].kept) code += release(local) + " ";
  const bool compound = !code.empty();
  code += op.index == graph::kNone ? verdict(true) : fmt::format("goto {};", labelOf(op.index));
  if (op.statement != nullptr)
    replace(*op.statement, {compound ? "{ " + code + " }" : code, ""});
  else
    out_.line("{}", code);
}

void ProcedureEmitter::emitDeclaration(const graph::Declaration &declaration) {
  const syntax::Declaration &written = declaration.syntax;
  const bool keepsAny =
      llvm::any_of(declaration.locals, [&](graph::LocalId id) { return procedure_.locals[id].kept; });
  out_.moveTo(written.range.begin);
  if (declaration.visibility == Visibility::HoistedStorage) {
    const syntax::Declarator &declarator = written.declarators.front();
    emitAround({"{ static const bool ecc_once = (", ", true); (void)ecc_once; }"},
               {declarator.name, declarator.range.end});
  } else if (declaration.visibility == Visibility::Hoisted) {
    out_.text(";");
  } else if (!keepsAny) {
    out_.copy(written.range);
    if (!tokens_.is(written.range.end - 1, ";")) out_.text(";");
  } else {
    // Each variable gets a declaration of its own, since a later initialiser may use an earlier variable.
    const std::string specifiers = tokens_.spelling(written.specifiers) + " ";
    for (std::size_t index = 0; index < written.declarators.size(); ++index) {
      const graph::LocalId local = declaration.locals[index];
      const syntax::Declarator &declarator = written.declarators[index];
      const Around storing = procedure_.locals[local].kept ? keep(local) : Around{};
      const bool needsValue = procedure_.locals[local].kept && declarator.initializer.empty();
      emitAround(
          {(index > 0 ? " " : "") + storing.before + specifiers, (needsValue ? "{};" : ";") + storing.after},
          declarator.range);
    }
  }
  out_.consumedTo(written.range.end);
}

void ProcedureEmitter::emitAwait(const graph::Wait &wait) {
  const syntax::Statement &statement = *wait.statement;
  const TokenIndex keyword = statement.range.begin;
  if (statement.kind == StatementKind::AutoCall) {
    out_.lineAt(keyword, "if ({} == EVENTCODE_EBegin) ", eventCode());
    emitAround(transfer(statement), statement.head);
  }
  const bool isTimer = statement.kind == StatementKind::AutoWait;
  out_.lineAt(isTimer ? keyword : statement.event.type, "if ({} == EVENTCODE_{}) {}", eventCode(),
              isTimer ? "ETimer" : tokens_.text(statement.event.type), proceed(wait, !isTimer));
  if (statement.kind != StatementKind::AutoCall)
    out_.line("if ({} == EVENTCODE_EBegin) {}", eventCode(), verdict(true));
  out_.line("{}", verdict(false));
}

void ProcedureEmitter::emitAction(const graph::Op &op, const graph::Block &block) {
  const syntax::Statement &action = *op.statement;
  const bool inHandler = op.index != graph::kNone;
  if (action.kind == StatementKind::Resume || action.kind == StatementKind::Break ||
      action.kind == StatementKind::Pass) {
    const bool taken = action.kind != StatementKind::Pass;
    replace(action, {inHandler ? verdict(taken) : "{ " + rest(block.restState, taken) + " }", ""});
  } else if (action.kind != StatementKind::Stop) {
    replace(action, transfer(action), action.head);
  } else if (inHandler) {
    replace(action, {stop(procedure_.waits[op.index]), ""});
  } else {
    const graph::StateRef target = procedure_.strayStops.at(&action);
    replace(
        action,
        {target.state == graph::kNone ? "{ " + rest(block.restState, true) + " }" : strayStop(target), ""});
  }
}

} // namespace ecc::emit
