#include "timer_wheel.h"

#include <algorithm>

namespace es::detail {

TimerWheel::Chunk &TimerWheel::chunk_of(CRationalEntity **cell) {
  auto *address = reinterpret_cast<char *>(cell);
  return *reinterpret_cast<Chunk *>(address - reinterpret_cast<std::uintptr_t>(address) % kChunkSize);
}

std::optional<std::int64_t> TimerWheel::due_tick(const CRationalEntity &entity) {
  CRationalEntity **cell = entity.en_lnInTimers.cell_;
  return cell == nullptr ? std::nullopt : std::optional(chunk_of(cell).due);
}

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

void TimerWheel::unlink(CRationalEntity &entity) {
  CRationalEntity **cell = std::exchange(entity.en_lnInTimers.cell_, nullptr);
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
    __builtin_prefetch(chunk->older);
    if (count + kCells > expired_.size()) expired_.resize(count + count / 2 + kCells);
    CRationalEntity **const out = expired_.data();
    for (std::size_t cell = chunk->used; cell-- > 0;) {
      CRationalEntity *entity = chunk->cells[cell];
      if (entity == nullptr) continue;
      entity->en_lnInTimers.cell_ = nullptr;
      entity->AddReference();
      out[count++] = entity;
    }
    recycle(*std::exchange(chunk, chunk->older));
  }
  return count;
}

std::span<CRationalEntity *const> TimerWheel::expire(std::int64_t tick) {
  std::size_t count = expire_chunks(std::exchange(near_[slot_of(tick)], nullptr), 0);
  // Whatever went to the table was set before anything that went to the ring for the same tick.
  if (!far_.empty())
    if (const auto node = far_.extract(tick)) count = expire_chunks(node.mapped(), count);
  return {expired_.data(), count};
}

std::vector<CRationalEntity *> TimerWheel::in_setting_order() const {
  std::vector<std::pair<std::int64_t, CRationalEntity *>> timers;
  for_each([&](CRationalEntity &entity, std::int64_t due) { timers.emplace_back(due, &entity); });
  std::ranges::stable_sort(timers, {}, [](const auto &timer) { return timer.first; });
  std::vector<CRationalEntity *> entities;
  entities.reserve(timers.size());
  for (const auto &[due, entity] : timers) entities.push_back(entity);
  return entities;
}

void TimerWheel::clear() {
  for_each([](CRationalEntity &entity, std::int64_t) { entity.en_lnInTimers.cell_ = nullptr; });
  const auto recycle_list = [this](Chunk *chunk) {
    while (chunk != nullptr) recycle(*std::exchange(chunk, chunk->older));
  };
  for (const auto &[due, newest] : far_) recycle_list(newest);
  far_.clear();
  for (Chunk *&newest : near_) recycle_list(std::exchange(newest, nullptr));
}

} // namespace es::detail
