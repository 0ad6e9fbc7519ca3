#include "graph/trait_handlers.h"

#include "graph/flow.h"
#include "graph/placement.h"

namespace ecc::graph {

void checkTraitHandlers(const model::Surroundings &surroundings, Diagnostics &diagnostics) {
  using syntax::Statement;
  using syntax::StatementKind;
  const Tokens &tokens = surroundings.module().tokens;
  const syntax::Class &trait = *surroundings.module().entityClass->syntax;
  if (!trait.isTrait || !trait.handlers) return;
  const syntax::Procedure &section = *trait.handlers;

  bool needsStack = false;
  for (const Statement &handler : section.body.children) {
    syntax::forEachStatement(handler, [&](const Statement &statement) {
      if (!statement.isWait() && !syntax::isTransfer(statement.kind) && statement.kind != StatementKind::Stop)
        return;
      needsStack = true;
      diagnostics.report(Diag::MisplacedStatement, tokens.span(statement.range.begin),
                         "'{}' in a trait, which has no procedures; its handlers end with 'resume' or 'pass'",
                         tokens.text(statement.range.begin));
    });
  }
  if (needsStack || !checkPlacement({"handlers", "", &section}, surroundings, diagnostics)) return;

  const FlowTable flows(section, tokens);
  for (const Statement &handler : section.body.children)
    if (handler.isHandler() && flows[handler.children.front()].completes != 0)
      diagnostics.report(
          Diag::HandlerFallsOff, tokens.span(handler.range.begin),
          "this handler can reach its end, which keeps the event from the entity; say 'resume' or 'pass'");
}

} // namespace ecc::graph
