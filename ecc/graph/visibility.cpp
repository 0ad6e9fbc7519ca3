#include "graph/visibility.h"

#include "graph/storage.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringMap.h>

namespace ecc::graph {
namespace {

class VisibilityDecider {
public:
  VisibilityDecider(Procedure &procedure, const NameUsage &usage, const model::Surroundings &surroundings,
                    Diagnostics &diagnostics)
      : procedure_(procedure), usage_(usage), surroundings_(surroundings),
        tokens_(surroundings.module().tokens), diagnostics_(diagnostics),
        needs_(procedure.declarations.size()) {}

  void run() {
    for (const Local &local : procedure_.locals) ++nameCounts_[local.name];
    for (DeclarationId id = 0; id < procedure_.declarations.size(); ++id)
      isRepeatable_.push_back(procedure_.declarations[id].lifetime == Lifetime::CompileTime &&
                              !usage_.declarations[id].isMixed &&
                              llvm::all_of(usage_.declarations[id].dependencies, [&](LocalId local) {
                                return canBeNamedBetweenBlocks(local, id);
                              }));
    // A declaration depends only on earlier ones, so one pass backwards settles what each drags along.
    for (auto id = static_cast<DeclarationId>(procedure_.declarations.size()); id-- > 0;) settle(id);
  }

private:
  /// What later declarations ask of one.
  struct Needs {
    bool visible = false;
    bool atTop = false;
    /// A value of its type crosses a wait, so it must be the same type on both sides.
    bool single = false;
  };

  bool canBeNamedBetweenBlocks(LocalId id, DeclarationId from) const {
    const Local &local = procedure_.locals[id];
    if (local.lifetime == Lifetime::Automatic || local.declarations.empty()) return false;
    const DeclarationId declaration = local.declarations.front();
    return declaration < from && (local.lifetime == Lifetime::Static || isRepeatable_[declaration] ||
                                  procedure_.declarations[declaration].visibility == Visibility::InScope);
  }

  void settle(DeclarationId id) {
    Declaration &declaration = procedure_.declarations[id];
    const DeclarationUsage &usage = usage_.declarations[id];
    Needs &needs = needs_[id];
    // A using-directive has no name by which to tell whether later code needs it.
    needs.visible = needs.visible || (declaration.names.empty() && declaration.outlivesBlock);
    for (const Declaration::Name &name : declaration.names) {
      const Local &local = procedure_.locals[name.local];
      const LocalUsage &own = usage_.locals[name.local];
      needs.visible = needs.visible || (local.lifetime != Lifetime::Automatic && own.foreignUse != kNoToken);
      needs.single = needs.single || (local.storage == Storage::Kept && own.hint == TypeHint::Unknown);
    }
    const bool mustBeOne =
        declaration.lifetime == Lifetime::Static || usage.isUnique || (needs.single && usage.definesType);
    declaration.isPointedTo =
        declaration.isAutomaticConstant && declaration.outlivesBlock && declaration.written &&
        llvm::any_of(declaration.names,
                     [&](const Declaration::Name &name) { return usage_.locals[name.local].mayEscape; });
    if (needs.atTop || (needs.visible && declaration.visibility == Visibility::OwnBlock)) {
      if (!declaration.names.empty() &&
          (needs.atTop || mustBeOne || (usage.definesType && prefersOneType(id))))
        hoist(id);
      else if (isRepeatable_[id])
        declaration.visibility = Visibility::Repeated;
      else
        reportUses(id);
    }

    for (const LocalId dependency : usage.dependencies) {
      const Local &local = procedure_.locals[dependency];
      if (local.lifetime == Lifetime::Automatic || local.declarations.empty()) continue;
      Needs &other = needs_[local.declarations.front()];
      other.single = other.single || needs.single;
      other.visible = other.visible || declaration.visibility == Visibility::Repeated;
      other.atTop =
          other.atTop || declaration.visibility == Visibility::Hoisted ||
          (declaration.visibility == Visibility::HoistedStorage && usage_.locals[dependency].isType);
    }
  }

  /// A repeated definition is another type, which `typeid` and templates can tell.
  bool prefersOneType(DeclarationId id) const {
    if (usage_.declarations[id].dependencies.empty() && obstacleToHoisting(id).empty()) return true;
    return llvm::any_of(procedure_.declarations[id].names, [&](const Declaration::Name &name) {
      const Local &local = procedure_.locals[name.local];
      for (TokenIndex at = local.token; local.isType && at < local.scopeEnd; ++at)
        if (tokens_.is(at, "typeid") || (tokens_.is(at, local.name) && tokens_.is(at - 1, "<") &&
                                         !tokens_.text(at - 2).ends_with("_cast")))
          return true;
      return false;
    });
  }

