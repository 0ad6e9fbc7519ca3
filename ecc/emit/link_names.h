// See Note [Names of the libraries] in the runtime's es/script.h.
#pragma once

#include "emit/emit.h"
#include "emit/writer.h"

namespace ecc::emit {

/// What goes before the name of an event, an enum or a trait of this file. It is empty but in a library.
std::string_view linkTag(const model::Module &module);

/// Declares ahead the scripts' own classes that have the name of a library's. It must precede all C++ that
/// could mention them.
void declareNamesakes(const Unit &unit, Writer &out);

} // namespace ecc::emit
