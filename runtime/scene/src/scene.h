#pragma once

#include "box_collision.h"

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
  void on_render_type(CEntity &entity) override { reshape(entity); }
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
  /// By fraction, and then by id. It may leave out those that are not wanted.
  void sweep(const Shape &shape, const DOUBLE3D &motion, std::vector<Contact> &contacts,
             const Wanted &wanted = {});
  /// The first of such a sweep that counts.
  std::optional<Contact> first_contact(const Shape &shape, const DOUBLE3D &motion,
                                       const std::function<bool(const Contact &)> &counts);
  /// What such a sweep says of one entity.
  std::optional<Contact> contact_with(const Shape &shape, const DOUBLE3D &motion, const CEntity &other);
  /// Makes movers of the loose ones that an entity, which will not get out of their way, is solid to.
  void wake_those_inside(const CEntity &entity);

  bool has_built_in_geometry() const { return !make_collision_; }
  std::uint64_t work() const { return boxes_ == nullptr ? 0 : boxes_->work(); }

  FLOAT lerp_ratio = 1;

private:
  struct Turn {
    std::uint64_t order;
    CMovableEntity *mover;
    bool is_taken = false;
  };

  void take(Turn &turn);
  void refresh(CEntity &entity);
  /// For a change from outside the scene.
  void reshape(CEntity &entity);
  void need_shapes();
  void forget_shapes();

  /// Empty for the built-in geometry.
  std::function<std::unique_ptr<Collision>()> make_collision_;
  /// Null until the first query needs it.
  std::unique_ptr<Collision> collision_;
  /// The same, if it is the built-in one.
  BoxCollision *boxes_ = nullptr;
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

/// Whether an entity stands on another, or on what stands on that.
bool rests_on(const CEntity &upper, const CEntity &lower);

/// Whether a mover that rests has lost what it stood on, is inside it, or is about to be carried by it.
bool is_disturbed(const CMovableEntity &mover);

} // namespace es::scene::detail
