#include "../errors.h"
#include "Rig.h"
#include "host_tests_entities.h"

#include <es/result.h>
#include <es/saves.h>
#include <es/snapshot.h>

namespace {

struct EngineObjects : testing::Test, es::Host {
  EngineObjects() { world->set_context(&journal); }
  void on_restored(es::Restoration how) override { journal.note("host", how); }

  Journal journal;
  std::optional<es::World> world{std::in_place, host_tests_entities, es::WorldOptions{.host = this}};
};

TEST_F(EngineObjects, AnEntityLearnsWhyItEnds) {
  Rig *rig = world->spawn<Rig>();
  rig->HandleEvent(Leave());
  EXPECT_EQ(journal.take(), "defer not ending; ");
  rig->Initialize();
  EXPECT_EQ(journal.take(), "defer reinitialized; ");
  rig->Reinitialize();
  EXPECT_EQ(journal.take(), "defer reinitialized; end reinitialized; ");
  rig->HandleEvent(Leave());
  EXPECT_EQ(journal.take(), "defer not ending; ");
  rig->Destroy();
  EXPECT_EQ(journal.take(), "defer destroyed; end destroyed; free destroyed; ");
  world->spawn<Rig>();
  world.reset();
  EXPECT_EQ(journal.take(), "defer world ended; end world ended; free world ended; ");
}

TEST_F(EngineObjects, TheHooksOfALoadRunOnceTheOldEntitiesAreGone) {
  world->spawn<Rig>()->AddTrait<Lit>();
  es::load(*world, es::save(*world));
  EXPECT_EQ(journal.take(), "read; end replaced; free replaced; host load; trait load; restored load; ");
}

TEST_F(EngineObjects, AFailedLoadRunsNoHook) {
  world->spawn<Rig>();
  std::vector<std::byte> bytes = es::save(*world);
  bytes.pop_back();
  EXPECT_FALSE(es::attempt([&] { es::load(*world, bytes); }));
  EXPECT_EQ(journal.take(), "");
}

TEST_F(EngineObjects, ARollbackRunsTheHooksOfThoseThatRemain) {
  world->spawn<Rig>();
  es::Snapshot snapshot;
  snapshot.take(*world);
  world->spawn<Rig>();
  snapshot.restore(*world);
  EXPECT_EQ(journal.take(), "read; free replaced; host rollback; restored rollback; ");
}

TEST_F(EngineObjects, AFailingHookSparesTheLoadAndTheOthers) {
  world->spawn<Brittle>();
  world->spawn<Rig>();
  es::load(*world, es::save(*world));
  EXPECT_TRUE(journal.take().ends_with("restored load; "));
  EXPECT_FAILS(world->tick(), "Brittle #1: in OnRestored");
  world->tick();
}

TEST_F(EngineObjects, EachWorldHasItsOwnContexts) {
  es::World other;
  other.enter([] { EXPECT_EQ(es::find_context<Journal>(), nullptr); });
  EXPECT_FAILS(other.enter([] { es::context<Journal>(); }), "the world has no context of the type Journal;");
  int number = 0;
  world->set_context(&number);
  world->enter([&] {
    EXPECT_EQ(&es::context<const Journal>(), &journal);
    EXPECT_EQ(&es::context<int>(), &number);
  });
  world->set_context<int>(nullptr);
  world->enter([] { EXPECT_EQ(es::find_context<int>(), nullptr); });
  EXPECT_FAILS(es::context<Journal>(), "no world is current");
}

TEST(ErrorCallback, GetsEachFailureInPlaceOfAnException) {
  std::vector<std::string> errors;
  es::World world(host_tests_entities,
                  {.on_error = [&](const es::Error &error) { errors.emplace_back(error.what()); }});
  const auto expect = [&](std::size_t count, const char *part) {
    EXPECT_EQ(errors.size(), count) << part;
    for (const std::string &error : std::exchange(errors, {}))
      EXPECT_PRED_FORMAT2(testing::IsSubstring, part, error);
  };
  world.spawn<Brittle>(true);
  expect(1, "Brittle #1, in Main: a null es::Ref was used");
  const es::Ref<Brittle> first = world.spawn<Brittle>();
  const es::Ref<Brittle> second = world.spawn<Brittle>();
  for (Brittle *entity : {first.get(), second.get()}) entity->SendEvent(Leave());
  world.tick();
  expect(2, "a null es::Ref was used");
  first->HandleEvent(Leave());
  expect(1, "Brittle #2");
  EXPECT_EQ(first->steps, 2);
  first->InflictDirectDamage(second, first, {}, 1, {}, {});
  expect(1, "in ReceiveDamage");
  world.render([] { FatalError("in a drawing"); });
  expect(1, "in a drawing");
  first->Destroy();
  expect(1, "in OnEnd");
  EXPECT_FALSE(first);

  // Inside the world a failure must still stop the code that has caused it.
  const es::Result<> inside = es::attempt([&] {
    world.enter([&] {
      second->HandleEvent(Leave());
      ADD_FAILURE();
    });
  });
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "Brittle #3", inside.message());
  expect(0, "");
}

TEST(Attempt, GivesTheValueOrTheError) {
  es::World world(host_tests_entities);
  const es::Result<CEntity *> made = es::attempt([&] { return world.create("Pinger"); });
  ASSERT_TRUE(made);
  EXPECT_EQ((*made)->en_ulID, 1U);
  EXPECT_STREQ(made.message(), "");
  const es::Result<CEntity *> missing = es::attempt([&] { return world.create("Ponger"); });
  EXPECT_FALSE(missing);
  EXPECT_FAILS(*missing, "the world knows no class 'Ponger'");
}

} // namespace
