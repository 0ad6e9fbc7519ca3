#pragma once

#include <es/entity.h>

#include <algorithm>
#include <vector>

namespace es::detail {

/// Every entity in memory, by rising id.
class EntityTable {
public:
  /// The id must be higher than any before it.
  void add(CEntity &entity) {
    grow(ids_);
    grow(entities_);
    ids_.push_back(entity.en_ulID);
    entities_.push_back(&entity);
  }

  void remove(ULONG id) {
    entities_[index_of(id)] = nullptr;
    if (++gaps_ * 2 <= entities_.size()) return;
    std::size_t kept = 0;
    for (std::size_t index = 0; index < entities_.size(); ++index) {
      ids_[kept] = ids_[index];
      entities_[kept] = entities_[index];
      kept += entities_[index] != nullptr ? 1 : 0;
    }
    ids_.resize(kept);
    entities_.resize(kept);
    gaps_ = 0;
  }

  CEntity *find(ULONG id) const {
    // Ids are dense until entities are freed, so the answer is often right there.
    if (id - 1 < ids_.size() && ids_[id - 1] == id) return entities_[id - 1];
    const std::size_t index = index_of(id);
    return index < ids_.size() && ids_[index] == id ? entities_[index] : nullptr;
  }

  std::size_t size() const { return entities_.size() - gaps_; }

  /// A copy, since whatever is done with the entities may add or free some.
  std::vector<CEntity *> all() const {
    std::vector<CEntity *> result = entities_;
    if (gaps_ > 0) std::erase(result, nullptr);
    return result;
  }

private:
  /// By a quarter, because doubling would waste more per entity than the table needs.
  template <class T> static void grow(std::vector<T> &list) {
    if (list.size() == list.capacity()) list.reserve(list.size() + list.size() / 4 + 16);
  }

  std::size_t index_of(ULONG id) const {
    return std::lower_bound(ids_.begin(), ids_.end(), id) - ids_.begin();
  }

  std::vector<ULONG> ids_;
  /// Null where an entity was freed.
  std::vector<CEntity *> entities_;
  std::size_t gaps_ = 0;
};

} // namespace es::detail
