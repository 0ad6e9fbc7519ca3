#include "scene.h"

#include <es/scene/host.h>

#include <algorithm>
#include <utility>

namespace es::scene {
namespace detail {
namespace {

bool wants_to_move(const CMovableEntity *mover) {
  return mover != nullptr && !is_destroyed(*mover) && mover->GetTrait<Collider>()->m_bInScene != FALSE &&
         (mover->en_bMoving != FALSE || is_disturbed(*mover));
}

/// Pushers go first, and other brushes next, so that a rider can follow what it stands on.
std::uint64_t turn_of(const CMovableEntity &mover) {
  const std::uint64_t group = is_pusher(mover) ? 0 : is_brush(mover) ? 1 : 2;
  return group << 32 | mover.en_ulID;
}

} // namespace

std::unique_ptr<System> Scene::make_fresh() const {
  auto fresh = std::make_unique<Scene>();
  fresh->make_collision_ = make_collision_;
  return fresh;
}

bool Scene::idle() const { return std::ranges::none_of(movers_, wants_to_move); }

void Scene::run(Phase phase) {
  if (phase != Phase::Movement) return;
  if (movers_.size() > 2 * mover_slots_.size()) {
    std::erase(movers_, nullptr);
    for (std::size_t slot = 0; slot < movers_.size(); ++slot) mover_slots_[movers_[slot]] = slot;
  }
  std::vector<Turn> turns;
  for (CMovableEntity *mover : movers_)
    if (wants_to_move(mover)) turns.push_back({turn_of(*mover), mover});
  if (!std::ranges::is_sorted(turns, {}, &Turn::order)) std::ranges::sort(turns, {}, &Turn::order);

  // One mover's hook may destroy another.
  std::vector<CEntityPointer> held;
  held.reserve(turns.size());
  for (const Turn &turn : turns) {
    CMovableEntity *mover = turn.mover;
    held.emplace_back(mover);
    mover->en_bMoving = TRUE;
    mover->en_plLastPlacement = mover->GetPlacement();
    mover->en_vIntendedTranslation = mover->en_aIntendedRotation = {};
  }
  const auto run_pass = [&](void (CMovableEntity::*pass)()) {
    for (const Turn &turn : turns)
      if (!is_destroyed(*turn.mover)) attempt(*turn.mover, [&turn, &pass] { (turn.mover->*pass)(); });
  };
  run_pass(&CMovableEntity::PreMoving);
  turns_ = turns;
  for (Turn &turn : turns) take(turn);
  turns_ = {};
  run_pass(&CMovableEntity::PostMoving);
}

void Scene::take(Turn &turn) {
  if (std::exchange(turn.is_taken, true) || is_destroyed(*turn.mover)) return;
  ++turns_under_way_;
  attempt(*turn.mover, [&turn] { turn.mover->DoMoving(); });
  --turns_under_way_;
}

bool Scene::give_turn(const CMovableEntity &mover) {
  const auto turn = std::ranges::lower_bound(turns_, turn_of(mover), {}, &Turn::order);
  if (turn == turns_.end() || turn->mover != &mover || turn->is_taken || turns_under_way_ > kLongestQueue)
    return false;
  take(*turn);
  return true;
}

void Scene::enrol(CMovableEntity &mover) {
  mover_slots_[&mover] = movers_.size();
  movers_.push_back(&mover);
}

void Scene::on_free(const CEntity &entity) noexcept {
  if (placed_.erase(&entity) != 0) collision_->remove(entity);
  if (const auto slot = mover_slots_.extract(&entity)) movers_[slot.mapped()] = nullptr;
}

void Scene::on_place(CEntity &entity) {
  if (is_moving_)
    refresh(entity);
  else
    reshape(entity);
  auto *mover = as_mover(entity);
  const Collider *collider = entity.GetTrait<Collider>();
  if (mover == nullptr || collider == nullptr || collider->m_bInScene == FALSE) return;
  mover->en_bMoving = TRUE;
  if (is_moving_) return;
  mover->en_plLastPlacement = mover->GetPlacement();
  mover->en_bJustPlaced = TRUE;
}

void Scene::on_edit(CEntity &entity) {
  reshape(entity);
  if (auto *mover = as_mover(entity)) mover->AddToMovers();
}

void Scene::settle(CEntity &entity) {
  if (Collider *collider = entity.GetTrait<Collider>())
    collider->m_bTurns = static_cast<BOOL>(is_brush(entity));
  reshape(entity);
}

void Scene::reshape(CEntity &entity) {
  refresh(entity);
  // A mover does that in its turn, when its flags have been set.
  if (as_mover(entity) == nullptr) wake_those_inside(entity);
}

void Scene::wake_those_inside(const CEntity &entity) {
  if (mover_slots_.empty() || !is_material(entity)) return;
  std::vector<Contact> contacts;
  sweep(
      shrunk(shape_of(entity)), {}, contacts,
      {.met_by = entity.GetCollisionFlags() & ~(ECF_IGNOREBRUSHES | ECF_IGNOREMODELS), .only_movers = true});
  for (const Contact &contact : contacts) {
    if (!is_loose(*contact.entity)) continue;
    auto &mover = static_cast<CMovableEntity &>(*contact.entity);
    if (meeting_of(mover, entity).kind == Meeting::Kind::Blocks) mover.AddToMovers();
  }
}

void Scene::move(CMovableEntity &mover, const CPlacement3D &placement) {
  if (placement == mover.GetPlacement()) return;
  is_moving_ = true;
  try {
    mover.SetPlacement(placement);
  } catch (...) {
    is_moving_ = false;
    throw;
  }
  is_moving_ = false;
}

void Scene::refresh(CEntity &entity) {
  if (!collision_) return;
  if (has_shape(entity)) {
    if (boxes_ != nullptr)
      boxes_->place(entity, shape_of(entity), sort_of(entity));
    else
      collision_->place(entity, shape_of(entity));
    placed_.insert(&entity);
  } else if (placed_.erase(&entity) != 0) {
    collision_->remove(entity);
  }
}

void Scene::forget_shapes() {
  placed_.clear();
  collision_.reset();
  boxes_ = nullptr;
}

void Scene::set_collision(std::function<std::unique_ptr<Collision>()> make) {
  make_collision_ = std::move(make);
  forget_shapes();
}

void Scene::need_shapes() {
  if (collision_) return;
  collision_ = make_collision_ ? make_collision_() : make_box_collision();
  if (!collision_) FatalError("the function given to es::scene::set_collision returned null");
  if (!make_collision_) boxes_ = static_cast<BoxCollision *>(collision_.get());
  for (CEntity *entity : entities()) refresh(*entity);
}

void Scene::sweep(const Shape &shape, const DOUBLE3D &motion, std::vector<Contact> &contacts,
                  const Wanted &wanted) {
  need_shapes();
  contacts.clear();
  if (boxes_ != nullptr)
    boxes_->sweep(shape, motion, contacts, wanted);
  else
    collision_->sweep(shape, motion, contacts);
  std::ranges::sort(contacts, comes_before);
}

std::optional<Contact> Scene::first_contact(const Shape &shape, const DOUBLE3D &motion,
                                            const std::function<bool(const Contact &)> &counts) {
  need_shapes();
  if (boxes_ != nullptr) return boxes_->first_contact(shape, motion, counts);
  std::vector<Contact> contacts;
  sweep(shape, motion, contacts);
  const auto first = std::ranges::find_if(contacts, counts);
  return first == contacts.end() ? std::nullopt : std::optional(*first);
}

std::optional<Contact> Scene::contact_with(const Shape &shape, const DOUBLE3D &motion, const CEntity &other) {
  // Every mover at rest asks this in every tick.
  if (has_built_in_geometry()) return sweep_against(shape, motion, shape_of(other));
  return first_contact(shape, motion, [&](const Contact &contact) { return contact.entity == &other; });
}

std::uint64_t work_done(CWorld &world) { return use_system<Scene>(world).work(); }

void enrol(CMovableEntity &mover) { Scene::of(mover).enrol(mover); }

void arrive(CEntity &entity) { Scene::of(entity).on_place(entity); }

CPlacement3D lerped_placement(const CMovableEntity &mover) {
  const FLOAT ratio = Scene::of(mover).lerp_ratio;
  if (ratio == 1 || mover.en_bMoving == FALSE) return mover.GetPlacement();
  CPlacement3D placement;
  placement.Lerp(mover.en_plLastPlacement, mover.GetPlacement(), ratio);
  return placement;
}

} // namespace detail

void set_collision(World &world, std::function<std::unique_ptr<Collision>()> make) {
  use_system<detail::Scene>(world.script_world()).set_collision(std::move(make));
}

void render(World &world, FLOAT ratio, const std::function<void()> &draw) {
  FLOAT &current = use_system<detail::Scene>(world.script_world()).lerp_ratio;
  const FLOAT outer = std::exchange(current, Clamp(ratio, 0.0F, 1.0F));
  try {
    world.render(draw);
  } catch (...) {
    current = outer;
    throw;
  }
  current = outer;
}

CPlacement3D lerped_placement(const CEntity &entity) {
  const CEntity *carrier = &entity;
  while (carrier->GetParent() != nullptr && detail::as_mover(*carrier) == nullptr)
    carrier = carrier->GetParent();
  if (carrier == &entity) return entity.GetLerpedPlacement();
  CPlacement3D placement = entity.GetPlacement();
  placement.AbsoluteToRelative(carrier->GetPlacement());
  placement.RelativeToAbsolute(carrier->GetLerpedPlacement());
  return placement;
}

} // namespace es::scene
