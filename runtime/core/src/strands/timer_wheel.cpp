#include "strands/timer_wheel.h"

#include "strands/strand_access.h"

#include <algorithm>

namespace es::detail {

void TimerWheel::add_chunk(End &end, std::int64_t due, bool far) {
  if (spare_ == nullptr) {
    slabs_.push_back(std::make_unique_for_overwrite<Chunk[]>(kChunksPerSlab));
    for (Chunk &chunk : std::span(slabs_.back().get(), kChunksPerSlab))
      chunk.older = std::exchange(spare_, &chunk);
  }
  Chunk &chunk = *std::exchange(spare_, spare_->older);
  ++chunks_in_use_;
  chunk.older = newest_of(end);
  chunk.newer = nullptr;
  chunk.due = due;
  chunk.cancelled = 0;
  chunk.far = far;
  if (chunk.older != nullptr) chunk.older->newer = &chunk;
  end = chunk.cells.data();
}

void TimerWheel::unlink(Strand &strand) {
  Strand **cell = std::exchange(strand.en_lnInTimers.cell_, nullptr);
  *cell = nullptr;
  Chunk &chunk = chunk_of(cell);
  ++chunk.cancelled;
  // Giving back an empty chunk bounds memory however often a distant timer is set again.
  if (chunk.newer != nullptr) {
    if (chunk.cancelled < kCells) return;
    chunk.newer->older = chunk.older;
  } else {
    End &end = chunk.far ? far_[chunk.due] : near_[slot_of(chunk.due)];
    if (chunk.cancelled < used_cells(chunk, end).size()) return;
    end = end_of_full(chunk.older);
    if (chunk.far && end == nullptr) far_.erase(chunk.due);
  }
  if (chunk.older != nullptr) chunk.older->newer = chunk.newer;
  recycle(chunk);
}

std::size_t TimerWheel::expire_list(End end, std::size_t count) {
  for (Chunk *chunk = newest_of(end); chunk != nullptr; end = end_of_full(chunk)) {
    if (chunk->older != nullptr)
      for (std::size_t offset = 0; offset < kChunkSize; offset += kCacheLine)
        ES_DETAIL_PREFETCH(reinterpret_cast<const char *>(chunk->older) + offset);
    if (count + kCells + kLead > expired_.size()) {
      // Not by `resize` alone, which would double it.
      expired_.reserve(count + count / 8 + kCells + kLead);
      expired_.resize(expired_.capacity());
    }
    Strand **out = expired_.data() + count;
    while (end != chunk->cells.data()) {
      Strand *strand = *--end;
      if (strand == nullptr) [[unlikely]]
        continue;
      strand->en_lnInTimers.cell_ = nullptr;
      StrandAccess::entity_of(*strand).AddReference();
      *out++ = strand;
    }
    count = out - expired_.data();
    recycle(*std::exchange(chunk, chunk->older));
  }
  return count;
}

std::span<Strand *const> TimerWheel::expire(std::int64_t tick) {
  std::size_t count = expire_list(std::exchange(near_[slot_of(tick)], nullptr), 0);
  // Whatever went to the table was set before anything that went to the ring for the same tick.
  if (!far_.empty())
    if (const auto node = far_.extract(tick)) count = expire_list(node.mapped(), count);
  return {expired_.data(), count};
}

const Strand *TimerWheel::set_before(const Strand &strand) const {
  End end = strand.en_lnInTimers.cell_;
  for (const Chunk *chunk = &chunk_of(end);; chunk = newest_of(end)) {
    while (end != chunk->cells.data())
      if (const Strand *other = *--end) return other;
    if (chunk->older != nullptr)
      end = end_of_full(chunk->older);
    else if (const auto table = chunk->far ? far_.end() : far_.find(chunk->due); table != far_.end())
      end = table->second;
    else
      return nullptr;
  }
}

std::vector<TimerWheel::End> TimerWheel::lists() const {
  std::vector<End> result;
  // Whatever went to the table was set before anything that went to the ring for the same tick.
  for (const auto &[due, end] : far_) result.push_back(end);
  std::ranges::copy_if(near_, std::back_inserter(result), [](End end) { return end != nullptr; });
  return result;
}

void TimerWheel::clear() {
  const auto recycle_list = [this](End end) {
    for (Chunk *chunk = newest_of(end); chunk != nullptr; recycle(*std::exchange(chunk, chunk->older)))
      for (Strand *strand : used_cells(*chunk, end))
        if (strand != nullptr) strand->en_lnInTimers.cell_ = nullptr;
  };
  for (const auto &[due, end] : far_) recycle_list(end);
  far_.clear();
  for (End &end : near_) recycle_list(std::exchange(end, nullptr));
}

} // namespace es::detail
