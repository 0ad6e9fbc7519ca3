#pragma once

#include "diagnostics/diagnostics.h"
#include "lex/tokens.h"

namespace ecc {

/// The classic compiler joins operator characters across spaces. Where the spaced form is not C++ (`n * =
/// 4`), this reports it and records the joined form as a repair. Where both forms are C++ (`a - -b`), the
/// text stays and, if `warnWhereClassicDiffers`, a warning says so.
void checkSpacedOperators(Tokens &tokens, bool warnWhereClassicDiffers, Diagnostics &diagnostics);

} // namespace ecc
