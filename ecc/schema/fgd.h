#pragma once

#include "model/surroundings.h"

#include <span>
#include <string>

namespace ecc::schema {

/// The classes that can be made, with their labelled properties and their outputs, in the Forge Game Data
/// format of level editors. The keys are those that runtime/level reads. The files must be free of errors.
std::string writeFgd(std::span<const model::Surroundings *const> files);

} // namespace ecc::schema
