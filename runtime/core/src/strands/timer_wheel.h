#pragma once

#include <es/entity.h>

#include <array>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

namespace es::detail {

/// All timers of a world. Setting and cancelling take constant time, and a tick costs only what is due in it.
///
/// The timers of one tick are a list of chunks, which are arrays of strands in the order they were set.
/// Reading arrays lets the processor fetch many strands at once, which a list through the strands would
/// not. The next `kNearTicks` ticks are slots of a ring; later ones are in a hash table.
class TimerWheel {
public:
  void set(Strand &strand, std::int64_t now, std::int64_t due) {
    cancel(strand);
    const bool far = due - now >= kNearTicks;
    Chunk *&newest = far ? far_[due] : near_[slot_of(due)];
    if (newest == nullptr || newest->used == kCells) add_chunk(newest, due, far);
    append(strand, *newest);
    latest_ = newest;
    forget_delay();
  }

  /// Says what delay the timer that was just set stands for, until the tick ends or the next one is set.
  void remember_delay(TIME delay) { latest_delay_ = delay; }
  void forget_delay() { latest_delay_ = std::numeric_limits<TIME>::quiet_NaN(); }

  /// The short way to set a timer, if it can be taken. Strands that wake together mostly sleep alike again.
  bool set_like_latest(Strand &strand, TIME delay) {
    if (delay != latest_delay_ || latest_->used == kCells || strand.en_lnInTimers.cell_ != nullptr)
      return false;
    append(strand, *latest_);
    return true;
  }

  void cancel(Strand &strand) {
    if (strand.en_lnInTimers.cell_ != nullptr) unlink(strand);
  }

  static std::optional<std::int64_t> due_tick(const Strand &strand) {
    Strand **cell = strand.en_lnInTimers.cell_;
    return cell == nullptr ? std::nullopt : std::optional(chunk_of(cell).due);
  }
  /// The strand whose timer was set for the same tick just before this one's, which must be set, or null.
  const Strand *set_before(const Strand &strand) const;
  bool empty() const { return chunks_in_use_ == 0; }

  /// Clears the timers of a tick and returns their strands, the one set last first, each with a reference
  /// added to its entity. The list lasts until the next call.
  std::span<Strand *const> expire(std::int64_t tick);

  /// Calls `visit` with each strand and its tick. Those of one tick come in the order they were set.
  template <class Visit> void for_each(const Visit &visit) const {
    for (const Chunk *chunk : lists()) {
      while (chunk->older != nullptr) chunk = chunk->older;
      for (; chunk != nullptr; chunk = chunk->newer)
        for (const Strand *strand : std::span(chunk->cells.data(), chunk->used))
          if (strand != nullptr) visit(*strand, chunk->due);
    }
  }

  /// Cancels every timer.
  void clear();

private:
  static constexpr std::int64_t kNearTicks = 256;
  static constexpr std::size_t kChunkSize = 256;
  static constexpr std::size_t kCells = (kChunkSize - 32) / sizeof(void *);
  static constexpr std::size_t kChunksPerSlab = 64;

  /// Aligned to its size, so that a cell leads to its chunk.
  struct alignas(kChunkSize) Chunk {
    Chunk *older;
    Chunk *newer;
    std::int64_t due;
    std::uint32_t used;
    std::uint16_t cancelled;
    bool far;
    std::array<Strand *, kCells> cells;
  };
  static_assert(sizeof(Chunk) == kChunkSize);

  static std::size_t slot_of(std::int64_t tick) { return static_cast<std::size_t>(tick) % kNearTicks; }
  static void append(Strand &strand, Chunk &chunk) {
    Strand **cell = &chunk.cells[chunk.used++];
    *cell = &strand;
    strand.en_lnInTimers.cell_ = cell;
  }
  static Chunk &chunk_of(Strand **cell) {
    auto *address = reinterpret_cast<char *>(cell);
    return *reinterpret_cast<Chunk *>(address - reinterpret_cast<std::uintptr_t>(address) % kChunkSize);
  }
  /// The newest chunk of each list.
  std::vector<const Chunk *> lists() const;
  std::size_t expire_chunks(Chunk *chunk, std::size_t count);
  void add_chunk(Chunk *&newest, std::int64_t due, bool far);
  void unlink(Strand &strand);
  void recycle(Chunk &chunk) {
    chunk.older = std::exchange(spare_, &chunk);
    --chunks_in_use_;
    forget_delay();
  }

  std::array<Chunk *, kNearTicks> near_{};
  std::pmr::unsynchronized_pool_resource far_nodes_{std::pmr::new_delete_resource()};
  std::pmr::unordered_map<std::int64_t, Chunk *> far_{&far_nodes_};
  /// The chunk of the timer set last. It is valid while the delay is a number.
  Chunk *latest_ = nullptr;
  TIME latest_delay_ = std::numeric_limits<TIME>::quiet_NaN();
  /// Never shrinks, so that filling it needs no check for room per strand.
  std::vector<Strand *> expired_;
  Chunk *spare_ = nullptr;
  std::size_t chunks_in_use_ = 0;
  std::vector<std::unique_ptr<Chunk[]>> slabs_;
};

} // namespace es::detail
