#include "editions.h"

namespace es::detail {
namespace {

/// Whether at least half of the saved statements are still there, or one of the labels.
bool is_similar(const Outline &saved, const Outline &current) {
  const auto survives = [&](std::uint32_t text) { return std::ranges::count(current.statements, text) > 0; };
  return static_cast<std::size_t>(std::ranges::count_if(saved.statements, survives)) * 2 >=
             saved.statements.size() ||
         std::ranges::any_of(saved.states, [&](const StateKey &state) {
           return !state.label.empty() && find_named_wait(current, state.label);
         });
}

/// Whether nothing differs but names. Without a summary, only those of callees are allowed to.
bool has_same_body(const ProcedureModel &saved, const ProcedureModel &current) {
  if (saved.summary && current.summary) return saved.summary->shape == current.summary->shape;
  std::vector<std::uint32_t> statements = saved.outline.statements;
  if (statements.empty() || statements.size() != current.outline.statements.size()) return false;
  if (statements == current.outline.statements) return true;
  if (!current.summary || current.summary->transfers.size() + 2 > statements.size()) return false;
  for (const TransferFacts &transfer : current.summary->transfers)
    if (transfer.place < statements.size())
      statements[transfer.place] = current.outline.statements[transfer.place];
  return statements == current.outline.statements;
}

bool has_waits(const ProcedureModel &procedure) {
  return procedure.summary ? procedure.summary->wait_count > 0 : procedure.outline.states.size() > 1;
}

} // namespace

const ProcedureModel *Editions::namesake_of(const ProcedureModel &procedure, ClassPair type) const {
  const ClassModel *owner = current.find_class(procedure.owner->name);
  if (owner == nullptr ||
      (!owner->holds_free_procedure && std::ranges::count(type.current.lineage(), owner) == 0))
    return nullptr;
  return owner->find_own(procedure.name);
}

const ProcedureModel *Editions::counterpart_of(const ProcedureModel &procedure, ClassPair type) const {
  std::vector<const ClassModel *> owners = type.saved.lineage();
  owners.push_back(saved.find_class(procedure.owner->name));
  for (const ClassModel *owner : owners) {
    if (owner == nullptr || current.find_class(owner->name) != procedure.owner) continue;
    for (const ProcedureModel &old : owner->procedures)
      if (old.name == procedure.name) return &old;
  }
  return nullptr;
}

/// A procedure of the same name elsewhere in the lineage is other code if it was there before.
bool Editions::has_moved_to(const ProcedureModel &procedure, const ProcedureModel &home,
                            ClassPair type) const {
  if (home.name != procedure.name || home.outline.statements == procedure.outline.statements) return true;
  const ProcedureModel *before = counterpart_of(home, type);
  if (before != nullptr && has_waits(*before)) return false;
  return type.saved.is_described || is_similar(procedure.outline, home.outline);
}

const ProcedureModel *Editions::twin_of(const ProcedureModel &procedure, ClassPair type,
                                        const std::vector<const ProcedureModel *> &candidates) const {
  std::vector<const ProcedureModel *> twins;
  for (const ProcedureModel *candidate : candidates) {
    if (candidate == nullptr || std::ranges::count(twins, candidate) > 0 ||
        !has_same_body(procedure, *candidate))
      continue;
    const ProcedureModel *before = counterpart_of(*candidate, type);
    if (before == nullptr || !has_same_body(*before, *candidate)) twins.push_back(candidate);
  }
  // Bodies may differ in nothing but the procedures that they lead to.
  if (twins.size() > 1)
    std::erase_if(twins, [&](const ProcedureModel *twin) {
      return twin->outline.statements != procedure.outline.statements;
    });
  return twins.size() == 1 ? twins.front() : nullptr;
}

std::vector<const ProcedureModel *> Editions::homes_of(const ProcedureModel &procedure, ClassPair type,
                                                       const Reach &reach) const {
  const ProcedureModel *namesake = namesake_of(procedure, type);
  if (namesake != nullptr && has_same_body(procedure, *namesake)) return {namesake};
  std::vector<const ProcedureModel *> homes;
  if (namesake != nullptr) homes.push_back(namesake);
  std::vector<const ProcedureModel *> candidates = reach.procedures;
  for (const ClassModel *owner : type.current.lineage()) {
    const ProcedureModel *home = owner->find_own(procedure.name);
    // An empty procedure may be left behind for the subclass to override.
    if (home != nullptr && home != namesake && (namesake == nullptr || !has_waits(*namesake)) &&
        has_moved_to(procedure, *home, type))
      homes.push_back(home);
    if (reach.is_open)
      for (const ProcedureModel &own : owner->procedures) candidates.push_back(&own);
  }
  // A procedure of a class may have become a free one.
  for (const ProcedureModel *home : reach.procedures)
    if (homes.empty() && home->answers_to(procedure.name) && has_moved_to(procedure, *home, type))
      homes.push_back(home);
  if (const ProcedureModel *twin = twin_of(procedure, type, candidates))
    homes.insert(!homes.empty() && is_similar(procedure.outline, homes.front()->outline) ? homes.end()
                                                                                         : homes.begin(),
                 twin);
  return homes;
}

std::string Editions::callee_name(const std::string &name, const ProcedureModel &procedure,
                                  const ProcedureModel &home, ClassPair type) const {
  std::vector<const ProcedureModel *> callees;
  if (home.summary)
    for (const TransferFacts &transfer : home.summary->transfers) {
      if (transfer.name == name) return name;
      callees.push_back(current.target_of(transfer, home, type.current));
    }
  for (const ProcedureModel *callee : callees)
    if (callee != nullptr && callee->answers_to(name)) return callee->name;
  if (const ProcedureModel *callee = type.current.find_inherited(name);
      callee != nullptr && callee->name != name)
    return callee->name;

  std::vector<const ClassModel *> owners{procedure.owner, &type.saved, saved.find_class(name)};
  for (const ClassModel *owner : type.current.lineage()) owners.push_back(saved.find_class(owner->name));
  for (const ClassModel *owner : owners)
    if (const ProcedureModel *old = owner == nullptr ? nullptr : owner->find_inherited(name)) {
      const ProcedureModel *twin = twin_of(*old, type, callees);
      const ProcedureModel *namesake = namesake_of(*old, type);
      return twin != nullptr && (namesake == nullptr || !has_same_body(*old, *namesake)) ? twin->name : name;
    }
  return name;
}

bool Editions::is_renamed_anywhere(const std::string &name, const std::string &successor) const {
  bool is_renamed = false;
  for (const ClassModel *before : saved.classes()) {
    const ProcedureModel *old = before->find_inherited(name);
    const ClassModel *type = old == nullptr ? nullptr : current.find_class(before->name);
    const ProcedureModel *now = type == nullptr ? nullptr : type->find_inherited(successor);
    if (now == nullptr) continue;
    const ProcedureModel *heir = type->find_inherited(name);
    if (now != (heir != nullptr ? heir : twin_of(*old, {*before, *type}, {now}))) return false;
    is_renamed = true;
  }
  return is_renamed;
}

std::string Editions::awaited_name(const std::string &name, const ProcedureModel &home) const {
  const std::vector<StateKey> &states = home.outline.states;
  if (!home.details || std::ranges::count(states, name, &StateKey::callee) > 0) return name;
  for (std::size_t state = 0; state < states.size(); ++state)
    if (home.facts_at(state)->awaits_other && is_renamed_anywhere(name, states[state].callee))
      return states[state].callee;
  return name;
}

const WaitPairing &Editions::pairing(const ProcedureModel &procedure, const ProcedureModel &home,
                                     ClassPair type) {
  const std::tuple key(&procedure, &home, &type.current);
  if (const auto found = pairings_.find(key); found != pairings_.end()) return found->second;
  Outline renamed = procedure.outline;
  renamed.rename([&](const std::string &event) { return current.event_name(event); },
                 [&](const std::string &callee) {
                   return awaited_name(callee_name(callee, procedure, home, type), home);
                 });
  const bool has_same_shape =
      procedure.summary && home.summary && procedure.summary->shape == home.summary->shape;
  return pairings_.try_emplace(key, std::move(renamed), home.outline, has_same_shape).first->second;
}

} // namespace es::detail
