// The life cycle, events and damage of CEntity and CLiveEntity.
#include "description/walk.h"

using es::detail::Core;
using es::detail::EntityAccess;

namespace {

constexpr es::EntityClass base_class(const char *name, const es::EntityClass *base, bool is_rational) {
  es::detail::ClassCode code;
  code.is_rational = is_rational;
  return {0, name, "", "", base, nullptr, {}, {}, code};
}

EDamage damage_event(CEntity *inflictor, DamageType type, FLOAT amount, const FLOAT3D &hit_point,
                     const FLOAT3D &direction) {
  EDamage event;
  event.penInflictor = inflictor;
  event.vDirection = direction;
  event.vHitPoint = hit_point;
  event.fAmount = amount;
  event.dmtType = type;
  return event;
}

void finish_destroying(CEntity &entity) {
  es::detail::reset_traits(entity);
  entity.SetDefaultProperties();
  entity.SetParent(nullptr);
  while (!entity.GetChildren().empty()) entity.GetChildren().back()->SetParent(nullptr);
  es::detail::null_references(entity, es::detail::Values::KeptLocals);
  entity.en_ulFlags = (entity.en_ulFlags | ENF_DELETED) & ~ENF_ALIVE;
  entity.en_RenderType = CEntity::RT_NONE;
  es::detail::refresh_traits(entity);
  if (es::Observer *observer = EntityAccess::core(entity).observer) observer->on_destroy(entity);
  for (const auto &system : EntityAccess::core(entity).systems) system->on_destroy(entity);
}

const CTString &no_text() {
  static const CTString empty;
  return empty;
}

} // namespace

constinit const es::EntityClass CEntity::es_class = base_class("CEntity", nullptr, false);
constinit const es::EntityClass CLiveEntity::es_class = base_class("CLiveEntity", &CEntity::es_class, false);
constinit const es::EntityClass CRationalEntity::es_class =
    base_class("CRationalEntity", &CLiveEntity::es_class, true);

CEntity::CEntity() {
  es::detail::LoadedClass &loaded = Core::class_being_made();
  Core *core = es::detail::current_world;
  es_loaded_ = &loaded;
  en_ulID = core->fields.next_id++;
  EntityAccess::mark(*this, EntityAccess::kRational, GetClass().detail.is_rational);
  EntityAccess::mark(*this, EntityAccess::kDispatchesDirectly, GetClass().detail.dispatches_directly);
  core->entities.add(*this);
  if (GetClass().module != nullptr) ++loaded.entity_count;
}

CEntity::~CEntity() {
  Core &core = EntityAccess::core(*this);
  if (es_body_ != nullptr) {
    es::detail::drop_tasks(*this);
    es::detail::drop_traits(*this, 0);
    // Code that runs after `Destroy()` may have attached something again.
    SetParent(nullptr);
    while (!GetChildren().empty()) GetChildren().back()->SetParent(nullptr);
    es_body_->~Body();
    core.pool.free(es_body_, sizeof(es::detail::Body));
  }
  core.forget(*this);
  if (GetClass().module != nullptr) --EntityAccess::loaded_class(*this).entity_count;
}

void CEntity::es_free() { EntityAccess::core(*this).free(*this); }

void CEntityPointer::es_fail_null() { es::detail::fail("a null CEntityPointer was used"); }

void CEntity::Initialize() { Initialize(EVoid()); }

void CEntity::Initialize(const CEntityEvent &event) {
  if (EntityAccess::has(*this, EntityAccess::kLeavingBlocks)) return;
  EntityAccess::work_reporting(*this, [&] {
    EntityAccess::mark(*this, EntityAccess::kInitialized);
    if (!es::detail::spawn_traits(*this)) return;
    OnInitialize(event);
    for (const auto &system : EntityAccess::core(*this).systems) system->on_initialize(*this);
    const es::detail::Modes::Scope precaching(EntityAccess::core(*this).modes, es::detail::Mode::Precaching);
    Precache();
  });
}

void CEntity::OnInitialize(const CEntityEvent &event) {
  const es::detail::Procedure *main = EntityAccess::loaded_class(*this).main();
  if (main != nullptr)
    EntityAccess::work_on(
        *this, [&] { es::detail::Activation(EntityAccess::core(*this)).run_main(*this, *main, event); });
}

void CEntity::End() {
  EntityAccess::work_reporting(*this, [&] {
    const EntityAccess::Marked ending(*this, EntityAccess::kEnding);
    OnEnd();
    if (es::detail::Body::Extras *extras = EntityAccess::extras_if_any(*this)) extras->model = CModelObject();
    for (const auto &system : EntityAccess::core(*this).systems) system->on_end(*this);
  });
}

void CEntity::Reinitialize() {
  if (EntityAccess::has(*this, EntityAccess::kLeavingBlocks)) return;
  EntityAccess::work_reporting(*this, [&] {
    es::detail::leave_all_blocks(*this);
    End();
    EntityAccess::mark(*this, EntityAccess::kInitialized);
    if (es::detail::spawn_traits(*this)) OnInitialize(EVoid());
  });
}

