#pragma once

#include "syntax/tree.h"

#include <string>
#include <vector>

namespace ecc::model {

/// A type, constant or macro from a C++ block that the header needs, because an event member, a plain member
/// or a function's head names it. The block itself comes after the header, and only in the .cpp.
struct LiftedDeclaration {
  /// Complete, with the namespaces around it.
  std::string text;
  std::uint32_t offset = 0;
  /// It, or one before it, names an event of the file.
  bool followsEvents = false;
};

/// Finds them, in source order, and records repairs that take them out of their blocks. A class that is only
/// pointed to stays in its block and is declared in the header.
std::vector<LiftedDeclaration> liftDeclarations(Tokens &tokens, const syntax::File &file);

} // namespace ecc::model
