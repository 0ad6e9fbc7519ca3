#pragma once

#include "scene.h"

#include <set>

namespace es::scene::detail {

/// Moves one entity in straight lines during one tick, and sends the events of what it meets, once for each
/// other entity. Its descendants go along as its parts. What to do when blocked is the caller's choice.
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
    /// The mover or the part of it that met the obstacle.
    const CEntity *part = nullptr;
  };

  explicit Traveller(CMovableEntity &entity) : mover(entity), scene(Scene::of(entity)) {}

  /// How far the mover would get if it stood `offset` from where it does. It changes nothing.
  Leg probe(const DOUBLE3D &offset, const DOUBLE3D &motion);
  /// Goes as far as it can, and reports what it enters on the way.
  Leg go(const DOUBLE3D &motion);
  /// The same, but a mover in the way that is about to leave gets its turn first, which runs its script.
  Leg follow(const DOUBLE3D &motion);
  /// Goes all the way, pushing what can be pushed. If the leg has an obstacle, that could not be.
  Leg push_through(const DOUBLE3D &motion, int depth = 0);
  /// Turns, unless the box would then reach into something that cannot be pushed aside. That is the obstacle.
  Leg turn(const ANGLE3D &angles, bool pushes);

  /// Puts it at once `offset` from where it is, whatever is between, and reports what it is then newly
  /// inside.
  void shift(const DOUBLE3D &offset);
  /// False if its probes show that it was inside nothing solid.
  bool may_be_stuck() const { return !has_probed_ || has_met_overlap_; }

  /// Reports what the mover is inside already.
  void announce();
  void touch(const Leg &leg);
  /// The plane of a leg's obstacle, which faces the mover.
  FLOATplane3D plane_of(const Leg &leg) const;

  DOUBLE3D position() const { return exact(mover.GetPlacement().pl_PositionVector); }

  CMovableEntity &mover;
  Scene &scene;

private:
  struct Entry {
    CEntity *part;
    CEntity *other;
    double fraction;
  };

  Leg probe_part(CEntity &part, const DOUBLE3D &offset, const DOUBLE3D &motion);
  /// Carries out what the latest probe has found.
  Leg take(const Leg &leg);
  /// Clears the way for a part to take a new shape. If the leg has an obstacle, that stayed.
  Leg make_room(const CEntity &part, const Shape &shape, bool pushes);
  bool is_first_meeting(const CEntity &part, const CEntity &other);
  void pass(CEntity &part, CEntity &other);
  /// Reports what a part would newly be inside with another shape.
  void pass_into(CEntity &part, const Shape &shape);
  bool push(const Leg &leg, const DOUBLE3D &shove, int depth);
  /// Pushes all that the mover presses on with one sweep, where a leg for each would take as many sweeps.
  void push_abreast(const DOUBLE3D &motion, int depth);
  /// Whether pushing may go on after so many rounds. It ends if the same few are in the way again and again.
  bool may_push_on(std::size_t rounds) const { return rounds < 64 + 4 * met_.size(); }
  void sweep(const CEntity &part, const Shape &shape, const DOUBLE3D &motion);

  /// Of the latest sweep.
  std::vector<Contact> contacts_;
  /// What the latest probe would enter.
  std::vector<Entry> entries_;
  std::set<std::pair<const CEntity *, const CEntity *>> met_;
  bool has_probed_ = false;
  bool has_met_overlap_ = false;
};

/// A solid entity that `shape` reaches into and the part's present shape does not, or not as deep.
std::optional<Contact> first_new_overlap(CMovableEntity &mover, const CEntity &part, const Shape &shape);

} // namespace es::scene::detail
