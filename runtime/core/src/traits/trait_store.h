#pragma once

#include <es/entity.h>

#include <algorithm>
#include <map>
#include <memory>
#include <vector>

namespace es::detail {

struct AttachedTrait {
  const TraitType *type;
  CTrait *trait;
  TraitSlot slot;
};

/// All traits of one type in one world, in arrays. A trait never moves. They are updated by rising entity id,
/// so where each lies has no effect on a simulation, and need not be saved.
class TraitStore {
public:
  explicit TraitStore(const TraitType &type) : type_(type) {}

  /// The new trait is idle and has no defaults yet.
  AttachedTrait add(CEntity &entity);
  void remove(const AttachedTrait &attached);
  /// Must follow when a rollback takes the id from an entity that has this trait.
  void note_lost_id() { has_lost_ids_ = true; }

  /// Those that are added meanwhile wait for the next time. None may be removed meanwhile.
  void update();
  /// Whether `update` would do nothing.
  bool idle() const;

private:
  struct FreeAligned {
    std::align_val_t alignment;
    void operator()(std::byte *memory) const { ::operator delete(memory, alignment); }
  };
  struct Block {
    std::unique_ptr<std::byte, FreeAligned> memory;
    std::vector<TraitState> states;
  };

  ULONG id_of(TraitSlot slot) const;
  bool is_sparse() const { return gone_ * 64 > listed_; }
  void grow();
  void order_newcomers();
  /// Puts all in order, and makes the slots of those that are gone free.
  void rebuild();

  const TraitType &type_;
  std::vector<Block> blocks_;
  /// Every slot is in exactly one of these three. The next to be used is at the back of `free_`.
  std::vector<TraitSlot> ordered_;
  std::vector<TraitSlot> newcomers_;
  std::vector<TraitSlot> free_;
  /// How many are in `ordered_` and `newcomers_`, and how many of those are gone.
  std::size_t listed_ = 0;
  std::size_t gone_ = 0;
  ULONG last_id_ = 0;
  /// From a slot's memory to its `CTrait`.
  std::ptrdiff_t base_offset_ = 0;
  /// Whether the order of ids may differ from that of memory.
  bool is_scattered_ = false;
  bool is_updating_ = false;
  /// Whether `ordered_` may have some whose id has become 0.
  bool has_lost_ids_ = false;
};

/// The traits of a world.
class TraitStores {
public:
  TraitStore &of(const TraitType &type) { return stores_.try_emplace(type.id, type).first->second; }

  bool empty() const { return stores_.empty(); }
  void update() {
    for (auto &[id, store] : stores_) store.update();
  }
  bool idle() const {
    return std::ranges::all_of(stores_, [](const auto &entry) { return entry.second.idle(); });
  }

  /// The entity whose `HandleEvent` is being called with an event that is not for its traits, or that they
  /// have passed.
  const CEntity *passed = nullptr;

private:
  /// By trait id, which is the order of their updates.
  std::map<ULONG, TraitStore> stores_;
};

} // namespace es::detail
