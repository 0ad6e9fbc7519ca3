#pragma once

#include <es/catalog.h>

#include <string>
#include <vector>

namespace es::detail {

/// The program that `ecc run` builds. Each argument is `--name=value`; ecc has checked them. Returns the exit
/// code.
int run_scripts(const Catalog &catalog, const std::vector<std::string> &arguments);

} // namespace es::detail
