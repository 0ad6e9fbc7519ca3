#pragma once

#include <es/entity.h>

#include <memory>
#include <vector>

namespace es::detail {

/// Room for one trait.
struct TraitSlot {
  std::byte *memory;
  TraitState *state;
};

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

  /// Those that are added meanwhile wait for the next time. None may be removed meanwhile.
  void update();
  /// Whether `update` would do nothing.
  bool idle() const;

private:
  /// Neighbours in memory that are also neighbours in the order.
  struct Run {
    TraitSlot first;
    std::size_t count;
  };
  struct FreeAligned {
    std::align_val_t alignment;
    void operator()(std::byte *memory) const { ::operator delete(memory, alignment); }
  };
  struct Block {
    std::unique_ptr<std::byte, FreeAligned> memory;
    std::vector<TraitState> states;
  };

  TraitSlot nth(TraitSlot first, std::size_t index) const {
    return {first.memory + index * type_.detail.size, first.state + index};
  }
  ULONG id_of(TraitSlot slot) const;
  bool is_sparse() const { return gone_ * 4 > listed_; }
  void grow();
  void append(TraitSlot slot);
  void order_newcomers();
  /// Puts all in order, and makes the slots of those that are gone free.
  void rebuild();

  const TraitType &type_;
  std::vector<Block> blocks_;
  /// Every slot is in exactly one of these three. The next to be used is at the back of `free_`.
  std::vector<Run> runs_;
  std::vector<TraitSlot> newcomers_;
  std::vector<TraitSlot> free_;
  /// How many are in `runs_` and `newcomers_`, and how many of those are gone.
  std::size_t listed_ = 0;
  std::size_t gone_ = 0;
  ULONG last_id_ = 0;
  /// From a slot's memory to its `CTrait`.
  std::ptrdiff_t base_offset_ = 0;
  bool is_updating_ = false;
};

} // namespace es::detail
