#include "saves/moved_properties.h"

#include "saves/identities.h"

namespace es::detail {

void follow_moved_properties(std::span<SavedProperties> lists) {
  for (SavedProperties &list : lists)
    for (SavedProperties::Entry &entry : list.entries) {
      if (entry.property != nullptr) continue;
      const auto takes_it = [&](const SavedProperties::Added &added) {
        return find_saved_property(added.owner, entry.name) == added.property;
      };
      std::ptrdiff_t count = 0;
      for (const SavedProperties &other : lists) count += std::ranges::count_if(other.added, takes_it);
      for (SavedProperties &other : lists)
        if (const auto found = std::ranges::find_if(other.added, takes_it);
            count == 1 && found != other.added.end()) {
          entry.property = found->property;
          entry.title = found->title;
          other.added.erase(found);
        }
    }
}

} // namespace es::detail
