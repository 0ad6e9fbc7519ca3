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

bool box_turns(const CEntity &entity) { return entity.GetTrait<Collider>()->m_bTurns != FALSE; }

/// The shape that a part would have with the mover at `next`.
Shape shape_after(const CEntity &part, const CEntity &mover, const CPlacement3D &next) {
  CPlacement3D placement = next;
  if (&part != &mover) {
    placement = part.GetPlacement();
    placement.AbsoluteToRelative(mover.GetPlacement());
    placement.RelativeToAbsolute(next);
  }
  return make_shape(part.GetCollisionBox(), placement, box_turns(part));
}

} // namespace

std::optional<Contact> first_new_overlap(CMovableEntity &mover, const CEntity &part, const Shape &shape) {
  std::vector<Contact> contacts;
  Scene::of(mover).sweep(shrunk(shape), {}, contacts);
  for (const Contact &contact : contacts) {
    if (meeting_of(mover, part, *contact.entity).kind != Meeting::Kind::Blocks) continue;
    const std::optional<Contact> before =
        has_shape(part) ? sweep_against(shrunk(shape_of(part)), {}, shape_of(*contact.entity)) : std::nullopt;
    if (!before || before->depth < contact.depth) return contact;
  }
  return std::nullopt;
}

Traveller::Leg Traveller::probe(const DOUBLE3D &offset, const DOUBLE3D &motion) {
  entries_.clear();
  if (motion == DOUBLE3D()) return {motion};
  Leg leg = is_material(mover) ? probe_part(mover, offset, motion) : Leg{motion};
  if (!mover.GetChildren().empty()) {
    for (CEntity *part : carried_parts(mover)) {
      const Leg own = probe_part(*part, offset, motion);
      if (own.obstacle != nullptr && (leg.obstacle == nullptr || own.rest > leg.rest)) leg = own;
    }
  }
  if (leg.obstacle != nullptr)
    std::erase_if(entries_, [&leg](const Entry &entry) { return entry.fraction >= 1 - leg.rest; });
  return leg;
}

Traveller::Leg Traveller::probe_part(CEntity &part, const DOUBLE3D &offset, const DOUBLE3D &motion) {
  Shape shape = shrunk(shape_of(part));
  shape.centre += offset;
  scene.sweep(shape, motion, contacts_);
  for (const Contact &contact : contacts_) {
    if (contact.entity == &part || !is_in_the_way(contact, motion)) continue;
    const Meeting::Kind kind = meeting_of(mover, part, *contact.entity).kind;
    if (kind == Meeting::Kind::Passes && contact.depth == 0)
      entries_.push_back({&part, contact.entity, contact.fraction});
    if (kind != Meeting::Kind::Blocks) continue;

    // It is the shrunk box that touches, so the real one backs off by the skin.
    Shape skin = shape;
    skin.half_size = {kSkin, kSkin, kSkin};
    const double closing = -(contact.normal % motion);
    const double gap = contact.fraction * closing - reach(skin, contact.normal);
    const double done = gap > 0 ? gap / closing : 0;
    return {gap > 0 || contact.depth > 0 ? motion * done : contact.normal * -gap, 1 - done, contact.entity,
            contact.normal, &part};
  }
  return {motion};
}

Traveller::Leg Traveller::go(const DOUBLE3D &motion) {
  return take(probe({}, representable(mover.GetPlacement().pl_PositionVector, motion)));
}

Traveller::Leg Traveller::follow(const DOUBLE3D &motion) {
  while (true) {
    const Leg leg = probe({}, representable(mover.GetPlacement().pl_PositionVector, motion));
    const CMovableEntity *ahead = carrier_of(leg.obstacle);
    const bool leaves = ahead != nullptr && exact(ahead->en_vIntendedTranslation) % leg.normal < 0;
    if (!leaves || (is_pusher(mover) && !is_pusher(*ahead)) || !scene.give_turn(*ahead)) return take(leg);
    if (is_destroyed(mover)) return {};
  }
}

