// Where entities are, and how they hang on each other.
#include "core.h"

using es::detail::Body;
using es::detail::EntityAccess;

Body &EntityAccess::body(CEntity &entity) {
  if (entity.es_body_ == nullptr) entity.es_body_ = new (core(entity).pool.allocate(sizeof(Body))) Body;
  return *entity.es_body_;
}

Body::Extras &EntityAccess::extras(CEntity &entity) {
  std::unique_ptr<Body::Extras> &extras = body(entity).extras;
  if (!extras) extras = std::make_unique<Body::Extras>();
  return *extras;
}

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
    open.insert(open.end(), body.extras->children.begin(), body.extras->children.end());
  }
}

} // namespace

const CPlacement3D &CEntity::GetPlacement() const {
  static constexpr CPlacement3D kOrigin;
  return es_body_ == nullptr ? kOrigin : es_body_->placement;
}

void CEntity::SetPlacement(const CPlacement3D &placement) {
  if (es_body_ == nullptr && placement == CPlacement3D()) return;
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
  for (const CEntity *ancestor = parent; ancestor != nullptr;
       ancestor = GetChildren().empty() ? nullptr : ancestor->GetParent())
    if (ancestor == this) refuse("an entity cannot be its own ancestor");

  if (CEntity *previous = std::exchange(EntityAccess::extras(*this).parent, parent)) {
    std::vector<CEntity *> &siblings = EntityAccess::extras(*previous).children;
    siblings.erase(std::find(siblings.rbegin(), siblings.rend(), this).base() - 1);
  }
  if (parent == nullptr) return;
  EntityAccess::extras(*parent).children.push_back(this);
  measure_from_parent(*this);
}

CEntity *CEntity::GetParent() const {
  const Body::Extras *extras = EntityAccess::extras_if_any(*this);
  return extras == nullptr ? nullptr : extras->parent;
}

std::span<CEntity *const> CEntity::GetChildren() const {
  const Body::Extras *extras = EntityAccess::extras_if_any(*this);
  return extras == nullptr ? std::span<CEntity *const>() : extras->children;
}
