#pragma once

#include <string>
#include <string_view>

namespace ecc::format {

/// Gives back what `SourceFile` has taken from `original`: its encoding, its marks at either end, and its
/// line ends. `text` differs from that file's text only in white space. A new line ends as the one before it
/// does.
std::string encodedLike(std::string_view original, std::string_view text);

} // namespace ecc::format
