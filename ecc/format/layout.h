#pragma once

#include "format/clang_format.h"
#include "format/script.h"

#include <string>

namespace ecc::format {

/// The script's pieces with new gaps between them. Throws `FormatError`.
std::string layOut(const Script &script, const ClangFormat &clangFormat);

/// `path:line:column` of a piece, for messages.
std::string placeOf(const Script &script, const Piece &piece);

} // namespace ecc::format
