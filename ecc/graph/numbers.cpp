#include "graph/numbers.h"

#include "graph/shipped_states.h"
#include "model/attributes.h"

namespace ecc::graph {
namespace {

constexpr std::uint32_t kUnnumbered = ~std::uint32_t{0};

Renames renamesAround(const model::Surroundings &surroundings) {
  Renames renames;
  const auto addEvents = [&](const model::Module &file) {
    for (const syntax::Event &event : file.tree.events)
      renames.add(model::namedAs(file, event.name, event.attributes));
  };
  addEvents(*surroundings.module().file);
  for (const model::Module *file : surroundings.reachable()) addEvents(*file);
  for (const model::Module *owner : surroundings.lineage())
    for (const model::Procedure &procedure : owner->entityClass->procedures)
      renames.add(model::namedAs(*owner, procedure.syntax->name, procedure.syntax->attributes));
  return renames;
}

void keepNumbers(Procedure &procedure, const release::Procedure &shipped, const model::Module &module,
                 const Renames &renames, Diagnostics &diagnostics) {
  const std::vector<StateFate> fates = fatesOfStates(shipped, describeForRelease(procedure, module), renames);
  const Span name = module.tokens.span(procedure.declaration->syntax->name);
  for (std::size_t index = 0; index < shipped.states.size(); ++index) {
    const release::State &old = shipped.states[index];
    const StateFate &fate = fates[index];
    const std::string place = fmt::format("{} of this procedure, on line {} then",
                                          shipped.outline.states[index].describe(), old.line);
    if (!fate.state) {
      if (old.rests)
        diagnostics.report(Diag::LostState, name, "saves may be at {}, which is not found now; {}", place,
                           adviceForLostState(shipped, index));
      continue;
    }
    if (!fate.lack.empty())
      diagnostics.report(Diag::LostState, name, "saves at {}, resume at a wait {}; {}", place, fate.lack,
                         kAdviceForLack);
    if (old.number == kMainStateNumber) continue;
    State &state = procedure.states[*fate.state];
    if (state.number == kUnnumbered)
      state.number = old.number;
    else if (old.rests)
      state.formerNumbers.push_back(old.number);
    state.formerNumbers.insert(state.formerNumbers.end(), old.formerNumbers.begin(), old.formerNumbers.end());
  }
}

} // namespace

std::uint32_t assignNumbers(ClassGraph &graph, const model::Surroundings &surroundings,
                            Diagnostics &diagnostics) {
  const model::Module &module = surroundings.module();
  const Settings &settings = surroundings.settings();
  const release::Class *shipped =
      settings.shipped && module.entityClass
          ? findEarlier(settings.shipped->classes, model::namedAs(module, module.entityClass->syntax->name,
                                                                  module.entityClass->syntax->attributes))
          : nullptr;
  const Renames renames = shipped == nullptr ? Renames() : renamesAround(surroundings);
  std::uint32_t next = module.numbersTaken;
  std::set<const release::Procedure *> kept;
  for (Procedure &procedure : graph) {
    for (State &state : procedure.states) state.number = kUnnumbered;
    if (procedure.declaration->isMain()) procedure.states.front().number = kMainStateNumber;
    if (shipped != nullptr) {
      const syntax::Procedure &written = *procedure.declaration->syntax;
      release::Named now = model::namedAs(module, written.name, written.attributes);
      now.formerNames.insert(now.formerNames.begin(), now.name);
      for (const std::string &name : now.formerNames) {
        // Under `#if`, several may have one name.
        const auto old = std::ranges::find_if(shipped->procedures, [&](const release::Procedure &other) {
          return other.name == name && !kept.contains(&other);
        });
        if (old == shipped->procedures.end()) continue;
        kept.insert(&*old);
        keepNumbers(procedure, *old, module, renames, diagnostics);
      }
    }
    for (State &state : procedure.states)
      if (state.number == kUnnumbered) state.number = (module.id << 16) + next++;
  }
  if (shipped == nullptr) return next;
  for (const release::Procedure &old : shipped->procedures)
    if (!kept.contains(&old) && std::ranges::any_of(old.states, &release::State::rests))
      diagnostics.report(
          Diag::LostState, module.tokens.span(module.entityClass->syntax->name),
          "saves may be in '{0}', which is gone; keep it, or put [[was(\"{0}\")]] before its successor",
          old.name);
  return next;
}

} // namespace ecc::graph
