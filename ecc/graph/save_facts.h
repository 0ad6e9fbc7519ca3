#pragma once

#include "graph/outline.h"
#include "model/surroundings.h"

namespace ecc::graph {

/// All that a save remembers of a procedure. The two texts are those of es/detail/procedure_facts.h.
struct SaveFacts {
  Outline outline;
  std::string summary;
  std::string details;
};

SaveFacts saveFactsOf(const Procedure &procedure, const model::Surroundings &surroundings);

} // namespace ecc::graph
