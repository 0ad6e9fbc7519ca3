#include "traveller.h"

#include <algorithm>

namespace es::scene::detail {
namespace {

/// How many entities in a row one mover can push.
constexpr int kLongestChain = 16;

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
  return shape_at(part, part.GetCollisionBox(), placement, box_turns(part));
}

} // namespace

std::optional<Contact> first_new_overlap(CMovableEntity &mover, const CEntity &part, const Shape &shape) {
  std::vector<Contact> contacts;
  Scene::of(mover).sweep(shrunk(shape), {}, contacts, {part.GetCollisionFlags()});
  for (const Contact &contact : contacts) {
    if (meeting_of(mover, part, *contact.entity).kind != Meeting::Kind::Blocks) continue;
    const std::optional<Contact> before =
        has_shape(part) ? sweep_against(shrunk(shape_of(part)), {}, shape_of(*contact.entity)) : std::nullopt;
    if (!before || before->depth < contact.depth) return contact;
  }
  return std::nullopt;
}

void Traveller::sweep(const CEntity &part, const Shape &shape, const DOUBLE3D &motion) {
  scene.sweep(shape, motion, contacts_, {part.GetCollisionFlags()});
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
  sweep(part, shape, motion);
  has_probed_ = true;
  has_met_overlap_ =
      has_met_overlap_ || std::ranges::any_of(contacts_, [&](const Contact &contact) {
        return contact.depth > 0 && meeting_of(mover, part, *contact.entity).kind == Meeting::Kind::Blocks;
      });
  for (const Contact &contact : contacts_) {
    if (contact.entity == &part || !is_in_the_way(contact, motion)) continue;
    const Meeting::Kind kind = meeting_of(mover, part, *contact.entity).kind;
    if (kind == Meeting::Kind::Passes && contact.depth == 0)
      entries_.push_back({&part, contact.entity, contact.fraction});
    // A rider that it has been put into gets back on top in its own turn.
    if (kind != Meeting::Kind::Blocks ||
        (contact.depth > 0 && contact.normal % exact(mover.en_vGravityDir) < 0 &&
         rests_on(*contact.entity, mover)))
      continue;

    // It is the shrunk box that touches, so the real one backs off by the skin.
    const double closing = -(contact.normal % motion);
    const double gap = contact.fraction * closing - skin_along(shape, contact.normal);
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
  CMovableEntity *other = leg.obstacle == nullptr ? nullptr : as_mover(*leg.obstacle);
  if (other == nullptr || (acting_flags(*other) & kNeeded) != kNeeded || depth >= kLongestChain) return false;
  const FLOAT3D before = other->GetPlacement().pl_PositionVector;
  Traveller(*other).push_through(shove, depth + 1);
  return exact(other->GetPlacement().pl_PositionVector - before) % shove > 0;
}

void Traveller::push_abreast(const DOUBLE3D &motion, int depth) {
  std::vector<CEntity *> parts = carried_parts(mover);
  if (is_material(mover)) parts.insert(parts.begin(), &mover);
  for (const CEntity *part : parts) {
    const Shape shape = shrunk(shape_of(*part));
    sweep(*part, shape, motion);
    for (const Contact &contact : contacts_) {
      // An earlier push may have taken it along.
      const std::optional<Contact> now = scene.contact_with(shape, motion, *contact.entity);
      if (!now || now->fraction * -(now->normal % motion) > 2 * skin_along(shape, now->normal) ||
          contact.entity == part || !is_in_the_way(*now, motion) ||
          meeting_of(mover, *part, *contact.entity).kind != Meeting::Kind::Blocks)
        continue;
      const Leg leg{{}, 1, contact.entity, now->normal, part};
      touch(leg);
      if (!push(leg, leg.normal * (leg.normal % motion), depth)) return;
    }
  }
}

Traveller::Leg Traveller::push_through(const DOUBLE3D &motion, int depth) {
  // What is left is measured from the goal each time, or each obstacle would cost a rounding of the way.
  const DOUBLE3D goal = position() + motion;
  for (std::size_t rounds = 0;; ++rounds) {
    const Leg leg = go(goal - position());
    if (leg.obstacle == nullptr) return leg;
    touch(leg);
    const DOUBLE3D left = goal - position();
    if (!may_push_on(rounds) || !push(leg, leg.normal * (leg.normal % left), depth)) return leg;
    constexpr std::size_t kFew = 4;
    if (rounds % kFew == kFew - 1) push_abreast(left, depth);
  }
}

Traveller::Leg Traveller::make_room(const CEntity &part, const Shape &shape, bool pushes) {
  for (std::size_t rounds = 0;; ++rounds) {
    const std::optional<Contact> overlap = first_new_overlap(mover, part, shape);
    if (!overlap) return {};
    const Leg leg{{}, 1, overlap->entity, overlap->normal, &part};
    touch(leg);
    if (!pushes || !may_push_on(rounds) || !push(leg, leg.normal * -(overlap->depth + 2 * kSkin), 0))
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
    for (CEntity *part : swung) pass_into(*part, shape_after(*part, mover, next));
    scene.move(mover, next);
  }
  return {};
}

void Traveller::shift(const DOUBLE3D &offset) {
  const CPlacement3D next(rounded(position() + offset), mover.GetPlacement().pl_OrientationAngle);
  pass_into(mover, shape_after(mover, mover, next));
  for (CEntity *part : carried_parts(mover)) pass_into(*part, shape_after(*part, mover, next));
  scene.move(mover, next);
}

void Traveller::pass_into(CEntity &part, const Shape &shape) {
  const Shape before = shrunk(shape_of(part));
  sweep(part, shrunk(shape), {});
  for (const Contact &contact : contacts_)
    if (!sweep_against(before, {}, shape_of(*contact.entity))) pass(part, *contact.entity);
}

void Traveller::announce() {
  if (!is_material(mover)) return;
  sweep(mover, shrunk(shape_of(mover)), {});
  for (const Contact &contact : contacts_) pass(mover, *contact.entity);
}

bool Traveller::is_first_meeting(const CEntity &part, const CEntity &other) {
  return met_.emplace(&part, &other).second;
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
