// The base classes of entities, as scripts see them.
#pragma once

#include <es/detail/queue_tail.h>
#include <es/detail/state_stack.h>
#include <es/event.h>
#include <es/recovery.h>
#include <es/vocabulary/animation.h>
#include <es/vocabulary/string.h>

#include <limits>
#include <new>

enum DamageType : SLONG;
class CTStream;
class CCastRay;

namespace es {
template <class T> class Ref;
} // namespace es

namespace es::detail {
class Core;
struct Body;
struct EntityAccess;
class TraitStore;
} // namespace es::detail

inline constexpr ULONG ENF_SELECTED = 1U << 0, ENF_ZONING = 1U << 1, ENF_DELETED = 1U << 2,
                       ENF_ALIVE = 1U << 3, ENF_SEETHROUGH = 1U << 6, ENF_CLUSTERSHADOWS = 1U << 8,
                       ENF_BACKGROUND = 1U << 9, ENF_ANCHORED = 1U << 10, ENF_HASPARTICLES = 1U << 11,
                       ENF_INVISIBLE = 1U << 12, ENF_DYNAMICSHADOWS = 1U << 13,
                       ENF_NOTIFYLEVELCHANGE = 1U << 14, ENF_CROSSESLEVELS = 1U << 15, ENF_HIDDEN = 1U << 21;

/// For `Copy`: leave out the stack and the timer, because the copy is going to be initialised.
inline constexpr ULONG COPY_REINIT = 1U << 1;

/// As a delay or a time, no timer at all.
inline constexpr TIME THINKTIME_NEVER = std::numeric_limits<TIME>::infinity();

/// A class as one world has loaded it. It holds the class's components.
class CDLLEntityClass {
public:
  const es::EntityClass &GetDescriptor() const { return *descriptor_; }

  void PrecacheModel(SLONG component);
  void PrecacheTexture(SLONG component);
  void PrecacheSound(SLONG component);
  /// Loads the class and calls its `OnPrecache` hook with `user`.
  void PrecacheClass(SLONG component, INDEX user = -1);

protected:
  CDLLEntityClass(const es::EntityClass &descriptor, es::detail::Core &core, es::detail::QueueTail &queue)
      : descriptor_(&descriptor), core_(&core), queue_(&queue) {}

  friend class CEntity;
  friend class es::detail::Activation;
  friend struct es::detail::EntityAccess;

  const es::EntityClass *descriptor_;
  es::detail::Core *core_;
  es::detail::QueueTail *queue_;
  /// For each slot, the most derived procedure.
  const es::detail::Procedure *const *slots_ = nullptr;
};

/// The world as scripts see it. Hosts use `es::World`.
class CWorld {
public:
  /// `classFile` is "Classes\\Door.ecl" for the class of Door.es. Throws `char *` if there is no such class.
  CEntity *CreateEntity_t(const CPlacement3D &placement, const CTFileName &classFile);
  /// Makes a copy with the same properties, flags and health, and initialises it.
  CEntity *CopyEntityInWorld(CEntity &original, const CPlacement3D &placement);
  /// Null unless an entity has the id and is not destroyed.
  CEntity *EntityFromID(ULONG id) const;
  /// Only declared here, like the members of `CEntity` that a physics library defines.
  void CastRay(CCastRay &ray);

protected:
  CWorld() = default;
};

/// Only a world can make an entity. It is freed when it has been destroyed and the last reference has gone.
/// Unless they say otherwise, its virtual functions do nothing, and give null or false.
class CEntity {
public:
  enum RenderType : std::uint8_t {
    RT_NONE = 2,
    RT_MODEL,
    RT_BRUSH,
    RT_EDITORMODEL,
    RT_VOID = 7,
    RT_FIELDBRUSH
  };

  CEntity();
  CEntity(const CEntity &) = delete;
  CEntity &operator=(const CEntity &) = delete;
  virtual ~CEntity();

