#include "graph/scopes.h"

#include <llvm/ADT/STLExtras.h>

namespace ecc::graph {

void Scopes::open(bool waits, TokenIndex end) {
  const BlockId latestStatic = scopes_.empty() ? kNone : scopes_.back().latestStatic;
  Scope &scope = scopes_.emplace_back();
  scope.waits = waits;
  scope.end = end;
  scope.firstLocal = static_cast<LocalId>(procedure_.locals.size());
  scope.latestStatic = latestStatic;
}

void Scopes::close() {
  const Scope &scope = scopes_.back();
  for (const LocalId id : llvm::reverse(scope.locals)) {
    const Local &local = procedure_.locals[id];
    visible_[local.name].pop_back();
    BlockLocals &block = blocks_[local.block];
    block.last = usage_.locals[id].previous;
    if (!block.live.empty() && block.live.back().local == id) block.live.pop_back();
  }
  procedure_.layout.insert(procedure_.layout.end(), scope.layoutBraces, layout::Close{});
  scopes_.pop_back();
}

LocalId Scopes::firstLocalAbove(std::size_t depth) const {
  return depth < scopes_.size() ? scopes_[depth].firstLocal : static_cast<LocalId>(procedure_.locals.size());
}

bool Scopes::makeRoom(Scope &scope, const LayoutItem &item) {
  const auto *hide = std::get_if<layout::Hide>(&item);
  std::vector<LocalId> ids;
  if (hide != nullptr) {
    ids.push_back(hide->local);
    for (const DeclarationId declaration : procedure_.locals[hide->local].declarations)
      procedure_.declarations[declaration].outlivesBlock = true;
  } else {
    Declaration &declaration = procedure_.declarations[std::get<layout::Repeat>(item).declaration];
    declaration.outlivesBlock = true;
    for (const Declaration::Name &name : declaration.names) ids.push_back(name.local);
  }
  for (const LocalId id : ids) usage_.locals[id].outlivesBlock = true;

  // Classic code may declare a name again after a wait, and C++ allows that only in new braces.
  const bool clashes =
      llvm::any_of(ids, [&](LocalId id) { return scope.laidOut.contains(procedure_.locals[id].name); });
  if (clashes && hide != nullptr && scope.onlyHides) return false;
  if (scope.layoutBraces == 0 || clashes) {
    procedure_.layout.emplace_back(layout::Open{});
    ++scope.layoutBraces;
    scope.laidOut.clear();
    scope.onlyHides = true;
  }
  if (hide == nullptr || procedure_.locals[hide->local].isConditional) scope.onlyHides = false;
  for (const LocalId id : ids) scope.laidOut.insert(procedure_.locals[id].name);
  return true;
}

void Scopes::startBlock(BlockId block) {
  for (Scope &scope : scopes_) {
    for (const LayoutItem &item : scope.pending)
      if (makeRoom(scope, item)) procedure_.layout.push_back(item);
    scope.pending.clear();
  }
  procedure_.layout.emplace_back(layout::Block{block});
  if (!scopes_.empty()) procedure_.blocks[block].latestStatic = scopes_.back().latestStatic;
  blocks_.resize(block + 1);
}

void Scopes::layOutBare(DeclarationId declaration) {
  const auto block = std::get<layout::Block>(procedure_.layout.back());
  procedure_.layout.pop_back();
  makeRoom(scopes_.back(), layout::Repeat{declaration});
  procedure_.layout.emplace_back(block);
  scopes_.back().pending.clear();
  procedure_.blocks[block.block].isBare = true;
  procedure_.declarations[declaration].visibility = Visibility::InScope;
  if (procedure_.declarations[declaration].lifetime == Lifetime::Static)
    scopes_.back().latestStatic = block.block;
}

llvm::ArrayRef<LocalId> Scopes::findAll(std::string_view name) const {
  const auto found = visible_.find(name);
  if (found == visible_.end()) return {};
  return found->second;
}

LocalId Scopes::find(std::string_view name) const {
  const llvm::ArrayRef<LocalId> all = findAll(name);
  return all.empty() ? kNone : all.back();
}

bool Scopes::isInInnermost(LocalId local) const {
  return local != kNone && local >= scopes_.back().firstLocal;
}

LocalId Scopes::declare(Local local, LocalUsage usage, bool hasValue) {
  const auto id = static_cast<LocalId>(procedure_.locals.size());
  Scope &scope = scopes_.back();
  BlockLocals &block = blocks_[local.block];
  local.scopeEnd = scope.end;
  usage.previous = std::exchange(block.last, id);
  if (const auto mention = lastMention_.find(local.name);
      scope.waits && hasValue && mention != lastMention_.end())
    block.live.push_back(
        {id, std::max(mention->second, block.live.empty() ? 0 : block.live.back().lastMention)});
  if (const LocalId earlier = find(local.name); isInInnermost(earlier))
    procedure_.locals[earlier].redeclared = true;
  visible_[local.name].push_back(id);
  scope.locals.push_back(id);
  procedure_.locals.push_back(std::move(local));
  usage_.locals.push_back(usage);
  return id;
}

bool Scopes::hasLiveLocal(BlockId block, TokenIndex from) const {
  return !blocks_[block].live.empty() && blocks_[block].live.back().lastMention >= from;
}

} // namespace ecc::graph
