// Note "Backwards". Each statement is drawn knowing the node that follows it, and gives the node at which it
// starts. Where that node is not known yet, as at the top of a loop or at a label, a junction stands in for
// it. Junctions, and the nodes that the start does not reach, are left out at the end.
#include "picture/views.h"
#include "picture/wording.h"
#include "source/utf8.h"

#include <llvm/ADT/STLExtras.h>

#include <utility>

namespace ecc::picture {
namespace {

using model::FoundProcedure;
using syntax::Statement;
using syntax::StatementKind;

constexpr NodeId kNoNode = ~NodeId{0};

class WaitView {
public:
  WaitView(const Machine &machine, FoundProcedure procedure)
      : machine_(machine), procedure_(procedure), tokens_(procedure.module->tokens),
        flows_(*procedure.procedure->syntax, tokens_), actions_(machine.actionsOf(procedure)) {
    for (const Action &action : actions_) actionsIn_[action.wait].push_back(&action);
  }

  Picture draw() {
    const syntax::Procedure &written = *procedure_.procedure->syntax;
    Node first{NodeKind::Start, {}, placeOf(tokens_, written.name)};
    first.label.push_back({std::string(procedure_.procedure->name), Emphasis::Strong});
    addComment(first.label, tokens_, written.attributes.empty() ? written.name : written.attributes[0].begin);
    const NodeId start = add(std::move(first));
    link(start, draw(written.body,
                     ending(written.isTyped() ? "return" : "reaches its end, and stays on the stack")));
    return reachableFrom(start);
  }

private:
  struct Draft {
    Node node;
    std::vector<Edge> edges;
    bool isJunction = false;
  };

  struct Exits {
    NodeId onBreak = kNoNode;
    NodeId onContinue = kNoNode;
    /// The decision of the innermost switch.
    NodeId cases = kNoNode;
  };

  NodeId add(Node node, bool isJunction = false) {
    drafts_.push_back({std::move(node), {}, isJunction});
    return static_cast<NodeId>(drafts_.size() - 1);
  }
  NodeId junction() { return add({}, true); }

  void link(NodeId from, NodeId to, Label label = {}, EdgeKind kind = EdgeKind::Flow) {
    drafts_[from].edges.push_back({from, to, kind, std::move(label)});
  }

  /// One node for all that have the same first line and kind.
  NodeId shared(Node node) {
    const auto [entry, isNew] = shared_.try_emplace({node.kind, node.label.front().text});
    if (isNew) entry->second = add(std::move(node));
    return entry->second;
  }
  NodeId ending(std::string text) { return shared({NodeKind::End, {{std::move(text)}}, ""}); }
  NodeId returning(const Statement &statement) {
    return ending("return " + machine_.returnedBy(statement, tokens_));
  }
  NodeId calleeOf(const Statement &statement) {
    const FoundProcedure callee = machine_.callee(*procedure_.module, statement.target);
    return shared(callee ? machine_.nodeOf(callee) : Machine::missingNode(tokens_, statement.target));
  }

  NodeId labelled(const Statement &statement) {
    const auto [entry, isNew] = labels_.try_emplace(tokens_.text(statement.head.begin));
    if (isNew) entry->second = junction();
    return entry->second;
  }

  NodeId decision(const std::string &question, const Statement &statement) {
    Node node{NodeKind::Decision, {}, placeOf(tokens_, statement.range.begin)};
    addWrapped(node.label, question, Emphasis::Plain);
    return add(std::move(node));
  }

  /// Whether the statement holds something that leads elsewhere than to its end. `break` and `continue` are
  /// left to the flow table, which knows whether they get out.
  static bool leaves(const Statement &statement) {
    return statement.kind == StatementKind::Label || statement.kind == StatementKind::Goto ||
           syntax::isTransfer(statement.kind) || syntax::isVerdict(statement.kind) || statement.isHandler() ||
           statement.waits || llvm::any_of(statement.children, leaves);
  }

  /// See the note "Backwards".
  NodeId draw(const Statement &statement, NodeId next) {
    const NodeId start = drawWithoutAwait(statement, next);
    return statement.isLoop() ? start : afterAwait(statement, start);
  }

  /// The `await` in a statement's own C++ comes before the rest of it.
  NodeId afterAwait(const Statement &statement, NodeId next) {
    if (statement.awaited.empty()) return next;
    const Statement &await = statement.awaited.front();
    const NodeId id = waitNode(brief(tokens_, await.range), await);
    link(id, next, {{"when it has ended", Emphasis::Strong}});
    return id;
  }

