#pragma once

#include "emit/emit.h"
#include "emit/writer.h"

namespace ecc::emit {

/// A name that no other file of the program can have, since C++ allows one definition of a type. It is empty
/// for a file that declares nothing.
std::string uniqueName(const model::Module &module);

/// Has the C++ compiler check that a save can hold each property of the class.
void requireValues(const Unit &unit, Writer &out);

/// Defines the tables of es/reflection.h for all that the file declares.
void defineNativeTables(const Unit &unit, Writer &out);

} // namespace ecc::emit
