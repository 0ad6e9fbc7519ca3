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
    Chunk *&newest = far ? far_[due] : near_[due % kNearTicks];
    if (newest == nullptr || newest->used == kCells) [[unlikely]]
      add_chunk(newest, due, far);
    Chunk &chunk = *newest;
    ++chunk.live;
    entity.en_lnInTimers.cell_ = &chunk.cells[chunk.used++];
    *entity.en_lnInTimers.cell_ = &entity;
  }

  void cancel(CRationalEntity &entity) {
    if (entity.en_lnInTimers.cell_ != nullptr) unlink(entity);
  }

  static std::optional<std::int64_t> due_tick(const CRationalEntity &entity);
  bool empty() const { return chunks_in_use_ == 0; }

  /// Clears the timers of a tick and calls `due` on their entities, the one set last first. `due` must not
  /// set or cancel a timer.
  template <class Due> void expire(std::int64_t tick, const Due &due) {
    // Whatever went to the table was set before anything that went to the ring for the same tick.
    expire_chunks(std::exchange(near_[tick % kNearTicks], nullptr), due);
    if (!far_.empty())
      if (const auto node = far_.extract(tick)) expire_chunks(node.mapped(), due);
  }

  /// Every entity with a timer, in an order such that setting them again in it gives the same firing order.
  std::vector<CRationalEntity *> in_setting_order() const;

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
    std::uint16_t used;
    std::uint16_t live;
    bool far;
    std::array<CRationalEntity *, kCells> cells;
  };
  static_assert(sizeof(Chunk) == kChunkSize);

  template <class Due> void expire_chunks(Chunk *chunk, const Due &due) {
    while (chunk != nullptr) {
      __builtin_prefetch(chunk->older);
      for (std::size_t cell = chunk->used; cell-- > 0;) {
        CRationalEntity *entity = chunk->cells[cell];
        if (entity == nullptr) continue;
        entity->en_lnInTimers.cell_ = nullptr;
        due(entity);
      }
      recycle(*std::exchange(chunk, chunk->older));
    }
  }

  static Chunk &chunk_of(CRationalEntity **cell);
  void add_chunk(Chunk *&newest, std::int64_t due, bool far);
  void unlink(CRationalEntity &entity);
  void recycle(Chunk &chunk) {
    chunk.older = std::exchange(spare_, &chunk);
    --chunks_in_use_;
  }

  std::array<Chunk *, kNearTicks> near_{};
  std::pmr::unsynchronized_pool_resource far_nodes_{std::pmr::new_delete_resource()};
  std::pmr::unordered_map<std::int64_t, Chunk *> far_{&far_nodes_};
  Chunk *spare_ = nullptr;
  std::size_t chunks_in_use_ = 0;
  std::vector<std::unique_ptr<Chunk[]>> slabs_;
};

} // namespace es::detail
