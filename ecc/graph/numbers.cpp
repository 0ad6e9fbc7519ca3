#include "graph/numbers.h"

#include "graph/outline.h"
#include "model/attributes.h"

namespace ecc::graph {
namespace {

constexpr std::uint32_t kUnnumbered = ~std::uint32_t{0};

void keepNumbers(Procedure &procedure, const release::Procedure &shipped, const model::Module &module,
                 Diagnostics &diagnostics) {
  const Outline outline = outlineWithTexts(procedure, module).outline;
  const es::detail::StateMatcher matcher(shipped.outline, outline);
  for (std::size_t index = 0; index < shipped.states.size(); ++index) {
    const release::State &old = shipped.states[index];
    // The matcher knows no state that cannot be entered, though an unchanged procedure should keep those too.
    const bool isUnchanged = shipped.outline.statements == outline.statements &&
                             shipped.states.size() == procedure.states.size() && !old.rests;
    const std::optional<std::size_t> now = isUnchanged ? index : matcher.match(index).state;
    if (now && procedure.states[*now].number == kUnnumbered && old.number != kMainStateNumber)
      procedure.states[*now].number = old.number;
    else if (old.rests && index > 0)
      diagnostics.report(Diag::LostState, module.tokens.span(procedure.declaration->syntax->name),
                         "saves may be at {} of this procedure, on line {} then, which is not found now; {}",
                         shipped.outline.states[index].describe(), old.line,
                         adviceForLostState(shipped, index));
  }
}

} // namespace

std::string adviceForLostState(const release::Procedure &shipped, std::size_t state) {
  const StateKey &key = shipped.outline.states[state];
  if (!key.is_wait()) return "end the procedure there as before, so that an entity can still rest in it";
  return fmt::format("put [[was(\"{}\")]] before the wait where they should go on",
                     key.label.empty() ? shipped.outline.place_name(key) : key.label);
}

std::uint32_t assignNumbers(ClassGraph &graph, const model::Module &module, const Settings &settings,
                            Diagnostics &diagnostics) {
  const release::Class *shipped =
      settings.shipped && module.entityClass
          ? findEarlier(settings.shipped->classes, model::namedAs(module, module.entityClass->syntax->name,
                                                                  module.entityClass->syntax->attributes))
          : nullptr;
  std::uint32_t next = module.numbersTaken;
  std::set<const release::Procedure *> kept;
  for (Procedure &procedure : graph) {
    const syntax::Procedure &written = *procedure.declaration->syntax;
    for (State &state : procedure.states) state.number = kUnnumbered;
    if (procedure.declaration->isMain()) procedure.states.front().number = kMainStateNumber;
    const release::Procedure *old =
        shipped == nullptr
            ? nullptr
            : findEarlier(shipped->procedures, model::namedAs(module, written.name, written.attributes));
    // Under `#if`, several may have one name.
    while (old != nullptr && !kept.insert(old).second) {
      const auto rest = std::span(shipped->procedures).subspan(old - shipped->procedures.data() + 1);
      const auto namesake = std::ranges::find(rest, old->name, &release::Procedure::name);
      old = namesake == rest.end() ? nullptr : &*namesake;
    }
    if (old != nullptr) keepNumbers(procedure, *old, module, diagnostics);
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
