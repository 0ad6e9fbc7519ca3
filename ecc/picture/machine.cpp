#include "picture/machine.h"

#include "graph/build_graph.h"
#include "picture/wording.h"
#include "source/utf8.h"

#include <llvm/ADT/StringExtras.h>

#include <utility>

namespace ecc::picture {
namespace {

using model::FoundProcedure;
using syntax::Statement;
using syntax::StatementKind;

class ActionFinder {
public:
  ActionFinder(const Machine &machine, FoundProcedure procedure)
      : machine_(machine), tokens_(procedure.module->tokens), flows_(*procedure.procedure->syntax, tokens_) {}

  std::vector<Action> find(const Statement &body) {
    visit(body);
    return std::move(actions_);
  }

private:
  void add(Action::Kind kind, const Statement &statement, std::string event = {}) {
    const bool isStep = handler_ == nullptr && (kind == Action::Kind::Call || kind == Action::Kind::Jump);
    actions_.push_back({kind, &statement, wait_, handler_, guards_, std::move(event), isStep ? ++step_ : 0});
  }

  void visitUnder(std::string guard, const Statement &statement) {
    guards_.push_back(std::move(guard));
    visit(statement);
    guards_.pop_back();
  }

  void visit(const Statement &statement) {
    for (const Statement &await : statement.awaited)
      if (await.object.empty()) add(Action::Kind::Call, await);
    switch (statement.kind) {
    case StatementKind::Block:
    case StatementKind::Sequence: visitList(statement); break;
    case StatementKind::If:
    case StatementKind::Try:
    case StatementKind::Conditional: visitBranches(statement); break;
    case StatementKind::While:
    case StatementKind::DoWhile:
    case StatementKind::For:
    case StatementKind::Macro: visitUnder(loopGuard(statement), statement.children.front()); break;
    case StatementKind::Switch: visitSwitch(statement); break;
    case StatementKind::Race: visitSideBySide("in a race", statement); break;
    case StatementKind::Sync: visitSideBySide("in a sync", statement); break;
    case StatementKind::Fork: visitSideBySide("in a branch", statement); break;
    case StatementKind::Defer: visitSideBySide("on leaving", statement); break;
    case StatementKind::Wait: visitHandlers(statement); break;
    case StatementKind::Simple: findSendToSelf(statement); break;
    case StatementKind::Call:
    case StatementKind::AutoCall: add(Action::Kind::Call, statement); break;
    case StatementKind::Jump: add(Action::Kind::Jump, statement); break;
    case StatementKind::Return:
      add(Action::Kind::Return, statement, machine_.returnedBy(statement, tokens_));
      break;
    case StatementKind::Stop: add(Action::Kind::Stop, statement); break;
    case StatementKind::Resume: add(Action::Kind::Resume, statement); break;
    case StatementKind::Pass: add(Action::Kind::Pass, statement); break;
    default: break;
    }
  }

  void visitList(const Statement &list) {
    bool reachable = true;
    WordList cases;
    for (const Statement &child : list.children) {
      if (child.kind == StatementKind::CaseLabel && caseGuard_ < guards_.size()) {
        if (!reachable) {
          cases = {};
          furthestCase_ = std::max(furthestCase_, std::exchange(step_, stepAtSwitch_));
        }
        cases.add(brief(tokens_, {child.range.begin, child.range.end - 1}));
        guards_[caseGuard_] = cases.joined();
      }
      reachable = reachable || flows_[child].hasEntry || child.kind == StatementKind::CaseLabel ||
                  child.kind == StatementKind::Directive;
      if (!reachable) continue;
      visit(child);
      reachable = flows_[child].completes != 0;
    }
  }

