#include "graph/flow_warnings.h"

#include "model/checks.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace ecc::graph {
namespace {

using syntax::Statement;
using syntax::StatementKind;

/// The checks follow jumps only this far, which keeps them linear in a long chain of procedures.
constexpr std::size_t kMostProceduresFollowed = 64;

class FlowChecker {
public:
  FlowChecker(const ClassGraph &graph, const std::vector<FlowTable> &flows,
              const model::Surroundings &surroundings, Diagnostics &diagnostics)
      : graph_(graph), flows_(flows), surroundings_(surroundings), tokens_(surroundings.module().tokens),
        diagnostics_(diagnostics) {
    for (std::size_t index = 0; index < graph.size(); ++index)
      indexOf_.emplace(graph[index].declaration, index);
  }

  void run() {
    for (std::size_t index = 0; index < graph_.size(); ++index) {
      const Procedure &procedure = graph_[index];
      const Statement &body = procedure.declaration->syntax->body;
      if (procedure.declaration->isTyped() && flows_[index][body].completes != 0 &&
          tokens_.spelling(procedure.declaration->syntax->result) != "void")
        diagnostics_.report(Diag::ProcedureFallsOff, tokens_.span(body.range.end - 1),
                            "'{}' can reach its end without a result", procedure.declaration->name);
      if (procedure.canFallOff && !isPlaceholder(procedure) && surroundings_.rootBase() != "CEntity" &&
          surroundings_.rootBase() != "CLiveEntity")
        diagnostics_.report(Diag::ProcedureFallsOff, tokens_.span(body.range.end - 1),
                            "'{}' can reach its end, and then its last part runs again on every event; end "
                            "it with 'return' or 'jump'",
                            procedure.declaration->name);
      if (diagnostics_.enabled(Diag::UnreachableCode))
        syntax::forEachStatement(
            body, [&](const Statement &statement) { checkReachability(statement, flows_[index]); });
      for (const Wait &wait : procedure.waits) checkWait(*wait.statement, flows_[index]);
      for (const Transfer &transfer : procedure.transfers)
        if (!transfer.isTyped && (transfer.statement->kind == StatementKind::Call ||
                                  transfer.statement->kind == StatementKind::AutoCall))
          checkCallee(*transfer.statement);
    }
  }

private:
  Span keywordOf(const Statement &statement) const { return tokens_.span(statement.range.begin); }

  /// The classic compiler wants a procedure in every class, so bases have an empty one that nothing enters.
  bool isPlaceholder(const Procedure &procedure) const {
    const model::Procedure &declaration = *procedure.declaration;
    return graph_.front().declaration == &declaration && declaration.syntax->body.children.empty() &&
           !declaration.isMain() && !declaration.overrides() &&
           llvm::none_of(graph_, [&](const Procedure &other) {
             return llvm::any_of(other.transfers, [&](const Transfer &transfer) {
               return transfer.callee && transfer.callee->name == declaration.name;
             });
           });
  }

  void checkReachability(const Statement &list, const FlowTable &flows) {
    if (list.kind != StatementKind::Block && list.kind != StatementKind::Sequence) return;
    const Statement *deadEnd = nullptr;
    for (const Statement &statement : list.children) {
      if (flows[statement].hasEntry || flows[statement].hasCaseLabel ||
          statement.kind == StatementKind::Directive)
        deadEnd = nullptr;
      // Closing a procedure or a case with one of these is a habit, not a mistake.
      const bool isHabit = statement.kind == StatementKind::Break ||
                           statement.kind == StatementKind::Return ||
                           statement.kind == StatementKind::Resume ||
                           tokens_.isAny(statement.range.begin, {";", "ASSERT", "ASSERTALWAYS"});
      if (deadEnd != nullptr && !isHabit) {
        diagnostics_.report(Diag::UnreachableCode, keywordOf(statement), "this code never runs")
            .note(keywordOf(*deadEnd), deadEnd->kind == StatementKind::Wait
                                           ? "no handler of this wait stops it"
                                           : "control does not get past this");
        return;
      }
      if (deadEnd == nullptr && flows[statement].completes == 0) deadEnd = &statement;
    }
  }

  /// The handler that an event reaches, or null.
  const Statement *handlerFor(const Statement &wait, std::string_view event) const {
    const Statement *fallback = nullptr;
    for (const Statement &handler : wait.children) {
      if (handler.kind == StatementKind::On && tokens_.is(handler.event.type, event)) return &handler;
      if (handler.kind == StatementKind::Otherwise) fallback = &handler;
    }
    return fallback;
  }

  void checkArms(const Statement &race) {
    for (const Statement &arm : race.children)
      if (!arm.waits)
        diagnostics_.report(Diag::ArmNeverWaits, keywordOf(arm),
                            "this arm never waits, so it wins the race as soon as it starts");
  }

