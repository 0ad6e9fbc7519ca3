// The brushes of level editors, of which only the bounds are of use.
#pragma once

#include <es/vocabulary/geometry.h>

#include <optional>
#include <string>

namespace es::level::detail {

inline constexpr std::size_t kMostFaces = 512;

struct Brush {
  enum class Role : std::uint8_t {
    Solid,
    Passable, ///< a liquid, a trigger or a hint to a map compiler
    Pivot,    ///< marks the entity's place, and is no part of its shape
  };

  /// In the file's axes.
  DOUBLEaabbox3D bounds;
  Role role = Role::Solid;
  bool fills_bounds = true;
  /// Whether it is measured from its entity's `origin`.
  bool is_relative = false;
};

/// Takes what is between a brush's braces, in the formats of Quake 1 to 3, Valve and Doom 3. A patch counts
/// by its control points. If there is no result, `flaw` is a predicate that says why.
std::optional<Brush> read_brush(std::string_view text, std::string &flaw);

} // namespace es::level::detail
