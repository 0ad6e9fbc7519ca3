#include "emit/native_procedure_tables.h"

#include "emit/class_parts.h"
#include "emit/declaration_emitter.h"
#include "emit/native_identity.h"
#include "emit/native_patching.h"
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
    defineCleanups();
    defineStates();
    const std::string identity = defineIdentity(unit_, procedure_, suffix_, out_);
    out_.open("constinit const es::detail::Procedure {}::es_procedure_{}{{", owner_, name_);
    out_.line(".name = \"{}\",", name_);
    out_.line(".owner = &{}::es_class,", owner_);
    out_.line(".slot = {},", unit_.module().entityClass->isFreeProcedure()
                                 ? "es::detail::kNoSlot"
                                 : fmt::format("es_slot_{}", name_));
    out_.line(".states = {{&es_states_{}[0], {}}},", suffix_, procedure_.states.size());
    out_.line(".frame_type = {},", procedure_.hasFrame() ? "&es_frame_type_" + suffix_ : "nullptr");
    out_.line(".identity = {},", identity);
    if (procedure_.declaration->isTyped()) out_.line(".is_typed = true,");
    if (!procedure_.cleanups.empty())
      out_.line(".cleanups = {{&es_cleanups_{}[0], {}}},", suffix_, procedure_.cleanups.size());
    defineInitialValues(unit_, procedure_, out_);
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
                  ".needed_until = {}, .es_id = {}}},",
                  suffix_, id, local.name, positionOf(graph::scopeBegin(local, tokens_)),
                  positionOf(local.scopeEnd), positionOf(neededUntil[id]), id);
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
    if (wait.kind == StatementKind::Await) return "await " + std::string(tokens_.text(wait.target.name));
    if (syntax::isOfStrands(wait.kind)) return std::string(tokens_.text(wait.range.begin));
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
    if (wait.kind == StatementKind::Await || syntax::hasArms(wait.kind))
      return ", .events = es::detail::event_bits<EVENTCODE_EBegin, es::detail::kCarrierCode>";
    std::string codes = wait.kind != StatementKind::Wait    ? "EVENTCODE_EBegin, "
                        : procedure_.declaration->isTyped() ? "EVENTCODE_EBegin"
                                                            : "";
    if (wait.kind == StatementKind::AutoWait || wait.kind == StatementKind::WaitUntil)
      codes += "EVENTCODE_ETimer";
    if (wait.event.type != kNoToken) codes += codeOfEvent(unit_, wait.event.type);
    for (const syntax::Statement &handler : wait.children) {
      if (handler.kind != StatementKind::On) return {};
      codes += (codes.empty() ? "" : ", ") + codeOfEvent(unit_, handler.event.type);
    }
    return fmt::format(", .events = es::detail::event_bits<{}>", codes);
  }

  std::string cleanupAt(graph::CleanupId id) const {
    return id == graph::kNone ? "nullptr" : fmt::format("&es_cleanups_{}[{}]", suffix_, id);
  }

  void defineCleanups() {
    if (procedure_.cleanups.empty()) return;
    out_.open("constinit const es::detail::Cleanup es_cleanups_{}[] = {{", suffix_);
    for (const graph::Cleanup &cleanup : procedure_.cleanups)
      out_.line("{{.outer = {}, .body = &es_states_{}[{}], .is_branch = {}}},", cleanupAt(cleanup.outer),
                suffix_, cleanup.body, cleanup.isBranch);
    out_.close("};");
  }

  /// Defines the state's `StatePlace` if it needs one, and returns the member that points to it.
  std::string definePlace(graph::StateId id) {
    const graph::State &state = procedure_.states[id];
    const graph::Place &place = state.place;
    const StatementKind kind =
        state.kind == graph::StateKind::Waiting ? state.statement->kind : StatementKind::Simple;
    const std::string_view waits = syntax::hasArms(kind)          ? "Arms"
                                   : kind != StatementKind::Await ? "Events"
                                   : state.result == graph::kNone ? "Callee"
                                                                  : "Other";
    if (place.depth == 0 && place.cleanup == graph::kNone && waits == "Events") return "";
    out_.line(
        "static constexpr es::detail::StatePlace es_place_{}_{}{{.depth = {}, .floor = {}, .in_branch = {}, "
        ".waits = es::detail::StatePlace::Waits::For{}, .cleanup = {}{}{}}};",
        suffix_, id, place.depth, place.depth == 0 ? 0 : positionOf(place.floor), place.inBranch, waits,
        cleanupAt(place.cleanup),
        state.result == graph::kNone
            ? ""
            : fmt::format(", .take_result = es::detail::take_result<es_frame_{}, {}>", suffix_, state.result),
        place.depth == 0 || procedure_.floorsWithLocals.contains(place.floor) ? "" : ", .has_locals = false");
    return fmt::format(", .place = &es_place_{}_{}", suffix_, id);
  }

  void defineStates() {
    std::vector<std::string> places;
    places.reserve(procedure_.states.size());
    for (graph::StateId id = 0; id < procedure_.states.size(); ++id) places.push_back(definePlace(id));
    out_.open("constinit const es::detail::State es_states_{}[] = {{", suffix_);
    for (graph::StateId id = 0; id < procedure_.states.size(); ++id) {
      const graph::State &state = procedure_.states[id];
      const bool waits = state.kind == graph::StateKind::Waiting;
      TokenIndex place = state.position;
      if (state.statement != nullptr)
        place = waits || state.kind == graph::StateKind::LoopTop || state.kind == graph::StateKind::Step ||
                        state.kind == graph::StateKind::StrandStart
                    ? state.statement->range.begin
                    : state.position - 1;
      out_.line("{{.run = es::detail::invoke<&{0}::es_run_{1}{7}>, .procedure = &{0}::es_procedure_{1}, "
                ".index = {2}, .line = {3}, .position = {4}, .awaits = {5}{6}}},",
                owner_, name_, id, tokens_.line(place), positionOf(state.position),
                waits ? stringLiteral(describeWait(*state.statement)) + eventFilter(*state.statement)
                      : "nullptr",
                places[id], waits ? fmt::format(", ES_DETAIL_WAIT_INDEX({})", id) : "");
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
