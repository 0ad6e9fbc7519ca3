#pragma once

#include <es/entity.h>

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

namespace es::detail {

/// The world's events, first in, first out. Each holds a copy of its event and a reference to its receiver
/// until `release`. The copies lie in blocks that are kept for the next drain.
class EventQueue {
public:
  using Entry = QueuedEvent;

  EventQueue() = default;
  EventQueue(const EventQueue &) = delete;
  EventQueue &operator=(const EventQueue &) = delete;

  void push(CEntity &receiver, const CEntityEvent &event);

  QueueTail &tail() { return tail_; }
  /// Lets senders add trivial events through the tail, until the block is full or the queue empty.
  void open_tail() {
    tail_.open_room = std::min(room(), (entries_.size() - tail_.count) * sizeof(CEntityEvent));
  }
  /// Must follow whatever makes sending more than queueing: an observer, or a mode that drops events.
  void close_tail() { tail_.open_room = 0; }

  std::size_t size() const { return tail_.count; }
  /// Valid until the next push.
  const Entry &operator[](std::size_t index) const { return entries_[index]; }

  /// Lets go of the first `count` entries. Destructors that this runs may queue more.
  void release(std::size_t count);

private:
  static constexpr std::size_t kBlockSize = std::size_t{16} << 10;

  /// An entry whose event has a destructor to run.
  struct Owned {
    std::size_t index;
    bool is_on_heap;
  };

  std::size_t room() const { return static_cast<std::size_t>(block_end_ - tail_.cursor); }
  void release_receivers(std::size_t begin, std::size_t end);

  QueueTail tail_;
  /// The tail says how many are in use.
  std::vector<Entry> entries_;
  /// By rising index.
  std::vector<Owned> owned_;
  std::vector<std::unique_ptr<std::byte[]>> blocks_;
  std::size_t blocks_in_use_ = 0;
  std::byte *block_end_ = nullptr;
};

} // namespace es::detail
