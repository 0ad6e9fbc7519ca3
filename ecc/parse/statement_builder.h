#pragma once

#include "EsParser.h"
#include "diagnostics/diagnostics.h"
#include "syntax/tree.h"

namespace ecc {

/// The part of the tree builder that reads the statements of one procedure, and numbers them in source order.
class StatementBuilder {
public:
  using Parser = grammar::EsParser;

  StatementBuilder(const Tokens &tokens, Diagnostics &diagnostics)
      : tokens_(tokens), diagnostics_(diagnostics) {}

  syntax::Statement block(const Parser::BlockContext &rule);
  /// A `Block` without children.
  syntax::Statement opaqueBlock(TokenRange range) { return start(syntax::StatementKind::Block, range); }
  /// The section `handlers:`, as one `Wait`.
  syntax::Statement handlerSection(const Parser::SectionContext &rule);

  std::uint32_t statementCount() const { return statementCount_; }

private:
  syntax::Statement start(syntax::StatementKind kind, TokenRange range);
  syntax::Statement unfinished(const antlr4::ParserRuleContext &rule);
  syntax::Statement marker(const antlr4::Token *terminal);
  syntax::Statement list(syntax::StatementKind kind, TokenRange range, const Parser::StatementsContext &rule);
  syntax::Statement substatement(const Parser::SubstatementContext &rule);
  syntax::Statement statement(const Parser::StatementContext &rule);
  void addArms(syntax::Statement &parent, syntax::Statement body);
  /// Looks for an `await` that ends `code` and stands where one may.
  void findAwait(syntax::Statement &holder, TokenRange code);
  syntax::Statement ifChain(const Parser::IfChainContext &rule);
  syntax::Statement tryBlock(const Parser::TryBlockContext &rule);
  syntax::Statement conditional(const Parser::ConditionalContext &rule);
  syntax::Statement handler(const Parser::HandlerContext &rule);
  template <class Read>
  void addBranch(syntax::Statement &parent, const antlr4::Token *keyword, const antlr4::Token *head,
                 const Read &readBody);
  template <class Rule> void addHandlers(syntax::Statement &wait, const Rule &rule);

  const Tokens &tokens_;
  Diagnostics &diagnostics_;
  std::uint32_t statementCount_ = 0;
};

/// These take null for a part that is absent.
syntax::Target buildTarget(const grammar::EsParser::TargetContext *rule);
syntax::EventBinding buildBinding(const grammar::EsParser::ParameterContext *rule);
syntax::EventBinding buildBinding(const grammar::EsParser::ParameterListContext *rule);

} // namespace ecc
