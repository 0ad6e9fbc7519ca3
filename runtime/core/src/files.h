// Whole files. Both functions throw `es::Error` with the cause alone, for the caller to add the name.
#pragma once

#include <string>
#include <string_view>

namespace es::detail {

std::string read_whole_file(const std::string &path);

/// Writes under another name and then renames, so that a failure leaves the old file as it was.
void replace_file(const std::string &path, std::string_view bytes);

} // namespace es::detail
