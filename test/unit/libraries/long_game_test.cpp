// Deadlines after hours and days of play.
#include "fixture.h"

#include "Door.h"
#include "world/core.h"

#include <es/inspect.h>

namespace {

class LongGame {
public:
  explicit LongGame(double rate = 20) : world(library_test_scripts_entities, {.ticks_per_second = rate}) {
    door.Initialize();
  }

  /// Returns the clock as scripts then see it.
  TIME skip_to(std::int64_t tick) {
    door.UnsetTimer();
    auto &core = static_cast<es::detail::Core &>(world.script_world());
    es::detail::WorldFields fields = core.fields;
    fields.tick = tick;
    core.set_fields(fields);
    TIME clock = 0;
    world.enter([&] { clock = _pTimer->CurrentTick(); });
    return clock;
  }

  std::int64_t tick_of(TIME deadline) {
    door.SetTimerAt(deadline);
    return es::timer_of(door).value_or(-1);
  }

  es::World world;
  CDoor &door = *world.create<CDoor>();
};

TEST(Deadlines, AreExactForAsLongAsAFloatTellsTicksApart) {
  for (const auto &[rate, last_second] : {std::pair(20, 1 << 19), {60, 1 << 18}, {100, 1 << 17}}) {
    LongGame game(rate);
    for (std::int64_t tick = 1; tick < std::int64_t{last_second} * rate - 9000; tick += 1 + tick / 300) {
      const TIME clock = game.skip_to(tick);
      for (const int ticks : {1, 2, 9, 20, 8001})
        ASSERT_EQ(game.tick_of(clock + static_cast<TIME>(ticks) / static_cast<TIME>(rate)), tick + ticks)
            << rate << " a second, from tick " << tick;
    }
  }
}

TEST(Deadlines, ThatWereWorkedOutEarlierAreExactForHalfAsLong) {
  LongGame game;
  for (std::int64_t tick = 1; tick < (20 << 18) - 99; tick += 1 + tick / 300) {
    const TIME deadline = game.skip_to(tick) + 0.45F;
    for (int later = 1; later < 9; ++later) {
      game.skip_to(tick + later);
      ASSERT_EQ(game.tick_of(deadline), tick + 9) << "from tick " << tick << ", set " << later << " later";
    }
  }
}

TEST(Deadlines, BetweenTwoTicksMeanTheLaterOne) {
  LongGame game;
  for (std::int64_t tick = 1; tick < 20 << 16; tick += 1 + tick / 300) {
    const TIME clock = game.skip_to(tick);
    for (const TIME delay : {0.41F, 0.425F, 0.449F}) ASSERT_EQ(game.tick_of(clock + delay), tick + 9) << tick;
  }
}

TEST(Deadlines, InTicksHaveNoLimit) {
  constexpr std::int64_t kMillennia = std::int64_t{1} << 42;
  for (const bool has_tasks : {false, true}) {
    LongGame game;
    if (has_tasks)
      for (const double scale : {2, 1}) game.door.SetTimeScale(scale);
    game.skip_to(kMillennia);
    game.world.enter([&] { game.door.SetTimerAtTick(_pTimer->TickCount() + _pTimer->TicksIn(0.45F)); });
    EXPECT_EQ(es::timer_of(game.door), kMillennia + 9);
    game.door.SetTimerAtTick(-5);
    EXPECT_EQ(es::timer_of(game.door), kMillennia + 1);
  }
}

} // namespace
