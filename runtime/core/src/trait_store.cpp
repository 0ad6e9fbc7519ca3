#include "trait_store.h"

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
    free_.push_back(nth({block.memory.get(), block.states.data()}, index));
}

ULONG TraitStore::id_of(TraitSlot slot) const {
  return std::launder(reinterpret_cast<const CTrait *>(slot.memory + base_offset_))->GetEntity()->en_ulID;
}

void TraitStore::append(TraitSlot slot) {
  const TraitSlot next = runs_.empty() ? TraitSlot{} : nth(runs_.back().first, runs_.back().count);
  if (next.memory == slot.memory && next.state == slot.state)
    ++runs_.back().count;
  else
    runs_.push_back({slot, 1});
}

void TraitStore::order_newcomers() {
  for (const TraitSlot slot : newcomers_) {
    if (*slot.state == TraitState::Gone) continue;
    if (const ULONG id = id_of(slot); id <= std::exchange(last_id_, id)) {
      rebuild();
      return;
    }
  }
  for (const TraitSlot slot : newcomers_) append(slot);
  newcomers_.clear();
}

void TraitStore::rebuild() {
  using Member = std::pair<ULONG, TraitSlot>;
  std::vector<Member> members;
  members.reserve(listed_ - gone_);
  const auto sort_out = [&](TraitSlot slot) {
    if (*slot.state == TraitState::Gone)
      free_.push_back(slot);
    else
      members.emplace_back(id_of(slot), slot);
  };
  for (const Run &run : std::exchange(runs_, {}))
    for (std::size_t index = 0; index < run.count; ++index) sort_out(nth(run.first, index));
  for (const TraitSlot slot : std::exchange(newcomers_, {})) sort_out(slot);

  const auto unsorted = std::ranges::is_sorted_until(members, {}, &Member::first);
  std::ranges::sort(unsorted, members.end(), {}, &Member::first);
  std::ranges::inplace_merge(members, unsorted, {}, &Member::first);
  for (const Member &member : members) append(member.second);
  last_id_ = members.empty() ? 0 : members.back().first;
  listed_ = members.size();
  gone_ = 0;
  // So that the next ones to come are neighbours wherever they can be.
  if (!std::ranges::is_sorted(free_, std::greater(), &TraitSlot::memory))
    std::ranges::sort(free_, std::greater(), &TraitSlot::memory);
}

void TraitStore::update() {
  if (type_.detail.update == nullptr) return;
  if (is_sparse()) rebuild();
  order_newcomers();
  is_updating_ = true;
  for (const Run &run : runs_) type_.detail.update(run.first.memory, run.first.state, run.count);
  is_updating_ = false;
}

bool TraitStore::idle() const {
  return type_.detail.update == nullptr || std::ranges::none_of(blocks_, [](const Block &block) {
           return std::ranges::find(block.states, TraitState::Active) != block.states.end();
         });
}

} // namespace es::detail
