#pragma once

#include <string>
#include <vector>

/// What a shell does for a program elsewhere, and Windows leaves to the program.
namespace ecc {

/// The arguments of `main`, in UTF-8 on Windows.
std::vector<std::string> programArguments(int argc, char **argv);

/// On Windows, the sorted paths that match the `*` and `?` in the last part. Without a match, and elsewhere,
/// the pattern itself.
std::vector<std::string> expandWildcards(const std::string &pattern);

} // namespace ecc
