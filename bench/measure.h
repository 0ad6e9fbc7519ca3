#pragma once

#include "work_counter.h"

#include <benchmark/benchmark.h>

#include <cstddef>

/// Calls of `operator new` so far.
std::size_t allocation_count();

/// Checks that the work was done, and reports the time per unit of it.
inline void report(benchmark::State &state, long long expected_work, std::size_t allocations) {
  if (work_done != expected_work) state.SkipWithError("the work done is not the work asked for");
  state.counters["each"] = benchmark::Counter(static_cast<double>(work_done),
                                              benchmark::Counter::kIsRate | benchmark::Counter::kInvert);
  state.counters["allocations"] = static_cast<double>(allocations);
}

/// Times `round`, which must do `work_per_round` units of work, and reports the time and the allocations per
/// unit.
template <class Round> void measure(benchmark::State &state, long long work_per_round, const Round &round) {
  // Until buffers have grown to their working size, this is not the steady state.
  for (int warm_up = 0; warm_up < 3; ++warm_up) round();
  work_done = 0;
  std::size_t allocations = 0;
  for ([[maybe_unused]] auto iteration : state) {
    const std::size_t before = allocation_count();
    round();
    allocations += allocation_count() - before;
  }
  report(state, work_per_round * state.iterations(), allocations);
}