  // Life cycle
  /// Starts `Main` afresh with the event, or with EVoid, runs it to its first wait, and calls `Precache()`.
  void Initialize();
  void Initialize(const CEntityEvent &event);
  /// Calls `OnEnd()` and drops the model. The stack stays.
  void End();
  /// `End()`, then `Main` with EVoid.
  void Reinitialize();
  /// Ends the entity, resets its properties, and takes it out of the world. Repeating it does nothing.
  void Destroy();
  /// Takes over the flags, properties, health and model of an entity of the same class. Without
  /// `COPY_REINIT`, also its stack and timer.
  virtual void Copy(CEntity &other, ULONG flags);
  virtual void SetDefaultProperties();
  virtual void OnInitialize(const CEntityEvent &event);
  /// `es::end_reason(this)` says why.
  virtual void OnEnd();
  virtual void Precache();

  void AddReference() { ++en_ctReferences; }
  void RemReference() {
    if (--en_ctReferences == 0) es_free();
  }

  // Saves
  /// Adds the class's own data to a save. It must not change the world.
  virtual void Write_t(CTStream *stream);
  /// Gets what `Write_t` wrote, which may be nothing, once all entities have their saved properties.
  virtual void Read_t(CTStream *stream);
  /// Called after `Read_t` if one of the entity's saved frames cannot be resumed.
  virtual es::Recovery OnLostWait(const es::LostWait &lost);
  /// Called once a load, a reload or a rollback is complete, and the entities that it replaced have ended.
  virtual void OnRestored(es::Restoration how);

  // Events
  /// Queues a copy of the event.
  void SendEvent(const CEntityEvent &event);
  template <es::detail::DeclaredEvent E> void SendEvent(const E &event) {
    constexpr std::size_t kSize = es::detail::aligned_size(sizeof(E));
    es::detail::QueueTail &queue = *es_loaded_->queue_;
    if (!E::es_traits::is_trivial || queue.open_room < kSize) [[unlikely]]
      return SendEvent(static_cast<const CEntityEvent &>(event));
    std::byte *const memory = queue.cursor;
    queue.cursor += kSize;
    queue.open_room -= kSize;
    AddReference();
    es::detail::QueuedEvent &entry = queue.entries[queue.count++];
    entry = {this, new (memory) E(event)};
  }
  /// Returns whether the event was taken.
  virtual BOOL HandleEvent(const CEntityEvent &event);

  // Damage
  /// Does nothing for an amount of zero or less, and otherwise calls the victim's `ReceiveDamage` at once.
  void InflictDirectDamage(CEntity *victim, CEntity *inflictor, enum DamageType type, FLOAT amount,
                           const FLOAT3D &hitPoint, const FLOAT3D &direction);
  virtual void ReceiveDamage(CEntity *inflictor, enum DamageType type, FLOAT amount, const FLOAT3D &hitPoint,
                             const FLOAT3D &direction);

  // Kind and flags
  void InitAsVoid() { es_init_as(RT_VOID); }
  void InitAsModel() { es_init_as(RT_MODEL); }
  void InitAsEditorModel() { es_init_as(RT_EDITORMODEL); }
  void InitAsBrush() { es_init_as(RT_BRUSH); }
  void InitAsFieldBrush() { es_init_as(RT_FIELDBRUSH); }
  void SwitchToModel() { InitAsModel(); }
  void SwitchToEditorModel() { InitAsEditorModel(); }
  RenderType GetRenderType() const { return en_RenderType; }
  ULONG GetFlags() const { return en_ulFlags; }
  /// `ENF_DELETED` is the runtime's, and stays as it is.
  void SetFlags(ULONG flags) { en_ulFlags = (flags & ~ENF_DELETED) | (en_ulFlags & ENF_DELETED); }

  // Place
  const CPlacement3D &GetPlacement() const;
  /// Children keep their place relative to this entity.
  /// A placement that is not finite is an error.
  void SetPlacement(const CPlacement3D &placement);
  /// `SetPlacement`, then an ETeleport to the entity.
  void Teleport(const CPlacement3D &placement);
  FLOATmatrix3D GetRotationMatrix() const;
  /// By default, the placement.
  virtual CPlacement3D GetLerpedPlacement() const;
  /// Null detaches. The entity stays where it is.
  void SetParent(CEntity *parent);
  CEntity *GetParent() const;
  /// In the order they were attached.
  std::span<CEntity *const> GetChildren() const;

