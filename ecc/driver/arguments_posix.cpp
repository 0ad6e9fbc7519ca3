#include "driver/arguments.h"

namespace ecc {

std::vector<std::string> programArguments(int argc, char **argv) { return {argv, argv + argc}; }

std::vector<std::string> expandWildcards(const std::string &pattern) { return {pattern}; }

} // namespace ecc