void CEntity::Destroy() {
  if ((en_ulFlags & ENF_DELETED) != 0 || EntityAccess::has(*this, EntityAccess::kBeingDestroyed)) return;
  // The world's reference goes last, and whether or not the script throws.
  CEntityPointer in_world;
  EntityAccess::work_reporting(*this, [&] {
    // Not earlier, because a call that is nested too deeply never gets here.
    EntityAccess::mark(*this, EntityAccess::kBeingDestroyed);
    in_world.ep_pen = this;
    try {
      es::detail::leave_all_blocks(*this);
      End();
    } catch (...) {
      finish_destroying(*this);
      throw;
    }
    finish_destroying(*this);
  });
}

es::EndReason es::end_reason(const CEntity *entity) {
  if (entity == nullptr) detail::fail("es::end_reason was given no entity");
  const detail::Modes &modes = EntityAccess::core(*entity).modes;
  if (modes.has(detail::Mode::Replaced)) return EndReason::Replaced;
  if (modes.has(detail::Mode::Closing)) return EndReason::WorldEnded;
  if (EntityAccess::has(*entity, EntityAccess::kBeingDestroyed)) return EndReason::Destroyed;
  // A rollback has undone it.
  if (entity->en_ulID == 0) return EndReason::Replaced;
  if (detail::is_destroyed(*entity)) return EndReason::Destroyed;
  const bool restarts = EntityAccess::has(*entity, EntityAccess::kEnding) ||
                        EntityAccess::has(*entity, EntityAccess::kLeavingBlocks);
  return restarts ? EndReason::Reinitialized : EndReason::NotEnding;
}

void CEntity::SendEvent(const CEntityEvent &event) {
  Core &core = EntityAccess::core(*this);
  if (core.modes.drops_events()) [[unlikely]]
    return;
  core.queue.push(*this, event);
  if (core.observer != nullptr) [[unlikely]]
    core.observer->on_send(*this, event);
  else
    core.queue.open_tail();
}

BOOL CEntity::HandleEvent(const CEntityEvent &event) {
  bool taken = false;
  EntityAccess::core(*this).reporting([&] { taken = es::detail::offer_unless_past_traits(*this, event); });
  return static_cast<BOOL>(taken);
}

void CEntity::InflictDirectDamage(CEntity *victim, CEntity *inflictor, DamageType type, FLOAT amount,
                                  const FLOAT3D &hitPoint, const FLOAT3D &direction) {
  if (victim == nullptr)
    EntityAccess::work_reporting(*this, [] { FatalError("InflictDirectDamage was given no victim"); });
  else if (amount > 0)
    EntityAccess::work_reporting(
        *victim, [&] { victim->ReceiveDamage(inflictor, type, amount, hitPoint, direction); });
}

void CEntity::ReceiveDamage(CEntity *inflictor, DamageType type, FLOAT amount, const FLOAT3D &hitPoint,
                            const FLOAT3D &direction) {
  SendEvent(damage_event(inflictor, type, amount, hitPoint, direction));
}

void CLiveEntity::ReceiveDamage(CEntity *inflictor, DamageType type, FLOAT amount, const FLOAT3D &hitPoint,
                                const FLOAT3D &direction) {
  en_fHealth -= amount;
  EDeath death;
  death.eLastDamage = damage_event(inflictor, type, amount, hitPoint, direction);
  SendEvent(death.eLastDamage);
  if (en_fHealth <= 0) SendEvent(death);
}

CWorld *CEntity::GetWorld() const { return &EntityAccess::core(*this); }

ULONG CEntity::IRnd() { return EntityAccess::core(*this).draw_random() >> 15 & 0xFFFF; }

FLOAT CEntity::FRnd() {
  return static_cast<FLOAT>(EntityAccess::core(*this).draw_random() >> 7 & 0xFFFFFF) / FLOAT{0xFFFFFF};
}

const CTString &CEntity::GetName() const { return no_text(); }

const CTString &CEntity::GetDescription() const { return no_text(); }

BOOL IsOfClass(const CEntity *entity, const char *name) {
  return static_cast<BOOL>(entity != nullptr && name != nullptr &&
                           std::string_view(entity->GetClass().display_name) == name);
}

BOOL IsDerivedFromClass(const CEntity *entity, const char *name) {
  for (const es::EntityClass *type = entity == nullptr || name == nullptr ? nullptr : &entity->GetClass();
       type != nullptr; type = type->base)
    if (std::string_view(type->display_name) == name) return TRUE;
  return FALSE;
}

void CEntity::es_init_as(RenderType type) {
  if (std::exchange(en_RenderType, type) == type || EntityAccess::traits(*this).empty()) return;
  es::detail::Core &core = EntityAccess::core(*this);
  core.enter([&] {
    for (const auto &system : core.systems) system->on_render_type(*this);
  });
}
