#include "components/loaded_class.h"

#include "entities/entity_access.h"

#include <es/traits.h>

#include <unordered_set>

namespace es::detail {
namespace {

const char *kind_name(ComponentKind kind) {
  switch (kind) {
  case ComponentKind::Model: return "model";
  case ComponentKind::Texture: return "texture";
  case ComponentKind::Sound: return "sound";
  case ComponentKind::Class: return "class";
  default: return "asset";
  }
}

std::uint64_t key_of(ULONG id, ComponentKind kind) {
  return std::uint64_t{id} << 8 | static_cast<std::uint8_t>(kind);
}

} // namespace

LoadedClass::LoadedClass(const EntityClass &type, LoadedClass *base, Core &core)
    : CDLLEntityClass(type, core, core.queue.tail()), base_(base), traits_(traits_of(type)),
      held_(type.components.size()) {
  if (base != nullptr) procedures_ = base->procedures_;
  procedures_.resize(type.detail.slot_count);
  for (const Procedure *procedure : type.detail.procedures) procedures_[procedure->slot] = procedure;
  slots_ = procedures_.data();
  for (std::size_t index = 0; index < type.components.size(); ++index)
    component_index_.emplace(key_of(type.components[index].id, type.components[index].kind), index);
}

void LoadedClass::load() {
  if (loaded_) return;
  // Set first, because classes name each other as components.
  loaded_ = true;
  try {
    const PrecachePolicy policy = core_->options.precache;
    for (std::size_t index = 0; index < held_.size(); ++index) {
      if (descriptor_->components[index].kind != ComponentKind::Class && policy < PrecachePolicy::All)
        continue;
      try {
        fetch(index, /*precaching=*/true);
      } catch (const Fault &) {
        // Otherwise the failure shows if the component is ever used.
        if (policy == PrecachePolicy::Paranoia) throw;
      }
    }
    if (descriptor_->detail.hooks.init_class != nullptr) descriptor_->detail.hooks.init_class();
  } catch (...) {
    loaded_ = false;
    throw;
  }
}

void LoadedClass::unload() {
  const bool was_loaded = std::exchange(loaded_, false);
  std::fill(held_.begin(), held_.end(), Held{});
  if (was_loaded && descriptor_->detail.hooks.end_class != nullptr) descriptor_->detail.hooks.end_class();
}

void LoadedClass::fetch(std::size_t index, bool precaching) {
  Held &held = held_[index];
  if (held.asset || held.type != nullptr) return;
  const Component &component = descriptor_->components[index];
  const bool late =
      !precaching && !core_->modes.has(Mode::Precaching) && !core_->stock.has(component.kind, component.path);
  std::string problem;
  if (component.kind != ComponentKind::Class)
    held.asset = core_->stock.obtain(component.kind, component.path, problem);
  else if (const EntityClass *type = core_->registry.find_class_file(component.path, problem))
    held.type = &core_->classes.load(*type);

  const auto what = [&] {
    return formatted("%s %s (\"%s\") of %s", kind_name(component.kind), component.name, component.path,
                     descriptor_->name);
  };
  if (!held.asset && held.type == nullptr) fail("cannot load the " + what() + ": " + problem);
  if (!late) return;
  core_->classes.late_loads.push_back(
      {descriptor_->name, component.name, held.asset->path(), core_->fields.tick});
  core_->host().warn("the " + what() + " was not precached");
}

std::pair<LoadedClass *, std::size_t> LoadedClass::find(SLONG id, ComponentKind kind) {
  for (LoadedClass *owner = this; owner != nullptr; owner = owner->base_)
    if (const auto found = owner->component_index_.find(key_of(static_cast<ULONG>(id), kind));
        found != owner->component_index_.end())
      return {owner, found->second};
  fail(formatted("%s has no %s component with id 0x%08x", descriptor_->name, kind_name(kind), id));
}

Asset *LoadedClass::asset(SLONG id, ComponentKind kind, bool precaching) {
  const auto [owner, index] = find(id, kind);
  owner->fetch(index, precaching);
  return owner->held_[index].asset.get();
}

LoadedClass &LoadedClass::class_component(SLONG id) {
  const auto [owner, index] = find(id, ComponentKind::Class);
  owner->fetch(index, /*precaching=*/true);
  return *owner->held_[index].type;
}

std::vector<LoadedClass *> LoadedClass::dependencies() const {
  std::vector<LoadedClass *> result;
  if (base_ != nullptr) result.push_back(base_);
  for (const Held &held : held_)
    if (held.type != nullptr) result.push_back(held.type);
  return result;
}

LoadedClass &ClassTable::record_of(const EntityClass &type) {
  if (const auto found = index_.find(&type); found != index_.end()) return *found->second;
  core_.registry.add(type.module);
  LoadedClass *base = type.base == nullptr ? nullptr : &record_of(*type.base);
  classes_.push_back(std::make_unique<LoadedClass>(type, base, core_));
  return *index_.emplace(&type, classes_.back().get()).first->second;
}

LoadedClass &ClassTable::load(const EntityClass &type) {
  LoadedClass &record = record_of(type);
  record.load();
  return record;
}

void ClassTable::purge() {
  std::unordered_set<LoadedClass *> needed;
  std::vector<LoadedClass *> open;
  for (const auto &type : classes_)
    if (type->entity_count > 0) open.push_back(type.get());
  // The world's hooks go on running after the last entity of their class has gone.
  if (core_.fields.world_base != nullptr && !core_.modes.has(Mode::Closing))
    open.push_back(&record_of(*core_.fields.world_base));
  while (!open.empty()) {
    LoadedClass *type = open.back();
    open.pop_back();
    if (!needed.insert(type).second) continue;
    for (LoadedClass *dependency : type->dependencies()) open.push_back(dependency);
  }
  for (std::size_t index = classes_.size(); index-- > 0;)
    if (!needed.contains(classes_[index].get())) classes_[index]->unload();
}

} // namespace es::detail

using es::ComponentKind;
using es::detail::LoadedClass;

void CDLLEntityClass::PrecacheModel(SLONG component) {
  core_->enter([&] { LoadedClass::of(*this).asset(component, ComponentKind::Model, true); });
}

void CDLLEntityClass::PrecacheTexture(SLONG component) {
  core_->enter([&] { LoadedClass::of(*this).asset(component, ComponentKind::Texture, true); });
}

void CDLLEntityClass::PrecacheSound(SLONG component) {
  core_->enter([&] { LoadedClass::of(*this).asset(component, ComponentKind::Sound, true); });
}

void CDLLEntityClass::PrecacheClass(SLONG component, INDEX user) {
  core_->enter([&] {
    LoadedClass &named = LoadedClass::of(*this).class_component(component);
    const es::detail::Modes::Scope precaching(core_->modes, es::detail::Mode::Precaching);
    if (const auto hook = named.GetDescriptor().detail.hooks.precache) hook(&named, user);
  });
}
