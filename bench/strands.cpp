// Awaiting typed procedures, and starting and cancelling strands.
#include "Awaiter.h"
#include "Racer.h"
#include "measure.h"

#include <es/world.h>

#include <algorithm>
#include <array>

namespace {

template <class Event> void await_and_return(benchmark::State &state) {
  es::World world;
  const es::Ref<Awaiter> entity = world.spawn<Awaiter>();
  measure(state, 100, [&] {
    entity->SendEvent(Event());
    world.drain();
  });
}

/// The entities have every pair of delays from 1 to 20 ticks equally often.
void race_two_timers(benchmark::State &state) {
  constexpr int kLongest = 20;
  es::World world;
  std::array<long long, kLongest + 1> racers_of_period{};
  for (int index = 0; index < state.range(0); ++index) {
    const int first = 1 + index % kLongest;
    const int second = 1 + index / kLongest % kLongest;
    auto *racer = world.create<Racer>();
    racer->first = static_cast<float>(first) * 0.05F;
    racer->second = static_cast<float>(second) * 0.05F;
    racer->Initialize();
    ++racers_of_period.at(std::min(first, second));
  }
  // These ticks include some of the busiest, so every buffer has its size afterwards.
  constexpr std::int64_t kWarmUp = 720;
  std::int64_t now = 0;
  for (; now < kWarmUp; ++now) world.tick();

  work_done = 0;
  std::size_t allocations = 0;
  for ([[maybe_unused]] auto iteration : state) {
    const std::size_t before = allocation_count();
    for (const std::int64_t end = now + kLongest; now < end; ++now) world.tick();
    allocations += allocation_count() - before;
  }
  long long expected = 0;
  for (int period = 1; period <= kLongest; ++period)
    expected += racers_of_period.at(period) * (now / period - kWarmUp / period);
  report(state, expected, allocations);
}

BENCHMARK(await_and_return<CallPlainly>)->Name("await/plain");
BENCHMARK(await_and_return<CallWithValues>)->Name("await/with_values");
BENCHMARK(race_two_timers)->Name("race")->Arg(10'000);

} // namespace
