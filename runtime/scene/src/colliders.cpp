// The flags and boxes of entities.
#include "traveller.h"

#include <es/scene/MovableModelEntity.h>

using es::scene::detail::Scene;

namespace {

void wake(CEntity &entity) {
  if (auto *mover = dynamic_cast<CMovableEntity *>(&entity)) mover->AddToMovers();
}

FLOATaabbox3D SpareBoxes::*spare_box(INDEX index) {
  constexpr FLOATaabbox3D SpareBoxes::*kBoxes[]{&SpareBoxes::m_box0, &SpareBoxes::m_box1, &SpareBoxes::m_box2,
                                                &SpareBoxes::m_box3, &SpareBoxes::m_box4, &SpareBoxes::m_box5,
                                                &SpareBoxes::m_box6, &SpareBoxes::m_box7};
  if (index < 0 || index >= std::ssize(kBoxes))
    FatalError("there is no collision box %d; they are numbered from 0 to %zu", index, std::size(kBoxes) - 1);
  return kBoxes[index];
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
  es::scene::detail::finite(box.Min(), "SetCollisionBox");
  es::scene::detail::finite(box.Max(), "SetCollisionBox");
  AddTrait<Collider>()->m_boxShape = box;
  Scene::of(*this).settle(*this);
  wake(*this);
}

namespace es::scene::detail {

void set_box(CMovableModelEntity &mover, INDEX index, const FLOATaabbox3D &box) {
  const auto member = spare_box(index);
  if (index == mover.en_iCollisionBox)
    mover.SetCollisionBox(box);
  else
    mover.AddTrait<SpareBoxes>()->*member = box;
}

FLOATaabbox3D box_of(const CMovableModelEntity &mover, INDEX index) {
  const auto member = spare_box(index);
  if (index == mover.en_iCollisionBox) return mover.GetCollisionBox();
  const SpareBoxes *boxes = mover.GetTrait<SpareBoxes>();
  return boxes == nullptr ? FLOATaabbox3D() : boxes->*member;
}

bool switch_box(CMovableModelEntity &mover, INDEX index, CEntity *&obstacle) {
  const FLOATaabbox3D box = box_of(mover, index);
  if (index != mover.en_iCollisionBox) {
    if (box.IsEmpty()) FatalError("collision box %d has not been set", index);
    const std::optional<Contact> overlap =
        is_material(mover)
            ? first_new_overlap(mover, mover, make_shape(box, mover.GetPlacement(), is_brush(mover)))
            : std::nullopt;
    if (overlap) {
      obstacle = overlap->entity;
      return false;
    }
    mover.AddTrait<SpareBoxes>()->*spare_box(mover.en_iCollisionBox) = mover.GetCollisionBox();
    mover.SetCollisionBox(box);
  }
  mover.en_iCollisionBox = mover.en_iWantedCollisionBox = index;
  return true;
}

} // namespace es::scene::detail
