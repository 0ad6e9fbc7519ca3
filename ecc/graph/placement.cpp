#include "graph/placement.h"

#include "graph/flow.h"
#include "model/checks.h"
#include "syntax/statement_keywords.h"

namespace ecc::graph {
namespace {

using syntax::Statement;
using syntax::StatementKind;

class PlacementChecker {
public:
  PlacementChecker(const model::Procedure &procedure, const model::Surroundings &surroundings,
                   Diagnostics &diagnostics)
      : surroundings_(surroundings), tokens_(surroundings.module().tokens), diagnostics_(diagnostics),
        baseDepth_(tokens_[procedure.syntax->name].conditionalDepth), isTyped_(procedure.syntax->isTyped()) {}

  /// What encloses a statement.
  struct Context {
    const Statement *handler = nullptr;
    /// The innermost statement that a wait cannot be inside.
    const Statement *barrier = nullptr;
    bool inLoop = false;
    bool canBreak = false;
    bool canContinue = false;
    /// The innermost `branch` or `defer`, which control cannot leave.
    const Statement *enclosure = nullptr;
  };

  void check(const Statement &statement, Context context) {
    const TokenRange code = statement.kind == StatementKind::Simple ? statement.range : statement.head;
    checkOpaqueCode(code);
    checkStrands(statement, code, context);
    for (const Statement &await : statement.awaited) checkWait(await, context);
    if (statement.isWait())
      checkWait(statement, context);
    else if (statement.waits)
      checkSplittable(statement);
    checkOwnKind(statement, context);
    enter(statement, context);
    for (const Statement &child : statement.children) check(child, context);
  }

  bool lowerable() const { return lowerable_; }

private:
  Span keywordOf(const Statement &statement) const { return tokens_.span(statement.range.begin); }
  std::string_view wordOf(const Statement &statement) const { return tokens_.text(statement.range.begin); }

  Diagnostic &refuse(Diag id, Span span, const std::string &message) {
    lowerable_ = false;
    return diagnostics_.report(id, span, "{}", message);
  }

  void enter(const Statement &statement, Context &context) const {
    const bool isRangeFor = surroundings_.settings().target == Target::Se1 &&
                            statement.kind == StatementKind::For &&
                            splitHeader(statement, tokens_).isRangeFor;
    const bool isConstexprIf = statement.kind == StatementKind::Branch &&
                               (tokens_.is(statement.head.begin - 2, "constexpr") && !statement.head.empty());
    if (statement.isHandler())
      context = {&statement, &statement, context.inLoop, false, false, context.enclosure};
    if (statement.kind == StatementKind::Fork || statement.kind == StatementKind::Defer)
      context = {.barrier = statement.kind == StatementKind::Defer ? &statement : nullptr,
                 .enclosure = &statement};
    if (statement.kind == StatementKind::Try || statement.kind == StatementKind::Macro || isRangeFor ||
        isConstexprIf || statement.kind == StatementKind::Conditional)
      context.barrier = &statement;
    if (statement.isLoop() || statement.kind == StatementKind::Macro)
      context.inLoop = context.canContinue = context.canBreak = true;
    if (statement.kind == StatementKind::Switch) context.canBreak = true;
  }

  void checkStrands(const Statement &statement, TokenRange code, const Context &context) {
    for (TokenIndex at = code.begin; at < code.end; ++at)
      if (syntax::endOfAwait(tokens_, at) != kNoToken &&
          (statement.awaited.empty() || statement.awaited.front().range.begin != at))
        refuse(Diag::MisplacedWait, tokens_.span(at),
               "'await' stands only as a statement, after '=' or 'return', or as the whole condition of an "
               "'if' or a 'while'");
    if (context.enclosure != nullptr &&
        (statement.kind == StatementKind::Return || statement.kind == StatementKind::Jump))
      refuse(Diag::MisplacedStatement, keywordOf(statement),
             fmt::format("control cannot leave a '{}'", wordOf(*context.enclosure)));
    if (statement.kind == StatementKind::Switch) checkCasesPassNoCleanup(statement.children.front());
    const bool goesOverRange =
        statement.waits && !statement.head.empty() &&
        (syntax::hasArms(statement.kind) ||
         (statement.kind == StatementKind::For && splitHeader(statement, tokens_).isRangeFor));
    if (!goesOverRange) return;
    const LoopVariable variable = loopVariableOf(statement, tokens_);
    if (variable.names.empty() || (variable.isReference && !tokens_.is(statement.head.begin, "const") &&
                                   !tokens_.is(variable.type.end - 1, "const")))
      refuse(Diag::MisplacedWait, keywordOf(statement),
             "a 'for' that waits goes over a copy of its range; write '(TYPE name : range)', without a "
             "reference");
  }

