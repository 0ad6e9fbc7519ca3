#pragma once

#include "diagnostics/diagnostics.h"
#include "model/settings.h"
#include "syntax/tree.h"

#include <string>
#include <vector>

namespace ecc::model {

/// What the header takes from the C++ blocks, which come after it and only in the .cpp: the declarations that
/// an event member, a plain member or a function's head names, with all that decides what those mean.
///
/// Declarations move. Preprocessor lines are copied, and the .cpp sets their macros back before the blocks,
/// so that each line that stays sees what it saw before.
struct LiftedDeclarations {
  struct Piece {
    /// Complete, with the namespaces around it.
    std::string text;
    std::uint32_t offset = 0;
    /// It, or one before it, names an event of the file.
    bool followsEvents = false;
  };

  /// In source order.
  std::vector<Piece> pieces;
  std::vector<std::string> macros;
};

/// Records repairs in `tokens` that take the moved declarations out of their blocks. A class that is only
/// pointed to and a function that other files can call stay, and are declared in the header.
LiftedDeclarations liftDeclarations(Tokens &tokens, const syntax::File &file, const Settings &settings,
                                    Diagnostics &diagnostics);

} // namespace ecc::model