Traveller::Leg Traveller::take(const Leg &leg) {
  // Less than this is rounding, and would keep a mover that rests on a slope from ever being still.
  if (leg.obstacle != nullptr && leg.moved.MaxNorm() < kSkin / 4)
    return {{}, leg.rest, leg.obstacle, leg.normal, leg.part};
  for (const Entry &entry : entries_) pass(*entry.part, *entry.other);
  CPlacement3D placement = mover.GetPlacement();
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

Traveller::Leg Traveller::make_room(const CEntity &part, const Shape &shape, bool pushes) {
  for (int count = 0;; ++count) {
    const std::optional<Contact> overlap = first_new_overlap(mover, part, shape);
    if (!overlap) return {};
    const Leg leg{{}, 1, overlap->entity, overlap->normal, &part};
    touch(leg);
    if (!pushes || count == kMostPushes || !push(leg, leg.normal * -(overlap->depth + 2 * kSkin), 0))
      return leg;
  }
}

Traveller::Leg Traveller::turn(const ANGLE3D &angles, bool pushes) {
  if (angles == ANGLE3D()) return {};
  std::vector<CEntity *> swung = carried_parts(mover);
  if (is_material(mover) && box_turns(mover)) swung.insert(swung.begin(), &mover);
  // A box is tested where each step ends, so the steps are too short for it to jump over much.
  constexpr FLOAT kDegreesInAStep = 5;
  const int steps = swung.empty() ? 1 : static_cast<int>(Min(angles.MaxNorm(), 360.0F) / kDegreesInAStep) + 1;
  const CPlacement3D start = mover.GetPlacement();
  for (int step = 1; step <= steps; ++step) {
    const FLOAT done = static_cast<FLOAT>(step) / static_cast<FLOAT>(steps);
    const CPlacement3D next(start.pl_PositionVector, turned(start, angles * done));
    for (const CEntity *part : swung)
      if (const Leg leg = make_room(*part, shape_after(*part, mover, next), pushes); leg.obstacle != nullptr)
        return leg;
    for (CEntity *part : swung) {
      const Shape before = shrunk(shape_of(*part));
      scene.sweep(shrunk(shape_after(*part, mover, next)), {}, contacts_);
      for (const Contact &contact : contacts_)
        if (!sweep_against(before, {}, shape_of(*contact.entity))) pass(*part, *contact.entity);
    }
    scene.move(mover, next);
  }
  return {};
}

void Traveller::announce() {
  if (!is_material(mover)) return;
  scene.sweep(shrunk(shape_of(mover)), {}, contacts_);
  for (const Contact &contact : contacts_) pass(mover, *contact.entity);
}

bool Traveller::is_first_meeting(const CEntity &part, const CEntity &other) {
  if (std::ranges::count(met_, std::pair(&part, &other)) != 0) return false;
  met_.emplace_back(&part, &other);
  return true;
}

void Traveller::pass(CEntity &part, CEntity &other) {
  const Meeting meeting = meeting_of(mover, part, other);
  if (meeting.kind != Meeting::Kind::Passes || !is_first_meeting(part, other)) return;
  const auto tell = [](CEntity &receiver, CEntity &about, BOOL moved) {
    EPass event;
    event.penOther = &about;
    event.bThisMoved = moved;
    receiver.SendEvent(event);
  };
  if (meeting.mover_hears) tell(part, other, TRUE);
  if (meeting.other_hears) tell(other, part, FALSE);
}

FLOATplane3D Traveller::plane_of(const Leg &leg) const {
  const Shape shape = shape_of(*leg.part);
  // Adding zero turns -0 into 0.
  return {rounded(leg.normal) + FLOAT3D(),
          static_cast<FLOAT>(leg.normal % shape.centre - reach(shape, leg.normal))};
}

void Traveller::touch(const Leg &leg) {
  if (!is_first_meeting(mover, *leg.obstacle)) return;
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
