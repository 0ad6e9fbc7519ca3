// The move itself: riding, the five responses to being blocked, and finding the ground.
#include "separation.h"
#include "traveller.h"
#include "wedges.h"

#include <utility>

namespace es::scene::detail {
namespace {

using Leg = Traveller::Leg;

DOUBLE3D along_plane(const DOUBLE3D &vector, const DOUBLE3D &normal) {
  return vector - normal * Min(vector % normal, 0.0);
}

class Move {
public:
  Move(CMovableEntity &mover, ULONG flags)
      : traveller_(mover), mover_(mover), flags_(flags), response_(flags & EPF_ONBLOCK_MASK),
        falls_((flags & EPF_TRANSLATEDBYGRAVITY) != 0), down_(exact(mover.en_vGravityDir)),
        stood_on_(falls_ ? mover.en_penReference : nullptr),
        left_(exact(finite(mover.en_vIntendedTranslation, "DoMoving"))),
        velocity_(exact(mover.en_vCurrentTranslationAbsolute)) {}

  void run() {
    const bool was_placed = std::exchange(mover_.en_bJustPlaced, FALSE) != FALSE;
    if (was_placed) traveller_.announce();
    ride();
    if (stood_on_ != nullptr)
      if (const auto way = way_onto_ground(mover_, *stood_on_, was_placed)) traveller_.shift(*way);
    const bool is_synchronised = (flags_ & EPF_RT_SYNCHRONIZED) != 0;
    const bool jumps = left_ % down_ < 0;
    const double stride = level(left_).Length();
    const CPlacement3D start = mover_.GetPlacement();
    translate();
    // By the script of a mover that it has waited for.
    if (is_destroyed(mover_)) return;
    if (stood_on_ != nullptr && ground_ == nullptr && !jumps && !has_bounced_) follow_slope(stride);

    if (!is_synchronised || !is_blocked_) {
      const Leg leg =
          traveller_.turn(finite(mover_.en_aIntendedRotation, "DoMoving"), response_ == EPF_ONBLOCK_PUSH);
      if (leg.obstacle != nullptr) report_block(leg);
      if (leg.obstacle != nullptr && is_synchronised) take_back(start);
    }
    // Only now, so that a projectile which starts inside something still touches it.
    if (traveller_.may_be_stuck() && is_loose(mover_)) get_free();
    mover_.en_vCurrentTranslationAbsolute = rounded(velocity_) + FLOAT3D();
    mover_.en_penReference = ground_;
    const CEntity *launcher = mover_.en_penLauncher;
    if (launcher != nullptr && !(has_shape(mover_) && has_shape(*launcher) &&
                                 sweep_against(shape_of(mover_), {}, shape_of(*launcher))))
      mover_.en_penLauncher = nullptr;
  }

private:
  DOUBLE3D level(const DOUBLE3D &vector) const { return vector - down_ * (vector % down_); }

  /// Follows what the mover stands on. Rising is left out, since the platform has pushed it up already.
  void ride() {
    // One that is given its turn stays in memory for this tick.
    for (const auto *above = carrier_of(stood_on_); above != nullptr; above = carrier_of(above->GetParent()))
      traveller_.scene.give_turn(*above);
    const CMovableEntity *platform = carrier_of(stood_on_);
    if (platform == nullptr || is_destroyed(*platform) || is_destroyed(mover_) ||
        platform->GetPlacement() == platform->en_plLastPlacement)
      return;
    DOUBLE3D carry = exact(platform->GetPlacement().pl_PositionVector) -
                     exact(platform->en_plLastPlacement.pl_PositionVector);
    if ((is_brush(*platform) || platform != stood_on_.ep_pen) &&
        platform->GetPlacement().pl_OrientationAngle != platform->en_plLastPlacement.pl_OrientationAngle) {
      CPlacement3D carried = mover_.GetPlacement();
      carried.AbsoluteToRelative(platform->en_plLastPlacement);
      carried.RelativeToAbsolute(platform->GetPlacement());
      carry = exact(carried.pl_PositionVector) - exact(mover_.GetPlacement().pl_PositionVector);
    }
    traveller_.go(level(carry));
    if (carry % down_ > 0) traveller_.go(down_ * (carry % down_));
  }

  void get_free() {
    const std::optional<DOUBLE3D> way = way_to_free_place(mover_);
    if (!way) return;
    traveller_.shift(*way);
    // What it found under it before may be above it now.
    const DOUBLE3D drop = down_ * (4 * kSkin);
    if (ground_ != nullptr && traveller_.probe({}, drop).obstacle != ground_.ep_pen) ground_ = nullptr;
  }

