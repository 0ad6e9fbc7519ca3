#pragma once

#include "model/module.h"

#include <llvm/ADT/BitVector.h>

#include <deque>
#include <map>
#include <mutex>
#include <span>

namespace ecc::model {

class Workspace;

/// What a file may be asked to have.
enum class NameKind : std::uint8_t {
  Event,
  Enum,
  Class,         ///< or a trait
  LibraryMember, ///< a member of its class that has the name of something in a library
  LibraryClass,  ///< a class of a library that it names as a base or a trait
};

/// All that some files lead to through `uses`, they themselves included.
struct Reach {
  /// By the graph's own numbers, which differ from run to run.
  llvm::BitVector files;
  /// Those that a `uses "es/..."` names.
  std::vector<const Module *> libraries;
  /// A used source is missing or has errors.
  bool hasGaps = false;
  /// A missing source could be that of a base class that has the name of a library's.
  bool mayHideBase = false;

  void add(const Reach &other);
};

/// Which files of a workspace use which. A file's `uses` lines are followed when they are first asked about,
/// and what it reaches is worked out once for all the files that lead to it. Threads may share it.
///
/// It takes only modules that the workspace owns.
class UsesGraph {
public:
  explicit UsesGraph(Workspace &workspace) : workspace_(workspace) {}

  /// Reads every file that this one leads to.
  const Reach &reachOf(const Module &module);
  bool contains(const Reach &reach, const Module &module);
  /// Up to `most` of the files that have a name, in no certain order.
  std::vector<const Module *> filesWith(const Reach &reach, NameKind kind, std::string_view name,
                                        std::size_t most);
  /// Appends all that the files from `from` on lead to, nearest first, but for `except` and those that are
  /// there.
  void appendReachable(std::vector<const Module *> &files, std::size_t from, const Module &except);

  /// Appends the file of the last one's base class, that of its base and so on, for as long as each has a
  /// `uses` line of its own for it. It stops at the first file that comes twice, and tells whether there was
  /// one.
  bool appendBases(std::vector<const Module *> &lineage);

  /// A `uses` line that names the module, in a file that the module leads to.
  struct Use {
    const Module *user = nullptr;
    TokenIndex token = kNoToken;
  };
  Use useClosingCircle(const Module &module);

  void clear();

  struct Node {
    const Module *module = nullptr;
    unsigned number = 0;
    bool isFollowed = false;
    std::vector<Node *> used;
    std::vector<std::pair<Node *, TokenIndex>> users;
    /// What its own lines add to `reach`, without `files`.
    Reach own;
    const Reach *reach = nullptr;
    std::optional<Node *> base;
  };

private:
  Node &nodeOf(const Module &module);
  void index(Node &node);
  void follow(Node &node);
  void followAllFrom(Node &start);

  Workspace &workspace_;
  std::mutex mutex_;
  std::deque<Node> nodes_;
  std::deque<Reach> reaches_;
  std::unordered_map<const Module *, Node *> byModule_;
  std::map<NameKind, std::unordered_map<std::string_view, std::vector<const Node *>>> byName_;
};

/// Takes into `reach` what one `uses` line says by itself. `found` is its source, or null.
void noteUse(Reach &reach, std::string_view name, const Module *found, const Settings &settings);

/// The file of a module's base class, if one of its own `uses` lines names it.
const Module *findBaseInOwnUses(Workspace &workspace, const Module &derived);

/// Whether Serious Engine's own headers declare the class, so that no script but the engine's can.
bool isEngineClass(std::string_view name, const Settings &settings);

} // namespace ecc::model