  void visitSwitch(const Statement &statement) {
    const std::size_t outer = std::exchange(caseGuard_, guards_.size());
    const std::uint32_t outerStep = std::exchange(stepAtSwitch_, step_);
    const std::uint32_t outerFurthest = std::exchange(furthestCase_, step_);
    visitUnder("in a switch", statement.children.front());
    step_ = std::max(step_, std::exchange(furthestCase_, outerFurthest));
    stepAtSwitch_ = outerStep;
    caseGuard_ = outer;
  }

  std::string branchGuard(const Statement &whole, const Statement &branch) const {
    const bool isFirst = &branch == whole.children.data();
    if (whole.kind == StatementKind::Conditional) return asUtf8(tokens_.text(branch.range.begin));
    if (whole.kind == StatementKind::Try) return isFirst ? "" : "after an exception";
    if (!branch.head.empty()) return (isFirst ? "if " : "else if ") + brief(tokens_, branch.head);
    return whole.children.size() == 2 ? "unless " + brief(tokens_, whole.children.front().head) : "else";
  }

  void visitBranches(const Statement &statement) {
    const std::uint32_t before = step_;
    std::uint32_t furthest = step_;
    for (const Statement &branch : statement.children) {
      step_ = before;
      visitUnder(branchGuard(statement, branch), branch.children.front());
      furthest = std::max(furthest, step_);
    }
    step_ = furthest;
  }

  void visitSideBySide(const std::string &guard, const Statement &statement) {
    const std::uint32_t before = step_;
    std::uint32_t furthest = step_;
    for (const Statement &strand : statement.children) {
      step_ = before;
      visitUnder(guard, strand);
      furthest = std::max(furthest, step_);
    }
    step_ = furthest;
  }

  std::string loopGuard(const Statement &loop) const {
    if (loop.kind == StatementKind::Macro) return "in " + brief(tokens_, loop.head);
    const graph::Header header = graph::splitHeader(loop, tokens_);
    if (graph::isAlwaysTrue(header.condition, tokens_)) return "again and again";
    return (header.isRangeFor ? "for " : "while ") + brief(tokens_, header.condition);
  }

  void visitHandlers(const Statement &wait) {
    std::vector<std::string> outerGuards = std::exchange(guards_, {});
    const std::size_t outerCase = std::exchange(caseGuard_, kNoCase);
    const Statement *outerWait = std::exchange(wait_, &wait);
    const Statement *outerHandler = handler_;
    for (const Statement &handler : wait.children) {
      if (!handler.isHandler()) continue;
      handler_ = &handler;
      visit(handler.children.front());
      if (flows_[handler].completes != 0) add(Action::Kind::Resume, handler);
    }
    handler_ = outerHandler;
    wait_ = outerWait;
    caseGuard_ = outerCase;
    guards_ = std::move(outerGuards);
  }

  /// `SendEvent(EThink());` is how a script moves itself on, so a reader needs it as much as a jump.
  void findSendToSelf(const Statement &statement) {
    TokenIndex at = statement.range.begin;
    if (tokens_.is(at, "this") && tokens_.is(at + 1, "->")) at += 2;
    if (!tokens_.is(at, "SendEvent") || tokens_.kind(at + 1) != TokenKind::LParen) return;
    const TokenRange event = tokens_.group(at + 1).inside();
    const bool isConstructed = event.size() == 3 && tokens_.kind(event.begin + 1) == TokenKind::LParen;
    add(Action::Kind::SendToSelf, statement,
        brief(tokens_, isConstructed ? TokenRange{event.begin, event.begin + 1} : event));
  }

  static constexpr std::size_t kNoCase = ~std::size_t{0};

