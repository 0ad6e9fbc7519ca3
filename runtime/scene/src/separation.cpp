#include "separation.h"

#include <algorithm>

namespace es::scene::detail {
namespace {

bool keeps_apart(const CMovableEntity &mover, const CEntity &other) {
  if (meeting_of(mover, other).kind != Meeting::Kind::Blocks) return false;
  // One that passes through this mover pushes nothing aside, and one that stands on it gets back on top.
  const CMovableEntity *moving = (acting_flags(other) & EPF_MOVABLE) == 0 ? nullptr : as_mover(other);
  return moving == nullptr ||
         (meeting_of(*moving, mover).kind == Meeting::Kind::Blocks && !rests_on(other, mover));
}

std::vector<Contact> obstacles(const CMovableEntity &mover, const Shape &shape, const DOUBLE3D &motion) {
  std::vector<Contact> contacts;
  Scene::of(mover).sweep(shrunk(shape), motion, contacts, {mover.GetCollisionFlags()});
  std::erase_if(contacts, [&](const Contact &contact) { return !keeps_apart(mover, *contact.entity); });
  return contacts;
}

/// Tries the places just outside each obstacle, nearest first. Each obstacle offers its places once, so the
/// search ends.
class Search {
public:
  explicit Search(const CMovableEntity &mover)
      : mover_(mover), shape_(shape_of(mover)), has_boxes_(Scene::of(mover).has_built_in_geometry()) {}

  std::optional<DOUBLE3D> run() {
    for (open_.emplace_back(); !open_.empty();) {
      const auto best =
          std::ranges::min_element(open_, {}, [this](const Place &place) { return cost(place); });
      const Place place = *best;
      open_.erase(best);
      Shape shape = shape_;
      shape.centre += place.offset;
      const std::vector<Contact> overlaps = obstacles(mover_, shape, {});
      if (overlaps.empty() && tried_.empty()) break;
      if (overlaps.empty() && is_reachable(place.offset)) return place.offset;
      if (const Contact *next = choose(overlaps)) add_exits(place, shape, *next);
    }
    return std::nullopt;
  }

private:
  struct Place {
    DOUBLE3D offset;
    /// For climbing on other movers, so that a crowd spreads out rather than piles up.
    double penalty = 0;
  };

  double cost(const Place &place) const {
    // The nearest place in a large crowd would take a look at all of it, so each mover heads its own way.
    constexpr std::size_t kLargeCrowd = 16;
    if (tried_.size() < kLargeCrowd) return place.penalty + place.offset.Length();
    const double along = place.offset % heading_;
    return place.penalty + 2 * (place.offset - heading_ * along).Length() - along;
  }

  /// Across gravity, and spread evenly over the ids.
  DOUBLE3D own_heading() const {
    const auto part = [this](ULONG factor) { return static_cast<INDEX>(mover_.en_ulID * factor); };
    const DOUBLE3D any(part(3'518'319'155U), part(2'882'110'345U), part(2'360'945'575U));
    const DOUBLE3D down = exact(mover_.en_vGravityDir);
    return (any - down * (any % down)).SafeNormalize();
  }

  /// What is fixed comes first, and then the deepest. Null if the place leads nowhere new.
  const Contact *choose(const std::vector<Contact> &overlaps) const {
    const auto rank = [](const Contact &contact) {
      return std::pair(!is_loose(*contact.entity), contact.depth);
    };
    const Contact *chosen = nullptr;
    for (const Contact &contact : overlaps) {
      const bool is_tried = tried_.contains(contact.entity);
      if (is_tried && !is_loose(*contact.entity)) return nullptr;
      if (!is_tried && contact.depth > 0 && (chosen == nullptr || rank(contact) > rank(*chosen)))
        chosen = &contact;
    }
    return chosen;
  }

  void add_exits(const Place &from, const Shape &shape, const Contact &contact) {
    tried_.insert(contact.entity);
    const double shortest = contact.depth + skin_along(shape, contact.normal);
    open_.push_back({from.offset + contact.normal * shortest, from.penalty});
    if (!has_boxes_) return;
    const bool is_fixed = !is_loose(*contact.entity);
    for (const DOUBLE3D &axis : shape.axes) {
      for (const DOUBLE3D &direction : {axis, -axis}) {
        if (direction == contact.normal) continue;
        const double distance = way_out(shape, direction, shape_of(*contact.entity));
        // The far end of a floor or of a wall is no way out.
        if (is_fixed && distance > shortest + 2 * shape.half_size.MaxNorm()) continue;
        constexpr double kClimbingCost = 16;
        const double climb = is_fixed ? 0 : Abs(direction % exact(mover_.en_vGravityDir)) * distance;
        open_.push_back({from.offset + direction * distance, from.penalty + kClimbingCost * climb});
      }
    }
  }

  /// It may pass through other movers, and leave what it is in by any side but the far one.
  bool is_reachable(const DOUBLE3D &offset) const {
    return std::ranges::none_of(obstacles(mover_, shape_, offset), [&](const Contact &contact) {
      if (is_loose(*contact.entity)) return false;
      if (contact.depth == 0) return true;
      return has_boxes_ && -(offset % contact.normal) >
                               way_out(shape_, -contact.normal, shape_of(*contact.entity)) - 2 * kSkin;
    });
  }

  const CMovableEntity &mover_;
  const Shape shape_;
  /// A host's geometry tells only the shortest way out.
  const bool has_boxes_;
  const DOUBLE3D heading_ = own_heading();
  std::vector<Place> open_;
  std::unordered_set<const CEntity *> tried_;
};

} // namespace

std::optional<DOUBLE3D> way_to_free_place(const CMovableEntity &mover) { return Search(mover).run(); }

std::optional<DOUBLE3D> way_onto_ground(const CMovableEntity &mover, const CEntity &ground, bool was_placed) {
  if (!Scene::of(mover).has_built_in_geometry() || !is_material(mover) || !has_shape(ground))
    return std::nullopt;
  const DOUBLE3D up = -exact(mover.en_vGravityDir);
  const Shape shape = shape_of(mover);
  const Shape platform = shape_of(ground);
  const double clear = (platform.centre - shape.centre) % up + reach(platform, up) + reach(shape, up);
  if (clear <= kSkin || !sweep_against(shrunk(shape), up * clear, platform) ||
      meeting_of(mover, ground).kind != Meeting::Kind::Blocks || rests_on(ground, mover))
    return std::nullopt;
  Shape above = shape;
  above.centre += up * (2 * clear);
  const std::optional<Contact> landing = sweep_against(above, up * (-2 * clear), platform);
  const double rise = landing ? 2 * clear * (1 - landing->fraction) : 0;
  if (rise == 0 || (was_placed && rise > 2 * reach(shape, up))) return std::nullopt;
  Shape there = shape;
  there.centre += up * rise;
  const bool is_barred = std::ranges::any_of(obstacles(mover, there, {}), [&](const Contact &contact) {
    return !is_loose(*contact.entity) && !sweep_against(shrunk(shape), {}, shape_of(*contact.entity));
  });
  return is_barred ? std::nullopt : std::optional(up * rise);
}

} // namespace es::scene::detail
