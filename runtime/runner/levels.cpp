#include "runner.h"

#include <es/level/load.h>

es::detail::LevelSupport es::detail::level_support() {
  return {[](World &world, const std::string &root) { level::install(world, {.root = root}); },
          level::load_dictionary,
          [](World &world, const std::string &path) { level::load_level_file(world, path); }};
}
