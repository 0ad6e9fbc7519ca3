#pragma once

#include "emit/class_parts.h"
#include "emit/native_frame.h"

namespace ecc::emit {

/// The members of the class that say what a typed procedure takes and gives.
void declareTypedHead(const Unit &unit, const graph::Procedure &procedure, Writer &out);

/// The slot or the procedure that a callee means, and the function that gathers its arguments.
std::string targetOf(const graph::Callee &callee);
std::string memberOf(const graph::Callee &callee, std::string_view what);

/// Writes the operations of typed procedures and strands. `decline` is the statement that passes an event on.
void emitStrandOp(const graph::op::Strand &op, const Unit &unit, const graph::Procedure &procedure,
                  const FrameCode &frame, const std::string &decline, Writer &out);

} // namespace ecc::emit
