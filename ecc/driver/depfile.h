#pragma once

#include <set>
#include <string>
#include <vector>

namespace ecc {

/// A rule in the dialect that Make, Ninja and CMake all read. Each prerequisite also gets an empty rule, so
/// that Make takes one that is gone as changed, and does not stop.
std::string depfileText(const std::vector<std::string> &targets, const std::set<std::string> &prerequisites);

/// What the first rule of a C++ compiler's depfile depends on.
std::vector<std::string> prerequisitesOf(std::string_view depfile);

} // namespace ecc
