#include "../errors.h"
#include "Rig.h"
#include "host_tests_entities.h"

#include <es/testing.h>

namespace {

TEST(Driver, RunsAndSeesEvents) {
  es::World world(host_tests_entities);
  es::test::Driver game(world);
  const es::test::Handle<Pinger> pinger = game.spawn<Pinger>();
  EXPECT_TRUE(game.run_until([] { return true; }));
  EXPECT_FALSE(game.run_until([&] { return pinger->count == 1; }, 1));
  EXPECT_EQ(world.now(), 1);
  EXPECT_TRUE(game.run_until([&] { return pinger->count == 1; }, 1));
  EXPECT_EQ(game.log(), "[2] Pinger #1 <- Ping{count = 1, from = #1, word = \"a \\\"word\\\"\"}\n");
  game.clear_log();
  game.run_seconds(0.2F);
  const auto pings = game.sent<Ping>();
  ASSERT_EQ(pings.size(), 2U);
  EXPECT_EQ(pings[1].tick, 6);
  EXPECT_EQ(pings[1].receiver, pinger.id());
  EXPECT_EQ(pings[1].event.count, 3);
  EXPECT_EQ(pings[1].event.from.get(), pinger.get());
  EXPECT_EQ(pings[1].event.word, "a \"word\"");
  EXPECT_TRUE(game.sent<Leave>().empty());

  game.run(20);
  EXPECT_FALSE(pinger);
  EXPECT_FAILS(pinger->count++, "after #1 was destroyed");
  EXPECT_FALSE(game.sent<Ping>().at(0).event.from);
  EXPECT_FAILS(es::test::Driver second(world), "the world has another");
}

std::string check(const std::function<void(es::test::Driver &, es::World &)> &steps) {
  return es::test::check_with_saves([&](es::test::Trial &trial) {
           es::World world(host_tests_entities);
           es::test::Driver game(world, trial);
           steps(game, world);
         })
      .message();
}

TEST(CheckWithSaves, PassesWhatIsSavedAndNamesWhatIsNot) {
  const auto pinging = [](bool forgetful) {
    return [forgetful](es::test::Driver &game, es::World & /*world*/) {
      const auto pinger = game.spawn<Pinger>(forgetful);
      static_cast<void>(game.run_until([&] { return !pinger; }, 50));
    };
  };
  EXPECT_EQ(check(pinging(false)), "");
  EXPECT_EQ(check(pinging(true)), "with saves, in tick 4: Pinger #1: count is 1, and should be 2");
}

TEST(CheckWithSaves, SeesAnEventThatLeavesNoTrace) {
  const std::string message = check([](es::test::Driver &game, es::World & /*world*/) {
    const auto pinger = game.spawn<Pinger>();
    pinger->unsaved = 7;
    game.run(1);
    pinger->SendEvent(Ping({.count = pinger->unsaved}));
    game.run(1);
  });
  EXPECT_TRUE(message.starts_with("with saves, in tick 2: the events are\n[1] Pinger #1 <- Ping{count = 0"))
      << message;
}

TEST(CheckWithSaves, RefusesATestThatProvesNothing) {
  EXPECT_EQ(check([](es::test::Driver &, es::World &world) { world.tick(); }),
            "the test ran no tick through a Driver that has its Trial");
  int runs = 0;
  EXPECT_TRUE(check([&](es::test::Driver &game, es::World & /*world*/) {
                game.spawn<Pinger>()->count = ++runs;
                game.run(1);
              }).starts_with("two runs of the test differ even without saves"));
}

} // namespace
