#include "strands/timer_wheel.h"

#include "strands/strand_access.h"

#include <algorithm>

namespace es::detail {

void TimerWheel::add_chunk(Chunk *&newest, std::int64_t due, bool far) {
  if (spare_ == nullptr) {
    slabs_.push_back(std::make_unique_for_overwrite<Chunk[]>(kChunksPerSlab));
    for (Chunk &chunk : std::span(slabs_.back().get(), kChunksPerSlab))
      chunk.older = std::exchange(spare_, &chunk);
  }
  Chunk &chunk = *std::exchange(spare_, spare_->older);
  ++chunks_in_use_;
  chunk.older = newest;
  chunk.newer = nullptr;
  chunk.due = due;
  chunk.used = chunk.cancelled = 0;
  chunk.far = far;
  if (newest != nullptr) newest->newer = &chunk;
  newest = &chunk;
}

void TimerWheel::unlink(Strand &strand) {
  Strand **cell = std::exchange(strand.en_lnInTimers.cell_, nullptr);
  *cell = nullptr;
  Chunk &chunk = chunk_of(cell);
  // Giving back an empty chunk bounds memory however often a distant timer is set again.
  if (++chunk.cancelled < chunk.used) return;
  if (chunk.older != nullptr) chunk.older->newer = chunk.newer;
  if (chunk.newer != nullptr)
    chunk.newer->older = chunk.older;
  else if (!chunk.far)
    near_[slot_of(chunk.due)] = chunk.older;
  else if (chunk.older != nullptr)
    far_[chunk.due] = chunk.older;
  else
    far_.erase(chunk.due);
  recycle(chunk);
}

std::size_t TimerWheel::expire_chunks(Chunk *chunk, std::size_t count) {
  while (chunk != nullptr) {
    ES_DETAIL_PREFETCH(chunk->older);
    if (count + kCells > expired_.size()) expired_.resize(count + count / 2 + kCells);
    Strand **const out = expired_.data();
    for (std::size_t cell = chunk->used; cell-- > 0;) {
      Strand *strand = chunk->cells[cell];
      if (strand == nullptr) continue;
      strand->en_lnInTimers.cell_ = nullptr;
      StrandAccess::entity_of(*strand).AddReference();
      out[count++] = strand;
    }
    recycle(*std::exchange(chunk, chunk->older));
  }
  return count;
}

std::span<Strand *const> TimerWheel::expire(std::int64_t tick) {
  std::size_t count = expire_chunks(std::exchange(near_[slot_of(tick)], nullptr), 0);
  // Whatever went to the table was set before anything that went to the ring for the same tick.
  if (!far_.empty())
    if (const auto node = far_.extract(tick)) count = expire_chunks(node.mapped(), count);
  return {expired_.data(), count};
}

const Strand *TimerWheel::set_before(const Strand &strand) const {
  Strand **cell = strand.en_lnInTimers.cell_;
  const Chunk *chunk = &chunk_of(cell);
  for (auto index = static_cast<std::size_t>(cell - chunk->cells.data());; index = chunk->used) {
    while (index-- > 0)
      if (const Strand *other = chunk->cells[index]) return other;
    if (chunk->older != nullptr)
      chunk = chunk->older;
    else if (const auto table = chunk->far ? far_.end() : far_.find(chunk->due); table != far_.end())
      chunk = table->second;
    else
      return nullptr;
  }
}

std::vector<const TimerWheel::Chunk *> TimerWheel::lists() const {
  std::vector<const Chunk *> result;
  // Whatever went to the table was set before anything that went to the ring for the same tick.
  for (const auto &[due, newest] : far_) result.push_back(newest);
  std::ranges::copy_if(near_, std::back_inserter(result),
                       [](const Chunk *newest) { return newest != nullptr; });
  return result;
}

void TimerWheel::clear() {
  const auto recycle_list = [this](Chunk *chunk) {
    for (; chunk != nullptr; recycle(*std::exchange(chunk, chunk->older)))
      for (Strand *strand : std::span(chunk->cells.data(), chunk->used))
        if (strand != nullptr) strand->en_lnInTimers.cell_ = nullptr;
  };
  for (const auto &[due, newest] : far_) recycle_list(newest);
  far_.clear();
  for (Chunk *&newest : near_) recycle_list(std::exchange(newest, nullptr));
}

} // namespace es::detail
