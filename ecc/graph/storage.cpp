#include "graph/storage.h"

#include <llvm/ADT/STLExtras.h>

namespace ecc::graph {
namespace {

/// The wait that lies between a declaration and a use: the last before the use, or else the one that a loop
/// comes round from.
Span waitBetween(const Procedure &procedure, TokenIndex declaration, TokenIndex use, const Tokens &tokens) {
  if (procedure.waits.empty()) {
    // Then it is a `defer` or a `branch` that cuts the procedure.
    TokenIndex cut = kNoToken;
    syntax::forEachStatement(procedure.declaration->syntax->body, [&](const syntax::Statement &statement) {
      if (statement.isWait() && (cut == kNoToken || statement.range.begin < use)) cut = statement.range.begin;
    });
    return tokens.span(cut == kNoToken ? use : cut);
  }
  const auto next = llvm::partition_point(
      procedure.waits, [&](const Wait &wait) { return wait.statement->range.begin < use; });
  const bool hasEarlier = next != procedure.waits.begin() && next[-1].statement->range.begin > declaration;
  return tokens.span((hasEarlier || next == procedure.waits.end() ? next[-1] : *next).statement->range.begin);
}

/// Classic code compiles only if the name means something else after the wait. The engine's headers are not
/// read, so its names are told by their prefixes, and functions by their use.
bool wouldRebind(const Local &local, TokenIndex use, const model::Surroundings &surroundings) {
  const bool looksForeign = local.name.starts_with("m_") || local.name.starts_with("en_") ||
                            local.name.starts_with('_') || surroundings.module().tokens.is(use + 1, "(");
  return surroundings.settings().target == Target::Se1 &&
         (surroundings.isMember(local.name) || surroundings.cpp().names.declared.contains(local.name) ||
          (looksForeign && !local.type.ends_with("3D")));
}

class StorageDecider {
public:
  StorageDecider(Procedure &procedure, const NameUsage &usage, const model::Surroundings &surroundings,
                 Diagnostics &diagnostics)
      : procedure_(procedure), usage_(usage), surroundings_(surroundings),
        tokens_(surroundings.module().tokens), diagnostics_(diagnostics) {}

  void run(const Cuts &cuts) {
    for (LocalId id = 0; id < procedure_.locals.size(); ++id) {
      const Local &local = procedure_.locals[id];
      const LocalUsage &usage = usage_.locals[id];
      if (local.isHidden || local.lifetime != Lifetime::Automatic) continue;
      if (usage.foreignUse != kNoToken && !cuts.passingEvents.contains(id))
        keep(id);
      else if (usage.outlivesBlock)
        letEnd(id);
    }
    for (Block &block : procedure_.blocks)
      std::erase_if(block.bindings, [&](const Binding &binding) {
        return block.isBare || (procedure_.locals[binding.local].storage != Storage::Kept &&
                                !cuts.passingEvents.contains(binding.local));
      });
    for (const Local &local : procedure_.locals)
      if (local.storage != Storage::Block)
        procedure_.floorsWithLocals.insert(procedure_.blocks[local.block].floor);
    dropIdleReleases();
  }

private:
  bool isNative() const { return surroundings_.settings().target == Target::Native; }

  bool dependsOnVariable(const Local &local) const {
    return llvm::any_of(local.declarations, [&](DeclarationId declaration) {
      return llvm::any_of(usage_.declarations[declaration].dependencies, [&](LocalId other) {
        return procedure_.locals[other].lifetime != Lifetime::CompileTime && !usage_.locals[other].isConst;
      });
    });
  }

  bool isKnownConstant(std::string_view name) const {
    return surroundings_.cpp().names.constants.contains(name) && !surroundings_.isMember(name);
  }

  /// Whether a `goto` enters the local's scope, which C++ allows only if its declaration does nothing.
  bool isPassedByGoto(const Local &local) const {
    const auto isInScope = [&](TokenIndex at) { return at > local.token && at < local.scopeEnd; };
    return llvm::any_of(usage_.gotos,
                        [&](const auto &jump) { return !isInScope(jump.first) && isInScope(jump.second); });
  }

  bool mayBeConstant(LocalId id) const {
    const Local &local = procedure_.locals[id];
    const LocalUsage &usage = usage_.locals[id];
    return usage.isConst && !usage.isArray && !dependsOnVariable(local) &&
           (usage.hint == TypeHint::Number || usage.hint == TypeHint::Unknown);
  }

