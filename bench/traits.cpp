// Whole ticks that update one trait of every entity, beside the same arithmetic in a loop over a vector.
#include "Drifting.h"
#include "Sleeper.h"
#include "measure.h"

#include <es/world.h>

#include <random>

namespace {

CEntity *spawn(es::World &world) {
  auto *entity = world.create<CSleeper>();
  entity->AddTrait<Drifting>();
  entity->Initialize();
  entity->UnsetTimer();
  return entity;
}

/// `turnover` is how many times the population is replaced at random before the clock starts.
void update_traits(benchmark::State &state, int turnover) {
  es::World world;
  std::vector<CEntity *> entities(state.range(0));
  for (CEntity *&entity : entities) entity = spawn(world);
  std::mt19937 random(1);
  for (std::size_t round = 0; round < turnover * entities.size(); ++round) {
    CEntity *&entity = entities[random() % entities.size()];
    entity->Destroy();
    entity = spawn(world);
    if (round % (entities.size() / 100) == 0) world.tick();
  }
  measure(state, state.range(0), [&] {
    world.tick();
    work_done = work_done + state.range(0);
  });
  for (const CEntity *entity : entities)
    if (entity->GetTrait<Drifting>()->m_vPosition(1) == 0) state.SkipWithError("a trait was not updated");
}

void update_vector(benchmark::State &state) {
  struct Drifter {
    FLOAT3D position{0, 0, 0};
    FLOAT3D velocity{1, 2, 3};
  };
  std::vector<Drifter> drifters(state.range(0));
  measure(state, state.range(0), [&] {
    for (Drifter &drifter : drifters) drifter.position += drifter.velocity * 0.05F;
    benchmark::DoNotOptimize(drifters.data());
    benchmark::ClobberMemory();
    work_done = work_done + state.range(0);
  });
}

BENCHMARK_CAPTURE(update_traits, fresh, 0)->Name("traits/fresh")->Arg(1000)->Arg(100'000);
BENCHMARK_CAPTURE(update_traits, churned, 2)->Name("traits/churned")->Arg(1000)->Arg(100'000);
BENCHMARK(update_vector)->Name("traits/vector")->Arg(1000)->Arg(100'000);

} // namespace
