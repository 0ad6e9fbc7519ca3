// The code that only the load of a patched save runs. graph/repeatable_code.h explains it.
#pragma once

#include "emit/native_frame.h"
#include "graph/repeatable_code.h"

namespace ecc::emit {

/// Writes what enters a wait once more, at the top of its waiting state.
class WaitEntries {
public:
  WaitEntries(const Unit &unit, const graph::Procedure &procedure, const FrameCode &frame, Writer &out);

  /// Writes nothing unless the block is that of a wait which has such code.
  void emitFor(const graph::Block &block);

private:
  void emitEntry(graph::WaitId id);

  const Unit &unit_;
  const graph::Procedure &procedure_;
  const FrameCode &frame_;
  Writer &out_;
  const graph::RepeatableCode code_;
  std::unordered_map<graph::LabelId, graph::WaitId> waitAt_;
};

/// Writes the member of a procedure's table that gives locals their constant initial values, if it has any.
void defineInitialValues(const Unit &unit, const graph::Procedure &procedure, Writer &out);

} // namespace ecc::emit
