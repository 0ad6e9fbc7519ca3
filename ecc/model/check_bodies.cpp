#include "model/check_bodies.h"

#include "syntax/statement_keywords.h"

namespace ecc::model {
namespace {

using syntax::Statement;
using syntax::StatementKind;

void checkFunctionBody(Tokens &tokens, const Class &entity, TokenRange body, Diagnostics &diagnostics) {
  syntax::forEachBuriedStatement(tokens, body, [&](TokenIndex at, StatementKind kind) {
    if (kind == StatementKind::AutoWait && entity.memberNames.contains("autowait")) return;
    const bool hasFallback = kind == StatementKind::Resume || kind == StatementKind::Pass;
    diagnostics.report(hasFallback ? Diag::StrayVerdict : Diag::MisplacedStatement, tokens.span(at),
                       "'{}' in a function; only procedures have states", tokens.text(at));
    if (hasFallback)
      tokens.repair(tokens[at].offset, tokens[at].end(),
                    kind == StatementKind::Resume ? "return TRUE" : "return FALSE");
  });
}

void checkInputBody(const Tokens &tokens, TokenRange body, Diagnostics &diagnostics) {
  syntax::forEachBuriedStatement(tokens, body, [&](TokenIndex at, StatementKind /*kind*/) {
    diagnostics.report(Diag::MisplacedStatement, tokens.span(at),
                       "'{}' in an input, which is a plain function; send an event for a procedure to act on",
                       tokens.text(at));
  });
}

/// The parser takes a call without a semicolon for a macro. If its name does not look like one, that is in
/// doubt.
void checkAssumedMacros(const Module &module, const Statement &body, Diagnostics &diagnostics) {
  const Tokens &tokens = module.tokens;
  syntax::forEachStatement(body, [&](const Statement &statement) {
    const bool isHead = statement.kind == StatementKind::Macro;
    if (!isHead && statement.kind != StatementKind::Simple) return;
    const TokenRange call = isHead ? statement.head : statement.range;
    const bool lacksSemicolon = isHead ? tokens.isIdentifier(call.end) && tokens[call.end].startsLine
                                       : tokens.kind(call.end - 1) != TokenKind::Semicolon;
    if (!lacksSemicolon || tokens.isCapitals(call.begin) || module.isMacro(tokens.text(call.begin))) return;
    const std::uint32_t end = tokens[call.end - 1].end();
    diagnostics.report(Diag::AssumedMacro, {module.source, end, end},
                       "expected ';' after this statement, unless '{}' is a macro", tokens.text(call.begin));
  });
}

} // namespace

void checkBodies(const Module &module, Diagnostics &diagnostics) {
  if (!module.entityClass) return;
  const Class &entity = *module.entityClass;
  for (const Function &function : entity.functions)
    checkFunctionBody(module.text->tokens, entity, function.syntax->body, diagnostics);
  for (const syntax::Input &input : entity.syntax->inputs)
    checkInputBody(module.tokens, input.body, diagnostics);
  for (const Procedure &procedure : entity.procedures)
    checkAssumedMacros(module, procedure.syntax->body, diagnostics);
  if (entity.syntax->handlers) checkAssumedMacros(module, entity.syntax->handlers->body, diagnostics);
}

} // namespace ecc::model
