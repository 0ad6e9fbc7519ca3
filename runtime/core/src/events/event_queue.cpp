#include "events/event_queue.h"

#include <algorithm>

namespace es::detail {

void EventQueue::push(CEntity &receiver, const CEntityEvent &event) {
  const EventType *type = event.es_event_type();
  const bool is_on_heap = type == nullptr || type->detail.size > kBlockSize;
  CEntityEvent *copy = nullptr;
  if (is_on_heap) {
    // `MakeCopy` is not const in the classic interface, and changes nothing.
    copy = const_cast<CEntityEvent &>(event).MakeCopy();
  } else {
    const std::size_t size = aligned_size(type->detail.size);
    if (size > room()) {
      if (blocks_in_use_ == blocks_.size())
        blocks_.push_back(std::make_unique_for_overwrite<std::byte[]>(kBlockSize));
      tail_.cursor = blocks_[blocks_in_use_++].get();
      block_end_ = tail_.cursor + kBlockSize;
    }
    close_tail();
    copy = type->detail.copy(std::exchange(tail_.cursor, tail_.cursor + size), event);
  }
  close_tail();
  if (tail_.count == entries_.size()) {
    entries_.resize(2 * entries_.size() + 16);
    tail_.entries = entries_.data();
  }
  if (is_on_heap || !type->detail.is_trivial) owned_.push_back({tail_.count, is_on_heap});
  entries_[tail_.count++] = {&receiver, copy};
  receiver.AddReference();
}

void EventQueue::release_receivers(std::size_t begin, std::size_t end) {
  while (begin < end) {
    // Only the last of a run of events for one receiver can free it, which may move the entries.
    CEntity *const receiver = entries_[begin].receiver;
    const std::size_t first = begin++;
    while (begin < end && entries_[begin].receiver == receiver) ++begin;
    receiver->en_ctReferences -= static_cast<INDEX>(begin - first - 1);
    receiver->RemReference();
  }
}

void EventQueue::release(std::size_t count) {
  std::size_t next = 0;
  std::size_t owned_count = 0;
  while (owned_count < owned_.size() && owned_[owned_count].index < count) {
    const Owned owned = owned_[owned_count++];
    release_receivers(std::exchange(next, owned.index), owned.index);
    if (owned.is_on_heap)
      delete entries_[owned.index].event;
    else
      entries_[owned.index].event->~CEntityEvent();
  }
  release_receivers(next, count);

  owned_.erase(owned_.begin(), owned_.begin() + static_cast<std::ptrdiff_t>(owned_count));
  for (Owned &newer : owned_) newer.index -= count;
  std::copy_n(entries_.data() + count, tail_.count - count, entries_.data());
  tail_.count -= count;
  if (tail_.count > 0) return;
  blocks_in_use_ = 0;
  tail_.cursor = block_end_ = nullptr;
  close_tail();
}

} // namespace es::detail
