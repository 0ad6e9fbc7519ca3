#pragma once

#include "graph/escapes.h"
#include "graph/scopes.h"
#include "model/macro_expansion.h"
#include "model/surroundings.h"

#include <unordered_map>
#include <unordered_set>

namespace ecc::graph {

/// The last place of each name in a procedure's text, also where a macro brings it.
llvm::StringMap<TokenIndex> lastMentions(const syntax::Statement &body, const Tokens &tokens,
                                         const CppNames &names, model::MacroExpander &expander);

/// Reads the C++ of a procedure for the locals that it declares and uses, with the macros that ecc knows
/// expanded.
///
/// It can be mistaken in three ways, and none changes what a script does. A use that it misses meets the
/// hidden name, and a declaration that it misses meets an `op::AssertUndeclared`: both fail the build. A use
/// that is none keeps a local in vain, or refuses it.
class NameReader {
public:
  /// Without `checksSuspects`, a declaration that goes unseen ends at the wait as in the classic compiler.
  NameReader(Procedure &procedure, NameUsage &usage, Scopes &scopes, const model::Surroundings &surroundings,
             model::MacroExpander &expander, bool checksSuspects);

  /// Reads code that may be a declaration. Returns its id if its names can outlive the block, else `kNone`.
  DeclarationId read(TokenRange code, syntax::DeclarationPlace place, BlockId block);
  /// Notes the uses in an expression.
  /// A parameter, or the variable of a range-based `for` that waits, which ecc itself declares.
  LocalId declareGiven(TokenRange type, TokenIndex name, BlockId block);
  /// The names in an `await` have been used before the wait, and are not used again by the text around it.
  void skip(TokenRange await) { skipped_ = await; }

  void use(TokenRange code, BlockId block);
  LocalId declareEvent(std::string_view name, std::string_view type, TokenIndex token, BlockId block);
  /// Makes the events that `from` can name known to `to`, which runs straight after it.
  void passEventsOn(BlockId from, BlockId to);
  /// Notes that control can enter the innermost scope here.
  void passCaseLabel(const syntax::Statement &switchStatement, BlockId switchBlock);
  /// Ends the innermost scope, with the checks that it needs.
  void closeScope();

  struct ConditionVariable {
    bool exists = false;
    /// `kNoToken` if a macro declares it.
    TokenIndex name = kNoToken;
  };
  ConditionVariable variableOf(TokenRange condition);
  /// Whether a statement of the block that is still in scope may have declared something unseen.
  bool hasSuspect(BlockId block) const;
  /// What `EHit()` names, or the type of a local's name, or nothing. It may be no event.
  std::string eventTypeOf(TokenRange expression) const;

private:
  /// The script's own tokens, or one expansion of them.
  struct Code {
    const Tokens &tokens;
    TokenRange range;
    BlockId block;
    const std::vector<TokenIndex> *origins = nullptr;
    /// Only some builds compile it.
    bool isVariant = false;

    TokenIndex origin(TokenIndex at) const { return origins == nullptr ? at : (*origins)[at]; }
  };

  /// The statement that is being read, over all its expansions.
  struct Reading {
    Declaration declaration;
    DeclarationUsage usage;
    LocalId firstLocal = 0;
    /// The local whose initialiser this is, or `kNone`.
    LocalId initialized = kNone;
    bool hasDeclaration = false;
    /// It expands to more statements than one.
    bool hasMore = false;
    /// It has more expansions than one.
    bool hasVariants = false;
    /// How many of its names have declarators.
    std::size_t variableCount = 0;
    /// The declarations and the names in the expansion at hand.
    std::size_t declarationCount = 0;
    std::size_t nameCount = 0;
  };

  /// A statement that would be a declaration if one of its names were a macro or a type that ecc does not
  /// know.
  struct Suspect {
    std::size_t depth;
    BlockId block;
    Moment moment;
    std::vector<op::AssertUndeclared> checks;
    /// A block must not end early while it is in scope.
    bool isLikely;
  };

  /// When a name was last used, in which block, and when it was last used in any other.
  struct LastUses {
    Moment latest = 0;
    BlockId block = kNone;
    Moment elsewhere = 0;
  };

  void forEachForm(TokenRange range, BlockId block, const std::function<void(const Code &)> &visit);
  syntax::NameUseFinder finderFor(const Code &code);
  bool isType(std::string_view name) const;
  std::optional<syntax::Declaration> parse(const Tokens &tokens, TokenRange range,
                                           syntax::DeclarationPlace place) const;

  void readPiece(const Code &code, TokenRange piece, syntax::DeclarationPlace place,
                 syntax::NameUseFinder &finder);
  void readDeclaration(const Code &code, const syntax::Declaration &declaration,
                       syntax::NameUseFinder &finder);
  LocalId declareName(const Code &code, const syntax::Declaration &declaration,
                      const syntax::Declarator &declarator, bool isVariable);
  LocalUsage describe(const syntax::Declaration &declaration, const syntax::Declarator &declarator) const;
  bool isFixed(LocalId id) const;
  bool isTimeless(const Tokens &tokens, TokenRange initializer, bool trustsConstants) const;
  DeclarationId finish(Reading &reading, syntax::DeclarationPlace place);
  void matchWritten(Reading &reading, syntax::DeclarationPlace place);
  void suspect(const Code &code, TokenRange piece);

  void mention(const Code &code, const syntax::NameUse &use);
  void mentionLocal(LocalId id, const Code &code, const syntax::NameUse &use, bool isCertain,
                    const std::vector<LocalId> &unlessDeclared);
  void noteEscape(LocalId id, const Code &code, const syntax::NameUse &use);
  void bind(LocalId id, BlockId block, const std::vector<LocalId> &unlessDeclared);
  bool isConditional(TokenIndex token) const;

  Procedure &procedure_;
  NameUsage &usage_;
  Scopes &scopes_;
  const model::Surroundings &surroundings_;
  const Tokens &tokens_;
  model::MacroExpander &expander_;
  bool checksSuspects_;
  bool waits_;
  syntax::IsType isType_;
  Moment now_ = 0;
  TokenRange skipped_;
  Reading *reading_ = nullptr;
  std::vector<Suspect> suspects_;
  llvm::StringMap<LastUses> lastUses_;
  /// The type that each local alias finally stands for.
  std::unordered_map<LocalId, std::string> aliases_;
  std::vector<LocalId> events_;
  std::unordered_set<std::uint64_t> bound_;
};

} // namespace ecc::graph
