#pragma once

#include "model/module.h"

namespace ecc::model {

/// Takes a file through the scanner, the parser, the model and the checks that need no other file. It always
/// gives a module, whose `parsed` tells whether it can be compiled further.
std::unique_ptr<Module> readModule(std::unique_ptr<SourceFile> file, ParseDepth depth,
                                   const Settings &settings, Diagnostics &diagnostics);

} // namespace ecc::model
