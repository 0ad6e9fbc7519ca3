#pragma once

#include "scene.h"

namespace es::scene::detail {

/// Moves one entity in straight lines during one tick, and sends the events of what it meets, once for each
/// other entity. What to do when blocked is the caller's choice.
class Traveller {
public:
  struct Leg {
    /// What could be done of the motion.
    DOUBLE3D moved;
    /// The part of the motion that is left.
    double rest = 0;
    /// Null if nothing was in the way.
    CEntity *obstacle = nullptr;
    DOUBLE3D normal{};
  };

  explicit Traveller(CMovableEntity &entity) : mover(entity), scene(Scene::of(entity)) {}

  /// How far the mover would get if it stood `offset` from where it does. It changes nothing.
  Leg probe(const DOUBLE3D &offset, const DOUBLE3D &motion);
  /// Goes as far as it can, and reports what it enters on the way.
  Leg go(const DOUBLE3D &motion);
  /// Goes all the way, pushing what can be pushed. If the leg has an obstacle, that could not be.
  Leg push_through(const DOUBLE3D &motion, int depth = 0);
  /// Turns, unless the box would then reach into something that cannot be pushed aside. That is the obstacle.
  Leg turn(const ANGLE3D &angles, bool pushes);

  /// Reports what the mover is inside already.
  void announce();
  void touch(const Leg &leg);
  /// The plane of a leg's obstacle, which faces the mover.
  FLOATplane3D plane_of(const Leg &leg) const;

  CMovableEntity &mover;
  Scene &scene;

private:
  bool is_first_meeting(const CEntity &other);
  void pass(CEntity &other);
  bool push(const Leg &leg, const DOUBLE3D &shove, int depth);

  /// Of the latest sweep.
  std::vector<Contact> contacts_;
  std::vector<const CEntity *> met_;
};

/// A solid entity that `shape` reaches into and the mover's present shape does not, or not as deep.
std::optional<Contact> first_new_overlap(CMovableEntity &mover, const Shape &shape);

} // namespace es::scene::detail
