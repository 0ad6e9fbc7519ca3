#include "graph/storage.h"

#include <llvm/ADT/STLExtras.h>

namespace ecc::graph {
namespace {

using Kind = syntax::Declaration::Kind;

class StorageDecider {
public:
  StorageDecider(Procedure &procedure, const NameUsage &usage, const model::Surroundings &surroundings,
                 Diagnostics &diagnostics)
      : procedure_(procedure), usage_(usage), surroundings_(surroundings),
        tokens_(surroundings.module().tokens), diagnostics_(diagnostics),
        isCompileTime_(procedure.declarations.size()) {}

  void run() {
    for (const Local &local : procedure_.locals) ++nameCounts_[local.name];
    for (DeclarationId id = 0; id < procedure_.declarations.size(); ++id)
      isCompileTime_[id] = qualifiesAsCompileTime(id);
    for (LocalId id = 0; id < procedure_.locals.size(); ++id) {
      if (usage_.locals[id].foreignUse != kNoToken)
        carryOver(id);
      else
        warnAboutAddress(id);
    }
    // A declaration depends only on earlier ones, so one pass backwards settles what each drags along.
    for (auto id = static_cast<DeclarationId>(procedure_.declarations.size()); id-- > 0;) settle(id);
    for (Block &block : procedure_.blocks)
      std::erase_if(block.bindings, [&](LocalId id) { return !procedure_.locals[id].kept; });
  }

private:
  bool isNative() const { return surroundings_.settings().target == Target::Native; }

  bool isCompileTime(LocalId id) const {
    const DeclarationId declaration = procedure_.locals[id].declaration;
    return declaration != kNone && isCompileTime_[declaration];
  }

  bool isStatic(LocalId id) const {
    const DeclarationId declaration = procedure_.locals[id].declaration;
    return declaration != kNone && procedure_.declarations[declaration].syntax.kind == Kind::Static;
  }

  /// Whether an initialiser gives the same value whenever it runs, if it calls no more than constructors.
  bool isTimeless(TokenRange initializer, DeclarationId id, bool trustCapitals) const {
    for (TokenIndex at = initializer.begin; at < initializer.end; ++at) {
      const std::string_view name = tokens_.text(at);
      if (!tokens_.isIdentifier(at) || tokens_.isAny(at, {"true", "false", "nullptr", "TRUE", "FALSE"}) ||
          isArithmeticType(name))
        continue;
      const auto isThisConstant = [&](LocalId local) {
        return procedure_.locals[local].name == name && isCompileTime(local);
      };
      const bool trusted = trustCapitals && (tokens_.isCapitals(at) ||
                                             surroundings_.settings().types.properties.contains(name));
      if (!trusted && llvm::none_of(usage_.dependencies[id], isThisConstant)) return false;
    }
    return true;
  }

  bool qualifiesAsCompileTime(DeclarationId id) const {
    const syntax::Declaration &declaration = procedure_.declarations[id].syntax;
    if (!llvm::all_of(usage_.dependencies[id], [&](LocalId local) { return isCompileTime(local); }))
      return false;
    if (declaration.kind == Kind::CompileTime) return true;
    // `const INDEX N = 4;` can be an array's bound or a case label, which a value in the frame cannot.
    return isNative() && declaration.kind == Kind::Automatic && declaration.isConst &&
           isArithmeticType(declaration.type) &&
           llvm::all_of(declaration.declarators, [&](const syntax::Declarator &declarator) {
             return !declarator.isPointer && !declarator.isReference &&
                    isTimeless(declarator.initializer, id, false);
           });
  }

  bool isStorable(std::string_view type) const {
    if (type.starts_with("::")) type.remove_prefix(2);
    const auto &aliases = surroundings_.module().cppNames.aliases;
    if (const auto alias = aliases.find(std::string(type)); alias != aliases.end()) type = alias->second;
    return isArithmeticType(type) || surroundings_.settings().types.properties.contains(type) ||
           surroundings_.isEvent(type) || surroundings_.isEnum(type) ||
           surroundings_.module().cppNames.enums.contains(type) ||
           (type.starts_with("enum ") && type.find('{') == std::string_view::npos);
  }

