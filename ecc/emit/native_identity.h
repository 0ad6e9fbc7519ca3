#pragma once

#include "emit/emit.h"
#include "emit/writer.h"

/// The tables of es/detail/identity.h.
namespace ecc::emit {

/// Defines a procedure's tables, whose names end in `suffix`. Returns the initialiser of its identity.
std::string defineIdentity(const Unit &unit, const graph::Procedure &procedure, std::string_view suffix,
                           Writer &out);

/// Writes the entries of the module's list of annotations.
void listAnnotations(const Unit &unit, Writer &out);

} // namespace ecc::emit
