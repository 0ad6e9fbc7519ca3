// What virtual functions do unless a class overrides them. In a header, each script would compile them again.
#include <es/entity.h>

void CEntity::SetDefaultProperties() {}
void CEntity::OnEnd() {}
void CEntity::Precache() {}
void CEntity::Write_t(CTStream * /*stream*/) {}
void CEntity::Read_t(CTStream * /*stream*/) {}
es::Recovery CEntity::OnLostWait(const es::LostWait & /*lost*/) { return es::Recovery::Undecided; }
void CEntity::OnRestored(es::Restoration /*how*/) {}
CPlacement3D CEntity::GetLerpedPlacement() const { return GetPlacement(); }
CEntity *CEntity::GetTarget() const { return nullptr; }
BOOL CEntity::IsTargetable() const { return FALSE; }
BOOL CEntity::IsImportant() const { return FALSE; }

CEntityEvent *CEntityEvent::MakeCopy() { return new CEntityEvent(*this); }
const es::EventType *CEntityEvent::es_event_type() const { return nullptr; }
