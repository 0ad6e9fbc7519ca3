#include "../errors.h"

#include <es/pacer.h>
#include <es/world.h>

namespace {

TEST(Pacer, FramesOfOneTickGiveOneEach) {
  for (const double rate : {20.0, 30.0, 60.0, 144.0}) {
    es::Pacer pacer(es::World({.ticks_per_second = rate}));
    for (int frame = 0; frame < 100'000; ++frame)
      ASSERT_EQ(pacer.advance(1 / rate), 1) << rate << " " << frame;
  }
}

TEST(Pacer, LosesNoTimeAtAnotherFrameRate) {
  es::Pacer pacer(es::World({.ticks_per_second = 60}));
  int ticks = 0;
  for (int frame = 1; frame <= 144 * 60; ++frame) {
    ticks += pacer.advance(1.0 / 144);
    ASSERT_NEAR(ticks + static_cast<double>(pacer.ratio()), frame * 60.0 / 144, 1e-5);
    ASSERT_LT(pacer.ratio(), 1);
  }
  EXPECT_EQ(ticks, 3600);
}

TEST(Pacer, SlowsPausesAndForgetsAStall) {
  es::Pacer pacer{es::World()};
  EXPECT_EQ(pacer.advance(3600), 5);
  pacer.set_speed(0.25);
  EXPECT_EQ(pacer.advance(0.1), 0);
  EXPECT_FLOAT_EQ(pacer.ratio(), 0.5F);
  EXPECT_NEAR(pacer.seconds_to_next_tick(), 0.1, 1e-9);
  for (const double nonsense : {-1.0, std::nan("")}) EXPECT_EQ(pacer.advance(nonsense), 0);
  pacer.set_speed(0);
  EXPECT_EQ(pacer.advance(1), 0);
  EXPECT_FLOAT_EQ(pacer.ratio(), 0.5F);
  EXPECT_FAILS(pacer.set_speed(-1), "0 or more");
}

} // namespace
