#include "emit/straight_procedure.h"

#include "emit/native_frame.h"

#include <llvm/ADT/STLExtras.h>

namespace ecc::emit {
namespace {

using syntax::Statement;
using syntax::StatementKind;

std::string standInFor(std::string_view word) { return fmt::format("{}{}", kStandInPrefix, word); }

std::string bindingOf(std::string_view type, std::string_view name) {
  return fmt::format("const {0} &{1} __attribute__((unused)) = es_event_of<{0}>()", type, name);
}

class StraightBody {
public:
  StraightBody(const Unit &unit, const model::Procedure &procedure, const std::set<TokenIndex> &checkedLocals)
      : unit_(unit), tokens_(unit.tokens()), procedure_(procedure), checkedLocals_(checkedLocals) {}

  void write(Writer &out) {
    const Statement &body = procedure_.syntax->body;
    visit(body);
    TokenIndex next = body.range.begin;
    for (const auto &[token, change] : changes_) {
      if (token < next || token >= body.range.end) continue;
      out.source({next, token});
      out.moveTo(token);
      out.text(change.before);
      next = std::max(token + 1, change.replacedUntil);
      if (change.replacedUntil == 0) out.copy({token, next});
      for (const TokenIndex local : change.checkedLocals)
        out.lineAt(local, "{}", FrameCode::checkType(tokens_.text(local)));
      out.text(change.after);
      out.consumedTo(next);
    }
    out.source({next, body.range.end});
  }

private:
  struct Change {
    std::string before, after;
    /// If it is not 0, the tokens from this one up to there are left out.
    TokenIndex replacedUntil = 0;
    std::vector<TokenIndex> checkedLocals;
  };

  void replace(TokenRange range, const std::string &text) {
    if (range.empty()) return;
    changes_[range.begin].before += text;
    changes_[range.begin].replacedUntil = range.end;
  }
  void replace(TokenIndex token, const std::string &text) { replace({token, token + 1}, text); }

  std::string typeOf(const syntax::EventBinding &event) const {
    return event.type == kNoToken ? "CEntityEvent" : tokens_.qualifiedName(event.type);
  }

  void visit(const Statement &statement) {
    rewrite(statement);
    for (const Statement &await : statement.awaited) rewriteAwait(await);
    for (const Statement &child : statement.children) visit(child);
    if (statement.kind == StatementKind::Block) openScopes(statement);
  }

  /// A name may be declared again after a wait, so each wait opens a scope that lasts to the end of the
  /// block.
  void openScopes(const Statement &block) {
    // A jump to a label may pass only a static binding.
    const bool hasCases = llvm::any_of(
        block.children, [](const Statement &child) { return child.kind == StatementKind::CaseLabel; });
    std::string closers;
    for (const Statement &child : block.children) {
      if (child.range.empty()) continue;
      if (child.kind == StatementKind::Simple)
        for (auto local = checkedLocals_.lower_bound(child.range.begin);
             local != checkedLocals_.end() && *local < child.range.end; ++local)
          changes_[child.range.end - 1].checkedLocals.push_back(*local);
      if (!child.waits || closers.size() == kMostScopes) continue;
      std::string &after = changes_[child.range.end - 1].after += " {";
      closers += '}';
      if (child.event.variable != kNoToken)
        after += fmt::format(" {}{};", hasCases ? "static " : "",
                             bindingOf(typeOf(child.event), tokens_.text(child.event.variable)));
    }
    if (!closers.empty()) changes_[block.range.end - 1].before += closers;
  }

  void rewrite(const Statement &statement) {
    const TokenIndex keyword = statement.range.begin;
    switch (statement.kind) {
    case StatementKind::Wait:
      replace(keyword, "for (" + standInFor(tokens_.text(keyword)));
      changes_[statement.head.end].after += "; es_goes_on();)";
      break;
    case StatementKind::WaitEvent: dropEvent(statement); [[fallthrough]];
    case StatementKind::AutoWait: replace(keyword, standInFor(tokens_.text(keyword))); break;
    case StatementKind::WaitUntil: replace(keyword, "(void)static_cast<bool>"); break;
    case StatementKind::AutoCall: dropEvent(statement); [[fallthrough]];
    case StatementKind::Jump:
    case StatementKind::Call: rewriteTransfer(statement); break;
    case StatementKind::On:
    case StatementKind::Otherwise: rewriteHandler(statement); break;
    case StatementKind::Stop:
    case StatementKind::Resume:
    case StatementKind::Pass: replace(keyword, "(void)0"); break;
    case StatementKind::Race:
    case StatementKind::Sync:
    case StatementKind::Fork:
    case StatementKind::Defer: replace(keyword, ""); break;
    case StatementKind::Return:
      if (statement.head.empty() && !procedure_.isTyped())
        changes_[keyword].after += " es_event_of<CEntityEvent>()";
      break;
    default: break;
    }
  }

  void dropEvent(const Statement &wait) { replace({wait.head.end + 1, wait.range.end - 1}, ""); }

