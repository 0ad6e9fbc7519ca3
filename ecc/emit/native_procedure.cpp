#include "emit/native_procedure.h"

#include "emit/class_parts.h"
#include "emit/native_identity.h"
#include "emit/procedure_emitter.h"
#include "graph/saved_frames.h"

#include <llvm/ADT/StringExtras.h>

namespace ecc::emit {
namespace {

using syntax::StatementKind;

/// Whether the procedure takes the slot of another. Under --permissive, a clause that cannot work is ignored.
bool takesOverSlot(const Unit &unit, const model::Procedure &procedure) {
  const syntax::Target target = procedure.syntax->overridden;
  return procedure.overrides() && !procedure.isMain() && !unit.tokens().is(target.name, "Main") &&
         unit.surroundings.resolve(target).module != &unit.module();
}

class NativeProcedure final : public ProcedureEmitter {
public:
  NativeProcedure(const Unit &unit, const graph::Procedure &procedure, Writer &out)
      : ProcedureEmitter(unit, procedure, out), owner_(unit.module().entityClass->name),
        name_(procedure.declaration->name),
        frame_(fmt::format("{}::es_frame<{}>", owner_, &procedure - unit.graph.data())),
        suffix_(fmt::format("{}_{}", owner_, name_)) {}

  void define() {
    const bool hasFrame = procedure_.hasKeptLocals();
    out_.blank();
    if (hasFrame) defineFrame();
    out_.line("extern const es::detail::State es_states_{}[{}];", suffix_, procedure_.states.size());
    defineFunction(hasFrame);
    defineStates();
    const std::string identity = defineIdentity(unit_, procedure_, suffix_, out_);
    out_.line("constinit const es::detail::Procedure {0}::es_procedure_{1}{{\"{1}\", &{0}::es_class, "
              "es_slot_{1}, es_states_{0}_{1}, {2}, {3}}};",
              owner_, name_, hasFrame ? fmt::format("&es_frame_type_{}", suffix_) : "nullptr", identity);
  }

private:
  void defineFunction(bool hasFrame) {
    out_.lineAt(procedure_.declaration->syntax->name,
                "es::detail::Verdict {}::es_run_{}([[maybe_unused]] es::detail::Activation &es_run) {{",
                owner_, name_);
    out_.indent();
    if (hasFrame) out_.line("auto &es_locals = es_run.es_locals<{}>();", frame_);
    emitBody();
    out_.close();
  }

  std::string fieldOf(graph::LocalId id) const {
    return fmt::format("{}_{}", procedure_.locals[id].name, id);
  }
  TokenIndex positionOf(TokenIndex token) const { return token - procedure_.declaration->syntax->name; }

  /// The bounds of an array, with an empty first one counted from the initialiser.
  std::string boundsOf(const graph::Local &local) const {
    const syntax::Declarator &declarator = local.declarator;
    if (declarator.bounds.empty() || !tokens_.is(declarator.bounds.begin + 1, "]"))
      return tokens_.spelling(declarator.bounds);
    const TokenIndex value =
        declarator.initializer.begin + (tokens_.is(declarator.initializer.begin, "=") ? 1 : 0);
    const TokenRange items = tokens_.opensGroup(value) ? tokens_.group(value).inside()
                                                       : TokenRange{value, declarator.initializer.end};
    const std::string inner = tokens_.spelling({declarator.bounds.begin + 2, declarator.bounds.end});
    if (inner.empty() && tokens_.kind(items.begin) == TokenKind::String && isArithmeticType(local.type))
      return fmt::format("[sizeof({}) / sizeof({})]", tokens_.spelling(items), local.type);
    std::size_t count = 0;
    for (TokenIndex at = items.begin; at < items.end;
         at = syntax::findListComma(tokens_, {at, items.end}) + 1)
      ++count;
    return fmt::format("[{}]{}", count, inner);
  }

  void defineField(graph::LocalId id) {
    const graph::Local &local = procedure_.locals[id];
    if (local.sizeConstants.empty()) {
      out_.lineAt(local.token, "{} {}{};", local.type, fieldOf(id), boundsOf(local));
      return;
    }
    std::string constants;
    for (const graph::DeclarationId constant : local.sizeConstants)
      constants += asStaticDeclaration(procedure_.declarations[constant].syntax, tokens_) + " ";
    out_.lineAt(local.token, "struct es_size_{0} {{ {1}using es_type = {2}{3}; }}; es_size_{0}::es_type {4};",
                id, constants, local.type, boundsOf(local), fieldOf(id));
  }

