// Procedures as plain functions. See Note [The editor's view] in editor_view.h.
#pragma once

#include "emit/class_parts.h"

#include <set>

namespace ecc::emit {

/// Declares the functions that stand for waits and events.
void declareStandIns(Writer &out);

/// Inside the class, and for a free procedure once more after it.
void declareStraightProcedures(const Unit &unit, Writer &out);

/// What the parser could not make out in the body is copied.
void defineStraightProcedure(const Unit &unit, const model::Procedure &procedure,
                             const std::set<TokenIndex> &checkedLocals, Writer &out);

} // namespace ecc::emit