  void rewriteHandler(const Statement &handler) {
    const bool isNamed = handler.event.variable != kNoToken;
    const bool binds = isNamed || handler.kind == StatementKind::On;
    replace({handler.range.begin, handler.children.front().range.begin},
            fmt::format(
                "for ({}; es_goes_on();) ",
                binds ? bindingOf(typeOf(handler.event), isNamed ? tokens_.text(handler.event.variable) : "e")
                      : ""));
  }

  /// The header of a base that has no script, or that is a library's, has no stand-ins.
  bool hasStandIn(const syntax::Target &target) const {
    const model::FoundProcedure found = unit_.surroundings.resolve(target);
    return found ? !model::isLibraryScript(*found.module) : unit_.settings().target == Target::Native;
  }

  void rewriteTransfer(const Statement &transfer) {
    const TokenIndex name = transfer.target.name;
    if (name == kNoToken) return;
    if (!hasStandIn(transfer.target)) return replace({transfer.range.begin, name + 1}, standInFor("call"));
    replace(transfer.range.begin, "");
    replace(name, standInFor(tokens_.text(name)));
  }

  void rewriteAwait(const Statement &await) {
    if (await.object.empty()) return rewriteTransfer(await);
    const TokenIndex name = await.target.name;
    const bool isEnded = tokens_.is(name, "Ended");
    const bool isMember = !isEnded && !unit_.surroundings.findFreeProcedure(name);
    replace(await.range.begin, isMember ? "" : "((void)(");
    replace(name, standInFor(tokens_.text(name)));
    if (isMember) return;
    replace(name - 1, "), ");
    changes_[await.range.end - 1].after += ")";
  }

  /// clang allows 256 levels of brackets.
  static constexpr std::size_t kMostScopes = 100;

  const Unit &unit_;
  const Tokens &tokens_;
  const model::Procedure &procedure_;
  const std::set<TokenIndex> &checkedLocals_;
  std::map<TokenIndex, Change> changes_;
};

/// The parameters and the result, which follows them so that it is looked up inside the class.
void writeTypedHead(const syntax::Procedure &written, bool hasDefaults, const Tokens &tokens, Writer &out) {
  out.text("(");
  for (const TokenRange &parameter : written.parameters) {
    TokenIndex end = parameter.begin;
    while (end < parameter.end && (hasDefaults || !tokens.is(end, "="))) end = tokens.skip(end);
    out.text(&parameter == &written.parameters.front() ? "" : ", ");
    out.copy({parameter.begin, end});
  }
  out.text(") -> ");
  out.copy(written.result);
}

} // namespace

void declareStandIns(Writer &out) {
  // These would speak of the flow of the plain function, which is not that of the procedure.
  for (const char *warning : {"return-stack-address", "infinite-recursion", "implicit-fallthrough", "shadow",
                              "unreachable-code", "unused-label", "unused-parameter", "return-type",
                              "uninitialized", "conditional-uninitialized", "undefined-func-template"})
    out.directive(fmt::format("#pragma clang diagnostic ignored \"-W{}\"", warning));
  out.line("template <class es_E> const es_E &es_event_of(); bool es_goes_on();");
  for (const char *word : {"wait", "autowait", "waitevent"})
    out.line("void {0}(TIME seconds); void {0}();", standInFor(word));
  out.line("void {}(long long ticks);", standInFor("tickwait"));
  out.line("void {0}(const CEntityEvent &event); void {0}(); void {1}();", standInFor("call"),
           standInFor("Ended"));
}

void declareStraightProcedures(const Unit &unit, Writer &out) {
  forEachProcedure(unit, out, Directives::Conditionals, [&](const graph::Procedure &procedure) {
    const syntax::Procedure &written = *procedure.declaration->syntax;
    const std::string name = standInFor(procedure.declaration->name);
    if (!written.isTyped())
      return out.lineAt(written.name, "const CEntityEvent &{0}(const CEntityEvent &event); void {0}();",
                        name);
    out.lineAt(written.name, "auto {}", name);
    writeTypedHead(written, /*hasDefaults=*/true, unit.tokens(), out);
    out.text(";");
  });
}

void defineStraightProcedure(const Unit &unit, const model::Procedure &procedure,
                             const std::set<TokenIndex> &checkedLocals, Writer &out) {
  const Tokens &tokens = unit.tokens();
  const syntax::Procedure &written = *procedure.syntax;
  if (written.body.range.empty()) return;
  const std::string name = fmt::format("{}::{}", unit.module().entityClass->name, standInFor(procedure.name));
  if (written.isTyped()) {
    out.lineAt(written.name, "auto {}", name);
    writeTypedHead(written, /*hasDefaults=*/false, tokens, out);
    out.text(" {");
  } else {
    const syntax::EventBinding &event = written.parameter;
    out.lineAt(written.name, "const CEntityEvent &{}(const CEntityEvent &__eeInput) {{ {};", name,
               bindingOf(event.type == kNoToken ? "EVoid" : tokens.qualifiedName(event.type),
                         event.variable == kNoToken ? "e" : tokens.text(event.variable)));
    if (unit.settings().target == Target::Se1)
      out.line("const SLONG STATE_CURRENT __attribute__((unused)) = 0;");
  }
  StraightBody(unit, procedure, checkedLocals).write(out);
  out.line("}}");
}

} // namespace ecc::emit
