#pragma once

#include "graph/name_usage.h"
#include "graph/state_graph.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>

#include <vector>

namespace ecc::graph {

/// Follows C++ scoping through a procedure while it is lowered. It fills in the graph's locals and layout.
/// See the note "Blocks" in state_graph.h.
class Scopes {
public:
  /// `lastMention` has the last place of each name in the procedure's text.
  Scopes(Procedure &procedure, NameUsage &usage, llvm::StringMap<TokenIndex> lastMention)
      : procedure_(procedure), usage_(usage), lastMention_(std::move(lastMention)) {}

  /// `end` is where the scope ends. Only in a scope that `waits` can a local outlive its block.
  void open(bool waits, TokenIndex end);
  void close();
  std::size_t depth() const { return scopes_.size(); }
  bool innermostWaits() const { return scopes_.back().waits; }
  /// The id of the first local that was or will be declared in a scope above `depth`.
  LocalId firstLocalAbove(std::size_t depth) const;

  void startBlock(BlockId block);
  /// The innermost local of that name, or `kNone`.
  LocalId find(std::string_view name) const;
  /// All the locals of that name that are in scope, outermost first.
  llvm::ArrayRef<LocalId> findAll(std::string_view name) const;
  bool isInInnermost(LocalId local) const;
  /// Those of the innermost scope.
  llvm::ArrayRef<LocalId> innermostLocals() const { return scopes_.back().locals; }
  /// The last local of the block that is in scope, or `kNone`.
  LocalId lastLocalOf(BlockId block) const { return blocks_[block].last; }

  /// `hasValue`: it is no type, alias or function.
  LocalId declare(Local local, LocalUsage usage, bool hasValue);
  /// Says what the next block to start in the innermost scope needs before it.
  void layOutLater(LayoutItem item) { scopes_.back().pending.push_back(item); }
  /// The block that started last is bare, and holds this declaration.
  void layOutBare(DeclarationId declaration);

  /// Whether a local of the block is in scope. With `from`, only one whose name occurs from there on counts.
  bool hasLiveLocal(BlockId block, TokenIndex from = 0) const;
  bool isMentioned(std::string_view name) const { return lastMention_.count(name) != 0; }

private:
  struct Scope {
    bool waits = false;
    TokenIndex end = kNoToken;
    LocalId firstLocal = 0;
    BlockId latestStatic = kNone;
    std::vector<LocalId> locals;
    std::vector<LayoutItem> pending;
    /// The names in the innermost layout braces of this scope, and how many such braces are open.
    llvm::StringSet<> laidOut;
    std::size_t layoutBraces = 0;
    /// Those braces hide names in every build and do no more, so a name that they hide need not be hidden
    /// again.
    bool onlyHides = true;
  };

  /// A local that is in scope, with the last mention of its name or of any before it in the list.
  struct Live {
    LocalId local;
    TokenIndex lastMention;
  };

  struct BlockLocals {
    std::vector<Live> live;
    LocalId last = kNone;
  };

  /// Opens layout braces if the names need them. Returns false if there is no need for the item.
  bool makeRoom(Scope &scope, const LayoutItem &item);

  Procedure &procedure_;
  NameUsage &usage_;
  llvm::StringMap<TokenIndex> lastMention_;
  std::vector<Scope> scopes_;
  llvm::StringMap<std::vector<LocalId>> visible_;
  std::vector<BlockLocals> blocks_;
};

} // namespace ecc::graph
