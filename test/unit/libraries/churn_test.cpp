// Worlds that roll back, load and predict stay equal to one that only ever went forward.
#include "../errors.h"
#include "churn/weather.h"
#include "network.h"

#include "Gambling.h"
#include "Pawn.h"
#include "churn_scripts_entities.h"

#include <es/saves.h>
#include <es/snapshot.h>
#include <es/sync/mirror.h>
#include <es/sync/session.h>

#include <random>

namespace {

using namespace es::sync;

constexpr int kTicks = 400;

CPlayerAction random_action(std::mt19937 &random) {
  return {.pa_ulButtons = static_cast<ULONG>(random() % 65536)};
}

void play(es::World &world, const CPlayerAction &action) {
  TickInput input;
  if (world.now() == 0) input.joins.push_back({0, "Ann", "CBreeder"});
  input.actions.push_back({.player = 0, .action = action});
  tick(world, input);
}

testing::AssertionResult are_equal(es::World &expected, es::World &actual) {
  if (const auto difference = es::first_difference(es::state_fields(expected), es::state_fields(actual)))
    return testing::AssertionFailure() << "at tick " << expected.now() << ", " << difference->message();
  return testing::AssertionResult(es::state_hash(expected) == es::state_hash(actual))
         << "only the hashes differ";
}

class Churn : public testing::TestWithParam<unsigned> {
protected:
  std::mt19937 random{GetParam()};
  es::World world{churn_scripts_entities};
};

TEST_P(Churn, RollbacksAndLoadsLeaveNoTrace) {
  es::World straight{churn_scripts_entities};
  std::vector<CEntityPointer> held;
  es::Snapshot snapshot;
  for (int tick = 0; tick < kTicks; ++tick) {
    if (random() % 3 == 0) {
      snapshot.take(world);
      for (auto guesses = 1 + random() % 8; guesses > 0; --guesses) play(world, random_action(random));
      // What a host happens to point to must make no difference.
      held.emplace_back(world.entities().back());
      snapshot.restore(world);
    }
    if (random() % 40 == 0) es::load(world, es::save(world));
    const CPlayerAction action = random_action(random);
    play(world, action);
    play(straight, action);
    ASSERT_TRUE(are_equal(straight, world));
  }
  EXPECT_GT(world.entities().size(), 10U);
}

TEST_P(Churn, APeerThatPredictsAgreesWithItsHost) {
  Network network;
  network.delay = 3;
  es::World theirs{churn_scripts_entities};
  Session host = Session::host(world, network.host(), {.check_every = 1});
  Session peer = Session::join(theirs, network.connect(), {.predict_ticks = 8});
  for (; network.clock < kTicks; ++network.clock) {
    host.step(random_action(random));
    ASSERT_EQ(error_of([&] { peer.step(random_action(random)); }), "no error");
  }
  EXPECT_GT(peer.tick(), kTicks - 20);
  EXPECT_GT(theirs.now(), peer.tick());
}

INSTANTIATE_TEST_SUITE_P(Seeds, Churn, testing::Range(1U, 13U));

class EqualWorlds : public testing::Test {
protected:
  CPawn &pawn() {
    auto &made = *world.create<CPawn>();
    made.Initialize();
    return made;
  }

  es::World world{churn_scripts_entities};
  es::Snapshot snapshot;
};

TEST_F(EqualWorlds, TraitsAreUpdatedByRisingIdAfterARestore) {
  es::World straight{churn_scripts_entities};
  for (int count = 0; count < 5; ++count) pawn().AddTrait<Gambling>();
  es::load(straight, es::save(world));
  snapshot.take(world);
  pawn().AddTrait<Gambling>();
  world.tick();
  for (const ULONG id : {1, 2, 3}) world.find(id)->Destroy();
  snapshot.restore(world);
  world.tick();
  straight.tick();
  EXPECT_TRUE(are_equal(straight, world));
}

TEST_F(EqualWorlds, ASystemThatCameAfterTheSnapshotStops) {
  pawn();
  snapshot.take(world);
  es::use_system<Weather>(world.script_world());
  snapshot.restore(world);
  EXPECT_EQ(es::find_system(world.script_world(), Weather::kName), nullptr);
}

TEST_F(EqualWorlds, ADestroyedEntityIsNotFoundByItsId) {
  const CEntityPointer held(&pawn());
  held->Destroy();
  EXPECT_EQ(world.script_world().EntityFromID(held->en_ulID), nullptr);
}

TEST_F(EqualWorlds, AMirrorLosesATraitThatTheServerLost) {
  es::World client{churn_scripts_entities};
  es::sync::Mirror mirror(client);
  CPawn &original = pawn();
  snapshot.take(world);
  original.AddTrait<Gambling>();
  mirror.apply(NetworkedState(world).changes_since());
  ASSERT_NE(mirror.find(1)->GetTrait<Gambling>(), nullptr);
  snapshot.restore(world);
  mirror.apply(NetworkedState(world).changes_since());
  EXPECT_EQ(mirror.find(1)->GetTrait<Gambling>(), nullptr);
}

TEST_F(EqualWorlds, TheHashSeesOneBitButNotTheSignOfANan) {
  CPawn &one = pawn();
  const std::uint64_t at_zero = es::state_hash(world);
  one.m_fAge = -0.0F;
  EXPECT_NE(es::state_hash(world), at_zero);
  one.m_fAge = NAN;
  const std::uint64_t at_nan = es::state_hash(world);
  one.m_fAge = -NAN;
  EXPECT_EQ(es::state_hash(world), at_nan);
}

} // namespace
