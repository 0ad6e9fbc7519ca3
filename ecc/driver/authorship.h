#pragma once

#include <string_view>

/// Tells a person's work from the output of an Ecc. cmake/EccRules.cmake looks for the same banners.
namespace ecc {

/// Whether the path ends as that of a script or of C++ does.
bool isNamedAsSource(std::string_view path);

/// Whether replacing a file with this text loses nothing: it is blank, or a line of its opening comments is
/// the banner of ecc or of an original Ecc.
bool isGeneratedOrBlank(std::string_view text);

} // namespace ecc