  /// Why a local cannot live in the frame, or nothing.
  std::string obstacle(LocalId id) const {
    const Local &local = procedure_.locals[id];
    if (!isNative()) return "the se1 target keeps no locals; make it a property";
    if (local.isEvent) return {};
    if (local.declaration != kNone &&
        procedure_.declarations[local.declaration].syntax.kind == Kind::CompileTime)
      return "its declaration depends on another local";
    if (local.declarator.isReference) return "a reference cannot be kept; copy the value";
    if (local.declarator.isPointer) return "a raw pointer cannot be kept; for an entity, use CEntityPointer";
    if (local.type == "auto" || local.type.starts_with("decltype"))
      return "a deduced type cannot be kept; name the type";
    if (usage_.locals[id].hasRivalType) return "its type depends on an '#if'";
    if (!isStorable(local.type))
      return fmt::format("'{}' is not a property, enum, event or arithmetic type",
                         local.type.substr(0, local.type.find('{')));
    for (TokenIndex at = local.declarator.bounds.begin; at < local.declarator.bounds.end; ++at)
      for (const LocalId other : usage_.dependencies[local.declaration])
        if (tokens_.is(at, procedure_.locals[other].name) && !isCompileTime(other))
          return "its size is not a constant";
    return {};
  }

  std::vector<DeclarationId> constantsBehind(DeclarationId id) const {
    std::set<DeclarationId> found;
    for (std::vector<DeclarationId> open{id}; !open.empty();) {
      const DeclarationId next = open.back();
      open.pop_back();
      for (const LocalId local : usage_.dependencies[next])
        if (isCompileTime(local) && found.insert(procedure_.locals[local].declaration).second)
          open.push_back(procedure_.locals[local].declaration);
    }
    return {found.begin(), found.end()};
  }

  void carryOver(LocalId id) {
    Local &local = procedure_.locals[id];
    if (isCompileTime(id)) {
      procedure_.declarations[local.declaration].visibility = Visibility::Repeated;
    } else if (isStatic(id)) {
      procedure_.declarations[local.declaration].visibility = Visibility::Hoisted;
    } else if (const std::string reason = obstacle(id); reason.empty()) {
      local.kept = true;
      if (!local.declarator.bounds.empty()) local.sizeConstants = constantsBehind(local.declaration);
    } else {
      reportLost(id, reason);
    }
  }

  /// The wait that lies between a declaration and a use: the last before the use, or else the one that a loop
  /// comes round from.
  const Wait &waitBetween(TokenIndex declaration, TokenIndex use) const {
    const auto next = llvm::partition_point(
        procedure_.waits, [&](const Wait &wait) { return wait.statement->range.begin < use; });
    const bool hasEarlier = next != procedure_.waits.begin() && next[-1].statement->range.begin > declaration;
    return hasEarlier || next == procedure_.waits.end() ? next[-1] : *next;
  }

  void reportLost(LocalId id, std::string_view reason) {
    Local &local = procedure_.locals[id];
    const TokenIndex use = usage_.locals[id].foreignUse;
    // Classic code compiles only if the name means something else after the wait.
    // Headers are not read, so the engine's own names are told by their prefixes, and functions by their use.
    const bool looksForeign = local.name.starts_with("m_") || local.name.starts_with("en_") ||
                              local.name.starts_with('_') || tokens_.is(use + 1, "(");
    local.rebinds = !isNative() && (surroundings_.isMember(local.name) ||
                                    surroundings_.module().cppNames.declared.contains(local.name) ||
                                    (looksForeign && !local.type.ends_with("3D")));
    diagnostics_
        .report(local.rebinds ? Diag::LocalRebinds : Diag::LocalLost, tokens_.span(use),
                "{} '{}' does not survive the wait{}: {}", local.isEvent ? "event" : "local", local.name,
                local.rebinds ? ", so the name would mean a member or a global here" : "", reason)
        .note(tokens_.span(local.token), "it is declared here")
        .note(tokens_.span(waitBetween(local.token, use).statement->range.begin), "and ends at this wait");
  }

