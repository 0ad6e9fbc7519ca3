#pragma once

#include <es/entity.h>

#include <memory>
#include <utility>
#include <vector>

namespace es::detail {

/// The world's events, first in, first out. Each holds a copy of its event and a reference to its receiver
/// until `clear`. The copies lie in blocks that are kept for the next drain.
class EventQueue {
public:
  struct Entry {
    CEntity *receiver;
    CEntityEvent *event;
    enum class Storage : std::uint8_t { Trivial, InBlock, OnHeap } storage;
  };

  EventQueue() = default;
  EventQueue(const EventQueue &) = delete;
  EventQueue &operator=(const EventQueue &) = delete;

  void push(CEntity &receiver, const CEntityEvent &event);

  /// Returns where the caller must make a trivial event, or null if that would need an allocation.
  void *push_room(CEntity &receiver, std::size_t size) {
    if (size > room_ || size_ == capacity_) return nullptr;
    void *memory = take(size);
    add(receiver, static_cast<CEntityEvent *>(memory), Entry::Storage::Trivial);
    return memory;
  }

  std::size_t size() const { return size_; }
  /// Valid until the next push.
  const Entry &operator[](std::size_t index) const { return entries_[index]; }

  /// Lets go of the first `count` entries. Destructors that this runs may queue more.
  void release(std::size_t count);

private:
  static constexpr std::size_t kBlockSize = std::size_t{16} << 10;

  void *take(std::size_t size) {
    room_ -= size;
    return std::exchange(cursor_, cursor_ + size);
  }

  void add(CEntity &receiver, CEntityEvent *event, Entry::Storage storage) {
    Entry &entry = entries_[size_++];
    entry.receiver = &receiver;
    entry.event = event;
    entry.storage = storage;
    receiver.AddReference();
  }

  /// Filled in place: `push_back` copies an entry through the stack, which costs as much as delivering it.
  std::vector<Entry> entries_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
  std::vector<std::unique_ptr<std::byte[]>> blocks_;
  std::size_t blocks_in_use_ = 0;
  std::byte *cursor_ = nullptr;
  std::size_t room_ = 0;
};

} // namespace es::detail