  void defineFrame() {
    std::vector<graph::LocalId> kept;
    for (graph::LocalId id = 0; id < procedure_.locals.size(); ++id)
      if (procedure_.locals[id].kept) kept.push_back(id);
    out_.open("template <> struct {} {{", frame_);
    for (const graph::LocalId id : kept) defineField(id);
    out_.close("};");
    const std::vector<TokenIndex> neededUntil = graph::neededUntil(procedure_);
    out_.open("static constexpr es::detail::Local es_locals_{}[] = {{", suffix_);
    for (const graph::LocalId id : kept) {
      const graph::Local &local = procedure_.locals[id];
      out_.lineAt(local.token, "{{es::detail::field<&{}::{}>(\"{}\"), {}, {}, {}}},", frame_, fieldOf(id),
                  local.name, positionOf(graph::scopeBegin(local, tokens_)), positionOf(local.scopeEnd),
                  positionOf(neededUntil[id]));
    }
    out_.close("};");
    out_.line("static constexpr auto es_frame_type_{0} = es::detail::frame_type<{1}>(es_locals_{0});",
              suffix_, frame_);
  }

  /// What a waiting state waits for, in the words of the script.
  std::string describeWait(const syntax::Statement &wait) const {
    if (wait.kind == StatementKind::AutoWait) return "autowait for ETimer";
    if (wait.kind == StatementKind::WaitEvent)
      return fmt::format("waitevent for {}", tokens_.text(wait.event.type));
    if (wait.kind == StatementKind::AutoCall)
      return fmt::format("autocall {} for {}", tokens_.text(wait.target.name), tokens_.text(wait.event.type));
    std::vector<std::string_view> events;
    for (const syntax::Statement &handler : wait.children)
      if (handler.isHandler())
        events.push_back(handler.kind == StatementKind::On ? tokens_.text(handler.event.type) : "any other");
    return events.empty() ? "wait for nothing" : fmt::format("wait for {}", llvm::join(events, ", "));
  }

  /// The events that a waiting state has code for, as one more member of its entry, unless that may be any.
  std::string eventFilter(const syntax::Statement &wait) const {
    std::string codes = wait.kind == StatementKind::Wait ? "" : "EVENTCODE_EBegin, ";
    if (wait.kind == StatementKind::AutoWait) codes += "EVENTCODE_ETimer";
    if (wait.event.type != kNoToken) codes += fmt::format("EVENTCODE_{}", tokens_.text(wait.event.type));
    for (const syntax::Statement &handler : wait.children) {
      if (handler.kind != StatementKind::On) return {};
      codes += fmt::format("{}EVENTCODE_{}", codes.empty() ? "" : ", ", tokens_.text(handler.event.type));
    }
    return fmt::format(", es::detail::event_bits<{}>", codes);
  }

  void defineStates() {
    out_.open("constinit const es::detail::State es_states_{}[] = {{", suffix_);
    for (graph::StateId id = 0; id < procedure_.states.size(); ++id) {
      const graph::State &state = procedure_.states[id];
      const bool waits = state.kind == graph::StateKind::Waiting;
      TokenIndex place = state.position;
      if (state.statement != nullptr)
        place = waits || state.kind == graph::StateKind::LoopTop ? state.statement->range.begin
                                                                 : state.position - 1;
      out_.line("{{es::detail::invoke<&{0}::es_run_{1}>, &{0}::es_procedure_{1}, {2}, {3}, {4}, {5}}},",
                owner_, name_, id, tokens_.line(place), positionOf(state.position),
                waits ? stringLiteral(describeWait(*state.statement)) + eventFilter(*state.statement)
                      : "nullptr");
    }
    out_.close("};");
  }

  std::string stateAt(graph::StateId state) const { return fmt::format("es_states_{}[{}]", suffix_, state); }
  /// The runtime says whether the code may go straight on, or must be entered again through `HandleEvent`.
  std::string goOnIf(std::string_view method, graph::StateId state) const {
    return fmt::format("{{ if (es_run.es_{}({})) goto {}; return es_run.es_verdict(); }}", method,
                       stateAt(state), labelOfState(state));
  }

  std::string currentState() const override { return "es_run.es_state()"; }
  std::string stateValue(graph::StateId state) const override { return std::to_string(state); }
  std::string eventCode() const override { return "es_run.es_code()"; }
  std::string verdict(bool taken) const override {
    return taken ? "return es::detail::Verdict::Taken;" : "return es::detail::Verdict::Passed;";
  }
  std::string_view fallOffCheck() const override { return ""; }
  std::string rest(graph::StateId state, bool taken) const override {
    return state == 0 ? verdict(taken)
                      : fmt::format("es_run.es_rest({}); {}", stateAt(state), verdict(taken));
  }

