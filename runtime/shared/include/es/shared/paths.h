// The runtime's paths are UTF-8. `std::filesystem::path` takes a string for that with some compilers for
// Windows, and for the system's code page with others, so every conversion goes through here.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace es::detail {

/// On Windows, text that is not UTF-8 is in the system's code page, as the arguments of `main` are.
std::filesystem::path to_path(std::string_view text);

/// With forward slashes.
std::string to_text(const std::filesystem::path &path);

} // namespace es::detail
