#pragma once

#include "graph/state_graph.h"
#include <es/detail/outline.h>

namespace ecc::graph {

using es::detail::Outline;
using es::detail::StateKey;

/// What the fingerprint of a statement is made of. For an `await`, the range is that of its whole statement.
struct OutlineText {
  std::string word;
  TokenRange range;
};

struct OutlineWithTexts {
  Outline outline;
  /// Parallel to its statements.
  std::vector<OutlineText> texts;
  /// The places at which each arm, and the block of each branch and defer, begins and ends.
  std::unordered_map<const syntax::Statement *, std::pair<std::uint32_t, std::uint32_t>> bodies;
};

/// What saves know a procedure's states by, in the order of `procedure.states`. Shipped saves hold the
/// outline, so the same source must give the same one in every version of ecc.
OutlineWithTexts outlineWithTexts(const Procedure &procedure, const model::Module &module);

/// Leaves out `[[was]]`, so that adding one does not disturb what it is meant to help find.
template <class Visit> void forEachOutlinedToken(const Tokens &tokens, TokenRange range, const Visit &visit) {
  for (TokenIndex at = range.begin; at < range.end; ++at) {
    if (tokens.opensAttribute(at) && tokens.is(at + 2, "was"))
      at = tokens.skip(at) - 1;
    else
      visit(at);
  }
}

} // namespace ecc::graph
