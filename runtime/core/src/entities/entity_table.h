#pragma once

#include <es/entity.h>

#include <algorithm>
#include <unordered_set>
#include <utility>
#include <vector>

namespace es::detail {

/// Every entity in memory, by rising id.
class EntityTable {
public:
  /// The id must be higher than any before it, or else `sort` must follow.
  void add(CEntity &entity) {
    // After a rollback, ids come again.
    for (; !ids_.empty() && ids_.back() >= entity.en_ulID && entities_.back() == nullptr; --gaps_) {
      ids_.pop_back();
      entities_.pop_back();
    }
    if (!ids_.empty() && ids_.back() >= entity.en_ulID) is_sorted_ = false;
    grow(ids_);
    grow(entities_);
    ids_.push_back(entity.en_ulID);
    entities_.push_back(&entity);
  }

  void sort() {
    if (std::exchange(is_sorted_, true)) return;
    std::erase(entities_, nullptr);
    const auto by_id = [](const CEntity *a, const CEntity *b) { return a->en_ulID < b->en_ulID; };
    const auto newcomers = std::ranges::is_sorted_until(entities_, by_id);
    std::sort(newcomers, entities_.end(), by_id);
    std::ranges::inplace_merge(entities_, newcomers, by_id);
    ids_.resize(entities_.size());
    std::ranges::transform(entities_, ids_.begin(), &CEntity::en_ulID);
    gaps_ = 0;
  }

  void remove(CEntity &entity) {
    if (entity.en_ulID == 0) {
      disowned_.erase(&entity);
      return;
    }
    entities_[is_sorted_ ? index_of(entity.en_ulID)
                         : std::ranges::find(entities_, &entity) - entities_.begin()] = nullptr;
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

  /// Takes away the id of an entity that a rollback has undone, so that another can have it.
  void disown(CEntity &entity) {
    remove(entity);
    entity.en_ulID = 0;
    disowned_.insert(&entity);
  }
  const std::unordered_set<CEntity *> &disowned() const { return disowned_; }

  CEntity *find(ULONG id) const {
    const std::size_t index = index_of(id);
    return index < ids_.size() && ids_[index] == id ? entities_[index] : nullptr;
  }

  std::size_t size() const { return entities_.size() - gaps_ + disowned_.size(); }
  /// Null where an entity was freed. Valid until one is added or removed.
  std::span<CEntity *const> slots() const { return entities_; }

  /// A copy, since whatever is done with the entities may add or free some.
  std::vector<CEntity *> all() const {
    std::vector<CEntity *> result = entities_;
    if (gaps_ > 0) std::erase(result, nullptr);
    return result;
  }

  /// The same, without the destroyed ones.
  std::vector<CEntity *> alive() const {
    std::vector<CEntity *> result = all();
    std::erase_if(result, [](const CEntity *entity) { return (entity->GetFlags() & ENF_DELETED) != 0; });
    return result;
  }

private:
  /// By an eighth, because doubling would waste more per entity than the table needs.
  template <class T> static void grow(std::vector<T> &list) {
    if (list.size() == list.capacity()) list.reserve(list.size() + list.size() / 8 + 16);
  }

  std::size_t index_of(ULONG id) const {
    // Ids are dense until entities are freed, so the answer is often right there.
    if (!ids_.empty())
      if (const std::size_t guess = id - ids_.front(); guess < ids_.size() && ids_[guess] == id) return guess;
    return std::lower_bound(ids_.begin(), ids_.end(), id) - ids_.begin();
  }

  std::vector<ULONG> ids_;
  /// Null where an entity was freed.
  std::vector<CEntity *> entities_;
  std::size_t gaps_ = 0;
  bool is_sorted_ = true;
  std::unordered_set<CEntity *> disowned_;
};

} // namespace es::detail
