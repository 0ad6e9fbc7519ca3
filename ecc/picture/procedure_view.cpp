#include "picture/views.h"

#include <deque>

namespace ecc::picture {
namespace {

using model::FoundProcedure;

class ProcedureView {
public:
  ProcedureView(const Machine &machine, const ProcedureFilter &filter) : machine_(machine), filter_(filter) {}

  Picture draw() {
    const model::Module &module = machine_.surroundings().module();
    const model::Class &entity = *module.entityClass;
    picture_.title = entity.isFreeProcedure()
                         ? "procedure " + entity.qualifiedName
                         : fmt::format("{} : {}", entity.qualifiedName, entity.writtenBase);
    picture_.leftToRight = true;
    if (const FoundProcedure start = filter_.from ? filter_.from : machine_.find("Main")) {
      const NodeId id = nodeOf(start);
      picture_.nodes[id].kind = NodeKind::Start;
      follow(start);
    }
    if (!filter_.from)
      for (const model::Procedure &procedure : module.entityClass->procedures) follow({&module, &procedure});
    if (picture_.nodes.empty()) picture_.nodes.push_back({NodeKind::End, {{"no procedures"}}, ""});
    return std::move(picture_);
  }

private:
  NodeId add(Node node) {
    picture_.nodes.push_back(std::move(node));
    return static_cast<NodeId>(picture_.nodes.size() - 1);
  }

  NodeId nodeOf(FoundProcedure procedure) {
    const auto [entry, isNew] = nodes_.try_emplace(procedure.procedure);
    if (isNew) entry->second = add(machine_.nodeOf(procedure));
    return entry->second;
  }

  /// The box of `found`, or else one for the target as it is written.
  NodeId nodeOf(FoundProcedure found, const Tokens &tokens, syntax::Target target) {
    if (found) return nodeOf(found);
    Node node = Machine::missingNode(tokens, target);
    const auto [entry, isNew] = missing_.try_emplace(node.label.front().text);
    if (isNew) entry->second = add(std::move(node));
    return entry->second;
  }

  /// Draws a procedure and all that it leads to.
  void follow(FoundProcedure first) {
    for (pending_.push_back(first); !pending_.empty(); pending_.pop_front()) {
      const FoundProcedure procedure = pending_.front();
      if (!followed_.insert(procedure.procedure).second) continue;
      drawTransfers(procedure);
      drawOverride(procedure);
    }
  }

  void drawTransfers(FoundProcedure procedure) {
    const Tokens &tokens = procedure.module->tokens;
    const NodeId from = nodeOf(procedure);
    const std::vector<Action> actions = machine_.actionsOf(procedure);
    std::map<std::pair<NodeId, EdgeKind>, std::vector<const Action *>> transfers;
    std::uint32_t steps = 0;
    for (const Action &action : actions) {
      if (action.kind != Action::Kind::Call && action.kind != Action::Kind::Jump) continue;
      const FoundProcedure callee = machine_.callee(*procedure.module, action.statement->target);
      const NodeId to = nodeOf(callee, tokens, action.statement->target);
      transfers[{to, action.kind == Action::Kind::Call ? EdgeKind::Call : EdgeKind::Jump}].push_back(&action);
      if (callee && (filter_.followsInherited || machine_.isOwn(callee))) pending_.push_back(callee);
      steps = std::max(steps, action.step);
    }
    for (const auto &[arrow, causes] : transfers)
      picture_.edges.push_back({from, arrow.first, arrow.second, triggersOf(causes, tokens, steps > 1)});
  }

  void drawOverride(FoundProcedure procedure) {
    if (!procedure.procedure->overrides()) return;
    const NodeId base = nodeOf(machine_.overridden(procedure), procedure.module->tokens,
                               procedure.procedure->syntax->overridden);
    picture_.edges.push_back({nodeOf(procedure), base, EdgeKind::Override, {{"overrides"}}});
  }

  const Machine &machine_;
  const ProcedureFilter &filter_;
  Picture picture_;
  std::map<const model::Procedure *, NodeId> nodes_;
  std::map<std::string, NodeId> missing_;
  std::set<const model::Procedure *> followed_;
  std::deque<FoundProcedure> pending_;
};

} // namespace

Picture drawProcedures(const Machine &machine, const ProcedureFilter &filter) {
  return ProcedureView(machine, filter).draw();
}

} // namespace ecc::picture