  void reportUses(DeclarationId id) {
    for (const Declaration::Name &name : procedure_.declarations[id].names)
      if (const TokenIndex use = usage_.locals[name.local].certainForeignUse;
          use != kNoToken && procedure_.locals[name.local].lifetime != Lifetime::Automatic)
        reportLost(procedure_, name.local, use,
                   usage_.declarations[id].isMixed ||
                           procedure_.declarations[id].lifetime == Lifetime::Automatic
                       ? "it is declared together with other things; declare it in a statement of its own"
                       : "its declaration depends on another local; declare it again after the wait",
                   surroundings_, diagnostics_);
  }

  bool canBeAssigned(const Declaration &declaration) const {
    if (!declaration.written || declaration.names.size() != 1) return false;
    const syntax::Declarator &declarator = declaration.written->declarators.front();
    return !declarator.initializer.empty() && tokens_.is(declarator.initializer.begin, "=") &&
           declarator.bounds.empty() && !declarator.isReference && declaration.written->type != "auto" &&
           !declaration.written->type.starts_with("decltype") && !tokens_.is(declarator.name - 1, "const");
  }

  bool sharesName(const Declaration::Name &name) const {
    const std::string &word = procedure_.locals[name.local].name;
    return usage_.freeNames.contains(word) || nameCounts_.lookup(word) > 1;
  }

  /// Why the declaration would mean something else at the top of the function, or nothing.
  std::string_view obstacleToHoisting(DeclarationId id) const {
    const Declaration &declaration = procedure_.declarations[id];
    if (declaration.isConditional) return "it is under '#if'; move it to a '%{ %}' block";
    if (usage_.declarations[id].isMixed)
      return "it is declared together with other things; declare it in a statement of its own";
    for (const Declaration::Name &name : declaration.names)
      if (sharesName(name)) return "the procedure also uses that name for something else; rename it";
    if (declaration.visibility == Visibility::Hoisted &&
        llvm::any_of(usage_.declarations[id].dependencies,
                     [&](LocalId local) { return procedure_.locals[local].lifetime == Lifetime::Automatic; }))
      return declaration.lifetime == Lifetime::Static
                 ? "it depends on a local; declare it alone, as 'static TYPE name = value;'"
                 : "it depends on a local; move it to a '%{ %}' block";
    return {};
  }

  void hoist(DeclarationId id) {
    Declaration &declaration = procedure_.declarations[id];
    const bool runsInPlace = declaration.lifetime == Lifetime::Static && !usage_.declarations[id].isTimeless;
    declaration.visibility = runsInPlace && !needs_[id].atTop && canBeAssigned(declaration)
                                 ? Visibility::HoistedStorage
                                 : Visibility::Hoisted;
    const auto shared =
        llvm::find_if(declaration.names, [&](const Declaration::Name &name) { return sharesName(name); });
    const Local &first =
        procedure_.locals[(shared == declaration.names.end() ? declaration.names.front() : *shared).local];
    if (const std::string_view reason = obstacleToHoisting(id); !reason.empty()) {
      declaration.visibility = Visibility::OwnBlock;
      const auto isCertain = [&](const Declaration::Name &name) {
        return usage_.locals[name.local].certainForeignUse != kNoToken;
      };
      if (needs_[id].atTop || !declaration.isConditional || llvm::any_of(declaration.names, isCertain))
        diagnostics_.report(Diag::LocalLost, tokens_.span(first.token),
                            "'{}' cannot stay visible after a wait: {}", first.name, reason);
    } else if (runsInPlace && declaration.visibility == Visibility::Hoisted) {
      diagnostics_.report(
          Diag::EarlyStatic, tokens_.span(first.token),
          "'{}' is initialised when the procedure is entered, not here; declare it before the locals "
          "of its block and outside a switch, or alone, as 'static TYPE name = value;'",
          first.name);
    } else if (declaration.visibility == Visibility::HoistedStorage && mayHaveConstructor(declaration)) {
      diagnostics_.report(
          Diag::EarlyStatic, tokens_.span(first.token),
          "'{}' is default-constructed when the procedure is entered, and only assigned here; "
          "declare it before the locals of its block and outside a switch",
          first.name);
    }
  }

  bool mayHaveConstructor(const Declaration &declaration) const {
    const LocalId id = declaration.names.front().local;
    const CppNames &names = surroundings_.cpp().names;
    return usage_.locals[id].hint == TypeHint::Unknown && names.types.contains(procedure_.locals[id].type) &&
           !names.aliases.contains(procedure_.locals[id].type);
  }

  Procedure &procedure_;
  const NameUsage &usage_;
  const model::Surroundings &surroundings_;
  const Tokens &tokens_;
  Diagnostics &diagnostics_;
  std::vector<Needs> needs_;
  std::vector<bool> isRepeatable_;
  llvm::StringMap<std::size_t> nameCounts_;
};

} // namespace

void decideVisibility(Procedure &procedure, const NameUsage &usage, const model::Surroundings &surroundings,
                      Diagnostics &diagnostics) {
  VisibilityDecider(procedure, usage, surroundings, diagnostics).run();
}

} // namespace ecc::graph
