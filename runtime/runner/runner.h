#pragma once

#include <es/catalog.h>

#include <string>
#include <vector>

namespace es {
class World;
} // namespace es

namespace es::detail {

/// How the program reaches ecc::level, if it is linked with that.
struct LevelSupport {
  /// Takes the members of `level::Options` that the command line can set.
  void (*install)(World &, bool allow_unknown, bool solid_brushes) = nullptr;
  void (*load_dictionary)(World &, const std::string &path) = nullptr;
  void (*load_level)(World &, const std::string &path) = nullptr;
};

/// In libes_level_runner.a.
LevelSupport level_support();

/// The program that `ecc run` builds. Each argument is `--name=value`; ecc has checked them. Returns the exit
/// code.
int run_scripts(const Catalog &catalog, const std::vector<std::string> &arguments,
                const LevelSupport &levels = {});

} // namespace es::detail
