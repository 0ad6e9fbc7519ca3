#pragma once

#include "lex/tokens.h"

#include <unordered_map>
#include <unordered_set>

namespace ecc::lsp {

/// The variables and parameters that the code of a file declares. It goes by the tokens alone, so it works in
/// code that does not parse, and it misses what a macro declares.
class Locals {
public:
  struct Local {
    TokenIndex name = kNoToken;
    TokenIndex scopeEnd = kNoToken;
    /// What stands before the first declarator.
    TokenRange type;
    /// Up to the end of its initialiser.
    TokenRange declaration;
    /// Its declaration has other names too.
    bool isOneOfSeveral = false;
    /// It is one name of a structured binding.
    bool isPart = false;
    /// It is no variable, but a member of a local class.
    bool isMember = false;
  };

  explicit Locals(const Tokens &tokens);

  /// The one that a name without qualifiers would mean at a token, or null.
  const Local *find(std::string_view name, TokenIndex at) const;
  /// Whether a name stands in a constructor's list of initialisers, where it means a member.
  bool isInitializedMember(TokenIndex at) const { return initializedMembers_.contains(at); }
  bool hasAny(std::string_view name) const { return byName_.contains(name); }

private:
  void readCode(TokenRange code, int depth);
  void readBlock(TokenRange inside, int depth);
  TokenIndex readStatement(TokenRange rest, int depth);
  void readHead(TokenIndex open, bool isLoop);
  void readParameters(TokenIndex open, TokenIndex scopeEnd);
  void declare(TokenRange text, TokenIndex scopeEnd, bool isParameter);
  TokenIndex bodyAfter(TokenIndex parameters) const;
  TokenIndex endOfSubstatement(TokenIndex at, bool takesElse) const;

  const Tokens &tokens_;
  bool isInBody_ = false;
  bool isInLocalClass_ = false;
  std::unordered_set<TokenIndex> initializedMembers_;
  /// Each list is in source order.
  std::unordered_map<std::string_view, std::vector<Local>> byName_;
};

} // namespace ecc::lsp
