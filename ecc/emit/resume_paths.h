#pragma once

#include "graph/state_graph.h"

#include <map>
#include <set>

namespace ecc::emit {

/// The way from the top of a procedure's function to the block of a state. It leads through each static that
/// is in scope there, since a process that has loaded a save has not initialised them yet.
class ResumePaths {
public:
  /// Where control may go on to after a static.
  struct Onward {
    std::set<graph::BlockId> destinations;
    /// A destination lies behind the last of these that does not come after it.
    std::set<graph::BlockId> statics;
  };

  explicit ResumePaths(const graph::Procedure &procedure);

  bool passAnyStatic() const { return !onward_.empty(); }
  /// The outermost static on the way, or else the block itself.
  graph::BlockId firstStop(graph::BlockId destination) const { return firstStops_[destination]; }
  /// Null unless the block is a static on some way.
  const Onward *onwardFrom(graph::BlockId block) const;

private:
  std::vector<graph::BlockId> firstStops_;
  std::map<graph::BlockId, Onward> onward_;
};

} // namespace ecc::emit
