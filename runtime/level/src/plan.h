#pragma once

#include "dictionary.h"

#include <deque>

namespace es::level::detail {

struct PlannedEntity {
  std::size_t line = 0;
  Recipe recipe;
  CPlacement3D placement;
  /// Around its brushes, from its place and in the world's axes. Empty if it has none, or a key gives its
  /// box.
  FLOATaabbox3D drawn_box;
  std::string name;
  std::string parent;
  std::size_t parent_line = 0;
  /// As `MapEntity` holds them.
  std::string links;
};

/// A level that has been checked against a world, and has not changed it.
struct Plan {
  std::string path;
  /// The world's own, unless the level names another.
  std::shared_ptr<const Dictionary> dictionary;
  std::deque<PlannedEntity> entities;
  /// The level's own brushes that are to be solid, in the world's space.
  std::vector<FLOATaabbox3D> solids;
  std::vector<std::string> warnings;
};

/// Names that the level lacks are looked for among `others`. Throws `es::Error` with all that is wrong.
Plan plan_level(World &world, std::string_view text, const std::string &path,
                std::span<CEntity *const> others);

} // namespace es::level::detail
