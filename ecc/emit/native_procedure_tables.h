#pragma once

#include "emit/emit.h"
#include "emit/writer.h"

namespace ecc::emit {

/// A procedure's frame, and the tables of es/detail/state_stack.h. They must follow its function, which is
/// where the frame gets its types.
void defineProcedureTables(const Unit &unit, const graph::Procedure &procedure, Writer &out);

} // namespace ecc::emit
