#include "traits/entity_traits.h"

namespace es {
namespace detail {
namespace {

bool is_active(const CEntity &entity) {
  return EntityAccess::has(entity, EntityAccess::kInitialized) && !is_destroyed(entity);
}

CTrait *find_trait(const CEntity &entity, const TraitType &type) {
  for (const AttachedTrait &attached : EntityAccess::traits(entity))
    if (attached.type == &type) return attached.trait;
  return nullptr;
}

/// Runs a trait's code, so that a failure names the trait.
template <class Code> auto as_trait(CEntity &entity, const TraitType &type, const Code &code) {
  return EntityAccess::work_on(entity, [&] {
    try {
      return code();
    } catch (...) {
      EntityAccess::core(entity).failures.locate(entity, type);
      throw;
    }
  });
}

void spawn_trait(CEntity &entity, AttachedTrait attached) {
  if (attached.type->detail.spawn != nullptr)
    as_trait(entity, *attached.type, [&] { attached.type->detail.spawn(*attached.trait); });
}

/// Lists the inputs or the outputs.
template <class T>
std::vector<const T *> gather(const EntityClass &type, std::span<const T> EntityClass::*of_class,
                              std::span<const TraitType *const> traits,
                              std::span<const T> TraitType::*of_trait) {
  std::vector<const T *> result;
  for (const EntityClass *owner = &type; owner != nullptr; owner = owner->base)
    for (const T &entry : owner->*of_class)
      if (std::ranges::count(result, std::string_view(entry.name), &T::name) == 0) result.push_back(&entry);
  for (const TraitType *trait : traits)
    for (const T &entry : trait->*of_trait) result.push_back(&entry);
  return result;
}

} // namespace

CTrait &attach_trait(CEntity &entity, const TraitType &type) {
  if (CTrait *present = find_trait(entity, type)) return *present;
  Core &core = EntityAccess::core(entity);
  core.registry.add(type.module);
  std::vector<AttachedTrait> &traits = EntityAccess::extras(entity).traits;
  const AttachedTrait attached = core.traits.of(type).add(entity);
  traits.push_back(attached);
  EntityAccess::mark(entity, EntityAccess::kHasTraits);
  EntityAccess::choose_dispatch(entity);
  type.detail.set_defaults(*attached.trait);
  return *attached.trait;
}

void drop_traits(CEntity &entity, std::size_t kept) {
  while (EntityAccess::traits(entity).size() > kept) {
    const AttachedTrait attached = EntityAccess::traits(entity).back();
    EntityAccess::extras(entity).traits.pop_back();
    EntityAccess::core(entity).traits.of(*attached.type).remove(attached);
  }
}

void remove_trait(CEntity &entity, const TraitType &type) {
  const auto requires_it = [&](const AttachedTrait &other) {
    return std::ranges::count(other.type->required, &type) > 0;
  };
  if (find_trait(entity, type) == nullptr || std::ranges::any_of(EntityAccess::traits(entity), requires_it) ||
      std::ranges::count(EntityAccess::loaded_class(entity).traits(), &type) > 0)
    return;
  EntityAccess::core(entity).require_host("remove a trait");
  EntityAccess::work_on(entity, [&] {
    std::vector<AttachedTrait> &traits = EntityAccess::extras(entity).traits;
    const auto found = std::ranges::find(traits, &type, &AttachedTrait::type);
    std::rotate(found, found + 1, traits.end());
    drop_traits(entity, traits.size() - 1);
  });
}

void reset_traits(CEntity &entity) {
  for (std::size_t index = 0; index < EntityAccess::traits(entity).size(); ++index) {
    const AttachedTrait attached = EntityAccess::traits(entity)[index];
    attached.type->detail.set_defaults(*attached.trait);
  }
}

void refresh_traits(const CEntity &entity) {
  for (const AttachedTrait &attached : EntityAccess::traits(entity))
    EntityAccess::core(entity)
        .traits.of(*attached.type)
        .set_state(attached, is_active(entity) ? TraitState::Active : TraitState::Idle);
}

bool spawn_traits(CEntity &entity) {
  if (!EntityAccess::has(entity, EntityAccess::kHasTraits) || is_destroyed(entity)) return true;
  refresh_traits(entity);
  // One that a hook adds has had its own call.
  const std::size_t count = EntityAccess::traits(entity).size();
  for (std::size_t index = 0; index < count && !is_destroyed(entity); ++index)
    spawn_trait(entity, EntityAccess::traits(entity)[index]);
  return !is_destroyed(entity);
}

bool offer_to_traits(CEntity &entity, const CEntityEvent &event) {
  if (!EntityAccess::has(entity, EntityAccess::kHasTraits) || !is_active(entity)) return false;
  const CEntityPointer held(&entity);
  const std::size_t count = EntityAccess::traits(entity).size();
  for (std::size_t index = 0; index < count; ++index) {
    const AttachedTrait attached = EntityAccess::traits(entity)[index];
    if (attached.type->detail.handle == nullptr) continue;
    if (as_trait(entity, *attached.type,
                 [&] { return attached.type->detail.handle(*attached.trait, event); }) ||
        is_destroyed(entity))
      return true;
  }
  return false;
}

void handle_past_traits(CEntity &entity, const CEntityEvent &event) {
  const CEntity *&mark = EntityAccess::core(entity).traits.passed;
  const CEntity *const outer = std::exchange(mark, &entity);
  try {
    entity.HandleEvent(event);
  } catch (...) {
    mark = outer;
    throw;
  }
  mark = outer;
}

bool offer_unless_past_traits(CEntity &entity, const CEntityEvent &event) {
  const CEntity *&mark = EntityAccess::core(entity).traits.passed;
  if (mark != &entity) return offer_to_traits(entity, event);
  mark = nullptr;
  return false;
}

void write_own_data(const AttachedTrait &attached, CTStream &stream) {
  as_trait(*attached.trait->GetEntity(), *attached.type,
           [&] { attached.type->detail.write(*attached.trait, &stream); });
}

bool read_own_data(CEntity &entity, const TraitType &type, std::string_view bytes) {
  if (type.detail.read == nullptr) return bytes.empty();
  CTMemoryStream stream(bytes);
  as_trait(entity, type, [&] { type.detail.read(*find_trait(entity, type), &stream); });
  return stream.AtEOF() != FALSE;
}

void record_failed_update(const CTrait &trait, const TraitType &type, const std::exception_ptr &failure) {
  try {
    std::rethrow_exception(failure);
  } catch (...) {
    Core &core = EntityAccess::core(*trait.GetEntity());
    core.failures.locate(*trait.GetEntity(), type);
    core.failures.record();
  }
}

void update_guarded(CTrait &trait, const TraitType &type, void (*update)(CTrait &)) {
  try {
    update(trait);
  } catch (...) {
    record_failed_update(trait, type, std::current_exception());
  }
}

void tell_traits_restored(CEntity &entity, Restoration how) {
  for (std::size_t index = 0; index < EntityAccess::traits(entity).size() && !is_destroyed(entity); ++index)
    if (const AttachedTrait attached = EntityAccess::traits(entity)[index];
        attached.type->detail.restored != nullptr)
      as_trait(entity, *attached.type, [&] { attached.type->detail.restored(*attached.trait, how); });
}

void fire_output(CEntity &entity, const Output &output, CEntity *activator) {
  EntityAccess::work_on(entity, [&] {
    for (const auto &system : EntityAccess::core(entity).systems)
      system->on_output(entity, output, activator);
  });
}

} // namespace detail

using detail::EntityAccess;

void include_trait(std::vector<const TraitType *> &traits, const TraitType &type) {
  if (std::ranges::count(traits, &type) > 0) return;
  for (const TraitType *required : type.required) include_trait(traits, *required);
  traits.push_back(&type);
}

std::vector<const TraitType *> traits_of(const EntityClass &type) {
  std::vector<const TraitType *> result;
  if (type.base != nullptr) result = traits_of(*type.base);
  for (const TraitType *trait : type.traits) include_trait(result, *trait);
  return result;
}

std::vector<const TraitType *> traits_of(const CEntity &entity) {
  std::vector<const TraitType *> result;
  for (const detail::AttachedTrait &attached : EntityAccess::traits(entity)) result.push_back(attached.type);
  return result;
}

CTrait &add_trait(CEntity &entity, const TraitType &type) {
  if (CTrait *present = detail::find_trait(entity, type)) return *present;
  return *EntityAccess::work_on(entity, [&] {
    std::vector<const TraitType *> needed;
    include_trait(needed, type);
    // All are there before any hook runs, as when a class includes them.
    const std::size_t first = EntityAccess::traits(entity).size();
    for (const TraitType *trait : needed) detail::attach_trait(entity, *trait);
    detail::refresh_traits(entity);
    const std::size_t end = EntityAccess::traits(entity).size();
    for (std::size_t index = first; index < end && detail::is_active(entity); ++index)
      detail::spawn_trait(entity, EntityAccess::traits(entity)[index]);
    return detail::find_trait(entity, type);
  });
}

std::vector<const Input *> inputs_of(const EntityClass &type, std::span<const TraitType *const> traits) {
  return detail::gather(type, &EntityClass::inputs, traits, &TraitType::inputs);
}

std::vector<const Output *> outputs_of(const EntityClass &type, std::span<const TraitType *const> traits) {
  return detail::gather(type, &EntityClass::outputs, traits, &TraitType::outputs);
}

void fire_input(CEntity &entity, const Input &input, CEntity *activator, CEntity *caller) {
  if (std::ranges::count(inputs_of(entity.GetClass(), traits_of(entity)), &input) == 0)
    throw Error(
        detail::formatted("%s #%u has no input %s", entity.GetClass().name, entity.en_ulID, input.name));
  if (detail::is_destroyed(entity)) return;
  const auto call = [&] { input.es_call(entity, activator, caller); };
  if (input.trait != nullptr)
    detail::as_trait(entity, *input.trait, call);
  else
    EntityAccess::work_on(entity, call);
}

} // namespace es

CTrait *CEntity::es_find_trait(const es::TraitType &type) const {
  return es::detail::find_trait(*this, type);
}

CTrait *CEntity::es_add_trait(const es::TraitType &type) { return &es::add_trait(*this, type); }
