// Waking up from timers, and not waking up.
#include "Sleeper.h"
#include "measure.h"
#include "timer_peers.h"

#include <es/world.h>

#include <malloc.h>

namespace {

constexpr int kLongestPeriod = 20;

class Entities {
public:
  void add(int period, const CPlacement3D &placement = {}) {
    auto *entity = world_.create<CSleeper>(placement);
    entity->m_tmPeriod = static_cast<FLOAT>(period) * 0.05F;
    entity->Initialize();
  }
  void tick() { world_.tick(); }

private:
  es::World world_;
};

double heap_bytes() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

/// Sleeper i has a period of 1 + i % 20 ticks.
template <class Sleepers> void wake_up(benchmark::State &state) {
  const std::int64_t count = state.range(0);
  Sleepers sleepers;
  const double heap_before = heap_bytes();
  for (std::int64_t index = 0; index < count; ++index)
    sleepers.add(static_cast<int>(1 + index % kLongestPeriod));

  std::int64_t now = 0;
  const auto due_at = [count](std::int64_t tick) {
    long long due = 0;
    for (int period = 1; period <= kLongestPeriod; ++period)
      due += tick % period == 0 ? count / kLongestPeriod : 0;
    return due;
  };
  // These ticks include some of the busiest, so every buffer has its size afterwards.
  for (; now < 720; ++now) sleepers.tick();
  state.counters["heap_each"] = (heap_bytes() - heap_before) / static_cast<double>(count);

  work_done = 0;
  const std::int64_t first = now + 1;
  std::size_t allocations = 0;
  for ([[maybe_unused]] auto iteration : state) {
    const std::size_t before = allocation_count();
    for (const std::int64_t end = now + kLongestPeriod; now < end; ++now) sleepers.tick();
    allocations += allocation_count() - before;
  }
  long long expected = 0;
  for (std::int64_t tick = first; tick <= now; ++tick) expected += due_at(tick);
  report(state, expected, allocations);
}

/// One entity wakes every tick, and all the others sleep for years.
void tick_among_sleepers(benchmark::State &state) {
  Entities entities;
  const double heap_before = heap_bytes();
  for (std::int64_t index = 0; index < state.range(0); ++index)
    entities.add(1'000'000'000 + static_cast<int>(index % kLongestPeriod) * 1000,
                 CPlacement3D(FLOAT3D(index, 1, 0), ANGLE3D()));
  state.counters["heap_each"] = (heap_bytes() - heap_before) / static_cast<double>(state.range(0));
  entities.add(1);
  measure(state, 1, [&] { entities.tick(); });
}

BENCHMARK(wake_up<Entities>)->Name("timers/ecc")->Arg(10'000)->Arg(50'000);
BENCHMARK(wake_up<Coroutines<Wheel>>)->Name("timers/coroutines_on_wheel")->Arg(10'000)->Arg(50'000);
BENCHMARK(wake_up<Coroutines<PriorityQueue>>)->Name("timers/coroutines_on_queue")->Arg(10'000)->Arg(50'000);
BENCHMARK(wake_up<HandWritten>)->Name("timers/hand_written")->Arg(10'000)->Arg(50'000);
BENCHMARK(tick_among_sleepers)->Name("idle_tick")->Arg(1000)->Arg(1'000'000)->Iterations(1'000'000);

} // namespace
