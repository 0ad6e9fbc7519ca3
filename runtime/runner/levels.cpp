#include "runner.h"

#include <es/level/load.h>

es::detail::LevelSupport es::detail::level_support() {
  return {[](World &world, bool allow_unknown, bool solid_brushes) {
            level::install(world, {.allow_unknown = allow_unknown, .solid_brushes = solid_brushes});
          },
          level::load_dictionary,
          [](World &world, const std::string &path) { level::load_level_file(world, path); }};
}
