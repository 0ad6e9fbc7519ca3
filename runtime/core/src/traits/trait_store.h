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
  /// Where its store lists it. The store keeps this up to date.
  const std::uint32_t *place;
};

/// All traits of one type in one world, in arrays. A trait never moves. They are updated by rising entity id,
/// so where each lies has no effect on a simulation, and need not be saved.
class TraitStore {
public:
  explicit TraitStore(const TraitType &type) : type_(type) {}

  /// The new trait is idle and has no defaults yet.
  AttachedTrait add(CEntity &entity);
  void remove(const AttachedTrait &attached);
  void set_state(const AttachedTrait &attached, TraitState state);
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
    std::vector<std::uint32_t> places;
  };
  struct Room {
    std::byte *memory;
    std::uint32_t *place;
  };
  struct Listed {
    TraitSlot slot;
    std::uint32_t *place;
  };

  ULONG id_of(const std::byte *memory) const;
  bool is_sparse() const { return gone_ * 64 > places_.size(); }
  void grow();
  void order_newcomers();
  /// Puts all in order, and makes the rooms of those that are gone free.
  void rebuild();

  const TraitType &type_;
  std::vector<Block> blocks_;
  /// Every room is in exactly one of these three. The next to be used is at the back of `free_`.
  std::vector<TraitSlot> ordered_;
  std::vector<TraitSlot> newcomers_;
  std::vector<Room> free_;
  /// For each of `ordered_` and then of `newcomers_`, the number that holds its index here.
  std::vector<std::uint32_t *> places_;
  /// How many of those are gone.
  std::size_t gone_ = 0;
  /// For `rebuild`, and kept so that it need not allocate.
  std::vector<Listed> staying_;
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
