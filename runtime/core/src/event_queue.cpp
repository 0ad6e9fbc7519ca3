#include "event_queue.h"

namespace es::detail {

void EventQueue::next_block() {
  if (blocks_in_use_ == blocks_.size())
    blocks_.push_back(std::make_unique_for_overwrite<std::byte[]>(kBlockSize));
  cursor_ = blocks_[blocks_in_use_++].get();
  room_ = kBlockSize;
}

void EventQueue::release(std::size_t count) {
  for (std::size_t index = 0; index < count; ++index) {
    const Entry entry = entries_[index];
    if (entry.storage != Entry::Storage::Trivial) [[unlikely]] {
      if (entry.storage == Entry::Storage::InBlock)
        entry.event->~CEntityEvent();
      else
        delete entry.event;
    }
    entry.receiver->RemReference();
  }
  entries_.erase(entries_.begin(), entries_.begin() + static_cast<std::ptrdiff_t>(count));
  if (entries_.empty()) blocks_in_use_ = room_ = 0;
}

} // namespace es::detail
