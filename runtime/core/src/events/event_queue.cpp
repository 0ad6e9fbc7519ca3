#include "events/event_queue.h"

#include <algorithm>

namespace es::detail {

void EventQueue::push(CEntity &receiver, const CEntityEvent &event) {
  const EventType *type = event.es_event_type();
  CEntityEvent *copy = nullptr;
  Entry::Storage storage = Entry::Storage::OnHeap;
  if (type == nullptr || type->detail.size > kBlockSize) {
    // `MakeCopy` is not const in the classic interface, and changes nothing.
    copy = const_cast<CEntityEvent &>(event).MakeCopy();
  } else {
    const std::size_t size = aligned_size(type->detail.size);
    if (size > room_) {
      if (blocks_in_use_ == blocks_.size())
        blocks_.push_back(std::make_unique_for_overwrite<std::byte[]>(kBlockSize));
      cursor_ = blocks_[blocks_in_use_++].get();
      room_ = kBlockSize;
    }
    copy = type->detail.copy(take(size), event);
    storage = type->detail.is_trivial ? Entry::Storage::Trivial : Entry::Storage::InBlock;
  }
  if (size_ == capacity_) {
    entries_.resize(2 * capacity_ + 16);
    capacity_ = entries_.size();
  }
  add(receiver, copy, storage);
}

void EventQueue::release(std::size_t count) {
  for (std::size_t index = 0; index < count; ++index) {
    const auto [receiver, event, storage] = entries_[index];
    if (storage != Entry::Storage::Trivial) [[unlikely]] {
      if (storage == Entry::Storage::InBlock)
        event->~CEntityEvent();
      else
        delete event;
    }
    receiver->RemReference();
  }
  std::copy_n(entries_.data() + count, size_ - count, entries_.data());
  size_ -= count;
  if (size_ == 0) blocks_in_use_ = room_ = 0;
}

} // namespace es::detail
