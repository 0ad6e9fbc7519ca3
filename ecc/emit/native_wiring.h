#pragma once

#include "emit/emit.h"
#include "emit/writer.h"

/// The methods for inputs, outputs and a trait's handlers.
namespace ecc::emit {

/// Inside the class.
void declareWiring(const Unit &unit, Writer &out);

void defineInputs(const Unit &unit, Writer &out);
void defineHandlers(const Unit &unit, Writer &out);
/// `table` names the array of `es::Output`, which must be defined by now.
void defineOutputs(const Unit &unit, std::string_view table, Writer &out);

} // namespace ecc::emit
