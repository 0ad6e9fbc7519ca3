#include "traits/trait_store.h"

#include <algorithm>
#include <utility>

namespace es::detail {

AttachedTrait TraitStore::add(CEntity &entity) {
  if (free_.empty() && is_sparse() && !is_updating_) rebuild();
  if (free_.empty()) grow();
  const TraitSlot slot = free_.back();
  free_.pop_back();
  CTrait *trait = nullptr;
  try {
    trait = type_.detail.construct(slot.memory);
  } catch (...) {
    free_.push_back(slot);
    throw;
  }
  trait->es_entity_ = &entity;
  base_offset_ = reinterpret_cast<std::byte *>(trait) - slot.memory;
  *slot.state = TraitState::Idle;
  newcomers_.push_back(slot);
  ++listed_;
  return {&type_, trait, slot};
}

void TraitStore::remove(const AttachedTrait &attached) {
  // Marked last, so that nothing that the destructor sets off can be given this slot.
  type_.detail.destroy(*attached.trait);
  *attached.slot.state = TraitState::Gone;
  ++gone_;
}

void TraitStore::grow() {
  // Blocks start small, since most worlds have few of each trait.
  constexpr std::size_t kFewest = 8;
  constexpr std::size_t kMostBytes = 65536;
  const std::size_t size = type_.detail.size;
  const std::size_t count = std::clamp(listed_, kFewest, std::max(kFewest, kMostBytes / size));
  const std::align_val_t alignment{type_.detail.alignment};
  Block &block = blocks_.emplace_back(
      Block{{static_cast<std::byte *>(::operator new(count * size, alignment)), FreeAligned{alignment}},
            std::vector<TraitState>(count)});
  for (std::size_t index = count; index-- > 0;)
    free_.push_back({block.memory.get() + index * size, &block.states[index]});
}

ULONG TraitStore::id_of(TraitSlot slot) const {
  return std::launder(reinterpret_cast<const CTrait *>(slot.memory + base_offset_))->GetEntity()->en_ulID;
}

void TraitStore::order_newcomers() {
  for (const TraitSlot slot : newcomers_) {
    if (*slot.state == TraitState::Gone) continue;
    if (const ULONG id = id_of(slot); id <= std::exchange(last_id_, id)) {
      rebuild();
      return;
    }
  }
  ordered_.insert(ordered_.end(), newcomers_.begin(), newcomers_.end());
  newcomers_.clear();
}

void TraitStore::rebuild() {
  ordered_.insert(ordered_.end(), newcomers_.begin(), newcomers_.end());
  const auto is_gone = [](TraitSlot slot) { return *slot.state == TraitState::Gone; };
  const auto newcomers = std::ssize(newcomers_) - std::ranges::count_if(newcomers_, is_gone);
  newcomers_.clear();
  std::ranges::copy_if(ordered_, std::back_inserter(free_), is_gone);
  std::erase_if(ordered_, is_gone);

  const auto id = [this](TraitSlot slot) { return id_of(slot); };
  const auto unsorted = ordered_.end() - newcomers;
  if (std::exchange(has_lost_ids_, false))
    std::stable_partition(ordered_.begin(), unsorted, [&](TraitSlot slot) { return id(slot) == 0; });
  std::ranges::sort(unsorted, ordered_.end(), {}, id);
  if (newcomers > 0 && unsorted != ordered_.begin() && id(*unsorted) < id(unsorted[-1]))
    std::ranges::inplace_merge(ordered_, unsorted, {}, id);
  last_id_ = ordered_.empty() ? 0 : id(ordered_.back());
  listed_ = ordered_.size();
  gone_ = 0;
  is_scattered_ = !ordered_.empty();
  // So that the next ones to come are neighbours wherever they can be.
  if (!std::ranges::is_sorted(free_, std::greater(), &TraitSlot::memory))
    std::ranges::sort(free_, std::greater(), &TraitSlot::memory);
}

void TraitStore::update() {
  if (type_.detail.update == nullptr) return;
  if (is_sparse()) rebuild();
  order_newcomers();
  is_updating_ = true;
  type_.detail.update(ordered_, is_scattered_);
  is_updating_ = false;
}

bool TraitStore::idle() const {
  return type_.detail.update == nullptr || std::ranges::none_of(blocks_, [](const Block &block) {
           return std::ranges::find(block.states, TraitState::Active) != block.states.end();
         });
}

} // namespace es::detail
