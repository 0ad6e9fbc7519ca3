// The life cycle, events and damage of CEntity and CLiveEntity.
#include "core.h"
#include "entity_traits.h"
#include "stack_access.h"
#include "values.h"

using es::detail::Core;
using es::detail::EntityAccess;
using es::detail::StackAccess;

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

void null_kept_pointers(CEntity &entity) {
  const CRationalEntity *rational = EntityAccess::rational(entity);
  if (rational == nullptr) return;
  // Nothing is let go of until the walk is over, since a destructor could change the stack.
  std::vector<CEntityPointer> taken;
  for (const es::detail::Frame &frame : StackAccess::frames(rational->en_stslStateStack))
    for (const es::detail::Local &local : StackAccess::locals_of(frame))
      es::detail::for_each_pointer(*local.field.type, local.field.address(frame.locals),
                                   [&](CEntityPointer &pointer) {
                                     if (pointer != nullptr)
                                       taken.emplace_back(std::exchange(pointer, nullptr));
                                   });
}

void finish_destroying(CEntity &entity) {
  es::detail::reset_traits(entity);
  entity.SetDefaultProperties();
  entity.SetParent(nullptr);
  while (!entity.GetChildren().empty()) entity.GetChildren().back()->SetParent(nullptr);
  null_kept_pointers(entity);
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
  Core *core = es::detail::current_world;
  if (core == nullptr || core->constructing == nullptr)
    throw es::Error("only a world can make an entity; use es::World::create or CreateEntity");
  es::detail::LoadedClass &loaded = *std::exchange(core->constructing, nullptr);
  es_loaded_ = &loaded;
  en_ulID = core->next_id++;
  EntityAccess::mark(*this, EntityAccess::kRational, GetClass().detail.is_rational);
  EntityAccess::mark(*this, EntityAccess::kDispatchesDirectly, GetClass().detail.dispatches_directly);
  core->entities.add(*this);
  if (GetClass().module != nullptr) ++loaded.entity_count;
}

CEntity::~CEntity() {
  Core &core = EntityAccess::core(*this);
  if (es_body_ != nullptr) {
    es::detail::drop_traits(*this, 0);
    // Code that runs after `Destroy()` may have attached something again.
    SetParent(nullptr);
    while (!GetChildren().empty()) GetChildren().back()->SetParent(nullptr);
    es_body_->~Body();
    core.pool.free(es_body_, sizeof(es::detail::Body));
  }
  for (const auto &system : core.systems) system->on_free(*this);
  core.entities.remove(*this);
  if (GetClass().module != nullptr) --EntityAccess::loaded_class(*this).entity_count;
  core.final_references = en_ctReferences;
}

void CEntity::es_free() { EntityAccess::core(*this).free(*this); }

void CEntityPointer::es_fail_null() { es::detail::fail("a null CEntityPointer was used"); }

void CEntity::Initialize() { Initialize(EVoid()); }

void CEntity::Initialize(const CEntityEvent &event) {
  EntityAccess::work_on(*this, [&] {
    EntityAccess::mark(*this, EntityAccess::kInitialized);
    if (!es::detail::spawn_traits(*this)) return;
    OnInitialize(event);
    for (const auto &system : EntityAccess::core(*this).systems) system->on_initialize(*this);
    const es::detail::Counted precaching(EntityAccess::core(*this).precaching);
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
  EntityAccess::work_on(*this, [&] {
    OnEnd();
    if (es::detail::Body::Extras *extras = EntityAccess::extras_if_any(*this)) extras->model = CModelObject();
    for (const auto &system : EntityAccess::core(*this).systems) system->on_end(*this);
  });
}

void CEntity::Reinitialize() {
  EntityAccess::work_on(*this, [&] {
    End();
    EntityAccess::mark(*this, EntityAccess::kInitialized);
    if (es::detail::spawn_traits(*this)) OnInitialize(EVoid());
  });
}

void CEntity::Destroy() {
  if ((en_ulFlags & ENF_DELETED) != 0 || EntityAccess::has(*this, EntityAccess::kBeingDestroyed)) return;
  // The world's reference goes last, and whether or not the script throws.
  CEntityPointer in_world;
  EntityAccess::work_on(*this, [&] {
    // Not earlier, because a call that is nested too deeply never gets here.
    EntityAccess::mark(*this, EntityAccess::kBeingDestroyed);
    in_world.ep_pen = this;
    try {
      End();
    } catch (...) {
      finish_destroying(*this);
      throw;
    }
    finish_destroying(*this);
  });
}

void CEntity::Copy(CEntity &other, ULONG /*flags*/) {
  EntityAccess::work_on(*this, [&] {
    if (&other.GetClass() != &GetClass())
      FatalError("cannot copy a %s into a %s", other.GetClass().name, GetClass().name);
    if (other.GetWorld() != GetWorld()) FatalError("cannot copy an entity of another world");
    SetFlags(other.en_ulFlags);
    en_RenderType = other.en_RenderType;
    EntityAccess::mark(*this, EntityAccess::kInitialized,
                       EntityAccess::has(other, EntityAccess::kInitialized));
    for (const es::TraitType *trait : es::traits_of(other)) es::detail::attach_trait(*this, *trait);
    es::detail::refresh_traits(*this);
    es::detail::for_each_property(other, [&](const es::Property &property) {
      if (property.value_type->assign != nullptr)
        property.value_type->assign(property.address(*this), property.address(other));
    });
    const es::detail::Body::Extras *theirs = EntityAccess::extras_if_any(other);
    if (theirs != nullptr || EntityAccess::extras_if_any(*this) != nullptr)
      EntityAccess::extras(*this).model = theirs != nullptr ? theirs->model : CModelObject();
    for (const auto &system : EntityAccess::core(*this).systems) system->on_copy(*this, other);
  });
}

void CEntity::SendEvent(const CEntityEvent &event) {
  Core &core = EntityAccess::core(*this);
  if (core.deaf > 0) [[unlikely]]
    return;
  core.queue.push(*this, event);
  if (core.observer != nullptr) [[unlikely]]
    core.observer->on_send(*this, event);
}

void *CEntity::es_enqueue(std::size_t size) {
  Core &core = EntityAccess::core(*this);
  return core.observer == nullptr && core.deaf == 0 ? core.queue.push_room(*this, size) : nullptr;
}

BOOL CEntity::HandleEvent(const CEntityEvent &event) {
  return static_cast<BOOL>(es::detail::offer_unless_past_traits(*this, event));
}

void CEntity::InflictDirectDamage(CEntity *victim, CEntity *inflictor, DamageType type, FLOAT amount,
                                  const FLOAT3D &hitPoint, const FLOAT3D &direction) {
  if (victim == nullptr)
    EntityAccess::work_on(*this, [] { FatalError("InflictDirectDamage was given no victim"); });
  else if (amount > 0)
    EntityAccess::work_on(*victim,
                          [&] { victim->ReceiveDamage(inflictor, type, amount, hitPoint, direction); });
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

void CLiveEntity::Copy(CEntity &other, ULONG flags) {
  CEntity::Copy(other, flags);
  en_fHealth = static_cast<CLiveEntity &>(other).en_fHealth;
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
