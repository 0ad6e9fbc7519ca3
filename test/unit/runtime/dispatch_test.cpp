// How events and timers reach the frames of an entity.
#include "fixture.h"

#include "Filtered.h"

#include <es/inspect.h>

#include <algorithm>
#include <limits>
#include <map>
#include <random>

namespace {

constexpr const char *kKeptText = "a text too long to be stored within the string;";

EPerform performing(const Action &action) { return event_with(&EPerform::action, action); }
ESleep sleeping(FLOAT delay) { return event_with(&ESleep::tmDelay, delay); }

using Queue = WorldFixture;

TEST_F(Queue, IsFirstInFirstOutAcrossEntitiesAndDrainsWhatHandlersSend) {
  CProbe *first = start();
  CProbe *second = start();
  first->SendEvent(running([second] { second->SendEvent(note("c")); }));
  second->SendEvent(note("a"));
  first->SendEvent(note("b"));
  EXPECT_FALSE(world->idle());
  world->drain();
  EXPECT_EQ(printed(), "a;b;c;");
  EXPECT_EQ(world->now(), 0);
  EXPECT_TRUE(world->idle());
}

TEST_F(Queue, HoldsACopyOfEachOfManyEvents) {
  CProbe *probe = start();
  std::string expected;
  ENote event;
  for (int number = 0; number < 2000; ++number) {
    event.strText.PrintF("%d", number);
    probe->SendEvent(event);
    expected += std::to_string(number) + ";";
  }
  world->drain();
  EXPECT_EQ(printed(), expected);
}

TEST_F(Queue, CopiesAnEventWrittenInCppWithMakeCopy) {
  struct EByHand final : CEntityEvent {
    explicit EByHand(std::shared_ptr<int> shared) : CEntityEvent(0x1234), token(std::move(shared)) {}
    CEntityEvent *MakeCopy() override { return new EByHand(*this); }
    std::shared_ptr<int> token;
  };
  auto *filtered = start<CFiltered>();
  filtered->m_bLogs = TRUE;
  const auto token = std::make_shared<int>();
  filtered->SendEvent(EByHand(token));
  EXPECT_EQ(token.use_count(), 2);
  world->drain();
  EXPECT_EQ(token.use_count(), 1);
  EXPECT_EQ(printed(), "<event 0x00001234>");
}

/// The runtime takes short cuts for a class that does not override `HandleEvent`, so each test runs both
/// ways.
class Dispatch : public WorldFixture, public testing::WithParamInterface<const char *> {
protected:
  Dispatch() { machine->Initialize(); }

  INDEX depth() const { return machine->en_stslStateStack.Count(); }
  void deliver(const CEntityEvent &event) {
    machine->SendEvent(event);
    world->drain();
  }

