#include "world/registry.h"

#include <es/shared/text.h>

#include <es/error.h>
#include <es/script.h>

extern const es::Module es_module_EInternal;

namespace es::detail {
namespace {

/// Hashed ids of a class and of a base from another module may meet here first.
template <class Entry>
void check_ids(const EntityClass &type, std::span<const Entry> EntityClass::*list, const char *noun) {
  for (const EntityClass *base = type.base; base != nullptr; base = base->base)
    for (const Entry &own : type.*list)
      if (const auto other = std::ranges::find(base->*list, own.id, &Entry::id); other != (base->*list).end())
        throw Error(
            formatted("the %s %s::%s and %s::%s have the same id, 0x%08x; rename one or give it an id", noun,
                      base->name, other->name, type.name, own.name, own.id));
}

} // namespace

Registry::Registry() { add_module(es_module_EInternal); }

void Registry::add_module(const Module &module) {
  if (!modules_.insert(&module).second) return;
  // Every script sees the built-in events, so none can have a namesake.
  const bool is_of_library =
      &module != &es_module_EInternal && std::string_view(module.source).starts_with("es/");
  for (const EventType *event : module.events) {
    const EventType *earlier = event_codes_.emplace(event->code, event).first->second;
    if (earlier != event)
      throw Error(formatted("the events %s and %s have the same code, 0x%08x; %sgive %s another file id",
                            earlier->name, event->name, event->code, event->code < 0 ? "rename one, or " : "",
                            module.source));
    if (!event_names_.add(*event, is_of_library))
      throw Error(formatted("two events are named %s; the second is in %s", event->name, module.source));
  }
  for (const TraitType *trait : module.library_traits) add_module(*trait->module);
  for (const EntityClass *holder : module.es_free_procedures) add_module(*holder->module);
  if (const TraitType *trait = module.trait) {
    claim_id(trait->id, trait->name, module);
    if (!trait_names_.add(*trait, is_of_library))
      throw Error(formatted("two traits are named %s; the second is in %s", trait->name, module.source));
    traits_.push_back(trait);
    has_restoration_hooks_ |= trait->detail.restored != nullptr;
    for (const TraitType *required : trait->required) add_module(*required->module);
  }
  const EntityClass *type = module.entity_class;
  if (type == nullptr) return;
  claim_id(type->id, type->name, module);
  if (!class_names_.add(*type, is_of_library))
    throw Error(formatted("two classes are named %s; the second is in %s", type->name, module.source));
  classes_.push_back(type);
  has_restoration_hooks_ |= type->detail.overrides_on_restored && !type->detail.is_free_procedure;
  if (type->base->module != nullptr) add_module(*type->base->module);
  check_ids(*type, &EntityClass::properties, "properties");
  check_ids(*type, &EntityClass::components, "components");
  for (const TraitType *trait : type->traits) add_module(*trait->module);
}

void Registry::claim_id(ULONG id, const char *name, const Module &module) {
  const auto [earlier_name, earlier] = ids_.try_emplace(id, name, &module).first->second;
  if (earlier != &module)
    throw Error(formatted("%s%s (%s) and %s (%s) have the same id, %u",
                          earlier->trait == nullptr && module.trait == nullptr ? "the classes " : "",
                          earlier_name, earlier->source, name, module.source, id));
}

void Registry::add(std::span<const Module *const> modules) {
  Registry grown = *this;
  for (const Module *module : modules) grown.add_module(*module);
  *this = std::move(grown);
}

void Registry::add(const Catalog &catalog) {
  std::size_t count = 0;
  while (catalog.modules[count] != nullptr) ++count;
  add({catalog.modules, count});
}

std::vector<const Module *>
Registry::modules_but(const std::function<bool(const void *)> &is_left_out) const {
  std::vector<const Module *> result;
  result.reserve(modules_.size());
  for (const EntityClass *type : classes_) result.push_back(type->module);
  for (const TraitType *trait : traits_) result.push_back(trait->module);
  for (const Module *module : modules_)
    if (module->entity_class == nullptr && module->trait == nullptr) result.push_back(module);
  std::erase_if(result, is_left_out);
  return result;
}

void Registry::add(const Module *module) {
  if (module != nullptr && !modules_.contains(module)) add({&module, 1});
}

std::vector<const EventType *> Registry::events() const {
  std::vector<const EventType *> result = event_names_.visible();
  std::ranges::sort(result, {}, [](const EventType *type) { return std::string_view(type->name); });
  return result;
}

const TraitType *Registry::find_trait(std::string_view name) const { return trait_names_.find(name); }

const EntityClass *Registry::find_class(std::string_view name) const { return class_names_.find(name); }

const EntityClass *Registry::find_class_file(std::string_view path, std::string &problem) const {
  const CTFileName stem = CTFileName(CTString(path)).FileName();
  std::vector<const EntityClass *> found;
  for (const EntityClass *type : classes_)
    if (!type->detail.is_free_procedure && CTFileName(type->module->source).FileName() == stem)
      found.push_back(type);
  for (const EntityClass *type : found.empty() ? std::span(classes_) : std::span<const EntityClass *const>())
    if (stem == type->display_name) found.push_back(type);
  if (found.size() == 1) return found.front();
  problem = found.empty() ? formatted("the world knows no class from a file %s.es", stem)
                          : formatted("it could mean %s or %s", found[0]->name, found[1]->name);
  return nullptr;
}

const EventType *Registry::find_event(std::string_view name) const { return event_names_.find(name); }

} // namespace es::detail
