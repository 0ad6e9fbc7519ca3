#pragma once

#include "emit/emit.h"
#include "emit/writer.h"

namespace ecc::emit {

/// The `STATE_` macro of the procedure that a target names.
std::string se1StateMacro(const graph::Callee &callee);
/// The method that takes a frame with one of a state's former numbers to that state.
std::string se1FormerMethod(const graph::Procedure &procedure, std::uint32_t number);

/// The macro and the methods of a procedure, inside its class.
void declareSe1Procedure(const Unit &unit, const graph::Procedure &procedure, Writer &out);
void defineSe1Procedure(const Unit &unit, const graph::Procedure &procedure, Writer &out);

} // namespace ecc::emit
