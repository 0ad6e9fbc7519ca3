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

  void push(CEntity &receiver, const CEntityEvent &event) {
    const EventType *type = event.es_event_type();
    if (type == nullptr || type->detail.size > kBlockSize) [[unlikely]] {
      // `MakeCopy` is not const in the classic interface, and changes nothing.
      entries_.push_back({&receiver, const_cast<CEntityEvent &>(event).MakeCopy(), Entry::Storage::OnHeap});
    } else {
      entries_.push_back({&receiver, type->detail.copy(reserve(aligned_size(type->detail.size)), event),
                          type->detail.is_trivial ? Entry::Storage::Trivial : Entry::Storage::InBlock});
    }
    receiver.AddReference();
  }

  /// Returns where the caller must make a trivial event, or null if that would need an allocation.
  void *push_room(CEntity &receiver, std::size_t size) {
    if (size > room_ || entries_.size() == entries_.capacity()) return nullptr;
    void *memory = reserve(size);
    entries_.push_back({&receiver, static_cast<CEntityEvent *>(memory), Entry::Storage::Trivial});
    receiver.AddReference();
    return memory;
  }

  std::size_t size() const { return entries_.size(); }
  /// By value, because delivering an event may queue more.
  Entry operator[](std::size_t index) const { return entries_[index]; }

  /// Lets go of the first `count` entries. Destructors that this runs may queue more.
  void release(std::size_t count);

private:
  static constexpr std::size_t kBlockSize = std::size_t{16} << 10;

  void *reserve(std::size_t size) {

    if (size > room_) [[unlikely]]
      next_block();
    room_ -= size;
    return std::exchange(cursor_, cursor_ + size);
  }
  void next_block();

  std::vector<Entry> entries_;
  std::vector<std::unique_ptr<std::byte[]>> blocks_;
  std::size_t blocks_in_use_ = 0;
  std::byte *cursor_ = nullptr;
  std::size_t room_ = 0;
};

} // namespace es::detail
