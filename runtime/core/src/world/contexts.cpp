#include "world/core.h"

namespace es::detail {

void Contexts::set(const ContextType &type, void *object) {
  std::erase_if(entries_, [&](const Entry &entry) { return entry.name == type.name; });
  if (object != nullptr) entries_.push_back({std::string(type.name), type.size, object});
}

void *Contexts::find(const ContextType &type) const {
  for (const Entry &entry : entries_) {
    if (entry.name != type.name) continue;
    if (entry.size != type.size)
      fail(
          formatted("the context %s has %zu bytes for this script and %zu for the host; build both and start "
                    "the program again",
                    entry.name, type.size, entry.size));
    return entry.object;
  }
  return nullptr;
}

void *find_context(const ContextType &type, bool is_required) {
  void *object = current_core().contexts.find(type);
  if (object == nullptr && is_required)
    fail(formatted("the world has no context of the type %s; the host gives one with es::World::set_context",
                   std::string(type.name)));
  return object;
}

} // namespace es::detail
