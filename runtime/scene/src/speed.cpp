// Before and after a move: from requests and gravity to a plan, and from standing still to resting.
#include "wedges.h"

namespace es::scene::detail {
namespace {

FLOAT3D approach(const FLOAT3D &from, const FLOAT3D &to, FLOAT most) {
  const FLOAT distance = (to - from).Length();
  return distance <= most ? to : from + (to - from) * (Max(most, 0.0F) / distance);
}

FLOAT3D way_to_destination(const CMovableEntity &mover, ULONG flags) {
  const FLOAT3D way = mover.en_vDestination - mover.GetPlacement().pl_PositionVector;
  return (flags & EPF_TRANSLATEDBYGRAVITY) == 0 ? way
                                                : way - mover.en_vGravityDir * (way % mover.en_vGravityDir);
}

FLOAT3D next_velocity(const CMovableEntity &mover, ULONG flags, FLOAT seconds) {
  FLOAT3D desired = mover.en_vDesiredTranslationRelative;
  if ((flags & EPF_ABSOLUTETRANSLATE) == 0 && desired != FLOAT3D() &&
      mover.GetPlacement().pl_OrientationAngle != ANGLE3D())
    desired *= mover.GetRotationMatrix();
  bool is_last_step = false;
  if (mover.en_fTravelSpeed > 0) {
    const FLOAT3D way = way_to_destination(mover, flags);
    desired = approach({}, way / seconds, mover.en_fTravelSpeed);
    is_last_step =
        way.Length() <= Min(mover.en_fTravelSpeed, mover.en_vCurrentTranslationAbsolute.Length()) * seconds;
  }
  const auto steered = [&](const FLOAT3D &from, const FLOAT3D &to) {
    if ((flags & EPF_NOACCELERATION) != 0 || is_last_step) return to;
    return approach(from, to, (to == FLOAT3D() ? mover.en_fDeceleration : mover.en_fAcceleration) * seconds);
  };
  const FLOAT3D &velocity = mover.en_vCurrentTranslationAbsolute;
  if ((flags & EPF_TRANSLATEDBYGRAVITY) == 0) return steered(velocity, desired);

  const FLOAT3D &down = mover.en_vGravityDir;
  const bool stands = mover.en_penReference != nullptr;
  FLOAT falling = velocity % down;
  FLOAT3D level = velocity - down * falling;
  const FLOAT jump = -(desired % down);
  const FLOAT3D desired_level = desired + down * jump;
  // Nothing brakes a body in the air.
  if (stands || desired_level != FLOAT3D()) level = steered(level, desired_level);
  // What rounding leaves of a turned vector is no wish to jump.
  constexpr FLOAT kSlowestJump = 0.01F;
  if (stands && jump > kSlowestJump) falling = Min(falling, -jump);
  if (falling < mover.en_fGravityV) falling = Min(falling + mover.en_fGravityA * seconds, mover.en_fGravityV);
  return level + down * falling;
}

/// Turns the shortest way, until the mover's own up is against gravity.
void stand_upright(CMovableEntity &mover) {
  const FLOATmatrix3D rotation = mover.GetRotationMatrix();
  const DOUBLE3D from = exact(rotation.GetColumn(2));
  const DOUBLE3D to = -exact(mover.en_vGravityDir);
  constexpr double kCloseEnough = 1e-4;
  if ((to - from).MaxNorm() < kCloseEnough) return;
  // Upside down, it rolls about the way that it faces.
  const DOUBLE3D halfway =
      (from + to).Length() < kCloseEnough ? exact(rotation.GetColumn(1)) : (from + to).Normalize();
  FLOATmatrix3D upright;
  for (int column = 1; column <= 3; ++column) {
    // Two reflections make a turn.
    DOUBLE3D axis = exact(rotation.GetColumn(column));
    axis -= from * (2 * (axis % from));
    axis -= halfway * (2 * (axis % halfway));
    for (int row = 1; row <= 3; ++row) upright(row, column) = static_cast<FLOAT>(axis(row));
  }
  CPlacement3D placement = mover.GetPlacement();
  DecomposeRotationMatrix(placement.pl_OrientationAngle, upright);
  Scene::of(mover).move(mover, placement);
}

bool is_driven(const CMovableEntity &mover) {
  return mover.en_fTravelSpeed > 0 || mover.en_vCurrentTranslationAbsolute != FLOAT3D() ||
         mover.en_vDesiredTranslationRelative != FLOAT3D() || mover.en_aDesiredRotationRelative != ANGLE3D();
}

/// Whether the ground, or anything that it hangs on or stands on, is under way.
bool is_about_to_move(const CEntity *ground) {
  const CMovableEntity *platform = carrier_of(ground);
  for (int depth = 0; platform != nullptr && depth < kLongestQueue; ++depth) {
    if (platform->en_bMoving != FALSE &&
        (is_driven(*platform) || platform->GetPlacement() != platform->en_plLastPlacement))
      return true;
    platform = carrier_of(platform->GetParent() != nullptr ? platform->GetParent()
                                                           : platform->en_penReference.ep_pen);
  }
  return false;
}

} // namespace

void plan_move(CMovableEntity &mover) {
  const ULONG flags = acting_flags(mover);
  if ((flags & EPF_MOVABLE) == 0) return;
  const auto seconds = static_cast<FLOAT>(Scene::of(mover).tick_length());
  if ((flags & EPF_ORIENTEDBYGRAVITY) != 0) stand_upright(mover);
  mover.en_vCurrentTranslationAbsolute = next_velocity(mover, flags, seconds);
  mover.en_vIntendedTranslation = mover.en_vCurrentTranslationAbsolute * seconds;
  mover.en_aIntendedRotation = mover.en_aDesiredRotationRelative * seconds;
}

void end_move(CMovableEntity &mover) {
  const ULONG flags = acting_flags(mover);
  if (mover.en_fTravelSpeed > 0 && way_to_destination(mover, flags).MaxNorm() < kSkin) {
    const FLOAT3D &down = mover.en_vGravityDir;
    const FLOAT falling =
        (flags & EPF_TRANSLATEDBYGRAVITY) == 0 ? 0 : mover.en_vCurrentTranslationAbsolute % down;
    mover.ForceStopTranslation();
    mover.en_vCurrentTranslationAbsolute += down * falling;
    mover.SendEvent(EArrived());
  }
  const bool falls =
      (flags & EPF_TRANSLATEDBYGRAVITY) != 0 && mover.en_fGravityA != 0 && mover.en_penReference == nullptr;
  // One more tick after the last move lets a renderer finish it.
  if (mover.GetPlacement() == mover.en_plLastPlacement &&
      ((flags & EPF_MOVABLE) == 0 || (!falls && !is_driven(mover))))
    mover.en_bMoving = FALSE;
}

bool rests_on(const CEntity &upper, const CEntity &lower) {
  const CEntity *below = &upper;
  for (int depth = 0; below != nullptr && depth < kLongestQueue; ++depth) {
    const CMovableEntity *mover = as_mover(*below);
    below = mover == nullptr ? nullptr : mover->en_penReference.ep_pen;
    if (below == &lower) return true;
  }
  return false;
}

bool is_disturbed(const CMovableEntity &mover) {
  const CEntity *ground = mover.en_penReference;
  if (ground == nullptr || (acting_flags(mover) & EPF_MOVABLE) == 0) return false;
  if (!is_material(mover) || meeting_of(mover, *ground).kind != Meeting::Kind::Blocks) return true;
  if (is_about_to_move(ground)) return true;
  const Shape feet = shrunk(shape_of(mover));
  const DOUBLE3D drop = exact(mover.en_vGravityDir) * (8 * kSkin);
  const std::optional<Contact> contact = Scene::of(mover).contact_with(feet, drop, *ground);
  if (contact && (contact->depth > 0 || is_ground(mover, contact->normal))) return contact->depth > 0;
  const std::optional<Wedge> wedge = find_wedge(mover);
  return !wedge || wedge->holder != ground;
}

} // namespace es::scene::detail
