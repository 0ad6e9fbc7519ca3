// The world as a host meets it: classes, random numbers, errors and the budget.
#include "fixture.h"

#include "Filtered.h"
#include "Impostor.h"
#include "runtime_test_clashes_entities.h"

#include <limits>

namespace {

using Classes = WorldFixture;

TEST_F(Classes, ACatalogPullsEveryClassOutOfAStaticLibrary) {
  world->add(runtime_test_scripts_entities);
  EXPECT_EQ(world->classes().size(), 11U);
  const es::EntityClass *bullet = world->find_class("CBullet");
  ASSERT_NE(bullet, nullptr);
  EXPECT_EQ(bullet->id, 208U);
  EXPECT_EQ(world->find_class("Round"), bullet);
  EXPECT_EQ(world->find_class(""), nullptr);
  EXPECT_STREQ(world->find_class("Probe")->thumbnail, "Thumbnails\\Probe.tbn");
}

TEST_F(Classes, AreTestedByDisplayName) {
  const CEntity *filtered = start<CFiltered>();
  EXPECT_TRUE(IsOfClass(filtered, "Filtered"));
  EXPECT_FALSE(IsOfClass(filtered, "Machine"));
  EXPECT_TRUE(IsDerivedFromClass(filtered, "Machine"));
  EXPECT_FALSE(IsDerivedFromClass(nullptr, "Machine"));
}

TEST_F(Classes, UnknownAndAbstractOnesMakeNoEntity) {
  EXPECT_TRUE(contains(error_of([&] { world->create("Dragon"); }), "no class 'Dragon'"));
  EXPECT_TRUE(contains(error_of([&] { world->create("Weapon"); }), "CWeapon is abstract"));
}

TEST_F(Classes, TwoWithOneIdAreRefusedByName) {
  const std::string error = error_of([&] { world->create<CImpostor>(); });
  EXPECT_TRUE(contains(error, "the classes CProbe ("));
  EXPECT_TRUE(contains(error, "Impostor.es) have the same id, 200"));
  EXPECT_EQ(world->find_class("CImpostor"), nullptr);
}

TEST_F(Classes, TwoEventsWithOneCodeAreRefusedAndNothingIsAdded) {
  es::World other;
  other.add(CFiltered::es_class);
  EXPECT_TRUE(contains(error_of([&] { other.add(runtime_test_clashes_entities); }),
                       "the events ESpin and EEcho have the same code, 0x00ca0000"));
  EXPECT_EQ(other.classes(), (std::vector{&CFiltered::es_class, &CMachine::es_class}));
}

using Options = WorldFixture;

TEST_F(Options, ABadRateOrBudgetIsRefused) {
  using Limits = std::numeric_limits<double>;
  for (const double rate : {0.0, -1.0, Limits::infinity(), Limits::quiet_NaN()})
    EXPECT_TRUE(contains(error_of([&] { const es::World bad({.ticks_per_second = rate}); }), "positive"));
  EXPECT_TRUE(contains(error_of([] { const es::World bad({.budget = 0}); }), "at least 1"));
  EXPECT_TRUE(contains(error_of([&] { world->set_budget(-1); }), "at least 1"));
}

TEST_F(Options, TheLargestBudgetWorks) {
  world->set_budget(std::numeric_limits<std::int64_t>::max());
  start()->SendEvent(note("heard"));
  run(1);
  EXPECT_EQ(printed(), "heard;");
}

using RandomNumbers = WorldFixture;

TEST_F(RandomNumbers, FollowTheEnginesSequenceAcrossEntitiesAndApartInEachWorld) {
  es::World other;
  for (const ULONG expected : {44784U, 46058U, 4360U, 4848U}) {
    EXPECT_EQ(start()->IRnd(), expected);
    EXPECT_NEAR(other.create<CProbe>()->FRnd() * 65536, expected + 0.5, 0.51);
  }
}

TEST_F(RandomNumbers, AreRefusedWhileRenderingAndNotUsedUp) {
  CProbe *probe = start();
  EXPECT_TRUE(contains(error_of([&] { world->render([&] { probe->IRnd(); }); }), "while rendering"));
  EXPECT_TRUE(contains(error_of([&] { world->render([&] { probe->FRnd(); }); }), "while rendering"));
  EXPECT_EQ(probe->IRnd(), 44784U);
}

using Errors = WorldFixture;

TEST_F(Errors, WhateverAScriptThrowsArrivesWithItsPlace) {
  CProbe *probe = start();
  const std::pair<Action, std::string> faults[]{
      {[] { FatalError("code %d", 4); }, "code 4"},
      {[] { ThrowF_t("code %d", 5); }, "code 5"},
      {[] { throw std::out_of_range("too far"); }, "too far"},
      {[] { throw 6; }, "an exception of an unknown type"},
      {[probe] { probe->m_penTarget->Destroy(); }, "a null CEntityPointer was used"}};
  for (const auto &[fault, cause] : faults) {
    const ERun event = running(fault);
    const std::string expected = place_of("Probe.es", "the probe's wait") + ": CProbe #1, in Main: " + cause;
    EXPECT_TRUE(contains(error_of([&] { probe->HandleEvent(event); }), expected));
    probe->SendEvent(event);
    EXPECT_TRUE(contains(error_of([&] { world->tick(); }), expected));
  }
}

TEST_F(Errors, ATickIsFinishedForEveryoneAndReportsAllFailures) {
  CProbe *probe = start();
  start()->SetTimerAfter(0.05F);
  probe->m_onTimer = [] { FatalError("second"); };
  probe->SetTimerAfter(0.05F);
  probe->SendEvent(running([] { FatalError("first"); }));
  probe->SendEvent(note("still waiting"));
  try {
    world->tick();
    FAIL() << "the tick did not throw";
  } catch (const es::Error &error) {
    EXPECT_TRUE(contains(error.what(), "first"));
    ASSERT_EQ(error.others().size(), 1U);
    EXPECT_TRUE(contains(error.others()[0], "second"));
  }
  EXPECT_EQ(printed(), "still waiting;#2@1;");
  EXPECT_NO_THROW(world->tick());
}

TEST_F(Errors, AFrameThatThrowsBetweenWaitsIsRemovedAndItsCallerGoesOn) {
  for (CMachine *machine : {start<CMachine>(), static_cast<CMachine *>(start<CFiltered>())}) {
    machine->SendEvent(event_with(&EPerform::action, [] { FatalError("no"); }));
    EXPECT_TRUE(contains(error_of([&] { world->drain(); }), place_of("Machine.es", "performs")));
    EXPECT_EQ(machine->en_stslStateStack.Count(), 1);
    machine->HandleEvent(event_with(&ERepeat::ctTimes, 2));
    EXPECT_EQ(machine->m_ctDone, 2);
  }
}

TEST_F(Errors, AnEntityWhoseMainThrowsCanBeStartedAgain) {
  auto *probe = world->create<CProbe>();
  probe->m_onStart = [] { FatalError("no"); };
  EXPECT_TRUE(contains(error_of([&] { probe->Initialize(); }), "in Main: no"));
  EXPECT_FALSE(probe->HandleEvent(note("unheard")));
  probe->m_onStart = nullptr;
  probe->Initialize();
  EXPECT_TRUE(probe->HandleEvent(note("heard")));
}

TEST_F(Errors, TheInnermostEntityIsNamedAndACallerCanCatch) {
  CProbe *outer = start();
  CProbe *inner = start();
  const Action call_inner = [inner] { inner->HandleEvent(running([] { ThrowF_t("no"); })); };
  EXPECT_TRUE(contains(error_of([&] { outer->HandleEvent(running(call_inner)); }), "CProbe #2, in Main: no"));
  EXPECT_NO_THROW(outer->HandleEvent(running([&] { EXPECT_THROW(call_inner(), char *); })));
}

TEST_F(Errors, ScriptsCannotTickDrainOrPurge) {
  CProbe *probe = start();
  for (const auto action : {&es::World::tick, &es::World::drain, &es::World::purge})
    EXPECT_TRUE(contains(error_of([&] { probe->HandleEvent(running([&] { (*world.*action)(); })); }),
                         "while the world is running code"));
  EXPECT_EQ(world->now(), 0);
}

TEST_F(Errors, EndlessNestingIsAnErrorAndNoStackOverflow) {
  auto *probe = world->create<CProbe>();
  probe->m_onStart = [probe] { probe->Initialize(); };
  EXPECT_TRUE(contains(error_of([&] { probe->Initialize(); }), "nested more than"));
  EXPECT_NO_THROW(world->tick());
}

TEST_F(Errors, AnotherWorldCanRunInsideAHandler) {
  RecordingHost other_host;
  es::World other({.host = &other_host});
  auto *stranger = other.create<CProbe>();
  stranger->Initialize();
  stranger->SendEvent(note("inner"));
  start()->HandleEvent(running([&] {
    other.tick();
    CPrintF("outer;");
  }));
  EXPECT_EQ(other_host.printed, "inner;");
  EXPECT_EQ(printed(), "outer;");
}

class Budget : public WorldFixture {
protected:
  Budget() { world->set_budget(1000); }
};

TEST_F(Budget, ARunawayLoopNamesItsLine) {
  for (CMachine *machine : {start<CMachine>(), static_cast<CMachine *>(start<CFiltered>())}) {
    const std::string spin = error_of([&] { machine->HandleEvent(ESpin()); });
    EXPECT_TRUE(contains(spin, place_of("Machine.es", "spins") + ":"));
    EXPECT_TRUE(contains(spin, "in Spin: runaway loop: more than 1000 steps"));
    EXPECT_TRUE(contains(error_of([&] { machine->HandleEvent(EJumpForEver()); }),
                         place_of("Machine.es", "jumps for ever") + ":"));
    EXPECT_EQ(machine->en_stslStateStack.Count(), 1);
  }
}

TEST_F(Budget, StartsAfreshForEachEvent) {
  auto *machine = start<CMachine>();
  for (int round = 0; round < 20; ++round) machine->SendEvent(event_with(&ERepeat::ctTimes, 100));
  world->drain();
  EXPECT_EQ(machine->m_ctDone, 2000);
}

TEST_F(Budget, AnEventStormNamesItsReceiverAndIsDropped) {
  CProbe *probe = start();
  const Action echo = [&] { probe->SendEvent(running(echo)); };
  echo();
  probe->SetTimerAfter(0.05F);
  const std::string error = error_of([&] { world->tick(); });
  EXPECT_TRUE(contains(error, place_of("Probe.es", "the probe's wait") + ": CProbe #1: event storm"));
  EXPECT_TRUE(contains(error, "ERun and those after it were dropped"));
  EXPECT_EQ(printed(), "#1@1;");
  EXPECT_TRUE(world->idle());
}

TEST_F(Budget, AStormThatMultipliesIsStoppedByWhatItSends) {
  CProbe *probe = start();
  int sent = 0;
  const Action multiply = [&] {
    for (int count = 0; count < 100; ++count, ++sent) probe->SendEvent(running(multiply));
  };
  probe->SendEvent(running(multiply));
  EXPECT_TRUE(contains(error_of([&] { world->drain(); }), "event storm"));
  EXPECT_LE(sent, 1100);
}

TEST_F(Budget, EventsQueuedBeforeTheDrainAreNoStorm) {
  CProbe *probe = start();
  for (int count = 0; count < 3000; ++count) probe->SendEvent(running([probe] { ++probe->m_iValue; }));
  world->drain();
  EXPECT_EQ(probe->m_iValue, 3007);
}

} // namespace