  void checkTimerOfCallees(const Statement &wait) {
    syntax::forEachStatement(wait, [&](const Statement &call) {
      bool complete = true;
      for (const std::size_t index :
           call.kind == StatementKind::Call ? sameFrame(call.target, complete) : std::vector<std::size_t>()) {
        const Procedure &callee = graph_[index];
        const auto timed = llvm::find_if(callee.waits, [&](const Wait &other) {
          const StatementKind kind = other.statement->kind;
          return callee.states[other.waiting].place.depth == 0 &&
                 (kind == StatementKind::AutoWait || kind == StatementKind::Wait) &&
                 !other.statement->head.empty();
        });
        if (timed == callee.waits.end()) continue;
        diagnostics_
            .report(Diag::TimerReplaced, tokens_.span(wait.head),
                    "'{}' replaces this timer with its own; run it in a 'race' beside an 'autowait'",
                    tokens_.text(call.target.name))
            .note(keywordOf(*timed->statement), "it does so here");
        return;
      }
    });
  }

  void checkWait(const Statement &wait, const FlowTable &flows) {
    for (const Statement &handler : wait.children) {
      if (!handler.isHandler() || flows[handler.children.front()].completes == 0) continue;
      diagnostics_.report(
          Diag::HandlerFallsOff, keywordOf(handler),
          "this handler can reach its end, which acts as 'resume'; say 'resume', 'stop' or 'pass'");
    }
    if (wait.kind == StatementKind::Race) checkArms(wait);
    // A program that builds with -Werror must go on doing so, and has no `race` to turn to.
    if (wait.kind == StatementKind::Wait && !wait.head.empty() && surroundings_.module().file->hasNewForms)
      checkTimerOfCallees(wait);
    if (wait.head.empty()) return;
    if (wait.kind == StatementKind::WaitEvent && !tokens_.is(wait.event.type, "ETimer"))
      diagnostics_.report(Diag::UselessTimeout, tokens_.span(wait.head),
                          "this is no timeout: the ETimer goes to the callers, and {} does not cancel it; "
                          "use 'wait' with a handler for ETimer",
                          tokens_.text(wait.event.type));
    if (wait.kind == StatementKind::Wait && handlerFor(wait, "ETimer") == nullptr)
      diagnostics_.report(Diag::UselessTimeout, tokens_.span(wait.head),
                          "this timed wait has no handler for ETimer, so the time does not end it; add 'on "
                          "(ETimer) : {{ stop; }}'");
  }

  /// The procedures that run in the frame of `target`: itself and those it jumps to. `complete` is cleared if
  /// one of them is in another file.
  std::vector<std::size_t> sameFrame(syntax::Target target, bool &complete) const {
    std::vector<std::size_t> found;
    const auto add = [&](syntax::Target next) {
      const auto index = indexOf_.find(surroundings_.resolve(next).procedure);
      if (index == indexOf_.end() || found.size() == kMostProceduresFollowed)
        complete = false;
      else if (!llvm::is_contained(found, index->second))
        found.push_back(index->second);
    };
    add(target);
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows while it is read.
    for (std::size_t next = 0; next < found.size(); ++next)
      for (const Transfer &transfer : graph_[found[next]].transfers)
        if (transfer.statement->kind == StatementKind::Jump) add(transfer.statement->target);
    return found;
  }

  /// What a callee does that matters to its callers.
  struct Behaviour {
    std::set<std::string_view> returned;
    /// It may end with an event that is not listed, or let one of its callees' events through.
    bool returnsUnknown = false;
    /// A wait that lets its EBegin through.
    const Statement *beginLeak = nullptr;
  };

  const Behaviour &behaviourOf(syntax::Target target) {
    const auto [entry, isNew] = behaviours_.try_emplace(surroundings_.resolve(target).procedure);
    Behaviour &behaviour = entry->second;
    if (!isNew) return behaviour;
    bool complete = true;
    for (const std::size_t index : sameFrame(target, complete)) {
      for (const Transfer &transfer : graph_[index].transfers) {
        const StatementKind kind = transfer.statement->kind;
        if (kind == StatementKind::Return) behaviour.returned.insert(transfer.eventType);
        behaviour.returnsUnknown |=
            kind == StatementKind::Call || (kind == StatementKind::Return && transfer.eventType.empty());
      }
      for (const Wait &wait : graph_[index].waits)
        if (wait.statement->kind == StatementKind::Wait && behaviour.beginLeak == nullptr &&
            handlerFor(*wait.statement, "EBegin") == nullptr)
          behaviour.beginLeak = wait.statement;
    }
    behaviour.returnsUnknown |= !complete;
    return behaviour;
  }