  const Machine &machine_;
  const Tokens &tokens_;
  graph::FlowTable flows_;
  std::vector<Action> actions_;
  std::vector<std::string> guards_;
  /// The guard that names the case of the innermost switch.
  std::size_t caseGuard_ = kNoCase;
  const Statement *wait_ = nullptr;
  const Statement *handler_ = nullptr;
  std::uint32_t step_ = 0;
  /// Cases that do not fall into each other count their steps from the same one.
  std::uint32_t stepAtSwitch_ = 0;
  std::uint32_t furthestCase_ = 0;
};

/// Whether the body was parsed, which it is not in a file that was read for its declarations.
bool hasStatements(FoundProcedure procedure) { return !procedure.procedure->syntax->body.children.empty(); }

} // namespace

Machine::Machine(model::Workspace &workspace, const model::Module &module)
    : workspace_(workspace), surroundings_(workspace, module, ignored_) {
  for (const model::Module *ancestor : surroundings_.lineage()) {
    for (const model::Procedure &procedure : ancestor->entityClass->procedures)
      finalOverrides_.try_emplace(rootOf({ancestor, &procedure}).procedure,
                                  FoundProcedure{ancestor, &procedure});
    const model::Surroundings itsOwn(workspace, *ancestor, ignored_);
    for (const graph::Procedure &procedure : graph::buildGraph(itsOwn, ignored_))
      for (const graph::Transfer &transfer : procedure.transfers)
        if (itsOwn.isEvent(transfer.eventType)) carriedEvents_[transfer.statement] = transfer.eventType;
  }
}

FoundProcedure Machine::overridden(FoundProcedure procedure) const {
  const syntax::Target target = procedure.procedure->syntax->overridden;
  if (!target.qualified()) return {};
  const Tokens &tokens = procedure.module->tokens;
  const std::size_t generation = surroundings_.generationOf(tokens.qualifiedName(target.className));
  // Only a base counts, so that no chain of overrides can be a circle.
  if (generation <= generationOf(*procedure.module)) return {};
  return surroundings_.findProcedure(tokens.text(target.name), generation);
}

FoundProcedure Machine::rootOf(FoundProcedure procedure) const {
  while (const FoundProcedure base = overridden(procedure)) procedure = base;
  return procedure;
}

FoundProcedure Machine::mostDerived(FoundProcedure procedure) const {
  if (!procedure) return {};
  if (procedure.procedure->isMain()) return surroundings_.findProcedure("Main", 0);
  return finalOverrides_.at(rootOf(procedure).procedure);
}

std::size_t Machine::generationOf(const model::Module &ancestor) const {
  return std::ranges::find(surroundings_.lineage(), &ancestor) - surroundings_.lineage().begin();
}

FoundProcedure Machine::callee(const model::Module &user, syntax::Target target) const {
  const FoundProcedure written = surroundings_.findProcedure(
      user.tokens.text(target.name),
      target.qualified() ? surroundings_.generationOf(user.tokens.qualifiedName(target.className))
                         : generationOf(user));
  if (written) return target.qualified() ? written : mostDerived(written);
  Diagnostics ignored;
  return model::Surroundings(workspace_, user, ignored).findFreeProcedure(target.name);
}

FoundProcedure Machine::find(std::string_view name) const {
  const std::size_t scope = name.rfind("::");
  const FoundProcedure own = surroundings_.findProcedure(name.substr(name.rfind(':') + 1), 0);
  if (own.isFree()) return syntax::rankOf(own.qualifiedName(), name, "") > 0 ? own : FoundProcedure();
  if (scope == std::string_view::npos) return mostDerived(own);
  return surroundings_.findProcedure(name.substr(scope + 2),
                                     surroundings_.generationOf(name.substr(0, scope)));
}

std::vector<Action> Machine::actionsOf(FoundProcedure procedure) const {
  if (!hasStatements(procedure)) return {};
  return ActionFinder(*this, procedure).find(procedure.procedure->syntax->body);
}

std::string Machine::returnedBy(const Statement &statement, const Tokens &tokens) const {
  if (const auto known = carriedEvents_.find(&statement); known != carriedEvents_.end()) return known->second;
  if (statement.head.empty()) return "EVoid";
  const bool isConstructed = statement.head.size() == 3 && tokens.is(statement.head.begin + 1, "(");
  return brief(tokens, {statement.head.begin, isConstructed ? statement.head.begin + 1 : statement.head.end});
}

Node Machine::nodeOf(FoundProcedure procedure) const {
  const Tokens &tokens = procedure.module->tokens;
  const syntax::Procedure &written = *procedure.procedure->syntax;
  Node node{isOwn(procedure) || procedure.isFree() ? NodeKind::Procedure : NodeKind::Inherited,
            {},
            placeOf(tokens, written.name)};
  std::string name = isOwn(procedure) ? std::string(procedure.procedure->name) : procedure.qualifiedName();
  if (procedure.procedure->eventType != "EVoid") name += fmt::format("({})", procedure.procedure->eventType);
  node.label.push_back({name, Emphasis::Strong});
  addComment(node.label, tokens,
             !written.attributes.empty() ? written.attributes[0].begin
             : !written.isTyped()        ? written.name
                                         : written.result.begin - (procedure.isFree() ? 1 : 0));

  WordList returned;
  std::map<std::string, WordList> sent;
  for (const Action &action : actionsOf(procedure)) {
    if (action.kind == Action::Kind::Return && (!written.isTyped() || !action.statement->head.empty()))
      returned.add(action.event);
    if (action.kind != Action::Kind::SendToSelf) continue;
    WordList &occasions = sent[action.event];
    if (action.handler != nullptr) occasions.add(eventOf(*action.handler, tokens));
  }
  for (const auto &[event, occasions] : sent)
    addWrapped(node.label, "sends itself " + event + (occasions.empty() ? "" : " on " + occasions.joined()),
               Emphasis::Plain);
  if (!returned.empty()) addWrapped(node.label, "returns " + returned.joined(" or "), Emphasis::Plain);
  return node;
}

Node Machine::missingNode(const Tokens &tokens, syntax::Target target) {
  return {NodeKind::Inherited,
          {{tokens.spelling({std::min(target.className, target.name), target.name + 1}), Emphasis::Strong},
           {"its source was not found", Emphasis::Quiet}},
          ""};
}

std::string eventOf(const Statement &handler, const Tokens &tokens) {
  return handler.kind == StatementKind::On ? std::string(tokens.text(handler.event.type)) : "any other event";
}

Label triggersOf(const std::vector<const Action *> &actions, const Tokens &tokens, bool withSteps) {
  constexpr std::size_t kMostOccasions = 5;
  constexpr std::size_t kMostGuards = 2;
  // Events that lead here under the same conditions share an entry.
  std::vector<std::pair<WordList, Label>> occasions;
  std::size_t omitted = 0;
  for (const Action *action : actions) {
    std::vector<std::string> guards = action->guards;
    std::erase(guards, "");
    if (guards.size() > kMostGuards) {
      guards.erase(guards.begin(), guards.end() - kMostGuards);
      guards.front().insert(0, "… ");
    }
    Label conditions;
    if (withSteps && action->step > 0)
      conditions.push_back({fmt::format("step {}", action->step), Emphasis::Strong});
    for (const std::string &guard : guards) addWrapped(conditions, guard, Emphasis::Plain, 2);
    auto same = llvm::find_if(occasions, [&](const auto &occasion) {
      return occasion.second == conditions && occasion.first.empty() == (action->handler == nullptr);
    });
    if (same == occasions.end() && occasions.size() == kMostOccasions) {
      ++omitted;
      continue;
    }
    if (same == occasions.end()) same = occasions.insert(same, {{}, conditions});
    if (action->handler != nullptr) same->first.add(eventOf(*action->handler, tokens));
  }
  Label label;
  for (const auto &[events, conditions] : occasions) {
    if (!events.empty()) addWrapped(label, "on " + events.joined(), Emphasis::Strong, 6);
    llvm::append_range(label, conditions);
  }
  if (omitted > 0) label.push_back({fmt::format("and {} more", omitted), Emphasis::Quiet});
  return label;
}

} // namespace ecc::picture
