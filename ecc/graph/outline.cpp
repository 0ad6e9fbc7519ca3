#include "graph/outline.h"

#include "model/attributes.h"

namespace ecc::graph {
namespace {

using syntax::Statement;
using syntax::StatementKind;

/// The word for a statement in the nesting of those inside it. Empty for one that decides nothing.
std::string_view controlWord(const Statement &statement) {
  if (statement.isLoop()) return "loop";
  if (statement.kind == StatementKind::Switch) return "switch";
  if (statement.kind == StatementKind::Branch) return statement.head.empty() ? "else" : "if";
  return "";
}

class Outliner {
public:
  explicit Outliner(const model::Module &module) : module_(module), tokens_(module.tokens) {}

  OutlineWithTexts run(const Procedure &procedure) {
    if (procedure.declaration->syntax->body.waits) visit(procedure.declaration->syntax->body, "");
    for (const State &state : procedure.states) {
      StateKey &key = outline_.states.emplace_back();
      if (state.kind == StateKind::Entry) continue;
      key = keys_.at(state.statement);
      key.after = state.kind != StateKind::Waiting && state.kind != StateKind::Else &&
                  state.kind != StateKind::LoopTop;
      if (state.kind == StateKind::StrandStart || state.kind == StateKind::Step) {
        const std::uint32_t place = key.place;
        key = {};
        key.kind = state.kind == StateKind::Step ? "step" : "strand";
        key.place = place;
      }
      key.enterable = procedure.isEnterable(state);
    }
    return {std::move(outline_), std::move(texts_), std::move(bodies_)};
  }

private:
  void addStatement(std::string_view word, TokenRange text) {
    es::detail::Fingerprint fingerprint;
    fingerprint.add(word);
    forEachOutlinedToken(tokens_, text, [&](TokenIndex at) { fingerprint.add(tokens_.text(at)); });
    texts_.push_back({std::string(word), text});
    outline_.statements.push_back(fingerprint.value());
  }

  StateKey &addKey(const Statement &statement, std::string_view kind, const std::string &nesting) {
    StateKey &key = keys_[&statement];
    key.kind = kind;
    key.place = static_cast<std::uint32_t>(outline_.statements.size());
    key.nesting = nesting;
    return key;
  }

  void addWait(const Statement &wait, const std::string &nesting) {
    StateKey &key = addKey(wait, tokens_.text(wait.range.begin), nesting);
    key.label = label_;
    key.former_names = model::formerNames(module_, markers_);
    if (wait.kind == StatementKind::AutoCall || wait.kind == StatementKind::Await)
      key.callee = tokens_.text(wait.target.name);
    if (wait.event.type != kNoToken) key.events.emplace_back(tokens_.text(wait.event.type));
    for (const Statement &handler : wait.children)
      if (handler.isHandler())
        key.events.emplace_back(handler.kind == StatementKind::On ? tokens_.text(handler.event.type) : "*");
    std::sort(key.events.begin(), key.events.end());
    if (!syntax::hasOwnStrands(wait.kind) && wait.kind != StatementKind::Defer)
      return addStatement("", wait.range);
    const std::string word = key.kind;
    addStatement(word, wait.head);
    for (const Statement &child : wait.children) {
      label_ = {};
      markers_.clear();
      const auto begin = static_cast<std::uint32_t>(texts_.size());
      visit(child, fmt::format("{}{}{}", nesting, nesting.empty() ? "" : "/", word));
      bodies_[&child] = {begin, static_cast<std::uint32_t>(texts_.size())};
      addStatement("end", {});
    }
  }

  void visit(const Statement &statement, const std::string &nesting) {
    // Markers are no part of the text, so that adding one does not disturb what it is meant to help find.
    if (statement.kind == StatementKind::Label) {
      label_ = tokens_.text(statement.head.begin);
      return;
    }
    if (statement.kind == StatementKind::Attribute) {
      markers_.push_back(statement.range);
      return;
    }
    // What stands before an `if` belongs to the `await` in its condition.
    if (statement.kind == StatementKind::If && !statement.children.front().awaited.empty()) {
      for (const Statement &branch : statement.children) visit(branch, nesting);
      return;
    }
    for (const Statement &await : statement.awaited) {
      addWait(await, nesting);
      if (statement.children.empty()) texts_.back().range = statement.range;
    }
    if (statement.isWait()) addWait(statement, nesting);
    label_ = {};
    markers_.clear();
    if (statement.isWait()) return;

    const std::string_view word = controlWord(statement);
    // A branch without a wait has a state too, if a later one waits.
    if (!word.empty() && (statement.waits || statement.kind == StatementKind::Branch)) {
      addKey(statement, word, nesting);
      addStatement(word, statement.head);
      visit(statement.children.front(), fmt::format("{}{}{}", nesting, nesting.empty() ? "" : "/", word));
      addStatement("end", {});
    } else if (statement.waits || statement.kind == StatementKind::Block ||
               statement.kind == StatementKind::Sequence) {
      for (const Statement &child : statement.children) visit(child, nesting);
    } else {
      addStatement("", statement.range);
    }
    label_ = {};
  }

  const model::Module &module_;
  const Tokens &tokens_;
  Outline outline_;
  decltype(OutlineWithTexts::texts) texts_;
  decltype(OutlineWithTexts::bodies) bodies_;
  std::unordered_map<const Statement *, StateKey> keys_;
  /// What stands directly before the statement that comes next.
  std::string_view label_;
  syntax::Attributes markers_;
};

} // namespace

OutlineWithTexts outlineWithTexts(const Procedure &procedure, const model::Module &module) {
  return Outliner(module).run(procedure);
}

} // namespace ecc::graph
