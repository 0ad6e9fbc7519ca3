// The one file of the runtime that always has debug information. It describes the types that the support for
// gdb reads, so that this works with an optimised runtime, and on a core dump.
#include "strands/tasks.h"

#include <es/detail/activation.h>

namespace es::detail {

struct DebuggerTypes {
  CRationalEntity *entity;
  CDLLEntityClass *loaded_class;
  Activation *activation;
  Body::Extras *extras;
  Body *body;
  Task *task;
  Core *core;
  StatePlace *place;
};

[[gnu::used]] static constinit const DebuggerTypes kDebuggerTypes{};
extern constinit const char kDebuggerAnchor = 0;

} // namespace es::detail
