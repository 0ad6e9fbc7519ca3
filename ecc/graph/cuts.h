#pragma once

#include "graph/name_usage.h"
#include "graph/state_graph.h"

#include <unordered_set>

namespace ecc::graph {

/// Where blocks should end although no wait forces them to. That depends on how names are used further on, so
/// a procedure that needs any is lowered a second time.
struct Cuts {
  /// Declarations that stand in a bare block.
  std::unordered_set<const syntax::Statement *> bare;
  /// Switches whose every case starts a block, since a label cannot pass the binding of a kept local.
  std::unordered_set<const syntax::Statement *> splitSwitches;
  /// Events that are used across these cuts but not across a wait, and so need no frame.
  std::unordered_set<LocalId> passingEvents;

  bool empty() const { return bare.empty() && splitSwitches.empty(); }
};

/// `seesAllUses`: no macro is unknown, so a local that is not named again can end early.
Cuts chooseCuts(const Procedure &procedure, const NameUsage &usage, bool seesAllUses);

} // namespace ecc::graph
