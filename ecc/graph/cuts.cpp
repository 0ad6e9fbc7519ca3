#include "graph/cuts.h"

#include <llvm/ADT/STLExtras.h>

namespace ecc::graph {
namespace {

constexpr Moment kNever = ~Moment{0};

class CutChooser {
public:
  CutChooser(const Procedure &procedure, const NameUsage &usage, bool seesAllUses)
      : procedure_(procedure), usage_(usage), seesAllUses_(seesAllUses),
        isBare_(procedure.declarations.size()) {}

  Cuts run() {
    Cuts cuts;
    for (DeclarationId id = 0; id < procedure_.declarations.size(); ++id) {
      isBare_[id] = canBeBare(id);
      if (isBare_[id]) cuts.bare.insert(usage_.declarations[id].cutBefore);
    }
    bool isWanted = false;
    for (LocalId id = 0; id < procedure_.locals.size(); ++id) {
      const Local &local = procedure_.locals[id];
      const LocalUsage &usage = usage_.locals[id];
      const bool isForeign = usage.foreignUse != kNoToken;
      isWanted = isWanted || (isForeign && local.lifetime != Lifetime::Automatic);
      if (local.isEvent && !isForeign) cuts.passingEvents.insert(id);
      if (isForeign && local.lifetime == Lifetime::Automatic && usage.labelsOf != nullptr &&
          (usage.inBlockOfSwitch || usage.lastUse > usage.firstLabel))
        cuts.splitSwitches.insert(usage.labelsOf);
    }
    // A using-directive has no name by which to tell whether later code needs it.
    if (!isWanted && llvm::none_of(procedure_.declarations,
                                   [](const Declaration &declaration) { return declaration.names.empty(); }))
      cuts.bare.clear();
    return cuts;
  }

private:
  bool canBeBare(DeclarationId id) {
    const Declaration &declaration = procedure_.declarations[id];
    const DeclarationUsage &usage = usage_.declarations[id];
    return declaration.lifetime != Lifetime::Automatic && declaration.outlivesBlock &&
           !declaration.isConditional && usage.cutBefore != nullptr && !usage.isMixed &&
           neededUntil(usage.previous) <= usage.moment &&
           llvm::none_of(usage.dependencies, [&](LocalId local) {
             return procedure_.locals[local].lifetime == Lifetime::Automatic;
           });
  }

  /// How long a local, and those before it in its block, need that block to go on.
  Moment neededUntil(LocalId last) {
    for (auto id = static_cast<LocalId>(neededUntil_.size()); last != kNone && id <= last; ++id) {
      const LocalId previous = usage_.locals[id].previous;
      neededUntil_.push_back(std::max(ownNeed(id), previous == kNone ? 0 : neededUntil_[previous]));
    }
    return last == kNone ? 0 : neededUntil_[last];
  }

  Moment ownNeed(LocalId id) const {
    const Local &local = procedure_.locals[id];
    const LocalUsage &usage = usage_.locals[id];
    if (local.isEvent || local.declarations.empty() || isBare_[local.declarations.front()]) return 0;
    if (local.lifetime == Lifetime::Automatic && usage.foreignUse != kNoToken) return 0;
    const bool endsUnnoticed =
        local.lifetime != Lifetime::Automatic ||
        (!usage.mayEscape && (usage.hint == TypeHint::Number || usage.hint == TypeHint::Pointer));
    return endsUnnoticed && seesAllUses_ ? usage.lastUse : kNever;
  }

  const Procedure &procedure_;
  const NameUsage &usage_;
  bool seesAllUses_;
  std::vector<bool> isBare_;
  std::vector<Moment> neededUntil_;
};

} // namespace

Cuts chooseCuts(const Procedure &procedure, const NameUsage &usage, bool seesAllUses) {
  return CutChooser(procedure, usage, seesAllUses).run();
}

} // namespace ecc::graph
