#pragma once

#include <string>
#include <string_view>
#include <vector>

/// ecc.toml, which holds the options of the scripts below its folder.
namespace ecc {

inline constexpr std::string_view kProjectFileName = "ecc.toml";

/// The nearest one at or above a folder, or else the one beside the program, or nothing.
std::string findProjectFile(std::string_view folder);

/// The nearest folder above a script that holds Serious Engine's headers, or nothing.
std::string findEngineTree(std::string_view script);

} // namespace ecc
