#include "graph/shipped_states.h"

#include "graph/outline.h"
#include "graph/saved_frames.h"
#include "model/attributes.h"
#include <es/detail/wait_pairing.h>

namespace ecc::graph {
namespace {

bool callsAsItBegins(const syntax::Statement &wait, const Tokens &tokens) {
  bool calls = wait.kind == syntax::StatementKind::AutoCall;
  for (const syntax::Statement &handler : wait.children)
    if (handler.kind == syntax::StatementKind::On && tokens.is(handler.event.type, "EBegin"))
      syntax::forEachStatement(handler, [&](const syntax::Statement &statement) {
        calls = calls || statement.kind == syntax::StatementKind::Call;
      });
  return calls;
}

} // namespace

release::Procedure describeForRelease(const Procedure &procedure, const model::Module &module) {
  const syntax::Procedure &written = *procedure.declaration->syntax;
  release::Procedure described;
  static_cast<release::Named &>(described) = model::namedAs(module, written.name, written.attributes);
  described.outline = outlineWithTexts(procedure, module).outline;
  const std::vector<bool> rests = restingStates(procedure);
  for (std::size_t index = 0; index < procedure.states.size(); ++index) {
    const State &state = procedure.states[index];
    release::State &entry = described.states.emplace_back();
    entry.number = state.number;
    entry.formerNumbers = state.formerNumbers;
    entry.line = module.tokens.line(state.statement != nullptr ? state.statement->range.begin : written.name);
    entry.rests = rests[index] || !state.formerNumbers.empty();
    if (state.statement == nullptr || state.kind != StateKind::Waiting) continue;
    // The parentheses of an `autocall` hold its event.
    entry.isTimed =
        state.statement->kind != syntax::StatementKind::AutoCall && !state.statement->head.empty();
    entry.calls = callsAsItBegins(*state.statement, module.tokens);
  }
  return described;
}

void Renames::add(const release::Named &named) {
  for (const std::string &former : named.formerNames) present_.emplace(former, named.name);
}

std::string Renames::operator()(const std::string &name) const {
  const auto found = present_.find(name);
  return found == present_.end() ? name : found->second;
}

std::vector<StateFate> fatesOfStates(const release::Procedure &shipped, const release::Procedure &now,
                                     const Renames &renames) {
  Outline renamed = shipped.outline;
  renamed.rename(renames, renames);
  const es::detail::WaitPairing pairing(std::move(renamed), now.outline, /*has_same_shape=*/false);
  const bool isUnchanged =
      shipped.outline.statements == now.outline.statements && shipped.states.size() == now.states.size();
  std::vector<StateFate> fates(shipped.states.size());
  for (std::size_t index = 0; index < fates.size(); ++index) {
    const release::State &old = shipped.states[index];
    StateFate &fate = fates[index];
    // The pairing knows no state that cannot be entered, though an unchanged procedure should keep those too.
    fate.state = isUnchanged && !old.rests ? index : pairing.match(index).state;
    fate.problem = pairing.match(index).problem;
    if (!fate.state || !old.rests) continue;
    const release::State &found = now.states[*fate.state];
    if (found.calls && !old.calls)
      fate.lack = "whose call is never made";
    else if (found.isTimed && !old.isTimed)
      fate.lack = "whose timer is never set";
  }
  return fates;
}

std::string adviceForLostState(const release::Procedure &shipped, std::size_t state) {
  const StateKey &key = shipped.outline.states[state];
  if (!key.is_wait()) return "end the procedure there as before, so that an entity can still rest in it";
  return fmt::format("put [[was(\"{}\")]] before the wait where they should go on",
                     es::detail::name_of_wait(shipped.outline, key));
}

} // namespace ecc::graph
