#include "traveller.h"

#include <algorithm>

namespace es::scene::detail {
namespace {

/// How many entities in a row, and how many side by side, one mover can push.
constexpr int kLongestChain = 16;
constexpr int kMostPushes = 256;

/// The motion that is left once the place where it ends has been rounded, so that the sweep covers exactly
/// that.
DOUBLE3D representable(const FLOAT3D &from, const DOUBLE3D &motion) {
  return exact(rounded(exact(from) + motion)) - exact(from);
}

ANGLE3D turned(CPlacement3D placement, const ANGLE3D &by) {
  ANGLE3D &angles = placement.pl_OrientationAngle;
  // Where it is right, adding is also exact.
  const bool can_add = (by(1) == 0 || (angles(2) == 0 && angles(3) == 0 && by(2) == 0 && by(3) == 0)) &&
                       (by(2) == 0 || (angles(3) == 0 && by(3) == 0));
  if (!can_add) {
    placement.Rotate_Airplane(by);
    return angles;
  }
  for (int axis = 1; axis <= 3; ++axis)
    if (by(axis) != 0) angles(axis) = NormalizeAngle(angles(axis) + by(axis));
  return angles;
}

} // namespace

std::optional<Contact> first_new_overlap(CMovableEntity &mover, const Shape &shape) {
  std::vector<Contact> contacts;
  Scene::of(mover).sweep(shrunk(shape), {}, contacts);
  for (const Contact &contact : contacts) {
    if (meeting_of(mover, *contact.entity).kind != Meeting::Kind::Blocks) continue;
    const std::optional<Contact> before =
        has_shape(mover) ? sweep_against(shrunk(shape_of(mover)), {}, shape_of(*contact.entity))
                         : std::nullopt;
    if (!before || before->depth < contact.depth) return contact;
  }
  return std::nullopt;
}

Traveller::Leg Traveller::probe(const DOUBLE3D &offset, const DOUBLE3D &motion) {
  contacts_.clear();
  if (motion == DOUBLE3D() || !is_material(mover)) return {motion};
  Shape shape = shrunk(shape_of(mover));
  shape.centre += offset;
  scene.sweep(shape, motion, contacts_);
  const auto hit = std::ranges::find_if(contacts_, [&](const Contact &contact) {
    return contact.entity != &mover && is_in_the_way(contact, motion) &&
           meeting_of(mover, *contact.entity).kind == Meeting::Kind::Blocks;
  });
  if (hit == contacts_.end()) return {motion};

  // It is the shrunk box that touches, so the real one backs off by the skin.
  Shape skin = shape;
  skin.half_size = {kSkin, kSkin, kSkin};
  const double closing = -(hit->normal % motion);
  const double gap = hit->fraction * closing - reach(skin, hit->normal);
  const double done = gap > 0 ? gap / closing : 0;
  const Leg leg{gap > 0 || hit->depth > 0 ? motion * done : hit->normal * -gap, 1 - done, hit->entity,
                hit->normal};
  std::erase_if(contacts_, [done](const Contact &contact) { return contact.fraction >= done; });
  return leg;
}

Traveller::Leg Traveller::go(const DOUBLE3D &motion) {
  CPlacement3D placement = mover.GetPlacement();
  const Leg leg = probe({}, representable(placement.pl_PositionVector, motion));
  // Less than this is rounding, and would keep a mover that rests on a slope from ever being still.
  if (leg.obstacle != nullptr && leg.moved.MaxNorm() < kSkin / 4)
    return {{}, leg.rest, leg.obstacle, leg.normal};
  for (const Contact &contact : contacts_)
    if (contact.depth == 0) pass(*contact.entity);
  placement.pl_PositionVector = rounded(exact(placement.pl_PositionVector) + leg.moved);
  scene.move(mover, placement);
  return leg;
}

bool Traveller::push(const Leg &leg, const DOUBLE3D &shove, int depth) {
  constexpr ULONG kNeeded = EPF_MOVABLE | EPF_PUSHABLE;
  auto *other = dynamic_cast<CMovableEntity *>(leg.obstacle);
  if (other == nullptr || (acting_flags(*other) & kNeeded) != kNeeded || depth >= kLongestChain) return false;
  const FLOAT3D before = other->GetPlacement().pl_PositionVector;
  Traveller(*other).push_through(shove, depth + 1);
  return exact(other->GetPlacement().pl_PositionVector - before) % shove > 0;
}

Traveller::Leg Traveller::push_through(const DOUBLE3D &motion, int depth) {
  DOUBLE3D left = motion;
  Leg leg;
  for (int count = 0; count < kMostPushes; ++count) {
    leg = go(left);
    if (leg.obstacle == nullptr) break;
    touch(leg);
    left *= leg.rest;
    if (!push(leg, leg.normal * (leg.normal % left), depth)) break;
  }
  return leg;
}

Traveller::Leg Traveller::turn(const ANGLE3D &angles, bool pushes) {
  if (angles == ANGLE3D()) return {};
  const bool box_turns = is_material(mover) && mover.GetTrait<Collider>()->m_bTurns != FALSE;
  // A box is tested where each step ends, so the steps are too short for it to jump over much.
  constexpr FLOAT kDegreesInAStep = 5;
  const int steps = box_turns ? static_cast<int>(Min(angles.MaxNorm(), 360.0F) / kDegreesInAStep) + 1 : 1;
  const CPlacement3D start = mover.GetPlacement();
  for (int step = 1; step <= steps; ++step) {
    const FLOAT part = static_cast<FLOAT>(step) / static_cast<FLOAT>(steps);
    const CPlacement3D next(start.pl_PositionVector, turned(start, angles * part));
    const Shape shape = box_turns ? make_shape(mover.GetCollisionBox(), next, true) : Shape();
    for (int count = 0; box_turns; ++count) {
      const std::optional<Contact> overlap = first_new_overlap(mover, shape);
      if (!overlap) break;
      const Leg leg{{}, 1, overlap->entity, overlap->normal};
      touch(leg);
      if (!pushes || count == kMostPushes || !push(leg, leg.normal * -(overlap->depth + 2 * kSkin), 0))
        return leg;
    }
    if (box_turns) {
      const Shape before = shrunk(shape_of(mover));
      scene.sweep(shrunk(shape), {}, contacts_);
      for (const Contact &contact : contacts_)
        if (!sweep_against(before, {}, shape_of(*contact.entity))) pass(*contact.entity);
    }
    scene.move(mover, next);
  }
  return {};
}

void Traveller::announce() {
  if (!is_material(mover)) return;
  scene.sweep(shrunk(shape_of(mover)), {}, contacts_);
  for (const Contact &contact : contacts_) pass(*contact.entity);
}

bool Traveller::is_first_meeting(const CEntity &other) {
  if (std::ranges::count(met_, &other) != 0) return false;
  met_.push_back(&other);
  return true;
}

void Traveller::pass(CEntity &other) {
  const Meeting meeting = meeting_of(mover, other);
  if (meeting.kind != Meeting::Kind::Passes || !is_first_meeting(other)) return;
  const auto tell = [](CEntity &receiver, CEntity &about, BOOL moved) {
    EPass event;
    event.penOther = &about;
    event.bThisMoved = moved;
    receiver.SendEvent(event);
  };
  if (meeting.mover_hears) tell(mover, other, TRUE);
  if (meeting.other_hears) tell(other, mover, FALSE);
}

FLOATplane3D Traveller::plane_of(const Leg &leg) const {
  const Shape shape = shape_of(mover);
  // Adding zero turns -0 into 0.
  return {rounded(leg.normal) + FLOAT3D(),
          static_cast<FLOAT>(leg.normal % shape.centre - reach(shape, leg.normal))};
}

void Traveller::touch(const Leg &leg) {
  if (!is_first_meeting(*leg.obstacle)) return;
  // The classic engine sets this flag for the entity that did not move.
  ETouch event;
  event.penOther = leg.obstacle;
  event.bThisMoved = FALSE;
  event.plCollision = plane_of(leg);
  mover.SendEvent(event);
  event.penOther = &mover;
  event.bThisMoved = TRUE;
  event.plCollision = {FLOAT3D() - event.plCollision.Normal(), 0 - event.plCollision.Distance()};
  leg.obstacle->SendEvent(event);
}

} // namespace es::scene::detail