  NodeId drawWithoutAwait(const Statement &statement, NodeId next) {
    switch (statement.kind) {
    case StatementKind::Block:
    case StatementKind::Sequence:
      for (const Statement &child : llvm::reverse(statement.children)) next = draw(child, next);
      return next;
    case StatementKind::Break: return exits_.onBreak == kNoNode ? next : exits_.onBreak;
    case StatementKind::Continue: return exits_.onContinue == kNoNode ? next : exits_.onContinue;
    case StatementKind::Goto: return labelled(statement);
    case StatementKind::Label: link(labelled(statement), next); return next;
    case StatementKind::CaseLabel:
      if (exits_.cases != kNoNode)
        link(exits_.cases, next, {{brief(tokens_, {statement.range.begin, statement.range.end - 1})}});
      return next;
    case StatementKind::Return: return returning(statement);
    case StatementKind::Jump: return jumpTo(calleeOf(statement));
    case StatementKind::Simple:
    case StatementKind::Defer: return next;
    case StatementKind::Race:
    case StatementKind::Sync: return drawArms(statement, next);
    case StatementKind::Fork: return drawFork(statement, next);
    case StatementKind::Call:
    case StatementKind::Stop:
    case StatementKind::Resume:
    case StatementKind::Pass: return ending(brief(tokens_, statement.range) + " outside a handler");
    default: break;
    }
    if (statement.isWait()) return drawWait(statement, next);
    if (!leaves(statement) && flows_[statement].breaks == 0 && flows_[statement].continues == 0) return next;
    if (statement.kind == StatementKind::Switch) return drawSwitch(statement, next);
    if (statement.isLoop() || statement.kind == StatementKind::Macro) return drawLoop(statement, next);
    return drawBranches(statement, next);
  }

  /// The kind of a junction's edge goes to the edges that lead through it.
  NodeId jumpTo(NodeId callee) {
    const NodeId via = junction();
    link(via, callee, {}, EdgeKind::Jump);
    return via;
  }

  NodeId choose(const std::string &question, const Statement &statement, NodeId ifYes, NodeId ifNo) {
    if (ifYes == ifNo) return ifYes;
    const NodeId node = decision(question + " ?", statement);
    link(node, ifYes, {{"yes"}});
    link(node, ifNo, {{"no"}});
    return node;
  }

  NodeId drawBranches(const Statement &statement, NodeId next) {
    NodeId otherwise = next;
    for (const Statement &branch : llvm::reverse(statement.children)) {
      const NodeId body = draw(branch.children.front(), next);
      const std::string_view first = tokens_.text(branch.range.begin);
      if (statement.kind == StatementKind::Conditional)
        otherwise = first.ends_with("else") ? body : choose(asUtf8(first), branch, body, otherwise);
      else if (statement.kind == StatementKind::If)
        otherwise = graph::isAlwaysTrue(branch.head, tokens_)
                        ? body
                        : afterAwait(branch, choose(brief(tokens_, branch.head), branch, body, otherwise));
      else if (&branch == &statement.children.back())
        otherwise = body;
      else
        otherwise = choose(first == "try" ? "nothing is thrown" : "catch " + brief(tokens_, branch.head),
                           branch, body, otherwise);
    }
    return otherwise;
  }

  NodeId drawLoop(const Statement &loop, NodeId next) {
    const TokenRange condition =
        loop.kind == StatementKind::Macro ? loop.head : graph::splitHeader(loop, tokens_).condition;
    const NodeId test = junction();
    const Exits outer = std::exchange(exits_, {next, test, exits_.cases});
    const NodeId body = draw(loop.children.front(), test);
    exits_ = outer;
    link(test, graph::isAlwaysTrue(condition, tokens_)
                   ? body
                   : afterAwait(loop, choose(brief(tokens_, condition), loop, body, next)));
    return loop.kind == StatementKind::DoWhile ? body : test;
  }

  NodeId drawSwitch(const Statement &statement, NodeId next) {
    const NodeId node = decision(fmt::format("switch ({})", brief(tokens_, statement.head)), statement);
    const Statement &body = statement.children.front();
    if (!flows_[body].hasDefaultLabel) link(node, next, {{"no case"}});
    const Exits outer = std::exchange(exits_, {next, exits_.onContinue, node});
    draw(body, next);
    exits_ = outer;

    std::vector<Edge> merged;
    std::map<NodeId, std::size_t> edgeTo;
    for (const Edge &edge : llvm::reverse(drafts_[node].edges)) {
      const auto [entry, isNew] = edgeTo.emplace(edge.to, merged.size());
      if (isNew)
        merged.push_back(edge);
      else
        merged[entry->second].label.push_back(edge.label.front());
    }
    drafts_[node].edges = std::move(merged);
    return node;
  }

  NodeId waitNode(const std::string &title, const Statement &wait) {
    Node node{NodeKind::Wait, {}, placeOf(tokens_, wait.range.begin)};
    addWrapped(node.label, title, Emphasis::Strong);
    addComment(node.label, tokens_, wait.range.begin);
    return add(std::move(node));
  }

  NodeId drawArms(const Statement &statement, NodeId next) {
    const std::string word(tokens_.text(statement.range.begin));
    const bool isForEach = !statement.head.empty();
    const NodeId id = waitNode(
        isForEach ? fmt::format("{} for ({})", word, brief(tokens_, statement.head)) : word, statement);
    const NodeId join = decision(
        statement.kind == StatementKind::Race ? "the first arm has ended" : "all arms have ended", statement);
    link(join, next);
    std::size_t number = 0;
    for (const Statement &arm : statement.children)
      link(id, draw(arm, join),
           {{isForEach ? "each arm" : fmt::format("arm {}", ++number), Emphasis::Strong}});
    return id;
  }

