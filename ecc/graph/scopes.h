#pragma once

#include "graph/state_graph.h"
#include "model/surroundings.h"

#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace ecc::graph {

/// What the walk over a procedure learnt about a local, beyond what the graph keeps.
struct LocalUsage {
  /// The first use outside the local's own block.
  TokenIndex foreignUse = kNoToken;
  TokenIndex addressTaken = kNoToken;
  /// A block starts while the local is in scope.
  bool outlivesBlock = false;
  /// Branches of an `#if` declare it with different types.
  bool hasRivalType = false;
};

struct NameUsage {
  std::vector<LocalUsage> locals;
  /// For each declaration, the locals that it mentions.
  std::vector<std::vector<LocalId>> dependencies;
  /// Names that meant no local somewhere in the procedure.
  std::unordered_set<std::string_view> freeNames;
};

/// Follows C++ scoping through a procedure while it is lowered, to find which block uses which local. It
/// fills in the graph's locals, declarations and layout. See the note "Blocks" in state_graph.h.
class Scopes {
public:
  Scopes(Procedure &procedure, const model::Surroundings &surroundings);

  /// `end` is where the scope ends. Only in a scope that `waits` can a local outlive its block.
  void open(bool waits, TokenIndex end);
  void close();
  std::size_t depth() const { return scopes_.size(); }
  /// The locals above `depth` that could need releasing.
  std::vector<LocalId> releasableAbove(std::size_t depth) const;

  void startBlock(BlockId block);

  LocalId declareEvent(std::string_view name, std::string_view type, TokenIndex token, BlockId block);
  /// Reads a statement or a condition, which may be a declaration. Returns the declaration's id if its names
  /// can outlive the block, else `kNone`.
  DeclarationId read(TokenRange code, BlockId block);
  /// Reads the variable of a `catch` or of a range-based `for`.
  void readParameter(TokenRange code, BlockId block);
  /// The name that a condition declares, or `kNoToken`.
  TokenIndex declaredByCondition(TokenRange condition) const;
  /// Notes the uses in an expression.
  void use(TokenRange code, BlockId block);

  /// Whether a local of the block is in scope. With `from`, only one whose name occurs from there on counts.
  bool hasLiveLocal(BlockId block, TokenIndex from = 0) const;
  bool isMentioned(std::string_view name) const { return lastMention_.contains(name); }
  /// The event type of `EHit()` or of a local's name, or nothing.
  std::string eventTypeOf(TokenRange expression) const;

  const NameUsage &usage() const { return usage_; }

private:
  struct Scope {
    bool waits = false;
    TokenIndex end = kNoToken;
    std::vector<LocalId> locals;
    std::vector<LocalId> releasable;
    /// Layout items that the next block to start in this scope needs before it.
    std::vector<LayoutItem> pending;
    /// The names in the innermost layout braces of this scope, and how many such braces are open.
    std::unordered_set<std::string_view> laidOut;
    std::size_t layoutBraces = 0;
    /// Those braces repeat nothing, so a name that is hidden there already need not be hidden again.
    bool onlyHides = true;
  };

  /// A local that is in scope, with the last mention of its name or of any before it in the list.
  struct Live {
    LocalId local;
    TokenIndex lastMention;
  };

  LocalId find(std::string_view name) const;
  LocalId declare(Local local, bool hasValue);
  LocalId declareName(const syntax::Declaration &declaration, const syntax::Declarator &declarator,
                      DeclarationId id, BlockId block);
  void mention(std::string_view name, TokenIndex at, BlockId block);
  const std::vector<std::string_view> &namesBehind(std::string_view macro);
  TokenIndex endOfInnerDeclaration(TokenIndex at, TokenIndex enclosing) const;
  void layOut(Scope &scope, LayoutItem item);

  Procedure &procedure_;
  const model::Surroundings &surroundings_;
  const Tokens &tokens_;
  NameUsage usage_;
  std::vector<Scope> scopes_;
  std::unordered_map<std::string_view, std::vector<LocalId>> visible_;
  std::unordered_map<std::string_view, TokenIndex> lastMention_;
  std::unordered_map<std::string_view, std::vector<std::string_view>> macroNames_;
  std::vector<std::vector<Live>> liveInBlock_;
  /// The type that each local alias finally stands for.
  std::unordered_map<LocalId, std::string> aliases_;
  std::unordered_set<std::uint64_t> bound_;
  /// The declaration being read, whose dependencies are wanted.
  DeclarationId reading_ = kNone;
};

} // namespace ecc::graph