  /// Whether every bound of an array is a constant, as far as the text tells. `trustsOthers`: a name from
  /// outside the procedure counts as one.
  bool hasConstantBounds(const Local &local, bool trustsOthers) const {
    for (TokenIndex at = local.declarator.bounds.begin; at < local.declarator.bounds.end; ++at) {
      if (!tokens_.isIdentifier(at) || tokens_.isAny(at - 2, {"sizeof", "ARRAYCOUNT"}) ||
          tokens_.isAny(at, {"sizeof", "ARRAYCOUNT"}))
        continue;
      const std::vector<LocalId> &dependencies = usage_.declarations[local.declarations.front()].dependencies;
      const auto other =
          llvm::find_if(dependencies, [&](LocalId id) { return tokens_.is(at, procedure_.locals[id].name); });
      const bool isConstant = other == dependencies.end()
                                  ? trustsOthers || isKnownConstant(tokens_.text(at)) ||
                                        (tokens_.isCapitals(at) && !tokens_.is(at + 1, "("))
                                  : procedure_.locals[*other].lifetime == Lifetime::CompileTime ||
                                        (trustsOthers && usage_.locals[*other].isConst);
      if (!isConstant) return false;
    }
    return true;
  }

  /// Why the text rules out the frame, or nothing. Whether the type does is left to C++.
  std::string_view obstacle(LocalId id) const {
    const LocalUsage &usage = usage_.locals[id];
    if (!isNative()) return "the se1 target keeps no locals; make it a property";
    if (!usage.obstacle.empty()) return usage.obstacle;
    if (usage.hint == TypeHint::Reference) return "a reference cannot be kept; copy the value";
    if (usage.hint == TypeHint::Pointer)
      return "a raw pointer cannot be kept; for an entity, use CEntityPointer";
    return hasConstantBounds(procedure_.locals[id], /*trustsOthers=*/true) ? ""
                                                                           : "its size is not a constant";
  }

  void keep(LocalId id) {
    Local &local = procedure_.locals[id];
    const LocalUsage &usage = usage_.locals[id];
    if (const std::string_view reason = obstacle(id); !reason.empty()) {
      // A use that only some builds compile meets the hidden name in those.
      if (usage.certainForeignUse != kNoToken)
        reportLost(procedure_, id, usage.certainForeignUse, reason, surroundings_, diagnostics_);
      else if (diagnostics_.policy().permissive() && wouldRebind(local, usage.foreignUse, surroundings_))
        reportLost(procedure_, id, usage.foreignUse, reason, surroundings_, diagnostics_);
      return;
    }
    local.storage = Storage::Kept;
    local.checksType = usage.hint == TypeHint::Unknown;
    chooseForm(id, mayBeConstant(id));
    if (usage.useInOwnInitializer != kNoToken && usage.mayEscapeInOwnInitializer)
      diagnostics_.report(
          Diag::LocalAddress, tokens_.span(usage.useInOwnInitializer),
          "'{}' moves to the frame after its initialiser, so an address taken here does not last; "
          "declare it first, and then assign it",
          local.name);
  }

  void chooseForm(LocalId id, bool asConstant) {
    const LocalUsage &usage = usage_.locals[id];
    if (usage.inDecltype) return;
    if (asConstant)
      procedure_.locals[id].form = BindingForm::Constant;
    else if (usage.inLambda)
      procedure_.locals[id].form = BindingForm::Captured;
  }

  bool mayBeNumericConstant(LocalId id) const {
    const CppNames &names = surroundings_.cpp().names;
    const std::string &type = procedure_.locals[id].type;
    const bool isClass = usage_.locals[id].hint == TypeHint::Unknown && names.types.contains(type) &&
                         !names.aliases.contains(type);
    return mayBeConstant(id) && !isClass;
  }

  /// Whether the local could be declared under another name and then moved, with no change to what compiles.
  bool canMove(LocalId id) const {
    const Local &local = procedure_.locals[id];
    const LocalUsage &usage = usage_.locals[id];
    // The name of a moved constant is a reference, which is worth it only where a pointer is in sight.
    const bool needsOwnName = mayBeNumericConstant(id) && (usage.addressed == kNoToken || usage.inDecltype);
    return isNative() && !local.isEvent && usage.hint != TypeHint::Reference &&
           (usage.hint != TypeHint::OtherValue || usage.addressed != kNoToken) && !usage.hasDestructor &&
           usage.obstacle.empty() && usage.useInOwnInitializer == kNoToken && !needsOwnName &&
           usage.labelsOf == nullptr && !isPassedByGoto(local) &&
           hasConstantBounds(local, /*trustsOthers=*/false) &&
           llvm::all_of(local.declarations, [&](DeclarationId declaration) {
             return procedure_.declarations[declaration].written.has_value();
           });
  }

  /// For a variable that is in scope at a wait and is not named after it.
  void letEnd(LocalId id) {
    Local &local = procedure_.locals[id];
    const LocalUsage &usage = usage_.locals[id];
    if (usage.mayEscape && canMove(id)) {
      local.storage = Storage::Unsaved;
      chooseForm(id, mayBeNumericConstant(id));
    }
    if (diagnostics_.enabled(Diag::LocalAddress)) checkPointers(id);
    if (diagnostics_.enabled(Diag::LocalGuard) && !local.declarations.empty()) checkGuard(id);
  }