  // Scripts call these on any entity, and C++ cannot add a member from outside. The core has neither code nor
  // data for them: a physics library defines them, as ecc::scene does.
  ULONG GetPhysicsFlags() const;
  void SetPhysicsFlags(ULONG flags);
  ULONG GetCollisionFlags() const;
  void SetCollisionFlags(ULONG flags);
  FLOATaabbox3D GetCollisionBox() const;
  void SetCollisionBox(const FLOATaabbox3D &box);
  void InflictRangeDamage(CEntity *inflictor, enum DamageType type, FLOAT amount, const FLOAT3D &centre,
                          FLOAT hotSpot, FLOAT fallOff);

  // Traits
  /// Null if the entity lacks it. The pointer is valid for as long as the entity is in memory.
  template <class T> T *GetTrait() const { return static_cast<T *>(es_find_trait(T::es_trait)); }
  /// Adds it, after those that it requires, unless the entity has it. If the entity is initialised, its
  /// `OnSpawn` runs at once.
  template <class T> T *AddTrait() { return static_cast<T *>(es_add_trait(T::es_trait)); }

  // World
  CWorld *GetWorld() const;
  const es::EntityClass &GetClass() const { return es_loaded_->GetDescriptor(); }
  /// The new entity has its defaults and is not initialised yet.
  CEntity *CreateEntity(const CPlacement3D &placement, SLONG classComponent);
  /// From 0 to 65535.
  ULONG IRnd();
  /// From 0 to 1, both included.
  FLOAT FRnd();

  // Components
  void PrecacheModel(SLONG component) { es_loaded_->PrecacheModel(component); }
  void PrecacheTexture(SLONG component) { es_loaded_->PrecacheTexture(component); }
  void PrecacheSound(SLONG component) { es_loaded_->PrecacheSound(component); }
  void PrecacheClass(SLONG component, INDEX user = -1) { es_loaded_->PrecacheClass(component, user); }
  CModelData *GetModelDataForComponent(SLONG component);
  CTextureData *GetTextureDataForComponent(SLONG component);
  CSoundData *GetSoundDataForComponent(SLONG component);
  /// Null unless the entity is a model or an editor model.
  CModelObject *GetModelObject();
  void SetModel(SLONG component);
  void SetModelMainTexture(SLONG component);
  void StartModelAnim(INDEX animation, ULONG flags);
  void PlaySound(CSoundObject &channel, SLONG component, ULONG flags) {
    channel.Play(GetSoundDataForComponent(component), flags);
  }
#if defined(_WIN32) && !defined(PlaySound)
  // A <windows.h> that comes later turns each call into one of these.
  void PlaySoundA(CSoundObject &channel, SLONG component, ULONG flags) {
    PlaySound(channel, component, flags);
  }
  void PlaySoundW(CSoundObject &channel, SLONG component, ULONG flags) {
    PlaySound(channel, component, flags);
  }
#endif

  // What features override
  virtual const CTString &GetName() const;
  virtual const CTString &GetDescription() const;
  virtual CEntity *GetTarget() const;
  virtual BOOL IsTargetable() const;
  virtual BOOL IsImportant() const;

  // Names that start with es_ belong to generated code and the runtime.
  static const es::EntityClass es_class;
  static constexpr int es_slot_Main = 0;
  enum : int { es_slots_end = 1 };

private:
  friend class es::detail::Activation;
  friend struct es::detail::EntityAccess;

  void es_free();
  CTrait *es_find_trait(const es::TraitType &type) const;
  CTrait *es_add_trait(const es::TraitType &type);

  CDLLEntityClass *es_loaded_ = nullptr;
  /// Null while the entity is at the origin with no model and no relatives.
  es::detail::Body *es_body_ = nullptr;

public:
  /// Counts from 1 in each world. It is not used twice, unless a rollback undoes the entity.
  ULONG en_ulID = 0;
  /// Being in the world counts as one.
  INDEX en_ctReferences = 1;
  ULONG en_ulFlags = 0;
  RenderType en_RenderType = RT_NONE;

private:
  void es_init_as(RenderType type);

  std::uint8_t es_marks_ = 0;
  /// How many of the runtime's calls on this entity are under way. It is not freed during one.
  std::uint16_t es_busy_ = 0;
};

/// A counted reference. It does not become null when its entity is destroyed: test `ENF_DELETED`.
class CEntityPointer {
public:
  CEntity *ep_pen = nullptr;