  void checkCasesPassNoCleanup(const Statement &body) {
    for (const Statement &child : body.children)
      if (child.kind == StatementKind::Defer || child.kind == StatementKind::Fork)
        refuse(Diag::MisplacedStatement, keywordOf(child),
               fmt::format("a case label could skip this '{}'; put it in a block", wordOf(child)));
  }

  void checkOpaqueCode(TokenRange code) {
    syntax::forEachBuriedStatement(tokens_, code, [&](TokenIndex at, StatementKind kind) {
      if (syntax::isWait(kind))
        refuse(Diag::MisplacedWait, tokens_.span(at),
               "cannot wait inside a lambda, a local class or a macro's arguments");
      else
        refuse(Diag::MisplacedStatement, tokens_.span(at),
               fmt::format("'{}' cannot stand inside a lambda, a local class or a macro's arguments",
                           tokens_.text(at)));
    });
  }

  static std::string_view barrierName(const Statement &barrier) {
    switch (barrier.kind) {
    case StatementKind::Try: return "inside 'try' or 'catch', which cannot be entered again from outside";
    case StatementKind::For:
      return "inside a range-based 'for', whose iterators cannot be kept; count with an INDEX";
    case StatementKind::Defer: return "inside 'defer', which runs at once to its end";
    case StatementKind::Branch: return "inside 'if constexpr'; use a plain 'if'";
    case StatementKind::Conditional:
      return "under '#if', since its states would exist in only some builds; use a plain 'if'";
    default: return "inside a handler; 'call' a procedure that waits, or 'stop' and wait afterwards";
    }
  }

  void checkWait(const Statement &wait, const Context &context) {
    if (context.barrier != nullptr && context.barrier->kind == StatementKind::Macro)
      refuse(Diag::MisplacedWait, keywordOf(*context.barrier),
             "cannot wait inside this macro's block, whose control flow ecc cannot see")
          .note(keywordOf(wait), "the wait is here");
    else if (context.barrier != nullptr)
      refuse(Diag::MisplacedWait, keywordOf(wait),
             fmt::format("cannot wait {}", barrierName(*context.barrier)))
          .note(keywordOf(*context.barrier), "it begins here");
    else if (isConditional(wait.range.begin) || isConditional(wait.range.end - 1))
      refuse(Diag::MisplacedWait, keywordOf(wait),
             "cannot wait under '#if', since its states would exist in only some builds");
    needStateStack(wait);
    model::checkEventName(surroundings_, wait.event.type, diagnostics_);
    if (wait.kind == StatementKind::Wait) checkHandlers(wait);
    if (tokens_.is(wait.range.begin, "tickwait") && surroundings_.settings().target != Target::Se1)
      refuse(Diag::MisplacedWait, keywordOf(wait),
             "'tickwait' is for SE1-EngineBase, on the se1 target; write 'autowait', with seconds");
    if (wait.kind == StatementKind::AutoWait && wait.head.empty())
      diagnostics_.report(Diag::UselessTimeout, keywordOf(wait),
                          "'autowait()' sets no timer, so only an ETimer sent by hand ends it");
  }

  bool isConditional(TokenIndex token) const { return tokens_[token].conditionalDepth != baseDepth_; }

  /// A statement that holds a wait is rebuilt, so its own keywords and braces must be there in every build.
  void checkSplittable(const Statement &statement) {
    if (statement.kind == StatementKind::Sequence || statement.kind == StatementKind::Conditional ||
        !lowerable_)
      return;
    const auto isSplit = [&](const Statement &part) {
      return tokens_.kind(part.range.begin) == TokenKind::Directive || isConditional(part.range.begin);
    };
    const Statement *split = isSplit(statement) ? &statement : nullptr;
    if (statement.kind == StatementKind::If)
      for (const Statement &branch : statement.children)
        if (isSplit(branch)) split = &branch;
    // A wait that is itself under the conditional has the better message.
    bool waitIsConditional = false;
    if (split != nullptr)
      syntax::forEachStatement(statement, [&](const Statement &inner) {
        waitIsConditional |= inner.isWait() && isConditional(inner.range.begin);
      });
    if (split != nullptr && !waitIsConditional)
      refuse(Diag::MisplacedWait, keywordOf(*split), "a preprocessor line splits a statement that waits");
  }