  void translate() {
    // The ground, two walls, and the ground again after each.
    constexpr int kMostLegs = 6;
    for (int count = 0; count < kMostLegs && left_.MaxNorm() > 0 && !is_destroyed(mover_); ++count) {
      const DOUBLE3D goal = traveller_.position() + left_;
      const Leg leg = traveller_.follow(left_);
      if (leg.obstacle == nullptr) return;
      left_ *= leg.rest;
      if (falls_ && is_ground(mover_, leg.normal))
        land(leg);
      else if (!falls_ || !lodge(leg))
        respond(leg, goal);
    }
  }

  /// What a body gains in a few ticks of falling is too little to leave a surface again.
  bool is_hard_impact(const DOUBLE3D &normal) const {
    const double impact = -(velocity_ % normal);
    const double settling_speed = 3 * mover_.en_fGravityA * traveller_.scene.tick_length();
    return impact * mover_.en_fBounceDampNormal > settling_speed / 2 && impact > settling_speed;
  }

  /// Ends a fall between surfaces that are each too steep to stand on. Returns whether it did.
  bool lodge(const Leg &leg) {
    has_met_slope_ = has_met_slope_ || faces_up(mover_, leg.normal);
    if (!has_met_slope_ || ground_ != nullptr || left_ % down_ <= 0 ||
        (response_ == EPF_ONBLOCK_BOUNCE && is_hard_impact(leg.normal)))
      return false;
    const std::optional<Wedge> wedge = find_wedge(mover_);
    if (!wedge) return false;
    if (stood_on_.ep_pen != wedge->holder) traveller_.touch(leg);
    stand_on(*wedge->holder);
    left_ = free_part(level(left_), wedge->walls);
    velocity_ = free_part(velocity_, wedge->walls);
    return true;
  }

  void stand_on(CEntity &ground) {
    const bool arrives = stood_on_ == nullptr && ground_ == nullptr;
    ground_ = &ground;
    if (arrives && (response_ == EPF_ONBLOCK_STOP || response_ == EPF_ONBLOCK_STOPEXACT))
      left_ = velocity_ = {};
    velocity_ = level(velocity_);
    if (response_ == EPF_ONBLOCK_BOUNCE && mover_.en_vDesiredTranslationRelative == FLOAT3D())
      velocity_ *= mover_.en_fBounceDampParallel;
    if (velocity_.MaxNorm() < 100 * kSlowest) velocity_ = {};
  }

  void land(const Leg &leg) {
    if (response_ == EPF_ONBLOCK_BOUNCE && is_hard_impact(leg.normal)) {
      traveller_.touch(leg);
      bounce(leg.normal);
      return;
    }
    if (stood_on_.ep_pen != leg.obstacle) traveller_.touch(leg);
    stand_on(*leg.obstacle);
    // A slope changes the height of a stride and not its length, and nothing slides down it.
    const DOUBLE3D stride = level(left_);
    left_ = stride.MaxNorm() < kSlowest ? DOUBLE3D()
                                        : stride - down_ * ((stride % leg.normal) / (down_ % leg.normal));
  }

  void respond(const Leg &leg, const DOUBLE3D &goal) {
    if (response_ == EPF_ONBLOCK_CLIMBORSLIDE && climb()) return;
    traveller_.touch(leg);
    // One that only leans on a slope slides down it, since tiny bounces would never let it settle.
    const bool leans = falls_ && faces_up(mover_, leg.normal) && !is_hard_impact(leg.normal) &&
                       mover_.en_vDesiredTranslationRelative == FLOAT3D();
    if (response_ == EPF_ONBLOCK_BOUNCE && !leans) {
      bounce(leg.normal);
    } else if (slides_off(response_)) {
      slide(leg.normal);
    } else {
      const Leg last =
          response_ == EPF_ONBLOCK_PUSH ? traveller_.push_through(goal - traveller_.position()) : leg;
      left_ = {};
      if (last.obstacle == nullptr) return;
      report_block(last);
      // One that falls along a wall goes on falling.
      velocity_ = falls_ && response_ == EPF_ONBLOCK_PUSH ? down_ * Max(velocity_ % down_, 0.0) : DOUBLE3D();
    }
    is_blocked_ = true;
  }

