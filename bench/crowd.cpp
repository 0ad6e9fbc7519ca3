// Waking up in a mixed crowd, where the processor can guess neither who is next nor for how long it sleeps.
#include "Crowd.h"
#include "measure.h"
#include "timer_peers.h"

#include <es/world.h>

#include <tuple>

namespace {

class CrowdOfEntities {
public:
  template <std::uint32_t Class> void add_to_crowd(std::uint32_t seed) {
    auto *entity = world_.create<std::tuple_element_t<Class, std::tuple<Guard, Trader, Hound, Crow>>>();
    entity->seed = seed;
    entity->Initialize();
  }
  void tick() { world_.tick(); }

private:
  es::World world_;
};

std::uint32_t seed_of(std::int64_t member) { return static_cast<std::uint32_t>(member) * 2654435761U; }

/// After the tick `first`, up to and with `last`.
long long count_wake_ups(std::int64_t members, std::int64_t first, std::int64_t last) {
  long long count = 0;
  for (std::int64_t member = 0; member < members; ++member) {
    std::uint32_t seed = seed_of(member);
    auto salt = static_cast<std::uint32_t>(4 * (member % 4) + 1);
    for (std::int64_t due = draw_ticks(seed, salt); due <= last; due += draw_ticks(seed, salt ^= 2))
      count += due > first ? 1 : 0;
  }
  return count;
}

template <class Crowd> void wake_crowd(benchmark::State &state) {
  Crowd crowd;
  for (std::int64_t member = 0; member < state.range(0); member += 4) {
    crowd.template add_to_crowd<0>(seed_of(member));
    crowd.template add_to_crowd<1>(seed_of(member + 1));
    crowd.template add_to_crowd<2>(seed_of(member + 2));
    crowd.template add_to_crowd<3>(seed_of(member + 3));
  }
  // By then the order of waking has nothing to do with that in memory.
  constexpr std::int64_t kWarmUp = 300;
  for (std::int64_t tick = 0; tick < kWarmUp; ++tick) crowd.tick();

  work_done = 0;
  const std::size_t before = allocation_count();
  for ([[maybe_unused]] auto iteration : state) crowd.tick();
  const std::size_t allocations = allocation_count() - before;
  report(state, count_wake_ups(state.range(0), kWarmUp, kWarmUp + state.iterations()), allocations);
}

BENCHMARK(wake_crowd<CrowdOfEntities>)->Name("crowd/ecc")->Arg(10'000)->Arg(50'000);
BENCHMARK(wake_crowd<Coroutines<Wheel>>)->Name("crowd/coroutines_on_wheel")->Arg(10'000)->Arg(50'000);

} // namespace
