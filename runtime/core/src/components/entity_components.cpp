// What entities do with their class's components.
#include "entities/entity_access.h"

using es::ComponentKind;
using es::detail::EntityAccess;

namespace {

es::Asset *asset_of(CEntity &entity, SLONG component, ComponentKind kind) {
  return EntityAccess::core(entity).enter(
      [&] { return EntityAccess::loaded_class(entity).asset(component, kind, /*precaching=*/false); });
}

CModelObject &required_model(CEntity &entity) {
  CModelObject *model = entity.GetModelObject();
  if (model == nullptr)
    EntityAccess::work_on(entity, [] { FatalError("the entity has no model; call InitAsModel() first"); });
  return *model;
}

} // namespace

CEntity *CEntity::CreateEntity(const CPlacement3D &placement, SLONG classComponent) {
  es::detail::Core &core = EntityAccess::core(*this);
  return core.enter([&] {
    return core.create(EntityAccess::loaded_class(*this).class_component(classComponent).GetDescriptor(),
                       placement);
  });
}

CModelData *CEntity::GetModelDataForComponent(SLONG component) {
  return asset_of(*this, component, ComponentKind::Model);
}

CTextureData *CEntity::GetTextureDataForComponent(SLONG component) {
  return asset_of(*this, component, ComponentKind::Texture);
}

CSoundData *CEntity::GetSoundDataForComponent(SLONG component) {
  return asset_of(*this, component, ComponentKind::Sound);
}

CModelObject *CEntity::GetModelObject() {
  return en_RenderType == RT_MODEL || en_RenderType == RT_EDITORMODEL ? &EntityAccess::extras(*this).model
                                                                      : nullptr;
}

void CEntity::SetModel(SLONG component) {
  required_model(*this).SetData(GetModelDataForComponent(component));
}

void CEntity::SetModelMainTexture(SLONG component) {
  required_model(*this).mo_toTexture.SetData(GetTextureDataForComponent(component));
}

void CEntity::StartModelAnim(INDEX animation, ULONG flags) {
  required_model(*this).PlayAnim(animation, flags);
}