  void needStateStack(const Statement &statement) {
    const std::string_view root = surroundings_.rootBase();
    if (root == "CEntity" || root == "CLiveEntity")
      diagnostics_.report(Diag::NoStateStack, keywordOf(statement),
                          "'{}' needs a state stack, which '{}' lacks; derive from CRationalEntity",
                          wordOf(statement), root);
  }

  void checkHandlers(const Statement &wait) {
    std::unordered_map<std::string, const Statement *> seen;
    for (const Statement &handler : wait.children) {
      if (!handler.isHandler()) continue;
      const bool isOtherwise = handler.kind == StatementKind::Otherwise;
      const std::string type = tokens_.qualifiedName(handler.event.type);
      if (!isOtherwise) model::checkEventName(surroundings_, handler.event.type, diagnostics_);
      if (isOtherwise && !type.empty() && type != "CEntityEvent")
        diagnostics_.report(Diag::OtherwiseType, tokens_.span(handler.event.type),
                            "'otherwise' takes every event, so this type is ignored; did you mean 'on ({})'?",
                            type);
      if (isConditional(handler.range.begin)) continue;
      const auto [first, isNew] = seen.emplace(isOtherwise ? "" : type, &handler);
      if (!isNew)
        refuse(Diag::DuplicateHandler, keywordOf(handler),
               isOtherwise ? "duplicate 'otherwise'" : fmt::format("duplicate handler for {}", type))
            .note(keywordOf(*first->second), "the first one is here");
    }
  }

  void checkOwnKind(const Statement &statement, const Context &context) {
    const Span keyword = keywordOf(statement);
    switch (statement.kind) {
    case StatementKind::Jump: needStateStack(statement); break;
    case StatementKind::Call:
      if (context.handler == nullptr)
        refuse(Diag::MisplacedStatement, keyword,
               "'call' outside a wait handler; use 'autocall' to come back here, or 'jump' not to");
      break;
    case StatementKind::Stop:
    case StatementKind::Resume:
    case StatementKind::Pass:
      if (context.handler == nullptr)
        diagnostics_.report(Diag::StrayVerdict, keyword, "'{}' outside a wait handler", wordOf(statement));
      break;
    case StatementKind::Break:
      if (!context.canBreak && context.handler == nullptr)
        refuse(Diag::MisplacedStatement, keyword, "'break' outside a loop or a switch");
      else if (!context.canBreak && context.inLoop)
        diagnostics_.report(
            Diag::BreakInHandler, keyword,
            "'break' only ends the handler, like 'resume'; it does not leave the loop around the wait");
      break;
    case StatementKind::Continue:
      if (!context.canContinue)
        refuse(Diag::MisplacedStatement, keyword,
               context.handler != nullptr ? "'continue' cannot leave a handler; use 'stop'"
                                          : "'continue' outside a loop");
      break;
    case StatementKind::Return:
      if (!isTyped_ && statement.head.size() == 1 &&
          (tokens_.kind(statement.head.begin) == TokenKind::Number ||
           tokens_.isAny(statement.head.begin, {"TRUE", "FALSE", "true", "false"})))
        diagnostics_.report(Diag::ReturnNotEvent, tokens_.span(statement.head),
                            "this ends the whole procedure and returns a nameless event{}",
                            context.handler != nullptr ? "; did you mean 'resume' or 'pass'?" : "");
      break;
    case StatementKind::Branch: checkClassicElse(statement); break;
    default: break;
    }
  }

  void checkClassicElse(const Statement &branch) {
    const Statement &body = branch.children.front();
    const bool isAction = syntax::isTransfer(body.kind) || body.kind == StatementKind::Stop;
    if (surroundings_.settings().target == Target::Se1 && isAction &&
        tokens_.is(body.range.begin - 1, "else"))
      diagnostics_.report(Diag::ClassicMiscompile, keywordOf(body),
                          "the classic compiler ends the state after 'else {}' whichever branch runs; ecc "
                          "does so only in the 'else'",
                          wordOf(body));
  }

  const model::Surroundings &surroundings_;
  const Tokens &tokens_;
  Diagnostics &diagnostics_;
  std::uint16_t baseDepth_;
  bool isTyped_;
  bool lowerable_ = true;
};

} // namespace

bool checkPlacement(const model::Procedure &procedure, const model::Surroundings &surroundings,
                    Diagnostics &diagnostics) {
  PlacementChecker checker(procedure, surroundings, diagnostics);
  checker.check(procedure.syntax->body, {});
  return checker.lowerable();
}

} // namespace ecc::graph
