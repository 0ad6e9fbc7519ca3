#include "traits/trait_store.h"

#include "world/prefetch.h"

#include <algorithm>
#include <utility>

namespace es::detail {

AttachedTrait TraitStore::add(CEntity &entity) {
  if (free_.empty() && is_sparse() && !is_updating_) rebuild();
  if (free_.empty()) grow();
  const Room room = free_.back();
  free_.pop_back();
  CTrait *trait = nullptr;
  try {
    trait = type_.detail.construct(room.memory);
  } catch (...) {
    free_.push_back(room);
    throw;
  }
  trait->es_entity_ = &entity;
  base_offset_ = reinterpret_cast<std::byte *>(trait) - room.memory;
  *room.place = static_cast<std::uint32_t>(places_.size());
  places_.push_back(room.place);
  newcomers_.emplace_back(room.memory, TraitState::Idle);
  return {&type_, trait, room.place};
}

void TraitStore::set_state(const AttachedTrait &attached, TraitState state) {
  const std::size_t index = *attached.place;
  TraitSlot &slot = index < ordered_.size() ? ordered_[index] : newcomers_[index - ordered_.size()];
  slot = {slot.memory(), state};
}

void TraitStore::remove(const AttachedTrait &attached) {
  // Marked last, so that nothing that the destructor sets off can be given this room.
  type_.detail.destroy(*attached.trait);
  set_state(attached, TraitState::Gone);
  ++gone_;
}

void TraitStore::grow() {
  // Blocks start small, since most worlds have few of each trait.
  constexpr std::size_t kFewest = 8;
  constexpr std::size_t kMostBytes = 65536;
  const std::size_t size = type_.detail.size;
  const std::size_t count = std::clamp(places_.size(), kFewest, std::max(kFewest, kMostBytes / size));
  // So that a trait lies in as few lines as its size allows.
  const std::align_val_t alignment{std::max(type_.detail.alignment, kCacheLine)};
  Block &block = blocks_.emplace_back(
      Block{{static_cast<std::byte *>(::operator new(count * size, alignment)), FreeAligned{alignment}},
            std::vector<std::uint32_t>(count)});
  for (std::size_t index = count; index-- > 0;)
    free_.push_back({block.memory.get() + index * size, &block.places[index]});
}

ULONG TraitStore::id_of(const std::byte *memory) const {
  return std::launder(reinterpret_cast<const CTrait *>(memory + base_offset_))->GetEntity()->en_ulID;
}

void TraitStore::order_newcomers() {
  for (const TraitSlot slot : newcomers_) {
    if (slot.state() == TraitState::Gone) continue;
    if (const ULONG id = id_of(slot.memory()); id <= std::exchange(last_id_, id)) {
      rebuild();
      return;
    }
  }
  ordered_.insert(ordered_.end(), newcomers_.begin(), newcomers_.end());
  newcomers_.clear();
}

void TraitStore::rebuild() {
  const std::size_t ordered_count = ordered_.size();
  ordered_.insert(ordered_.end(), newcomers_.begin(), newcomers_.end());
  newcomers_.clear();
  staying_.clear();
  std::ptrdiff_t newcomers = 0;
  for (std::size_t index = 0; index < ordered_.size(); ++index) {
    if (ordered_[index].state() == TraitState::Gone) {
      free_.push_back({ordered_[index].memory(), places_[index]});
    } else {
      staying_.push_back({ordered_[index], places_[index]});
      newcomers += index >= ordered_count ? 1 : 0;
    }
  }

  const auto id = [this](const Listed &listed) { return id_of(listed.slot.memory()); };
  const auto unsorted = staying_.end() - newcomers;
  if (std::exchange(has_lost_ids_, false))
    std::stable_partition(staying_.begin(), unsorted, [&](const Listed &listed) { return id(listed) == 0; });
  std::ranges::sort(unsorted, staying_.end(), {}, id);
  if (newcomers > 0 && unsorted != staying_.begin() && id(*unsorted) < id(unsorted[-1]))
    std::ranges::inplace_merge(staying_, unsorted, {}, id);
  last_id_ = staying_.empty() ? 0 : id(staying_.back());

  ordered_.clear();
  places_.clear();
  for (const auto &[slot, place] : staying_) {
    *place = static_cast<std::uint32_t>(places_.size());
    places_.push_back(place);
    ordered_.push_back(slot);
  }
  gone_ = 0;
  is_scattered_ = !ordered_.empty();
  // So that the next ones to come are neighbours wherever they can be.
  if (!std::ranges::is_sorted(free_, std::greater(), &Room::memory))
    std::ranges::sort(free_, std::greater(), &Room::memory);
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
  const auto has_active = [](const std::vector<TraitSlot> &slots) {
    return std::ranges::find(slots, TraitState::Active, &TraitSlot::state) != slots.end();
  };
  return type_.detail.update == nullptr || (!has_active(ordered_) && !has_active(newcomers_));
}

} // namespace es::detail
