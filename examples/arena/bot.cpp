#include "bot.h"

#include "Enemy.h"
#include "Waves.h"

namespace {

const FLOAT3D &place_of(const CEntity &entity) { return entity.GetPlacement().pl_PositionVector; }

const CEntity *nearest(const es::World &world, const CEntity &from, const char *class_name, ULONG unwanted) {
  const CEntity *best = nullptr;
  const auto distance = [&](const CEntity *to) { return (place_of(*to) - place_of(from)).Length(); };
  for (const CEntity *entity : world.entities())
    if (IsDerivedFromClass(entity, class_name) != FALSE && (entity->GetFlags() & unwanted) == 0 &&
        (best == nullptr || distance(entity) < distance(best)))
      best = entity;
  return best;
}

} // namespace

CPlayerAction bot_action(const es::World &world, const CEntity *player) {
  CPlayerAction action;
  if (player == nullptr) return action;
  const FLOAT3D &own = place_of(*player);
  const auto aim_at = [&](const CEntity &target) {
    DirectionVectorToAngles(place_of(target) - own, action.pa_aViewRotation);
  };
  const auto walk_to = [&](const FLOAT3D &place) {
    action.pa_vTranslation = (place - own).Length() < 0.5F ? FLOAT3D() : place - own;
  };
  const auto *waves = dynamic_cast<const CWaves *>(nearest(world, *player, "Waves", 0));
  const CEntity *enemy = nearest(world, *player, "Enemy", ENF_SEETHROUGH);
  const CEntity *door = nearest(world, *player, "Door", 0);
  const CEntity *pickup = nearest(world, *player, "Pickup", ENF_HIDDEN);
  constexpr FLOAT kDoorway = -10;

  if (waves != nullptr && waves->m_iWave == 0 && door != nullptr && place_of(*door)(3) == 0) {
    const CEntity &button = *nearest(world, *player, "Button", 0);
    walk_to(place_of(button) + FLOAT3D(0, 0, 1.5F));
    aim_at(button);
    action.pa_ulButtons = BUTTON_USE;
  } else if (own(1) < kDoorway + 1) {
    walk_to(Abs(own(3)) > 1 ? FLOAT3D(kDoorway - 2, 0, 0) : FLOAT3D(0, 0, 0));
    if (door != nullptr) aim_at(*door);
    action.pa_ulButtons = BUTTON_FIRE;
  } else {
    const bool is_hurt = dynamic_cast<const CLiveEntity &>(*player).GetHealth() < 80;
    const auto angle = static_cast<ANGLE>(world.now() * 5 % 360);
    walk_to(is_hurt && pickup != nullptr && place_of(*pickup)(1) > kDoorway
                ? place_of(*pickup)
                : FLOAT3D(-3 + 3 * Cos(angle), 0, 5 * Sin(angle)));
    if (enemy != nullptr) aim_at(*enemy);
    action.pa_ulButtons = enemy != nullptr && world.now() % 20 < 12 ? BUTTON_FIRE : 0;
  }
  return action;
}
