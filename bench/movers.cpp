// Whole ticks of movers that walk on one floor, with 16 square units for each.
#include "Rover.h"
#include "Sleeper.h"
#include "measure.h"

#include <es/world.h>

namespace {

void add_wall(es::World &world, const FLOAT3D &corner, const FLOAT3D &opposite) {
  auto *wall = world.create<CSleeper>();
  wall->Initialize();
  wall->UnsetTimer();
  wall->InitAsBrush();
  wall->SetCollisionBox({corner, opposite});
}

void movers(benchmark::State &state) {
  constexpr int kSpacing = 4;
  const auto count = static_cast<int>(state.range(0));
  const auto per_row = static_cast<int>(std::ceil(std::sqrt(count)));
  const int side = per_row * kSpacing;
  es::World world;
  add_wall(world, {-9, -1, -9}, {side + 9, 0, side + 9});
  for (const int edge : {-3, side}) {
    add_wall(world, {edge, 0, -9}, {edge + 1, 9, side + 9});
    add_wall(world, {-9, 0, edge}, {side + 9, 9, edge + 1});
  }
  std::vector<CRover *> rovers;
  for (int index = 0; index < count; ++index) {
    const int row = index / per_row;
    rovers.push_back(world.create<CRover>({FLOAT3D(index % per_row * kSpacing, 0, row * kSpacing), {}}));
    rovers.back()->Initialize();
  }
  for (int tick = 0; tick < 40; ++tick) world.tick();
  measure(state, count, [&] {
    world.tick();
    work_done = work_done + count;
  });
  for (const CRover *rover : rovers) {
    const FLOAT3D &place = rover->GetPlacement().pl_PositionVector;
    if (rover->en_bMoving == FALSE || place(2) < -0.01F || place(1) < -2 ||
        place(1) > static_cast<FLOAT>(side))
      state.SkipWithError("a mover has stopped or left the floor");
  }
}

BENCHMARK(movers)->Arg(1000)->Arg(10'000)->Unit(benchmark::kMillisecond);

} // namespace
