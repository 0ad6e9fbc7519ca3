// Snapshots, hashes, demos and saves of 10,000 waiting entities, beside copying as many bytes as a snapshot
// has.
#include "Idler.h"
#include "Patroller.h"

#include <es/saves.h>
#include <es/snapshot.h>
#include <es/sync/session.h>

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

void hash(benchmark::State &state) {
  Crowd crowd;
  between_ticks(state, crowd, [&] { benchmark::DoNotOptimize(es::state_hash(crowd.world)); });
}

void save(benchmark::State &state) {
  Crowd crowd;
  between_ticks(state, crowd, [&] { benchmark::DoNotOptimize(es::save(crowd.world)); });
}

void load(benchmark::State &state) {
  Crowd crowd;
  const std::vector<std::byte> bytes = es::save(crowd.world);
  between_ticks(state, crowd, [&] { es::load(crowd.world, bytes); });
}

/// Whole ticks are timed.
void record(benchmark::State &state, es::sync::DemoKind kind) {
  Crowd crowd;
  auto session = es::sync::Session::local(crowd.world, {.players = {}, .player_class = &CIdler::es_class});
  session.record(kind);
  const std::size_t at_start = session.demo().save().size();
  const auto start = std::chrono::steady_clock::now();
  for ([[maybe_unused]] auto iteration : state) session.step();
  const std::chrono::duration<double> total = std::chrono::steady_clock::now() - start;
  state.counters["each"] = benchmark::Counter(total.count(), benchmark::Counter::kAvgIterations);
  state.counters["bytes a tick"] = benchmark::Counter(
      static_cast<double>(session.demo().save().size() - at_start), benchmark::Counter::kAvgIterations);
}

BENCHMARK(hash)->Name("snapshot/hash");
BENCHMARK(save)->Name("snapshot/save");
BENCHMARK(load)->Name("snapshot/load");
BENCHMARK_CAPTURE(record, full, es::sync::DemoKind::Full)->Name("snapshot/full_demo");
BENCHMARK_CAPTURE(record, compact, es::sync::DemoKind::Compact)->Name("snapshot/compact_demo");
BENCHMARK(take)->Name("snapshot/take");
BENCHMARK(restore)->Name("snapshot/restore");
BENCHMARK(copy_bytes)->Name("snapshot/memcpy");

} // namespace
