#pragma once

#include "rules.h"

#include <es/system.h>

#include <map>
#include <unordered_map>
#include <unordered_set>

namespace es::scene::detail {

/// Runs the movers and knows where the boxes are. All that it holds follows from the entities' properties, so
/// it saves nothing, and a world need not have it before a load.
class Scene final : public System {
public:
  static constexpr std::string_view kName = "scene";
  static Scene &of(const CEntity &entity) { return use_system<Scene>(*entity.GetWorld()); }

  std::string_view name() const override { return kName; }
  std::unique_ptr<System> make_fresh() const override;
  void read(CTStream & /*stream*/) override { forget_shapes(); }
  void run(Phase phase) override;
  bool idle() const override;

  void on_initialize(CEntity &entity) override { settle(entity); }
  void on_destroy(CEntity &entity) override { refresh(entity); }
  void on_free(const CEntity &entity) noexcept override;
  void on_place(CEntity &entity) override;
  void on_copy(CEntity &copy, CEntity & /*original*/) override { on_place(copy); }
  void on_edit(CEntity &entity) override;

  using System::entities;
  using System::tick_length;

  void enrol(CMovableEntity &mover);
  void set_collision(std::function<std::unique_ptr<Collision>()> make);
  /// Call this when the entity's box or render type may have changed.
  void settle(CEntity &entity);
  /// Unlike `SetPlacement` from outside, this is smooth for a renderer, for the mover's children too.
  void move(CMovableEntity &mover, const CPlacement3D &placement);
  /// Runs a mover's `DoMoving` now, ahead of its turn. Returns false if it has no turn to come in this tick.
  bool give_turn(const CMovableEntity &mover);
  /// By fraction, and then by id.
  void sweep(const Shape &shape, const DOUBLE3D &motion, std::vector<Contact> &contacts);

  /// Whether such a sweep meets one entity.
  bool reaches(const Shape &shape, const DOUBLE3D &motion, const CEntity &other);

  FLOAT lerp_ratio = 1;

private:
  struct Turn {
    std::uint64_t order;
    CMovableEntity *mover;
    bool is_taken = false;
  };

  void take(Turn &turn);
  void refresh(CEntity &entity);
  void forget_shapes();

  std::function<std::unique_ptr<Collision>()> make_collision_ = make_box_collision;
  bool is_built_in_ = true;
  /// Null until the first query needs it.
  std::unique_ptr<Collision> collision_;
  std::unordered_set<const CEntity *> placed_;
  /// Every mover in memory, in the order of their making. One that is freed leaves a null.
  std::vector<CMovableEntity *> movers_;
  std::unordered_map<const CEntity *, std::size_t> mover_slots_;
  /// Sorted, and empty but for the pass of `DoMoving`.
  std::span<Turn> turns_;
  int turns_under_way_ = 0;
  bool is_moving_ = false;
};

/// How many movers in a row can wait for the next, or ride on it.
inline constexpr int kLongestQueue = 128;

/// Whether a mover that rests has lost what it stood on, or is about to be carried by it.
bool is_disturbed(const CMovableEntity &mover);

} // namespace es::scene::detail
