// Loading levels, and freeing their worlds. Each entity comes with a name, a value, a pointer to a later one
// and a link.
#include "Relay.h"
#include "measure.h"

#include <es/level/load.h>

namespace {

void load_level(benchmark::State &state) {
  const auto count = static_cast<int>(state.range(0));
  std::string text;
  for (int index = 0; index < count; ++index)
    text += CTString(
        0,
        R"({ "classname" "Relay" "targetname" "r%d" "origin" "%d 0 0" "Gain" "2.5" "Next" "r%d" "!OnSignal" "r%d.Signal 1" })"
        "\n",
        index, index, (index + 1) % count, index / 2);
  measure(state, count, [&] {
    es::World world;
    world.add(CRelay::es_class);
    work_done = work_done + std::ssize(es::level::load_level(world, text, "bench.map"));
  });
}

BENCHMARK(load_level)->Name("level")->Arg(10'000)->Arg(100'000)->Iterations(1)->Unit(benchmark::kMillisecond);

} // namespace
