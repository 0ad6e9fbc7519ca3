#include "emit/native_procedure_tables.h"

#include "emit/declaration_emitter.h"
#include "emit/native_identity.h"
#include "graph/saved_frames.h"

#include <llvm/ADT/StringExtras.h>

namespace ecc::emit {
namespace {

using syntax::StatementKind;

class ProcedureTables {
public:
  ProcedureTables(const Unit &unit, const graph::Procedure &procedure, Writer &out)
      : unit_(unit), tokens_(unit.tokens()), procedure_(procedure), out_(out),
        owner_(unit.module().entityClass->name), name_(procedure.declaration->name),
        suffix_(procedureSuffix(unit, procedure)), presence_(unit, procedure, out) {}

  void define() {
    if (procedure_.hasFrame()) defineFrame();
    defineStates();
    const std::string identity = defineIdentity(unit_, procedure_, suffix_, out_);
    out_.open("constinit const es::detail::Procedure {}::es_procedure_{}{{", owner_, name_);
    out_.line(".name = \"{}\",", name_);
    out_.line(".owner = &{}::es_class,", owner_);
    out_.line(".slot = es_slot_{},", name_);
    out_.line(".states = es_states_{},", suffix_);
    out_.line(".frame_type = {},", procedure_.hasFrame() ? "&es_frame_type_" + suffix_ : "nullptr");
    out_.line(".identity = {},", identity);
    out_.close("};");
    out_.blank();
  }

private:
  TokenIndex positionOf(TokenIndex token) const { return token - procedure_.declaration->syntax->name; }

  void defineFrame() {
    out_.line("namespace {{");
    out_.open("struct es_frame_{0} : es::detail::Slots<es_frame_{0}", suffix_);
    for (graph::LocalId id = 0; id < procedure_.locals.size(); ++id)
      if (procedure_.locals[id].storage != graph::Storage::Block)
        presence_.whereDeclared(id, [&] { out_.line(", {} /* {} */", id, procedure_.locals[id].name); });
    out_.close("> {};");
    out_.line("}}");

    const std::vector<TokenIndex> neededUntil = graph::neededUntil(procedure_);
    out_.open("static constexpr es::detail::Local es_locals_{}[] = {{", suffix_);
    for (graph::LocalId id = 0; id < procedure_.locals.size(); ++id) {
      const graph::Local &local = procedure_.locals[id];
      if (local.storage != graph::Storage::Kept) continue;
      presence_.whereDeclared(id, [&] {
        out_.line("{{.field = es::detail::local_field<es_frame_{}, {}>(\"{}\"), .from = {}, .to = {}, "
                  ".needed_until = {}}},",
                  suffix_, id, local.name, positionOf(graph::scopeBegin(local, tokens_)),
                  positionOf(local.scopeEnd), positionOf(neededUntil[id]));
      });
    }
    out_.line("{{}},");
    out_.close("};");
    out_.line("static constexpr auto es_frame_type_{0} = "
              "es::detail::frame_type<es_frame_{0}>(es::detail::entries(es_locals_{0}));",
              suffix_);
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
    return fmt::format(", .events = es::detail::event_bits<{}>", codes);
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
      out_.line(
          "{{.run = es::detail::invoke<&{0}::es_run_{1}>, .procedure = &{0}::es_procedure_{1}, .index = {2}, "
          ".line = {3}, .position = {4}, .awaits = {5}}},",
          owner_, name_, id, tokens_.line(place), positionOf(state.position),
          waits ? stringLiteral(describeWait(*state.statement)) + eventFilter(*state.statement) : "nullptr");
    }
    out_.close("};");
  }

  const Unit &unit_;
  const Tokens &tokens_;
  const graph::Procedure &procedure_;
  Writer &out_;
  std::string_view owner_;
  std::string_view name_;
  std::string suffix_;
  Presence presence_;
};

} // namespace

void defineProcedureTables(const Unit &unit, const graph::Procedure &procedure, Writer &out) {
  ProcedureTables(unit, procedure, out).define();
}

} // namespace ecc::emit