  /// On the native target plain data lasts, so any address of something else is suspect. On se1 nothing
  /// lasts, and most addresses are those of out-parameters, so the text has to show that one is stored.
  void checkPointers(LocalId id) {
    Local &local = procedure_.locals[id];
    const LocalUsage &usage = usage_.locals[id];
    const bool mayLast = local.storage == Storage::Unsaved;
    if (mayLast && usage.hint != TypeHint::Unknown && usage.hint != TypeHint::OtherValue) return;
    const auto report = [&](TokenIndex at, std::string_view verb) {
      diagnostics_
          .report(Diag::LocalAddress, tokens_.span(at),
                  "this {0} a pointer to '{1}' behind, but '{1}' {2} gone after the next wait; make it a "
                  "property",
                  verb, local.name, mayLast ? "may be" : "is")
          .note(waitBetween(procedure_, at, at, tokens_), "it ends here");
    };
    if (usage.stored != kNoToken) return report(usage.stored, "leaves");
    if (!isNative() || usage.addressed == kNoToken) return;
    if (mayLast || (usage.hint == TypeHint::Reference && canAskAboutReferent(id)))
      local.checkedAddress = usage.addressed;
    else if (usage.hint != TypeHint::Reference)
      report(usage.addressed, "may leave");
  }

  /// Whether generated code can write a reference's initialiser a second time. If so, this notes it.
  bool canAskAboutReferent(LocalId id) {
    Local &local = procedure_.locals[id];
    const TokenRange initializer = local.declarator.initializer;
    // The declarator is that of the first branch of an `#if`, which need not compile in the others.
    if (usage_.locals[id].isNameless || local.declarations.size() != 1 ||
        !syntax::canBeRepeated(tokens_, initializer))
      return false;
    local.referent = {initializer.begin + 1, initializer.end};
    return true;
  }

  void checkGuard(LocalId id) {
    Local &local = procedure_.locals[id];
    const LocalUsage &usage = usage_.locals[id];
    if (usage.hint != TypeHint::Unknown && !usage.mayHoldTemporary) return;
    const bool canAsk =
        isNative() && !usage.isNameless && (!usage.mayHoldTemporary || canAskAboutReferent(id));
    // Without C++20 to ask, an object that is never named again can only be there for its destructor.
    if (usage.hasDestructor || (!canAsk && !local.used && !local.isConditional))
      diagnostics_
          .report(procedure_.declaration->isTyped() ? Diag::LocalLost : Diag::LocalGuard,
                  tokens_.span(local.token),
                  "'{}' is destroyed at the wait, not at the end of its scope; put it in a block that ends "
                  "before the wait{}",
                  local.name, procedure_.declaration->isTyped() ? ", or use 'defer'" : "")
          .note(waitBetween(procedure_, local.token, local.token, tokens_), "it ends here");
    else
      local.checksDestructor = canAsk;
  }

  void dropIdleReleases() {
    std::vector<LocalId> holdersBefore{0};
    for (LocalId id = 0; id < procedure_.locals.size(); ++id) {
      const TypeHint hint = usage_.locals[id].hint;
      const bool holds =
          procedure_.locals[id].storage != Storage::Block &&
          // A case label can lead past the declaration, and must not find the last turn's value.
          ((hint != TypeHint::Number && hint != TypeHint::Pointer) || usage_.locals[id].labelsOf != nullptr);
      holdersBefore.push_back(holdersBefore.back() + (holds ? 1 : 0));
    }
    for (Block &block : procedure_.blocks)
      for (Op &op : block.ops)
        if (auto *jump = std::get_if<op::Goto>(&op);
            jump != nullptr && holdersBefore[jump->releaseBegin] == holdersBefore[jump->releaseEnd])
          jump->releaseEnd = jump->releaseBegin;
  }

  Procedure &procedure_;
  const NameUsage &usage_;
  const model::Surroundings &surroundings_;
  const Tokens &tokens_;
  Diagnostics &diagnostics_;
};

} // namespace

void reportLost(Procedure &procedure, LocalId id, TokenIndex use, std::string_view reason,
                const model::Surroundings &surroundings, Diagnostics &diagnostics) {
  Local &local = procedure.locals[id];
  const Tokens &tokens = surroundings.module().tokens;
  local.rebinds = wouldRebind(local, use, surroundings);
  diagnostics
      .report(local.rebinds ? Diag::LocalRebinds : Diag::LocalLost, tokens.span(use),
              "{} '{}' does not survive the wait{}: {}", local.isEvent ? "event" : "local", local.name,
              local.rebinds ? ", so the name would mean a member or a global here" : "", reason)
      .note(tokens.span(local.token), "it is declared here")
      .note(waitBetween(procedure, local.token, use, tokens), "and ends at this wait");
}

void decideStorage(Procedure &procedure, const NameUsage &usage, const Cuts &cuts,
                   const model::Surroundings &surroundings, Diagnostics &diagnostics) {
  StorageDecider(procedure, usage, surroundings, diagnostics).run(cuts);
}

} // namespace ecc::graph