  void slide(DOUBLE3D normal) {
    // A slope that is too steep to stand on is a wall to whoever walks into it, and a chute in a fall.
    const DOUBLE3D upright = falls_ && normal % down_ < 0 ? level(normal).Normalize() : normal;
    if (ground_ != nullptr || stood_on_ != nullptr) normal = upright;
    const auto slid = [&](const DOUBLE3D &vector) {
      const DOUBLE3D result = along_plane(along_plane(vector, upright), normal);
      if (result % wall_ >= -kSlowest) return result;
      // Between two walls only their crease is left.
      const DOUBLE3D crease = (normal * wall_).SafeNormalize();
      return crease * (crease % vector);
    };
    left_ = slid(left_);
    velocity_ = slid(velocity_);
    wall_ = normal;
  }

  void bounce(const DOUBLE3D &normal) {
    const auto bounced = [&](const DOUBLE3D &vector, double across, double along) {
      const DOUBLE3D into = normal * (vector % normal);
      return vector % normal >= 0 ? vector : (vector - into) * along - into * across;
    };
    left_ = bounced(left_, mover_.en_fBounceDampNormal, mover_.en_fBounceDampParallel);
    velocity_ = bounced(velocity_, mover_.en_fBounceDampNormal, mover_.en_fBounceDampParallel);
    has_bounced_ = true;
    // Or the wish would drive it back into the wall.
    FLOAT3D &desired = mover_.en_vDesiredTranslationRelative;
    if (desired == FLOAT3D()) return;
    FLOATmatrix3D rotation;
    MakeRotationMatrix(rotation, (flags_ & EPF_ABSOLUTETRANSLATE) != 0
                                     ? ANGLE3D()
                                     : mover_.GetPlacement().pl_OrientationAngle);
    desired = rounded(bounced(exact(desired * rotation), 1, 1)) * !rotation;
  }

  /// Goes up, on and down again, if that ends on ground.
  bool climb() {
    const DOUBLE3D stride = level(left_);
    if (stood_on_ == nullptr && ground_ == nullptr) return false;
    const DOUBLE3D up = traveller_.probe({}, down_ * -(mover_.en_fStepUpHeight + 2 * kSkin)).moved;
    const DOUBLE3D on = traveller_.probe(up, stride).moved;
    if (on % stride <= 2 * kSkin * stride.Length()) return false;
    const Leg landing = traveller_.probe(up + on, down_ * (4 * kSkin) - up);
    if (landing.obstacle == nullptr || !is_ground(mover_, landing.normal)) return false;
    traveller_.go(up);
    traveller_.go(on);
    traveller_.go(down_ * (4 * kSkin) - up);
    ground_ = landing.obstacle;
    if (stood_on_.ep_pen != landing.obstacle) traveller_.touch(landing);
    left_ = stride - on;
    return true;
  }

  /// Keeps a mover that walks downhill from hopping.
  void follow_slope(double stride) {
    const DOUBLE3D drop = down_ * (stride + 4 * kSkin);
    const Leg below = traveller_.probe({}, drop);
    if (below.obstacle == nullptr || !is_ground(mover_, below.normal)) return;
    traveller_.go(drop);
    land(below);
  }

  void take_back(const CPlacement3D &start) {
    traveller_.scene.move(mover_, start);
    velocity_ = {};
  }

  void report_block(const Leg &leg) {
    if (response_ != EPF_ONBLOCK_PUSH || std::exchange(has_reported_block_, true)) return;
    EBlock event;
    event.penOther = leg.obstacle;
    event.plCollision = traveller_.plane_of(leg);
    mover_.SendEvent(event);
  }

  /// A motion below this is what rounding has left.
  static constexpr double kSlowest = 1e-5;

  Traveller traveller_;
  CMovableEntity &mover_;
  const ULONG flags_;
  const ULONG response_;
  const bool falls_;
  const DOUBLE3D down_;
  const CEntityPointer stood_on_;
  CEntityPointer ground_;
  /// What is left of this tick's motion.
  DOUBLE3D left_;
  DOUBLE3D velocity_;
  /// The last one that it slid along.
  DOUBLE3D wall_;
  bool is_blocked_ = false;
  bool has_bounced_ = false;
  bool has_met_slope_ = false;
  bool has_reported_block_ = false;
};

} // namespace

void do_move(CMovableEntity &mover) {
  if (const ULONG flags = acting_flags(mover); (flags & EPF_MOVABLE) != 0) Move(mover, flags).run();
  if (!is_loose(mover)) Scene::of(mover).wake_those_inside(mover);
}

} // namespace es::scene::detail
