#pragma once

#include "emit/emit.h"
#include "emit/writer.h"

namespace ecc::emit {

/// The procedures' methods, descriptors and slots, inside their class. Nothing here depends on a body.
void declareNativeProcedures(const Unit &unit, Writer &out);

/// A procedure's function.
void defineNativeProcedure(const Unit &unit, const graph::Procedure &procedure, Writer &out);

} // namespace ecc::emit