  void checkCallee(const Statement &call) {
    if (!diagnostics_.enabled(Diag::BeginLeak) && !diagnostics_.enabled(Diag::AutocallNeverResumes)) return;
    const Behaviour &callee = behaviourOf(call.target);
    const std::string_view name = tokens_.text(call.target.name);
    if (callee.beginLeak != nullptr && (call.kind == StatementKind::AutoCall || isInBeginHandler(call)))
      diagnostics_
          .report(Diag::BeginLeak, keywordOf(*callee.beginLeak),
                  "this wait lets its EBegin through to the caller; add 'on (EBegin) : {{ resume; }}'")
          .note(keywordOf(call), fmt::format("this calls '{}' again on each EBegin", name));

    const std::string_view awaited = tokens_.text(call.event.type);
    // A callee that never returns is there to be interrupted by the awaited event.
    if (call.kind != StatementKind::AutoCall || callee.returnsUnknown || callee.returned.empty() ||
        callee.returned.contains(awaited) ||
        !llvm::all_of(callee.returned, [&](std::string_view type) { return surroundings_.isEvent(type); }))
      return;
    diagnostics_
        .report(Diag::AutocallNeverResumes, tokens_.span(call.event.type),
                "'{}' only returns {}, so this autocall, which waits for {}, never resumes", name,
                llvm::join(callee.returned, " or "), awaited)
        .note(surroundings_.resolve(call.target).span(), "it is declared here");
  }

  bool isInBeginHandler(const Statement &call) {
    if (!beginHandlers_) {
      beginHandlers_.emplace();
      for (const Procedure &procedure : graph_)
        for (const Wait &wait : procedure.waits)
          if (const Statement *handler = handlerFor(*wait.statement, "EBegin"))
            beginHandlers_->emplace(handler->range.end, handler->range.begin);
    }
    const auto next = beginHandlers_->upper_bound(call.range.begin);
    return next != beginHandlers_->end() && next->second < call.range.begin;
  }

  const ClassGraph &graph_;
  const std::vector<FlowTable> &flows_;
  const model::Surroundings &surroundings_;
  const Tokens &tokens_;
  Diagnostics &diagnostics_;
  std::unordered_map<const model::Procedure *, std::size_t> indexOf_;
  std::unordered_map<const model::Procedure *, Behaviour> behaviours_;
  /// From the end of each handler that takes EBegin to its start.
  std::optional<std::map<TokenIndex, TokenIndex>> beginHandlers_;
};

std::string_view mismatch(StatementKind kind, const model::Procedure &from, const model::Procedure &to) {
  if (kind == StatementKind::Await && !to.isTyped())
    return "is a classic procedure; use 'autocall', or give it a result type";
  if (kind == StatementKind::AutoCall && to.isTyped()) return "is a typed procedure; use 'await'";
  if (kind != StatementKind::Jump || from.isTyped() == to.isTyped()) return "";
  return to.isTyped() ? "is a typed procedure, to which only a typed one can jump"
                      : "is a classic procedure, to which only a classic one can jump";
}

} // namespace

void checkFlow(const ClassGraph &graph, const std::vector<FlowTable> &flows,
               const model::Surroundings &surroundings, Diagnostics &diagnostics) {
  FlowChecker(graph, flows, surroundings, diagnostics).run();
}

void checkTransfers(const Procedure &procedure, const model::Surroundings &surroundings,
                    Diagnostics &diagnostics) {
  const model::Module &module = surroundings.module();
  for (const Transfer &transfer : procedure.transfers) {
    const Statement &statement = *transfer.statement;
    if (statement.kind == StatementKind::Return) continue;
    const syntax::Target target = statement.target;
    const Span name = module.tokens.span(target.name);
    if (surroundings.settings().target == Target::Se1 && target.qualified() &&
        module.tokens.is(target.name, "Main") &&
        !module.tokens.is(target.className, module.entityClass->name) &&
        module.entityClass->findProcedure("Main") != nullptr)
      diagnostics.report(Diag::BaseMain, name,
                         "on se1 every 'Main' is state 1, so this enters the most derived 'Main' again; move "
                         "the base's code to another procedure");

    const model::FoundProcedure callee = model::checkTarget(surroundings, target, diagnostics);
    if (const std::string_view problem =
            callee ? mismatch(statement.kind, *procedure.declaration, *callee.procedure) : "";
        !problem.empty())
      diagnostics.report(Diag::MisplacedStatement, name, "'{}' {}", callee.procedure->name, problem)
          .note(callee.span(), "it is declared here");
    if (!callee || transfer.isTyped || transfer.eventType.empty() ||
        transfer.eventType == callee.procedure->eventType || callee.procedure->eventType == "CEntityEvent" ||
        !surroundings.isEvent(transfer.eventType))
      continue;
    diagnostics
        .report(Diag::WrongEvent, statement.head.empty() ? name : module.tokens.span(statement.head),
                "'{}' takes {}, but is given {}", callee.procedure->name, callee.procedure->eventType,
                transfer.eventType)
        .note(callee.span(), "it is declared here");
  }
}

} // namespace ecc::graph
