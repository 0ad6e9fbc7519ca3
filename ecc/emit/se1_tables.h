#pragma once

#include "emit/emit.h"

namespace ecc::emit {

/// Whether the output has the include and the tables that the enhanced dialect adds.
inline bool hasEnhancedExtras(const Settings &settings) {
  return settings.dialect == Dialect::Enhanced && !settings.compat;
}

/// The text of `X_tables.h`.
OutputFile emitSe1Tables(const Unit &unit);

} // namespace ecc::emit
