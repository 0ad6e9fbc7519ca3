#include "model/uses_graph.h"

#include "model/library_names.h"
#include "model/workspace.h"

#include <llvm/ADT/SCCIterator.h>
#include <llvm/ADT/STLExtras.h>

/// The part of the graph whose reach is still to be worked out.
template <> struct llvm::GraphTraits<ecc::model::UsesGraph::Node *> {
  using NodeRef = ecc::model::UsesGraph::Node *;
  using ChildIteratorType = std::vector<NodeRef>::iterator;

  // NOLINTBEGIN(readability-identifier-naming)
  static NodeRef getEntryNode(NodeRef node) { return node; }
  static ChildIteratorType child_begin(NodeRef node) {
    return node->reach == nullptr ? node->used.begin() : node->used.end();
  }
  static ChildIteratorType child_end(NodeRef node) { return node->used.end(); }
  // NOLINTEND(readability-identifier-naming)
};

namespace ecc::model {

void Reach::add(const Reach &other) {
  files |= other.files;
  for (const Module *library : other.libraries)
    if (!llvm::is_contained(libraries, library)) libraries.push_back(library);
  hasGaps = hasGaps || other.hasGaps;
  mayHideBase = mayHideBase || other.mayHideBase;
}

void noteUse(Reach &reach, std::string_view name, const Module *found, const Settings &settings) {
  if (settings.target == Target::Native && isOfRuntime(name)) {
    // The runtime's plain headers declare no event and no class of entities.
    if (found == nullptr) return;
    if (!llvm::is_contained(reach.libraries, found)) reach.libraries.push_back(found);
  }
  reach.hasGaps = reach.hasGaps || found == nullptr || !found->parsed;
  reach.mayHideBase = reach.mayHideBase || (found == nullptr && name.ends_with("Entity"));
}

bool isEngineClass(std::string_view name, const Settings &settings) {
  constexpr std::string_view kClasses[]{"CEntity",        "CLiveEntity",         "CRationalEntity",
                                        "CMovableEntity", "CMovableModelEntity", "CMovableBrushEntity",
                                        "CPlayerEntity"};
  return settings.target == Target::Se1 && llvm::is_contained(kClasses, name);
}

const Module *findBaseInOwnUses(Workspace &workspace, const Module &derived) {
  const std::string_view base = derived.entityClass->base;
  // Of those that the name could mean, C++ takes the one in the innermost namespace.
  const Module *best = nullptr;
  const auto consider = [&](const Module &file) {
    for (const Module *part : file.parts())
      if (part != &derived && part->entityClass &&
          part->entityClass->isNamed(derived.entityClass->writtenBase, derived.entityClass->syntax->scope) &&
          (best == nullptr ||
           part->entityClass->qualifiedName.size() > best->entityClass->qualifiedName.size()))
        best = part;
  };
  consider(derived);
  for (const TokenIndex use : derived.tree.uses) {
    if (best != nullptr && derived.entityClass->syntax->scope.empty()) break;
    // The engine names each of its files after its class.
    if (isEngineClass(base, workspace.settings()) && !derived.unquoted(use).ends_with(base.substr(1)))
      continue;
    const Module *found = workspace.findUsed(derived, derived.unquoted(use));
    if (found != nullptr) consider(*found);
  }
  return best;
}

UsesGraph::Node &UsesGraph::nodeOf(const Module &module) {
  Node *&node = byModule_[&module];
  if (node == nullptr) {
    node = &nodes_.emplace_back();
    node->module = &module;
    node->number = static_cast<unsigned>(nodes_.size() - 1);
  }
  return *node;
}

void UsesGraph::index(Node &node) {
  const Module &module = *node.module;
  const auto add = [&](NameKind kind, std::string_view name) { byName_[kind][name].push_back(&node); };
  for (const Event &event : module.events) add(NameKind::Event, event.name);
  for (const std::string_view name : module.enumNames) add(NameKind::Enum, name);
  if (!module.entityClass) return;
  for (const Module *part : module.parts()) {
    const Class &entity = *part->entityClass;
    add(NameKind::Class, entity.name);
    for (const LibraryName &entry : libraryNames()) {
      if (entity.memberNames.contains(entry.name)) add(NameKind::LibraryMember, entry.name);
      const auto isEntry = [&](const syntax::TraitUse &use) {
        return module.tokens.is(use.name, entry.name);
      };
      if (entity.base == entry.name || llvm::any_of(entity.syntax->traits, isEntry))
        add(NameKind::LibraryClass, entry.name);
    }
  }
}

void UsesGraph::follow(Node &node) {
  if (std::exchange(node.isFollowed, true)) return;
  index(node);
  const Module &user = *node.module;
  for (const TokenIndex use : user.tree.uses) {
    const Module *found = workspace_.findUsed(user, user.unquoted(use));
    noteUse(node.own, user.unquoted(use), found, workspace_.settings());
    if (found == nullptr) continue;
    node.used.push_back(&nodeOf(*found));
    node.used.back()->users.emplace_back(&node, use);
  }
}

void UsesGraph::followAllFrom(Node &start) {
  llvm::BitVector seen;
  for (std::vector<Node *> pending{&start}; !pending.empty();) {
    Node &node = *pending.back();
    pending.pop_back();
    seen.resize(static_cast<unsigned>(nodes_.size()));
    if (node.reach != nullptr || seen.test(node.number)) continue;
    seen.set(node.number);
    follow(node);
    llvm::append_range(pending, node.used);
  }
}

const Reach &UsesGraph::reachOf(const Module &module) {
  const std::lock_guard lock(mutex_);
  Node &start = nodeOf(module);
  if (start.reach != nullptr) return *start.reach;
  followAllFrom(start);
  // Files that use each other have one reach. Each such group comes after all those that it uses.
  for (auto group = llvm::scc_begin(&start); !group.isAtEnd(); ++group) {
    if (group->front()->reach != nullptr) continue;
    Reach &reach = reaches_.emplace_back();
    reach.files.resize(static_cast<unsigned>(nodes_.size()));
    for (const Node *node : *group) {
      reach.files.set(node->number);
      reach.add(node->own);
      for (const Node *used : node->used)
        if (used->reach != nullptr) reach.add(*used->reach);
    }
    for (Node *node : *group) node->reach = &reach;
  }
  return *start.reach;
}

namespace {

bool isIn(const llvm::BitVector &files, const UsesGraph::Node &node) {
  return node.number < files.size() && files.test(node.number);
}

/// Returns whether the node is new to the set.
bool insert(llvm::BitVector &files, const UsesGraph::Node &node) {
  if (isIn(files, node)) return false;
  if (node.number >= files.size()) files.resize(2 * node.number + 1);
  files.set(node.number);
  return true;
}

} // namespace

bool UsesGraph::contains(const Reach &reach, const Module &module) {
  const std::lock_guard lock(mutex_);
  const auto found = byModule_.find(&module);
  return found != byModule_.end() && isIn(reach.files, *found->second);
}

std::vector<const Module *> UsesGraph::filesWith(const Reach &reach, NameKind kind, std::string_view name,
                                                 std::size_t most) {
  const std::lock_guard lock(mutex_);
  std::vector<const Module *> files;
  const auto found = byName_[kind].find(name);
  if (found == byName_[kind].end()) return files;
  for (auto node = found->second.begin(); node != found->second.end() && files.size() < most; ++node)
    if (isIn(reach.files, **node)) files.push_back((*node)->module);
  return files;
}

void UsesGraph::appendReachable(std::vector<const Module *> &files, std::size_t from, const Module &except) {
  const std::lock_guard lock(mutex_);
  llvm::BitVector seen;
  std::vector<Node *> nodes;
  for (const Module *file : files) {
    nodes.push_back(&nodeOf(*file));
    insert(seen, *nodes.back());
  }
  for (std::size_t next = from; next < nodes.size(); ++next) {
    follow(*nodes[next]);
    for (Node *used : nodes[next]->used) {
      if (used->module == &except || !insert(seen, *used)) continue;
      nodes.push_back(used);
      files.push_back(used->module);
    }
  }
}

bool UsesGraph::appendBases(std::vector<const Module *> &lineage) {
  const std::lock_guard lock(mutex_);
  llvm::BitVector seen;
  for (const Module *module : std::span(lineage).first(lineage.size() - 1))
    if (const auto known = byModule_.find(module); known != byModule_.end()) insert(seen, *known->second);
  for (Node *node = &nodeOf(*lineage.back()); insert(seen, *node);) {
    if (!node->base) {
      const Module *base = findBaseInOwnUses(workspace_, *node->module);
      node->base = base == nullptr ? nullptr : &nodeOf(*base);
    }
    node = *node->base;
    if (node == nullptr) return false;
    lineage.push_back(node->module);
    if (node->module == lineage.front()) break;
  }
  return true;
}

UsesGraph::Use UsesGraph::useClosingCircle(const Module &module) {
  const std::lock_guard lock(mutex_);
  const Node &node = nodeOf(module);
  Use result;
  for (const auto &[user, token] : node.users)
    if (user->reach == node.reach && (result.user == nullptr || user->module->path() < result.user->path()))
      result = {user->module, token};
  return result;
}

void UsesGraph::clear() {
  const std::lock_guard lock(mutex_);
  byName_.clear();
  byModule_.clear();
  reaches_.clear();
  nodes_.clear();
}

} // namespace ecc::model
