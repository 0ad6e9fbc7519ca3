// The flags and boxes of entities.
#include "traveller.h"

#include <es/scene/MovableModelEntity.h>

using es::scene::detail::Scene;

namespace {

void check_box(const FLOATaabbox3D &box) {
  for (const FLOAT3D &corner : {box.Min(), box.Max()}) es::scene::detail::finite(corner, "SetCollisionBox");
}

void wake(CEntity &entity) {
  if (auto *mover = es::scene::detail::as_mover(entity)) mover->AddToMovers();
}

void check_box_index(INDEX index) {
  constexpr INDEX kCount = std::extent_v<decltype(SpareBoxes::m_aboxSpare)>;
  if (index < 0 || index >= kCount)
    FatalError("there is no collision box %d; they are numbered from 0 to %d", index, kCount - 1);
}

FLOATaabbox3D &spare_box(CMovableModelEntity &mover, INDEX index) {
  check_box_index(index);
  return mover.AddTrait<SpareBoxes>()->m_aboxSpare[index];
}

} // namespace

ULONG CEntity::GetPhysicsFlags() const {
  const Collider *collider = GetTrait<Collider>();
  return collider == nullptr ? 0 : static_cast<ULONG>(collider->m_ulPhysicsFlags);
}

void CEntity::SetPhysicsFlags(ULONG flags) {
  if ((flags & EPF_ONBLOCK_MASK) > EPF_ONBLOCK_STOPEXACT)
    FatalError("SetPhysicsFlags was given more than one EPF_ONBLOCK_ response");
  AddTrait<Collider>()->m_ulPhysicsFlags = flags;
  wake(*this);
}

ULONG CEntity::GetCollisionFlags() const {
  const Collider *collider = GetTrait<Collider>();
  return collider == nullptr ? es::scene::kSolid : static_cast<ULONG>(collider->m_ulCollisionFlags);
}

void CEntity::SetCollisionFlags(ULONG flags) {
  AddTrait<Collider>()->m_ulCollisionFlags = flags;
  Scene::of(*this).settle(*this);
  wake(*this);
}

FLOATaabbox3D CEntity::GetCollisionBox() const {
  const Collider *collider = GetTrait<Collider>();
  return collider == nullptr ? FLOATaabbox3D() : collider->m_boxShape;
}

void CEntity::SetCollisionBox(const FLOATaabbox3D &box) {
  check_box(box);
  AddTrait<Collider>()->m_boxShape = box;
  Scene::of(*this).settle(*this);
  wake(*this);
}

namespace es::scene::detail {

void set_box(CMovableModelEntity &mover, INDEX index, const FLOATaabbox3D &box) {
  check_box(box);
  if (index == mover.en_iCollisionBox)
    mover.SetCollisionBox(box);
  else
    spare_box(mover, index) = box;
}

FLOATaabbox3D box_of(const CMovableModelEntity &mover, INDEX index) {
  check_box_index(index);
  if (index == mover.en_iCollisionBox) return mover.GetCollisionBox();
  const SpareBoxes *boxes = mover.GetTrait<SpareBoxes>();
  return boxes == nullptr ? FLOATaabbox3D() : boxes->m_aboxSpare[index];
}

bool switch_box(CMovableModelEntity &mover, INDEX index, CEntity *&obstacle) {
  const FLOATaabbox3D box = box_of(mover, index);
  if (index != mover.en_iCollisionBox) {
    if (box.IsEmpty()) FatalError("collision box %d has not been set", index);
    const std::optional<Contact> overlap =
        is_material(mover)
            ? first_new_overlap(mover, mover, shape_at(mover, box, mover.GetPlacement(), is_brush(mover)))
            : std::nullopt;
    if (overlap) {
      obstacle = overlap->entity;
      return false;
    }
    spare_box(mover, mover.en_iCollisionBox) = mover.GetCollisionBox();
    mover.SetCollisionBox(box);
  }
  mover.en_iCollisionBox = mover.en_iWantedCollisionBox = index;
  return true;
}

} // namespace es::scene::detail
