#pragma once

#include "model/module.h"

namespace ecc::model {

/// Reports statements of procedures that stand in plain C++, and calls that seem to have lost their
/// semicolon. Where a report has a fallback, it is recorded as a repair in the module's tokens.
void checkBodies(const Module &module, Diagnostics &diagnostics);

} // namespace ecc::model
