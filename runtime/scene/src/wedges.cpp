#include "wedges.h"

#include <algorithm>

namespace es::scene::detail {

DOUBLE3D free_part(const DOUBLE3D &vector, std::span<const DOUBLE3D> normals) {
  DOUBLE3D longest;
  const auto consider = [&](const DOUBLE3D &part) {
    const double tolerance = -1e-6 * part.Length();
    if (part.Length() > longest.Length() &&
        std::ranges::all_of(normals, [&](const DOUBLE3D &normal) { return part % normal >= tolerance; }))
      longest = part;
  };
  // It is free, or slides on one surface, or in the crease of two.
  consider(vector);
  for (std::size_t first = 0; first < normals.size(); ++first) {
    consider(vector - normals[first] * (vector % normals[first]));
    for (const DOUBLE3D &second : normals.first(first)) {
      const DOUBLE3D crease = (normals[first] * second).SafeNormalize();
      consider(crease * (crease % vector));
    }
  }
  return longest;
}

std::optional<Wedge> find_wedge(const CMovableEntity &mover) {
  if (!is_material(mover)) return std::nullopt;
  Shape feelers = shape_of(mover);
  feelers.half_size += DOUBLE3D(kSkin, kSkin, kSkin);
  std::vector<Contact> contacts;
  Scene::of(mover).sweep(feelers, {}, contacts, {mover.GetCollisionFlags()});
  const DOUBLE3D down = exact(mover.en_vGravityDir);
  Wedge wedge;
  std::vector<DOUBLE3D> normals;
  for (const Contact &contact : contacts) {
    if (meeting_of(mover, *contact.entity).kind != Meeting::Kind::Blocks) continue;
    if (is_ground(mover, contact.normal)) return std::nullopt;
    if (wedge.holder == nullptr && faces_up(mover, contact.normal)) wedge.holder = contact.entity;
    if (std::ranges::count(normals, contact.normal) != 0) continue;
    normals.push_back(contact.normal);
    wedge.walls.push_back((contact.normal - down * (contact.normal % down)).SafeNormalize());
  }
  if (wedge.holder == nullptr) return std::nullopt;
  const DOUBLE3D descent = free_part(down, normals);
  if (slides_off(mover.GetPhysicsFlags() & EPF_ONBLOCK_MASK) &&
      descent.Length() > std::sqrt(1 - kCosineOfSteepestGround * kCosineOfSteepestGround))
    return std::nullopt;
  return wedge;
}

} // namespace es::scene::detail