  CMachine *machine = static_cast<CMachine *>(world->create(GetParam()));
};

INSTANTIATE_TEST_SUITE_P(, Dispatch, testing::Values("Machine", "Filtered"),
                         [](const auto &test) { return std::string(test.param); });

TEST_P(Dispatch, HandleEventSaysWhetherAFrameTookTheEvent) {
  EXPECT_TRUE(machine->HandleEvent(EReturn()));
  EXPECT_FALSE(machine->HandleEvent(ETouch()));
}

TEST_P(Dispatch, AnOlderFrameThatActsDiscardsTheNewerOnes) {
  deliver(ENudge());
  EXPECT_EQ(depth(), 2);
  deliver(event_with(&ERepeat::ctTimes, 1));
  EXPECT_EQ(depth(), 1);
}

TEST_P(Dispatch, CarriedEventsArriveWhole) {
  deliver(event_with(&ELabel::strText, "a label that needs memory from the heap"));
  EXPECT_EQ(printed(), "a label that needs memory from the heap!;");
  EShip ship;
  ship.freight.back() = 77;
  deliver(ship);
  EXPECT_EQ(machine->m_ctDone, 77);
}

TEST_P(Dispatch, ADeepChainOfCallsDoesNotGrowTheNativeStack) {
  deliver(event_with(&EDescend::ctLevels, 50'000));
  EXPECT_EQ(depth(), 50'002);
  deliver(ENudge());
  EXPECT_EQ(depth(), 1);
  EXPECT_EQ(machine->m_ctDone, 50'001);
  EXPECT_LT(machine->m_gauge.spread(), 16'384U);
}

TEST_P(Dispatch, ALongLoopOfCallsDoesNotGrowTheNativeStack) {
  deliver(event_with(&ERepeat::ctTimes, 50'000));
  EXPECT_EQ(machine->m_ctDone, 50'000);
  EXPECT_LT(machine->m_gauge.spread(), 16'384U);
}

TEST_P(Dispatch, HandleEventFromAHandlerRunsToRestAndTheCallersLocalsSurvive) {
  deliver(ENudge());
  deliver(performing([this] {
    machine->HandleEvent(event_with(&ERepeat::ctTimes, 3));
    CPrintF("%d done at depth %d;", machine->m_ctDone, depth());
  }));
  EXPECT_EQ(printed(), std::string("3 done at depth 1;") + kKeptText);
}

TEST_P(Dispatch, AFrameThatANestedEventMovesOnStaysMovedOn) {
  deliver(ENudge());
  deliver(performing([this] { machine->HandleEvent(ENudge()); }));
  EXPECT_EQ(printed(), kKeptText);
  EXPECT_EQ(es::stack_of(*machine).front().awaits, "autowait for ETimer");
  EXPECT_EQ(es::timer_of(*machine), 20);
}

TEST_P(Dispatch, InitializeFromAHandlerRestartsAndTheCallersLocalsSurvive) {
  deliver(ENudge());
  deliver(performing([this] { machine->Initialize(); }));
  EXPECT_EQ(printed(), kKeptText);
  EXPECT_EQ(depth(), 1);
}

TEST_P(Dispatch, TheReturnOfAFrameThatIsGoneIsIgnored) {
  deliver(performing([this] {
    machine->Initialize();
    machine->HandleEvent(sleeping(0.05F));
  }));
  EXPECT_EQ(depth(), 2);
  run(1);
  EXPECT_EQ(printed(), "woke@1;");
}

TEST_P(Dispatch, KeptLocalsSurviveDestroyFromAHandler) {
  deliver(ENudge());
  deliver(performing([this] { machine->Destroy(); }));
  EXPECT_EQ(printed(), kKeptText);
  EXPECT_EQ(world->find(1), nullptr);
}

using Override = WorldFixture;

TEST_F(Override, SeesQueuedAndCarriedEventsAndBeginButNeverInternal) {
  auto *filtered = world->create<CFiltered>();
  filtered->m_bLogs = TRUE;
  filtered->Initialize();
  EXPECT_EQ(printed(), "<EVoid><EVoid><EBegin>");
  filtered->SendEvent(sleeping(0.05F));
  run(2);
  EXPECT_EQ(printed(), "<ESleep><ESleep><EBegin><ETimer>woke@2;<EReturn>");
  filtered->SendEvent(event_with(&ERepeat::ctTimes, 1));
  world->drain();
  EXPECT_EQ(printed(), "<ERepeat><ERepeat><EBegin><EVoid><EReturn><EReturn><EReturn>");
}

TEST_F(Override, CanSwallowACarriedEvent) {
  auto *filtered = start<CFiltered>();
  filtered->m_iSwallowedCode = EVENTCODE_EReturn;
  filtered->HandleEvent(event_with(&ERepeat::ctTimes, 5));
  EXPECT_EQ(filtered->m_ctDone, 1);
  EXPECT_EQ(es::stack_of(*filtered).front().awaits, "autocall Count for EReturn");
}

using Timers = WorldFixture;

TEST_F(Timers, ADelayIsRoundedUpToWholeTicks) {
  CProbe *probe = start();
  for (const auto &[delay, tick] : {std::pair{-1.0F, 1},
                                    {0.0F, 1},
                                    {0.001F, 1},
                                    {0.05F, 1},
                                    {0.05009F, 1},
                                    {0.051F, 2},
                                    {0.15F, 3},
                                    {1.0F, 20},
                                    {86'400.0F, 1'728'000}}) {
    probe->SetTimerAfter(delay);
    EXPECT_EQ(es::timer_of(*probe), tick) << delay;
  }
}

TEST_F(Timers, NearAndFarOnesFireOnceInTheirTick) {
  for (const int ticks : {1, 255, 256, 257, 512, 1000}) start()->SetTimerAfter(static_cast<TIME>(ticks) / 20);
  run(1600);
  EXPECT_EQ(printed(), "#1@1;#2@255;#3@256;#4@257;#5@512;#6@1000;");
  EXPECT_TRUE(world->idle());
}

TEST_F(Timers, WithinATickTheOneSetLastFiresFirst) {
  start()->SetTimerAfter(15);
  start()->SetTimerAfter(15);
  run(299);
  start()->SetTimerAfter(0.05F);
  run(1);
  EXPECT_EQ(printed(), "#3@300;#2@300;#1@300;");
}

TEST_F(Timers, AllThatAreDueRunBeforeWhatTheySend) {
  start()->SetTimerAfter(0.05F);
  CProbe *sender = start();
  sender->m_onTimer = [sender] { sender->SendEvent(note("sent")); };
  sender->SetTimerAfter(0.05F);
  run(1);
  EXPECT_EQ(printed(), "#1@1;sent;");
}

TEST_F(Timers, AZeroDelayFiresInTheNextTimerPhase) {
  CProbe *probe = start();
  probe->SendEvent(running([probe] { probe->SetTimerAfter(0); }));
  probe->m_onTimer = [probe] {
    CPrintF("%d;", static_cast<int>(_pTimer->TickCount()));
    probe->SetTimerAfter(0);
  };
  run(3);
  EXPECT_EQ(printed(), "1;2;3;");
}

TEST_F(Timers, CanBeReplacedAndCancelled) {
  CProbe *replaced = start();
  CProbe *cancelled = start();
  replaced->SetTimerAfter(100);
  replaced->SetTimerAt(0.25F);
  cancelled->SetTimerAfter(0.1F);
  EXPECT_TRUE(cancelled->en_lnInTimers.IsLinked());
  cancelled->UnsetTimer();
  EXPECT_FALSE(cancelled->en_lnInTimers.IsLinked());
  run(5);
  EXPECT_EQ(printed(), "#1@5;");
  EXPECT_TRUE(world->idle());
}

TEST_F(Timers, AnEndlessDelayNeverFires) {
  CProbe *probe = start();
  for (const TIME delay : {THINKTIME_NEVER, std::numeric_limits<TIME>::max()}) {
    probe->SetTimerAfter(1);
    probe->SetTimerAfter(delay);
    EXPECT_TRUE(world->idle());
  }
}

TEST_F(Timers, ADelayThatIsNotANumberIsAnError) {
  start<CMachine>()->SendEvent(sleeping(std::numeric_limits<FLOAT>::quiet_NaN()));
  EXPECT_TRUE(contains(error_of([&] { world->drain(); }), "in Sleep: the delay of a wait is not a number"));
  EXPECT_TRUE(world->idle());
}

TEST_F(Timers, ASecondLastsAsManyTicksAsTheRateSays) {
  for (const int rate : {1, 30, 60, 144, 1000}) {
    open({.ticks_per_second = static_cast<double>(rate)});
    start<CMachine>()->HandleEvent(sleeping(1));
    run(rate);
    EXPECT_EQ(printed(), "woke@" + std::to_string(rate) + ";");
    world->enter([rate] {
      EXPECT_FLOAT_EQ(_pTimer->CurrentTick(), 1);
      EXPECT_FLOAT_EQ(_pTimer->TickQuantum, 1 / static_cast<FLOAT>(rate));
    });
  }
}

TEST_F(Timers, AgreeWithASortedListUnderRandomSettingAndCancelling) {
  std::vector<CProbe *> probes(200);
  for (CProbe *&probe : probes) probe = start();
  std::mt19937 random(1);
  std::map<std::int64_t, std::vector<CProbe *>> due;
  for (int tick = 0; tick < 1500; ++tick) {
    // Bursts for a few shared ticks give lists that are long, and full of holes.
    for (int change = tick % 100 == 0 ? 300 : 1; change > 0; --change) {
      CProbe *probe = probes[random() % probes.size()];
      for (auto &[when, list] : due) std::erase(list, probe);
      if (random() % 5 == 0) {
        probe->UnsetTimer();
        continue;
      }
      const int when = (tick / 150 + 1 + static_cast<int>(random() % 3)) * 150;
      probe->SetTimerAfter(static_cast<TIME>(when - tick) / 20);
      due[when].insert(due[when].begin(), probe);
    }
    world->tick();
    std::string expected;
    for (const CProbe *probe : due[world->now()])
      expected += CTString(0, "#%d@%d;", probe->en_ulID, tick + 1);
    due.erase(world->now());
    ASSERT_EQ(printed(), expected);
  }
}

} // namespace