  std::string bindEvent(graph::LocalId id) const override {
    const graph::Local &local = procedure_.locals[id];
    if (local.kept)
      return fmt::format("es_locals.{} = es_run.es_event<{}>(); {}", fieldOf(id), local.type, bindKept(id));
    return fmt::format("[[maybe_unused]] const {0} &{1} = es_run.es_event<{0}>();", local.type, local.name);
  }

  Around enterWait(const graph::Wait &wait) const override {
    if (wait.statement->kind == StatementKind::AutoCall) return {goOnIf("begin", wait.waiting), ""};
    const bool wantsBegin =
        wait.statement->kind == StatementKind::Wait || tokens_.is(wait.statement->event.type, "EBegin");
    const std::string_view method = wantsBegin ? "wait" : "sleep";
    return {fmt::format("return es_run.es_{}({}, ", method, stateAt(wait.waiting)), ");",
            "es::detail::kNoTimer"};
  }

  std::string proceed(const graph::Wait &wait, bool withEvent) const override {
    return goOnIf(withEvent ? "receive" : "wake", wait.after);
  }
  std::string stop(const graph::Wait &wait) const override { return goOnIf("stop", wait.after); }
  std::string strayStop(graph::StateRef target) const override {
    return fmt::format("return es_run.es_stop_in(es_procedure_{}, {});",
                       unit_.graph[target.procedure].declaration->name, target.state);
  }

  Around transfer(const syntax::Statement &statement) const override {
    if (statement.kind == StatementKind::Return) return {"return es_run.es_leave(", ");", "EVoid()"};
    const syntax::Target target = statement.target;
    const std::string callee =
        target.qualified()
            ? fmt::format("{}::es_procedure_{}", tokens_.text(target.className), tokens_.text(target.name))
            : fmt::format("es_slot_{}", tokens_.text(target.name));
    return {fmt::format("return es_run.es_{}({}, ", statement.kind == StatementKind::Jump ? "jump" : "call",
                        callee),
            ");", "EVoid()"};
  }

  std::string loopTurn(const syntax::Statement &loop) const override {
    return fmt::format("es_run.es_turn({});", tokens_.line(loop.range.begin));
  }
  std::string bindKept(graph::LocalId id) const override {
    const graph::Local &local = procedure_.locals[id];
    return fmt::format("[[maybe_unused]] {}auto &{} = es_locals.{};", local.isConst ? "const " : "",
                       local.name, fieldOf(id));
  }
  std::string release(graph::LocalId id) const override {
    return fmt::format("es::detail::reset(es_locals.{});", fieldOf(id));
  }
  Around keep(graph::LocalId id) const override {
    return {"{ ", fmt::format(" es::detail::assign(es_locals.{}, {}); }} {}", fieldOf(id),
                              procedure_.locals[id].name, bindKept(id))};
  }

  std::string_view owner_;
  std::string_view name_;
  std::string frame_;
  /// Makes the names of tables unique in the program, so that generated files can be compiled as one.
  std::string suffix_;
};

} // namespace

void declareNativeProcedures(const Unit &unit, Writer &out) {
  const model::Class &entity = *unit.module().entityClass;
  out.line("template <int> struct es_frame;");
  forEachProcedure(unit, out, Directives::All, [&](const graph::Procedure &procedure) {
    const model::Procedure &declaration = *procedure.declaration;
    const syntax::Target overridden = declaration.syntax->overridden;
    out.line("es::detail::Verdict es_run_{}(es::detail::Activation &);", declaration.name);
    out.line("static const es::detail::Procedure es_procedure_{};", declaration.name);
    if (takesOverSlot(unit, declaration))
      out.line("static constexpr int es_slot_{} = {}::es_slot_{};", declaration.name,
               unit.tokens().text(overridden.className), unit.tokens().text(overridden.name));
  });
  // Slots work like a virtual table. They are counted by C++, so the base's source need not be at hand.
  out.open("enum : int {{");
  out.line("es_slots_before = {}::es_slots_end - 1,", entity.base);
  forEachProcedure(unit, out, Directives::Conditionals, [&](const graph::Procedure &procedure) {
    if (!procedure.declaration->isMain() && !takesOverSlot(unit, *procedure.declaration))
      out.line("es_slot_{},", procedure.declaration->name);
  });
  out.line("es_slots_end");
  out.close("};");
}

void defineNativeProcedure(const Unit &unit, const graph::Procedure &procedure, Writer &out) {
  NativeProcedure(unit, procedure, out).define();
}

} // namespace ecc::emit