  CEntityPointer() = default;
  CEntityPointer(CEntity *entity) : ep_pen(entity) {
    if (ep_pen != nullptr) ep_pen->AddReference();
  }
  CEntityPointer(const CEntityPointer &other) : CEntityPointer(other.ep_pen) {}
  /// Null if the entity is destroyed.
  template <class T>
  CEntityPointer(const es::Ref<T> &reference)
      : CEntityPointer(reference ? reference.es_pointer().ep_pen : nullptr) {}
  ~CEntityPointer() {
    if (ep_pen != nullptr) ep_pen->RemReference();
  }
  CEntityPointer &operator=(CEntity *entity) {
    // The old entity goes last, since its destructor may look at this pointer.
    if (entity != nullptr) entity->AddReference();
    CEntity *const old = ep_pen;
    ep_pen = entity;
    if (old != nullptr) old->RemReference();
    return *this;
  }
  CEntityPointer &operator=(const CEntityPointer &other) { // NOLINT(bugprone-unhandled-self-assignment)
    *this = other.ep_pen;
    return *this;
  }
  template <class T> CEntityPointer &operator=(const es::Ref<T> &reference) {
    *this = CEntityPointer(reference);
    return *this;
  }

  operator CEntity *() const { return ep_pen; }
  /// A null pointer is an error for the host, not a crash.
  CEntity *operator->() const {
    if (ep_pen == nullptr) es_fail_null();
    return ep_pen;
  }
  /// `&*pen` is how classic scripts get the raw pointer, null or not, so this does not check.
  CEntity &operator*() const { return *ep_pen; }

private:
  [[noreturn]] static void es_fail_null();
};

/// The base of what ecc makes of a `trait`. Only a world can give one to an entity.
class CTrait {
public:
  CTrait() = default;
  CTrait(const CTrait &) = delete;
  CTrait &operator=(const CTrait &) = delete;

  /// The entity that has this trait. It is null in a constructor.
  CEntity *GetEntity() const { return es_entity_; }
  /// Another trait of that entity, or null.
  template <class T> T *GetTrait() const { return es_entity_->GetTrait<T>(); }

protected:
  ~CTrait() = default;

private:
  friend class es::detail::TraitStore;

  CEntity *es_entity_ = nullptr;
};

/// An entity with health.
class CLiveEntity : public CEntity {
public:
  FLOAT en_fHealth = 0;

  FLOAT GetHealth() const { return en_fHealth; }
  void SetHealth(FLOAT health) { en_fHealth = health; }
  /// Subtracts the amount, queues EDamage, and queues EDeath too if health is then zero or less.
  void ReceiveDamage(CEntity *inflictor, enum DamageType type, FLOAT amount, const FLOAT3D &hitPoint,
                     const FLOAT3D &direction) override;
  void Copy(CEntity &other, ULONG flags) override;

  static const es::EntityClass es_class;
};

/// An entity whose procedures can wait.
class CRationalEntity : public CLiveEntity, public es::detail::Strand {
public:
  CRationalEntity();
  ~CRationalEntity() override;

  /// Offers the event to each frame, newest first, and runs until the entity rests.
  BOOL HandleEvent(const CEntityEvent &event) override;
  void OnInitialize(const CEntityEvent &event) override;
  void OnEnd() override;
  void Copy(CEntity &other, ULONG flags) override;

  void SetTimerAfter(TIME delay);
  /// Exact for as long as a float tells ticks apart, which at 20 a second is for 2^19 seconds.
  void SetTimerAt(TIME time);
  /// Takes a value of `CTimer::TickCount`, and is exact however long the game has run.
  void SetTimerAtTick(INDEX64 tick);
  void UnsetTimer();
  /// The entity's timers, running and future, pass at this many times the world's rate. 0 holds them.
  void SetTimeScale(double scale);
  double GetTimeScale() const;

  static const es::EntityClass es_class;
};

/// Whether the entity's class has this display name. Both are false for null.
BOOL IsOfClass(const CEntity *entity, const char *name);
/// Whether the entity's class, or one of its bases, has this display name.
BOOL IsDerivedFromClass(const CEntity *entity, const char *name);
