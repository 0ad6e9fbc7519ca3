// Taking and restoring a snapshot of 10,000 waiting entities, beside copying as many bytes.
#include "Patroller.h"

#include <es/snapshot.h>

#include <benchmark/benchmark.h>

#include <chrono>
#include <cstring>
#include <utility>

namespace {

struct Crowd {
  Crowd() {
    CEntity *previous = nullptr;
    for (int index = 0; index < 10'000; ++index) {
      auto *entity = world.create<CPatroller>(CPlacement3D(FLOAT3D(index, 1, 0), ANGLE3D()));
      entity->m_penLeader = std::exchange(previous, entity);
      entity->m_tmPause = static_cast<FLOAT>(1 + index % 20) * 0.05F;
      entity->Initialize();
    }
    advance(100);
    snapshot.take(world);
  }

  void advance(int ticks) {
    while (ticks-- > 0) world.tick();
  }

  es::World world;
  es::Snapshot snapshot;
};

/// Times `work` alone. The ticks before it give it something to do, and fill the caches as a game would.
template <class Work> void between_ticks(benchmark::State &state, Crowd &crowd, const Work &work) {
  std::chrono::duration<double> total{};
  for ([[maybe_unused]] auto iteration : state) {
    crowd.advance(5);
    const auto start = std::chrono::steady_clock::now();
    work();
    total += std::chrono::steady_clock::now() - start;
  }
  state.counters["each"] = benchmark::Counter(total.count(), benchmark::Counter::kAvgIterations);
  state.counters["bytes"] = static_cast<double>(crowd.snapshot.size());
}

void take(benchmark::State &state) {
  Crowd crowd;
  between_ticks(state, crowd, [&] { crowd.snapshot.take(crowd.world); });
}

void restore(benchmark::State &state) {
  Crowd crowd;
  between_ticks(state, crowd, [&] { crowd.snapshot.restore(crowd.world); });
  if (crowd.world.now() != crowd.snapshot.tick()) state.SkipWithError("the world was not restored");
}

void copy_bytes(benchmark::State &state) {
  Crowd crowd;
  const std::vector<char> from(crowd.snapshot.size(), 1);
  std::vector<char> to(from.size());
  between_ticks(state, crowd,
                [&] { benchmark::DoNotOptimize(std::memcpy(to.data(), from.data(), to.size())); });
}

BENCHMARK(take)->Name("snapshot/take");
BENCHMARK(restore)->Name("snapshot/restore");
BENCHMARK(copy_bytes)->Name("snapshot/memcpy");

} // namespace