  void warnAboutAddress(LocalId id) {
    const Local &local = procedure_.locals[id];
    const LocalUsage &usage = usage_.locals[id];
    if (usage.addressTaken == kNoToken || !usage.outlivesBlock || isStatic(id) ||
        local.declarator.isReference)
      return;
    diagnostics_
        .report(Diag::LocalAddress, tokens_.span(TokenRange{usage.addressTaken - 1, usage.addressTaken + 1}),
                "the address of '{}' is taken, but '{}' is gone after the next wait", local.name, local.name)
        .note(tokens_.span(waitBetween(usage.addressTaken, usage.addressTaken).statement->range.begin),
              "it ends here");
  }

  void settle(DeclarationId id) {
    Declaration &declaration = procedure_.declarations[id];
    // A using-directive has no name by which to tell whether later code needs it.
    if (declaration.locals.empty() && isCompileTime_[id]) declaration.visibility = Visibility::Repeated;
    if (declaration.visibility == Visibility::Hoisted) checkHoisting(id);
    const bool hoisted =
        declaration.visibility == Visibility::Hoisted || declaration.visibility == Visibility::HoistedStorage;
    for (const LocalId dependency : usage_.dependencies[id]) {
      if (!isCompileTime(dependency) && !isStatic(dependency)) continue;
      Visibility &other = procedure_.declarations[procedure_.locals[dependency].declaration].visibility;
      if (hoisted)
        other = Visibility::Hoisted;
      else if (declaration.visibility == Visibility::Repeated && other == Visibility::OwnBlock)
        other = Visibility::Repeated;
    }
  }

  void checkHoisting(DeclarationId id) {
    Declaration &declaration = procedure_.declarations[id];
    const Local &first = procedure_.locals[declaration.locals.front()];
    const auto refuse = [&](std::string_view reason) {
      diagnostics_.report(Diag::LocalLost, tokens_.span(first.token),
                          "'{}' cannot stay visible after a wait: {}", first.name, reason);
    };
    for (const LocalId local : declaration.locals) {
      const std::string_view name = procedure_.locals[local].name;
      if (usage_.freeNames.contains(name) || nameCounts_[name] > 1)
        refuse("the procedure also uses that name for something else; rename it");
    }
    if (tokens_[first.token].conditionalDepth !=
        tokens_[procedure_.declaration->syntax->name].conditionalDepth)
      refuse("it is under '#if'; move it to a '%{ %}' block");
    if (isCompileTime_[id] || declaration.syntax.declarators.empty()) return;

    const syntax::Declarator &declarator = declaration.syntax.declarators.front();
    const bool canAssign = declaration.locals.size() == 1 && tokens_.is(declarator.initializer.begin, "=") &&
                           declarator.bounds.empty() && !declarator.isReference &&
                           declaration.syntax.type != "auto" && !tokens_.is(declarator.name - 1, "const");
    if (canAssign && !isTimeless(declarator.initializer, id, true))
      declaration.visibility = Visibility::HoistedStorage;
    else if (llvm::any_of(usage_.dependencies[id],
                          [&](LocalId local) { return !isCompileTime(local) && !isStatic(local); }))
      refuse("it depends on a local; declare it alone, as 'static TYPE name = value;'");
  }

  Procedure &procedure_;
  const NameUsage &usage_;
  const model::Surroundings &surroundings_;
  const Tokens &tokens_;
  Diagnostics &diagnostics_;
  std::vector<bool> isCompileTime_;
  std::unordered_map<std::string_view, std::size_t> nameCounts_;
};

} // namespace

void decideStorage(Procedure &procedure, const NameUsage &usage, const model::Surroundings &surroundings,
                   Diagnostics &diagnostics) {
  if (!procedure.waits.empty()) StorageDecider(procedure, usage, surroundings, diagnostics).run();
}

} // namespace ecc::graph
