#pragma once

#include "graph/state_graph.h"

#include <unordered_map>

namespace ecc::graph {

/// Which local each token of a procedure names, going by the text alone and without expanding macros.
class LocalMentions {
public:
  LocalMentions(const Procedure &procedure, const Tokens &tokens);

  /// `kNone` for any other token.
  LocalId at(TokenIndex token) const { return named_[token - first_]; }
  /// The local that the name would mean at a token, or `kNone`.
  LocalId find(std::string_view name, TokenIndex position) const;
  /// Whether it is evident that nothing changes the local after its declaration.
  bool isNeverChanged(LocalId id) const { return !mayChange_[id]; }

private:
  bool mayChangeAt(TokenIndex token, TokenIndex bracket) const;

  const Procedure &procedure_;
  const Tokens &tokens_;
  TokenIndex first_;
  std::unordered_map<std::string_view, std::vector<LocalId>> byName_;
  std::vector<LocalId> named_;
  std::vector<bool> mayChange_;
};

} // namespace ecc::graph
