#pragma once

#include "picture/machine.h"

namespace ecc::picture {

struct ProcedureFilter {
  /// If set, only what can be reached from it. Otherwise every procedure of the class, and what those and
  /// `Main` reach.
  model::FoundProcedure from;
  /// Whether to go on through the inherited procedures.
  bool followsInherited = true;
};

/// The procedures of a class, joined by calls, jumps and overrides.
Picture drawProcedures(const Machine &machine, const ProcedureFilter &filter);

/// The waits of one procedure, joined by the events that end them and the decisions between them.
Picture drawWaits(const Machine &machine, model::FoundProcedure procedure);

} // namespace ecc::picture
