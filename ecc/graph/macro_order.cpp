#include "graph/macro_order.h"

#include <llvm/ADT/STLExtras.h>

namespace ecc::graph {
namespace {

/// Gives the script's text that an operation writes out.
struct CopiedText {
  const Procedure &procedure;

  TokenRange operator()(const op::Code &op) const { return op.text; }
  TokenRange operator()(const op::Evaluate &op) const { return op.expression; }
  TokenRange operator()(const op::If &op) const { return op.condition; }
  TokenRange operator()(const op::Switch &op) const { return op.value; }
  TokenRange operator()(const op::Declare &op) const {
    const Declaration &declaration = procedure.declarations[op.declaration];
    return declaration.visibility == Visibility::Hoisted ? TokenRange{} : declaration.text;
  }
  TokenRange operator()(const op::EnterWait &op) const {
    const syntax::Statement &wait = *procedure.waits[op.wait].statement;
    return wait.kind == syntax::StatementKind::AutoCall ? TokenRange{} : wait.head;
  }
  TokenRange operator()(const op::Await &op) const {
    return op.call == kNone ? TokenRange{} : procedure.transfers[op.call].statement->head;
  }
  TokenRange operator()(const op::Transfer &op) const {
    return procedure.transfers[op.transfer].statement->head;
  }
  TokenRange operator()(const auto & /*op*/) const { return {}; }
};

class MacroOrderChecker {
public:
  MacroOrderChecker(const Procedure &procedure, const model::Surroundings &surroundings,
                    Diagnostics &diagnostics)
      : procedure_(procedure), surroundings_(surroundings), tokens_(surroundings.module().tokens),
        diagnostics_(diagnostics) {}

  void run() {
    const TokenRange body = procedure_.declaration->syntax->body.range;
    for (TokenIndex at = body.begin; at < body.end; ++at)
      if (const std::string_view name = macroChangedAt(at); !name.empty())
        changes_[name].inText.push_back(at);
    if (changes_.empty()) return;

    for (const Declaration &declaration : procedure_.declarations)
      if (declaration.visibility == Visibility::Hoisted) write(declaration.text);
    for (const LayoutItem &item : procedure_.layout) {
      if (const auto *block = std::get_if<layout::Block>(&item))
        for (const Op &op : procedure_.blocks[block->block].ops)
          write(std::visit(CopiedText{procedure_}, op));
      if (const auto *repeat = std::get_if<layout::Repeat>(&item);
          repeat != nullptr &&
          procedure_.declarations[repeat->declaration].visibility == Visibility::Repeated)
        write(procedure_.declarations[repeat->declaration].text);
    }
    if (llvm::any_of(changes_,
                     [](const auto &entry) { return entry.second.written != entry.second.inText.back(); }))
      for (TokenIndex at = body.end; at < tokens_.size(); ++at) checkToken(at, /*until=*/body.end);
  }

private:
  struct Changes {
    std::vector<TokenIndex> inText;
    /// The last that has been written out.
    TokenIndex written = kNoToken;
  };

  std::string_view macroChangedAt(TokenIndex at) const {
    if (tokens_.kind(at) != TokenKind::Directive) return {};
    const Tokens words = wordsOfDirective(tokens_, at);
    return words.isAny(0, {"define", "undef"}) ? words.text(1) : "";
  }

  void write(TokenRange text) {
    for (TokenIndex at = text.begin; at < text.end; ++at) {
      if (const std::string_view name = macroChangedAt(at); !name.empty())
        changes_.at(name).written = at;
      else
        checkToken(at, at);
    }
  }

  /// The token expects the changes that stand before `until`.
  void checkToken(TokenIndex at, TokenIndex until) {
    std::vector<std::string_view> open;
    if (tokens_.isIdentifier(at)) open.push_back(tokens_.text(at));
    if (tokens_.kind(at) == TokenKind::Directive && macroChangedAt(at).empty()) {
      const Tokens words = wordsOfDirective(tokens_, at);
      for (TokenIndex word = 1; word < words.size(); ++word) open.push_back(words.text(word));
    }
    const auto &macros = surroundings_.cpp().names.macros;
    for (std::set<std::string_view> seen; !open.empty();) {
      const std::string_view name = open.back();
      open.pop_back();
      if (!seen.insert(name).second) continue;
      if (const auto changes = changes_.find(name); changes != changes_.end())
        checkUse(name, changes->second, at, until);
      if (const auto definitions = macros.find(name); definitions != macros.end())
        for (const Macro &macro : definitions->second) llvm::append_range(open, macro.body);
    }
  }

  void checkUse(std::string_view name, const Changes &changes, TokenIndex at, TokenIndex until) {
    const auto next = llvm::lower_bound(changes.inText, until);
    const TokenIndex expected = next == changes.inText.begin() ? kNoToken : next[-1];
    if (expected == changes.written) return;
    diagnostics_
        .report(
            Diag::MacroCrossesWait, tokens_.span(at),
            "'{}' would have another definition here, since a wait puts the code in another order; define it "
            "before the procedure",
            name)
        .note(tokens_.span(changes.written == kNoToken || (expected != kNoToken && expected > changes.written)
                               ? expected
                               : changes.written),
              "it changes here");
  }

  const Procedure &procedure_;
  const model::Surroundings &surroundings_;
  const Tokens &tokens_;
  Diagnostics &diagnostics_;
  std::map<std::string_view, Changes> changes_;
};

} // namespace

void checkMacroOrder(const Procedure &procedure, const model::Surroundings &surroundings,
                     Diagnostics &diagnostics) {
  MacroOrderChecker(procedure, surroundings, diagnostics).run();
}

} // namespace ecc::graph