  NodeId drawFork(const Statement &fork, NodeId next) {
    const NodeId id = decision("branch", fork);
    link(id, draw(fork.children.front(), ending("the branch ends")), {{"in a new strand", Emphasis::Strong}});
    link(id, next, {{"meanwhile"}});
    return id;
  }

  NodeId drawWait(const Statement &wait, NodeId next) {
    const NodeId id =
        waitNode(wait.kind == StatementKind::AutoCall
                     ? "autocall " + tokens_.spelling({wait.range.begin + 1, wait.target.name + 1})
                     : fmt::format("{}({})", tokens_.text(wait.range.begin), brief(tokens_, wait.head)),
                 wait);
    if (wait.kind == StatementKind::Wait) {
      drawHandlers(wait, id, next);
    } else if (wait.kind == StatementKind::WaitUntil) {
      link(id, next, {{"when it holds", Emphasis::Strong}});
    } else {
      const std::string_view event =
          wait.kind == StatementKind::AutoWait ? "ETimer" : tokens_.text(wait.event.type);
      link(id, next, {{fmt::format("on {}", event), Emphasis::Strong}});
    }
    return id;
  }

  void drawHandlers(const Statement &wait, NodeId id, NodeId next) {
    std::map<std::pair<NodeId, EdgeKind>, std::vector<const Action *>> departures;
    std::map<std::string, WordList> sent;
    WordList stays;
    WordList passed;
    for (const Action *action : actionsIn_[&wait]) {
      const Statement &statement = *action->statement;
      switch (action->kind) {
      case Action::Kind::Call: departures[{calleeOf(statement), EdgeKind::Call}].push_back(action); break;
      case Action::Kind::Jump: departures[{calleeOf(statement), EdgeKind::Jump}].push_back(action); break;
      case Action::Kind::Return: departures[{returning(statement), EdgeKind::Flow}].push_back(action); break;
      case Action::Kind::Stop: departures[{next, EdgeKind::Flow}].push_back(action); break;
      case Action::Kind::Resume: stays.add(eventOf(*action->handler, tokens_)); break;
      case Action::Kind::Pass: passed.add(eventOf(*action->handler, tokens_)); break;
      case Action::Kind::SendToSelf: sent[action->event].add(eventOf(*action->handler, tokens_)); break;
      }
    }
    for (const auto &[arrow, actions] : departures)
      link(id, arrow.first, triggersOf(actions, tokens_), arrow.second);

    constexpr std::size_t kMostLines = 8;
    Label &label = drafts_[id].node.label;
    for (const auto &[event, occasions] : sent)
      addWrapped(label, fmt::format("sends itself {} on {}", event, occasions.joined()), Emphasis::Plain,
                 kMostLines);
    if (!passed.empty()) addWrapped(label, "can pass on " + passed.joined(), Emphasis::Plain, kMostLines);
    // As a loop it would lie across the edges that leave.
    if (!stays.empty()) addWrapped(label, "can stay on " + stays.joined(), Emphasis::Plain, kMostLines);
  }

  /// Follows the edge through junctions.
  void shorten(Edge &edge) {
    for (std::size_t steps = 0; drafts_[edge.to].isJunction; ++steps) {
      const std::vector<Edge> &onward = drafts_[edge.to].edges;
      if (onward.empty() || steps > drafts_.size()) {
        edge.to = ending(onward.empty() ? "goto a label that is not here" : "loops for ever without a wait");
        return;
      }
      if (onward.front().kind == EdgeKind::Jump) edge.kind = EdgeKind::Jump;
      edge.to = onward.front().to;
    }
  }

  Picture reachableFrom(NodeId start) {
    Picture picture;
    picture.title = procedure_.qualifiedName();
    std::vector<NodeId> order{start};
    std::map<NodeId, NodeId> numbers{{start, 0}};
    for (NodeId number = 0; number < order.size(); ++number) {
      picture.nodes.push_back(std::move(drafts_[order[number]].node));
      std::vector<Edge> edges = std::move(drafts_[order[number]].edges);
      for (Edge &edge : edges) {
        shorten(edge);
        const auto [entry, isNew] = numbers.emplace(edge.to, order.size());
        if (isNew) order.push_back(edge.to);
        picture.edges.push_back({number, entry->second, edge.kind, std::move(edge.label)});
      }
    }
    return picture;
  }

  const Machine &machine_;
  FoundProcedure procedure_;
  const Tokens &tokens_;
  graph::FlowTable flows_;
  std::vector<Action> actions_;
  /// By wait.
  std::map<const Statement *, std::vector<const Action *>> actionsIn_;
  std::vector<Draft> drafts_;
  std::map<std::pair<NodeKind, std::string>, NodeId> shared_;
  std::map<std::string_view, NodeId> labels_;
  Exits exits_;
};

} // namespace

Picture drawWaits(const Machine &machine, FoundProcedure procedure) {
  return WaitView(machine, procedure).draw();
}

} // namespace ecc::picture
