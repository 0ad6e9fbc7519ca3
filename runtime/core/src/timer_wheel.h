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
/// The timers of one tick are a list of chunks, which are arrays of entities in the order they were set.
/// Reading arrays lets the processor fetch many entities at once, which a list through the entities would
/// not. The next `kNearTicks` ticks are slots of a ring; later ones are in a hash table.
class TimerWheel {
public:
  void set(CRationalEntity &entity, std::int64_t now, std::int64_t due) {
    cancel(entity);
    const bool far = due - now >= kNearTicks;
    Chunk *&newest = far ? far_[due] : near_[slot_of(due)];
    if (newest == nullptr || newest->used == kCells) add_chunk(newest, due, far);
    append(entity, *newest);
    latest_ = newest;
    forget_delay();
  }

  /// Says what delay the timer that was just set stands for, until the tick ends or the next one is set.
  void remember_delay(TIME delay) { latest_delay_ = delay; }
  void forget_delay() { latest_delay_ = std::numeric_limits<TIME>::quiet_NaN(); }

  /// The short way to set a timer, if it can be taken. Entities that wake together mostly sleep alike again.
  bool set_like_latest(CRationalEntity &entity, TIME delay) {
    if (delay != latest_delay_ || latest_->used == kCells || entity.en_lnInTimers.cell_ != nullptr)
      return false;
    append(entity, *latest_);
    return true;
  }

  void cancel(CRationalEntity &entity) {
    if (entity.en_lnInTimers.cell_ != nullptr) unlink(entity);
  }

  static std::optional<std::int64_t> due_tick(const CRationalEntity &entity);
  bool empty() const { return chunks_in_use_ == 0; }

  /// Clears the timers of a tick and returns their entities, the one set last first, each with a reference
  /// added. The list lasts until the next call.
  std::span<CRationalEntity *const> expire(std::int64_t tick);

  /// Every entity with a timer, in an order such that setting them again in it gives the same firing order.
  std::vector<CRationalEntity *> in_setting_order() const;

  /// Calls `visit` with each entity and its tick. Those of one tick come in the order they were set.
  template <class Visit> void for_each(const Visit &visit) const {
    const auto visit_list = [&](const Chunk *chunk) {
      while (chunk->older != nullptr) chunk = chunk->older;
      for (; chunk != nullptr; chunk = chunk->newer)
        for (CRationalEntity *entity : std::span(chunk->cells.data(), chunk->used))
          if (entity != nullptr) visit(*entity, chunk->due);
    };
    // Whatever went to the table was set before anything that went to the ring for the same tick.
    for (const auto &[due, newest] : far_) visit_list(newest);
    for (const Chunk *newest : near_)
      if (newest != nullptr) visit_list(newest);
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
    std::array<CRationalEntity *, kCells> cells;
  };
  static_assert(sizeof(Chunk) == kChunkSize);

  static std::size_t slot_of(std::int64_t tick) { return static_cast<std::size_t>(tick) % kNearTicks; }
  static void append(CRationalEntity &entity, Chunk &chunk) {
    CRationalEntity **cell = &chunk.cells[chunk.used++];
    *cell = &entity;
    entity.en_lnInTimers.cell_ = cell;
  }
  static Chunk &chunk_of(CRationalEntity **cell);
  std::size_t expire_chunks(Chunk *chunk, std::size_t count);
  void add_chunk(Chunk *&newest, std::int64_t due, bool far);
  void unlink(CRationalEntity &entity);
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
  /// Never shrinks, so that filling it needs no check for room per entity.
  std::vector<CRationalEntity *> expired_;
  Chunk *spare_ = nullptr;
  std::size_t chunks_in_use_ = 0;
  std::vector<std::unique_ptr<Chunk[]>> slabs_;
};

} // namespace es::detail
