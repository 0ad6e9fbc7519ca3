#pragma once

#include "graph/name_usage.h"
#include "model/surroundings.h"
#include "syntax/name_uses.h"

/// Whether a use of a local can leave a pointer to it behind.
namespace ecc::graph {

/// A use in `code`, which may be an expansion of macros.
struct UseInCode {
  const Tokens &tokens;
  TokenRange code;
  syntax::NameUse use;
};

/// Whether an `&` may take the address of the local, or of a part of it.
bool mayTakeAddress(const UseInCode &use);

/// False only if the use cannot. Keeping a local alive in vain costs little, so any doubt counts.
bool mayEscape(const UseInCode &use, const LocalUsage &local);

/// True only if the text shows the address going to something that outlasts the call, as in `m_p = &i` and
/// not in `Find(&i)`. `isLocal` tells the names that end with the procedure's block.
bool storesAddress(const UseInCode &use, const LocalUsage &local, const model::Surroundings &surroundings,
                   const std::function<bool(std::string_view)> &isLocal);

} // namespace ecc::graph
