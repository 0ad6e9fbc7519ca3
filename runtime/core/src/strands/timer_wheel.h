#pragma once

#include <es/entity.h>

#include <array>
#include <bit>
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
  /// Stands for a list: just past the cell that was filled last, or null.
  using End = Strand **;

  void set(Strand &strand, std::int64_t now, std::int64_t due) {
    cancel(strand);
    const bool far = due - now >= kNearTicks;
    End &end = far ? far_[due] : near_[slot_of(due)];
    if (is_full(end)) add_chunk(end, due, far);
    append(strand, end);
  }

  /// `set` in two quicker steps. This gives the list for a delay in ticks, which is rounded up, or null
  /// unless that is a later tick of the ring. It is good until the tick ends.
  End *near_list(std::int64_t now, double ticks) {
    // Positive doubles are ordered like their bits, so one comparison also refuses what is no number. And the
    // whole part of the next smaller double is one less than `ticks` rounded up.
    const std::uint64_t smaller = std::bit_cast<std::uint64_t>(ticks) - 1;
    if (smaller >= std::bit_cast<std::uint64_t>(double{kNearTicks - 1})) return nullptr;
    return &near_[slot_of(now + static_cast<std::int64_t>(std::bit_cast<double>(smaller)) + 1)];
  }
  /// For a timer that is clear. If this returns false, the list needs `append_to_new_chunk`.
  static bool try_append(Strand &strand, End &end) {
    if (is_full(end)) return false;
    append(strand, end);
    return true;
  }
  void append_to_new_chunk(Strand &strand, std::int64_t now, End &end) {
    add_chunk(end, now + static_cast<std::int64_t>(slot_of(&end - near_.data() - now)), /*far=*/false);
    append(strand, end);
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

  static constexpr std::size_t kLead = 8;
  /// Clears the timers of a tick and returns their strands, the one set last first, each with a reference
  /// added to its entity. The list lasts until the next call, and `kLead` cells past its end can be read.
  std::span<Strand *const> expire(std::int64_t tick);

  /// Calls `visit` with each strand and its tick. Those of one tick come in the order they were set.
  template <class Visit> void for_each(const Visit &visit) const {
    for (const End end : lists()) {
      const Chunk *chunk = newest_of(end);
      while (chunk->older != nullptr) chunk = chunk->older;
      for (; chunk != nullptr; chunk = chunk->newer)
        for (const Strand *strand : used_cells(*chunk, end))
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

  /// Aligned to its size, so that a cell leads to its chunk. All but the newest of a list are full.
  struct alignas(kChunkSize) Chunk {
    Chunk *older;
    Chunk *newer;
    std::int64_t due;
    std::uint32_t cancelled;
    bool far;
    alignas(32) std::array<Strand *, kCells> cells;
  };
  static_assert(sizeof(Chunk) == kChunkSize);

  static std::size_t slot_of(std::int64_t tick) { return static_cast<std::size_t>(tick) % kNearTicks; }
  static bool is_full(End end) { return reinterpret_cast<std::uintptr_t>(end) % kChunkSize == 0; }
  static void append(Strand &strand, End &end) {
    Strand **cell = end++;
    *cell = &strand;
    strand.en_lnInTimers.cell_ = cell;
  }
  static Chunk &chunk_of(Strand **cell) {
    auto *address = reinterpret_cast<char *>(cell);
    return *reinterpret_cast<Chunk *>(address - reinterpret_cast<std::uintptr_t>(address) % kChunkSize);
  }
  static Chunk *newest_of(End end) { return end == nullptr ? nullptr : &chunk_of(end - 1); }
  static End end_of_full(Chunk *chunk) { return chunk == nullptr ? nullptr : chunk->cells.data() + kCells; }
  static std::span<Strand *const> used_cells(const Chunk &chunk, End end_of_list) {
    return {chunk.cells.data(), chunk.newer != nullptr ? chunk.cells.data() + kCells : end_of_list};
  }
  std::vector<End> lists() const;
  std::size_t expire_list(End end, std::size_t count);
  void add_chunk(End &end, std::int64_t due, bool far);
  void unlink(Strand &strand);
  void recycle(Chunk &chunk) {
    chunk.older = std::exchange(spare_, &chunk);
    --chunks_in_use_;
  }

  std::array<End, kNearTicks> near_{};
  std::pmr::unsynchronized_pool_resource far_nodes_{std::pmr::new_delete_resource()};
  std::pmr::unordered_map<std::int64_t, End> far_{&far_nodes_};
  /// Never shrinks, so that filling it needs no check for room per strand.
  std::vector<Strand *> expired_;
  Chunk *spare_ = nullptr;
  std::size_t chunks_in_use_ = 0;
  std::vector<std::unique_ptr<Chunk[]>> slabs_;
};

} // namespace es::detail
