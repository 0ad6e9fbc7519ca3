// How the states of an se1 release are found in the present code. `--keep-numbers` and `ecc compat` share it.
#pragma once

#include "graph/state_graph.h"
#include "model/release.h"

namespace ecc::graph {

/// A procedure as a release remembers it, with the numbers that its states have at the time.
release::Procedure describeForRelease(const Procedure &procedure, const model::Module &module);

/// The present names of the events and procedures that `[[was]]` gives former ones.
class Renames {
public:
  void add(const release::Named &named);
  std::string operator()(const std::string &name) const;

private:
  std::map<std::string, std::string> present_;
};

struct StateFate {
  /// In the present procedure.
  std::optional<std::size_t> state;
  /// Why there is none.
  std::string problem;
  /// What that state expects and a save cannot have, since the engine runs no code when it loads. It
  /// completes "saves at W resume at a wait ...", or is empty.
  std::string lack;
};

/// Parallel to the shipped states.
std::vector<StateFate> fatesOfStates(const release::Procedure &shipped, const release::Procedure &now,
                                     const Renames &renames);

/// How to say which state a shipped one has become.
std::string adviceForLostState(const release::Procedure &shipped, std::size_t state);

inline constexpr std::string_view kAdviceForLack =
    "keep the old wait for them, and write the new one beside it with a label of its own";

} // namespace ecc::graph
