// Where entities are, and how they hang on each other.
#include "entities/entity_access.h"
#include <es/shared/value_text.h>

using es::detail::Body;
using es::detail::EntityAccess;

namespace {

void measure_from_parent(CEntity &entity) {
  Body::Extras &extras = EntityAccess::extras(entity);
  extras.relative = entity.GetPlacement();
  extras.relative.AbsoluteToRelative(extras.parent->GetPlacement());
}

void tell_systems(CEntity &entity) {
  es::detail::Core &core = EntityAccess::core(entity);
  if (core.systems.empty()) return;
  core.enter([&] {
    for (const auto &system : core.systems) system->on_place(entity);
  });
}

void carry_descendants(const CEntity &root) {
  std::vector<CEntity *> open(root.GetChildren().begin(), root.GetChildren().end());
  while (!open.empty()) {
    CEntity &entity = *open.back();
    Body &body = EntityAccess::body(entity);
    open.pop_back();
    body.placement = body.extras->relative;
    body.placement.RelativeToAbsolute(body.extras->parent->GetPlacement());
    tell_systems(entity);
    open.insert(open.end(), entity.GetChildren().begin(), entity.GetChildren().end());
  }
}

void refuse_placement(CEntity &entity, const CPlacement3D &placement) {
  const std::string text = es::detail::print_value(es::value_type<CPlacement3D>, &placement);
  EntityAccess::work_on(entity, [&] { FatalError("SetPlacement was given %s, which is not finite", text); });
}

} // namespace

const CPlacement3D &CEntity::GetPlacement() const {
  static constexpr CPlacement3D kOrigin;
  return es_body_ == nullptr ? kOrigin : es_body_->placement;
}

void CEntity::SetPlacement(const CPlacement3D &placement) {
  if (es_body_ == nullptr && placement == CPlacement3D()) return;
  if (!es::detail::is_finite(placement)) refuse_placement(*this, placement);
  EntityAccess::body(*this).placement = placement;
  if (GetParent() != nullptr) measure_from_parent(*this);
  tell_systems(*this);
  if (!GetChildren().empty()) carry_descendants(*this);
}

void CEntity::Teleport(const CPlacement3D &placement) {
  SetPlacement(placement);
  SendEvent(ETeleport());
}

FLOATmatrix3D CEntity::GetRotationMatrix() const {
  FLOATmatrix3D matrix;
  MakeRotationMatrix(matrix, GetPlacement().pl_OrientationAngle);
  return matrix;
}

void CEntity::SetParent(CEntity *parent) {
  if (parent == GetParent()) return;
  const auto refuse = [this](const char *reason) {
    EntityAccess::work_on(*this, [&] { FatalError("SetParent: %s", reason); });
  };
  if (parent != nullptr && parent->GetWorld() != GetWorld()) refuse("the parent is in another world");
  // A rollback has undone it, and no save could name it.
  if (parent != nullptr && (parent->en_ulID == 0 || en_ulID == 0)) return;
  // Only an entity with children can be an ancestor, so building a long chain stays linear.
  const bool has_children = !EntityAccess::extras(*this).children.empty();
  for (const CEntity *ancestor = parent; ancestor != nullptr;
       ancestor = has_children ? ancestor->GetParent() : nullptr)
    if (ancestor == this) refuse("an entity cannot be its own ancestor");

  if (CEntity *previous = std::exchange(EntityAccess::extras(*this).parent, parent))
    EntityAccess::extras(*previous).children.remove(*this);
  if (parent == nullptr) return;
  EntityAccess::extras(*parent).children.add(*this);
  measure_from_parent(*this);
}

CEntity *CEntity::GetParent() const {
  const Body::Extras *extras = EntityAccess::extras_if_any(*this);
  return extras == nullptr ? nullptr : extras->parent;
}

std::span<CEntity *const> CEntity::GetChildren() const {
  const Body::Extras *extras = EntityAccess::extras_if_any(*this);
  return extras == nullptr ? std::span<CEntity *const>() : extras->children.all();
}
