// The geometry behind a scene, which a host can replace with its own physics.
#pragma once

#include <es/script.h>

#include <memory>
#include <vector>

namespace es::scene {

/// A box in the world. A ray is a shape without a size.
struct Shape {
  DOUBLE3D centre;
  DOUBLE3D half_size;
  /// Its own axes in the world.
  DOUBLE3D axes[3]{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
};

struct Contact {
  CEntity *entity = nullptr;
  /// How much of the motion comes before the two first overlap, from 0 to 1.
  double fraction = 0;
  /// Of length 1, from the entity towards the shape that moves.
  DOUBLE3D normal;
  /// Above zero only if they overlap from the start. It is then the shortest way out, along the normal.
  double depth = 0;
};

/// Knows where shapes are and nothing of flags, responses or events. For saves and replays to hold, an answer
/// must depend only on the shapes that are placed, not on how they came to be there.
class Collision {
public:
  Collision() = default;
  Collision(const Collision &) = delete;
  Collision &operator=(const Collision &) = delete;
  virtual ~Collision() = default;

  /// Adds the entity, or moves it.
  virtual void place(CEntity &entity, const Shape &shape) = 0;
  /// Only called for an entity that is placed. Only its address is of use.
  virtual void remove(const CEntity &entity) = 0;
  /// Appends each entity that the shape overlaps anywhere along the motion, which may be zero. Touching is
  /// not overlapping. The order does not matter.
  virtual void sweep(const Shape &shape, const DOUBLE3D &motion, std::vector<Contact> &contacts) const = 0;
};

/// The built-in one: exact sweeps of boxes, behind grids for each size.
std::unique_ptr<Collision> make_box_collision();

} // namespace es::scene
