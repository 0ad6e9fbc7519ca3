#include "graph/lowering_memo.h"

#include <llvm/ADT/Hashing.h>
#include <llvm/ADT/StringRef.h>

#include <utility>

namespace ecc::graph {

void LoweringMemo::startFile() { earlier_ = std::exchange(present_, {}); }

void LoweringMemo::startClass(const model::Surroundings &surroundings) {
  const model::Module &module = surroundings.module();
  tokens_ = &module.tokens;
  context_ = llvm::hash_combine(&surroundings.settings(), module.file->hasNewForms);
  const auto add = [&](llvm::StringRef text) { context_ = llvm::hash_combine(context_, text); };
  add(module.entityClass->qualifiedName);
  const llvm::StringRef text = module.source->text();
  std::uint32_t outside = 0;
  for (const syntax::Class &entity : module.tree.classes)
    for (const auto &entry : entity.procedures)
      if (const auto *procedure = std::get_if<syntax::Procedure>(&entry)) {
        const Span body = tokens_->span(procedure->body.range);
        add(text.slice(std::exchange(outside, body.end), body.begin));
      }
  add(text.substr(outside));
  for (TokenIndex at = 0; at < tokens_->size(); ++at)
    if (tokens_->kind(at) == TokenKind::Directive) add(tokens_->text(at));
  for (const model::Module *other : surroundings.reachable()) add(other->source->text());
  for (const model::Module *ancestor : surroundings.lineage())
    if (ancestor->file != module.file) add(ancestor->source->text());
  for (const auto &header : surroundings.cpp().headers) add(header->text());
}

std::optional<std::size_t> LoweringMemo::keyOf(const model::Procedure &procedure) const {
  const syntax::Procedure &written = *procedure.syntax;
  for (TokenIndex at = written.name; at < written.body.range.end; ++at)
    if (tokens_->kind(at) == TokenKind::Directive) return std::nullopt;
  const Span whole = tokens_->span(TokenRange{written.name, written.body.range.end});
  // Whether a word is a keyword can depend on the rest of the file.
  std::string kinds;
  syntax::forEachStatement(
      written.body, [&](const syntax::Statement &statement) { kinds += static_cast<char>(statement.kind); });
  return llvm::hash_combine(context_, llvm::StringRef(tokens_->file().text()).slice(whole.begin, whole.end),
                            llvm::StringRef(kinds), (*tokens_)[written.name].conditionalDepth);
}

std::optional<Procedure> LoweringMemo::recall(const model::Procedure &procedure) {
  const std::optional<std::size_t> key = keyOf(procedure);
  auto node = key ? earlier_.extract(*key) : decltype(earlier_)::node_type();
  if (!node) return std::nullopt;
  const Summary &summary = present_.insert(std::move(node)).position->second;
  std::vector<const syntax::Statement *> statements(procedure.syntax->statementCount);
  syntax::forEachStatement(procedure.syntax->body, [&](const syntax::Statement &statement) {
    statements[statement.id] = &statement;
  });
  Procedure result;
  result.declaration = &procedure;
  result.canFallOff = summary.canFallOff;
  result.states.resize(summary.depthOfStates.size());
  for (StateId state = 0; state < result.states.size(); ++state)
    result.states[state].place.depth = summary.depthOfStates[state];
  for (const Summary::Wait &wait : summary.waits)
    result.waits.push_back({statements[wait.statement], wait.waiting, wait.after});
  for (const Summary::Transfer &transfer : summary.transfers) {
    const syntax::Statement *statement = statements[transfer.statement];
    result.transfers.push_back({statement, transfer.eventType,
                                transfer.hasCallee
                                    ? std::optional(Callee{tokens_->text(statement->target.name), "", ""})
                                    : std::nullopt,
                                transfer.isTyped});
  }
  return result;
}

void LoweringMemo::remember(const Procedure &lowered) {
  const std::optional<std::size_t> key = keyOf(*lowered.declaration);
  if (!key) return;
  Summary &summary = present_[*key] = {};
  summary.canFallOff = lowered.canFallOff;
  for (const State &state : lowered.states) summary.depthOfStates.push_back(state.place.depth);
  for (const Wait &wait : lowered.waits)
    summary.waits.push_back({wait.statement->id, wait.waiting, wait.after});
  for (const Transfer &transfer : lowered.transfers)
    summary.transfers.push_back(
        {transfer.statement->id, transfer.eventType, transfer.callee.has_value(), transfer.isTyped});
}

} // namespace ecc::graph
