#pragma once

#include "graph/state_graph.h"
#include "model/surroundings.h"

#include <unordered_map>

namespace ecc::graph {

/// Lets a file that is checked again and again, as in an editor, skip the lowering of procedures that have
/// not changed. It holds those that lowered without a finding, and of each only what the checks across
/// procedures read. So a graph that was built with it gives the same diagnostics, but nothing can be
/// generated from it.
class LoweringMemo {
public:
  /// Forgets the procedures that were not asked for since the last call.
  void startFile();
  /// Must come before the procedures of each class.
  void startClass(const model::Surroundings &surroundings);

  std::optional<Procedure> recall(const model::Procedure &procedure);
  void remember(const Procedure &lowered);

private:
  /// Statements are named by their ids, which depend on the procedure's text alone.
  struct Summary {
    struct Wait {
      std::uint32_t statement;
      StateId waiting, after;
    };
    struct Transfer {
      std::uint32_t statement;
      std::string eventType;
      bool hasCallee, isTyped;
    };

    bool canFallOff = false;
    std::vector<std::uint32_t> depthOfStates;
    std::vector<Wait> waits;
    std::vector<Transfer> transfers;
  };

  /// Nothing for a procedure with a preprocessor line, whose effect reaches into the text after it.
  std::optional<std::size_t> keyOf(const model::Procedure &procedure) const;

  const Tokens *tokens_ = nullptr;
  /// A hash of all outside the bodies that a procedure may depend on.
  std::size_t context_ = 0;
  std::unordered_map<std::size_t, Summary> present_, earlier_;
};

} // namespace ecc::graph
