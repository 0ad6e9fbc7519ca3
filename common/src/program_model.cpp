#include <es/detail/program_model.h>

namespace es::detail {
namespace {

/// The first of the procedures that override each other.
const ProcedureModel *root_of(const ProcedureModel *procedure) {
  while (!procedure->overridden.empty() && procedure->owner->base != nullptr) {
    const ProcedureModel *next = procedure->owner->base->find_inherited(procedure->overridden);
    if (next == nullptr) break;
    procedure = next;
  }
  return procedure;
}

void add_to(Reach &reach, const ProcedureModel *procedure) {
  if (procedure == nullptr)
    reach.is_open = true;
  else if (std::ranges::count(reach.procedures, procedure) == 0)
    reach.procedures.push_back(procedure);
}

} // namespace

std::string ProcedureModel::title() const {
  return owner->holds_free_procedure ? owner->name : owner->name + "::" + name;
}

bool ProcedureModel::answers_to(std::string_view saved_name) const {
  return name == saved_name || std::ranges::count(former_names, saved_name) > 0;
}

std::vector<const ClassModel *> ClassModel::lineage() const {
  std::vector<const ClassModel *> all;
  for (const ClassModel *type = this; type != nullptr; type = type->base) all.push_back(type);
  return all;
}

const ProcedureModel *ClassModel::find_own(std::string_view procedure) const {
  for (const ProcedureModel &own : procedures)
    if (own.answers_to(procedure)) return &own;
  return nullptr;
}

const ProcedureModel *ClassModel::find_inherited(std::string_view procedure) const {
  for (const ClassModel *type = this; type != nullptr; type = type->base)
    if (const ProcedureModel *found = type->find_own(procedure)) return found;
  return nullptr;
}

const ProcedureModel *ClassModel::dispatch(const ProcedureModel &procedure) const {
  const ProcedureModel *root = root_of(&procedure);
  for (const ClassModel *type = this; type != nullptr; type = type->base)
    for (const ProcedureModel &own : type->procedures)
      if (root->name == "Main" ? own.name == "Main" : root_of(&own) == root) return &own;
  return &procedure;
}

const ProcedureModel *ProgramModel::target_of(const TransferFacts &transfer, const ProcedureModel &from,
                                              const ClassModel &type) const {
  const ClassModel *scope = transfer.owner.empty() ? from.owner : find_class(transfer.owner);
  for (; scope != nullptr; scope = scope->base)
    for (const ProcedureModel &named : scope->procedures)
      if (named.name == transfer.name) return transfer.owner.empty() ? type.dispatch(named) : &named;
  return nullptr;
}

Reach ProgramModel::with_jumps(Reach reach, const ClassModel &type) const {
  for (std::size_t next = 0; next < reach.procedures.size(); ++next) {
    const ProcedureModel &from = *reach.procedures[next];
    reach.is_open = reach.is_open || !from.summary;
    if (!from.summary) continue;
    for (const TransferFacts &transfer : from.summary->transfers)
      if (transfer.is_jump) add_to(reach, target_of(transfer, from, type));
  }
  return reach;
}

Reach ProgramModel::reach_of_main(const ClassModel &type) const {
  for (const ClassModel *owner : type.lineage())
    for (const ProcedureModel &own : owner->procedures)
      if (own.name == "Main") return with_jumps({.procedures = {&own}}, type);
  return {.procedures = {}, .is_open = type.has_unknown_base || !type.is_described};
}

Reach ProgramModel::reach_of_calls(const ProcedureModel &caller, std::size_t state,
                                   const ClassModel &type) const {
  if (!caller.summary) return {.procedures = {}, .is_open = true};
  Reach reach;
  const StateKey &key = caller.outline.states[state];
  // A `call` outside any handler leaves its frame in whichever state came last.
  const std::size_t maker = key.is_waiting() ? state : 0;
  for (const TransferFacts &transfer : caller.summary->transfers)
    if (!transfer.is_jump && transfer.state == maker) add_to(reach, target_of(transfer, caller, type));
  return with_jumps(std::move(reach), type);
}

bool ProgramModel::can_rest_alone(const ProcedureModel &procedure, std::size_t state,
                                  const ClassModel &type) const {
  const StateKey &key = procedure.outline.states[state];
  const StateFacts *facts = procedure.facts_at(state);
  const Reach callees = reach_of_calls(procedure, state, type);
  if (!key.is_waiting() || facts == nullptr || callees.is_open || callees.procedures.empty()) return true;
  if (key.kind == "await") return false;
  const bool ends_with_callee = key.kind == "autocall" || facts->always_calls;
  if (!ends_with_callee && (facts->begin_actions & StateFacts::kAlwaysMovesOn) == 0) return true;
  const std::string awaited = key.kind == "autocall" && !key.events.empty() ? key.events.front() : "EReturn";
  return std::ranges::any_of(callees.procedures, [&](const ProcedureModel *callee) {
    const ProcedureSummary &summary = *callee->summary;
    if (!ends_with_callee) return summary.can_end;
    if (summary.result != 0) return awaited != "EReturn";
    return std::ranges::any_of(summary.returned, [&](const std::string &event) { return event != awaited; });
  });
}

} // namespace es::detail
