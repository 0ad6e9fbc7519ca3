// The quick ways to sleep and to send, against the careful ones and against plain models.
#include "Napper.h"
#include "fixture.h"

#include <es/observer.h>
#include <es/snapshot.h>

#include <cmath>
#include <map>
#include <random>

namespace {

class Sleeping : public WorldFixture {
protected:
  Napper *nap(float seconds) {
    auto *napper = world->create<Napper>();
    napper->seconds = seconds;
    napper->Initialize();
    return napper;
  }
};

// A probe's timer takes the careful way. The delays lie on both sides of each step from one tick to the next.
TEST_F(Sleeping, AWaitEndsInTheSameTickAsATimerOfItsDelay) {
  for (const double rate : {20.0, 60.0, 64.0, 1000.0 / 7}) {
    es::WorldOptions options;
    options.ticks_per_second = rate;
    open(options);
    run(3);
    std::vector<Napper *> nappers;
    std::map<ULONG, INDEX64> expected;
    for (int ticks = 0; ticks < 260; ++ticks) {
      const auto step = static_cast<float>(ticks / rate + 0.0001);
      for (const float delay : {std::nextafter(step, -1.0F), step, std::nextafter(step, 1e9F)}) {
        nappers.push_back(nap(delay));
        CProbe *probe = start();
        probe->m_onTimer = [&, id = nappers.back()->en_ulID] { expected[id] = world->now(); };
        probe->SetTimerAfter(delay);
      }
    }
    run(265);
    ASSERT_EQ(expected.size(), nappers.size());
    for (const Napper *napper : nappers)
      EXPECT_EQ(napper->firstWaking, expected.at(napper->en_ulID)) << napper->seconds << " s at " << rate;
  }
}

TEST_F(Sleeping, CrowdsWakeLastSetFirstHoweverManyAreCancelled) {
  std::mt19937 random(1);
  std::vector<Napper *> crowd;
  std::map<INDEX64, std::vector<Napper *>> model;
  const auto cancel = [&](Napper *napper) {
    for (auto &[tick, due] : model) std::erase(due, napper);
  };
  for (int member = 0; member < 300; ++member) {
    crowd.push_back(nap(0.05F * static_cast<float>(1 + member % 2)));
    model[1 + member % 2].push_back(crowd.back());
  }
  for (INDEX64 now = 0; now < 600; ++now) {
    // Neighbours, so that whole chunks become empty. Distant timers meet near ones in the ticks from 400 on.
    const std::size_t first = random() % 200;
    const INDEX64 due = now < 400 && random() % 2 == 0 ? 400 + static_cast<INDEX64>(random() % 3) : now + 2;
    const bool sets = random() % 3 != 0;
    for (Napper *napper : std::span(crowd).subspan(first, random() % 100)) {
      cancel(napper);
      napper->UnsetTimer();
      if (!sets) continue;
      napper->SetTimerAtTick(due);
      model[due].push_back(napper);
    }
    std::string expected;
    const std::vector<Napper *> woken = std::exchange(model[now + 1], {});
    for (std::size_t index = woken.size(); index-- > 0;) {
      expected += std::to_string(woken[index]->en_ulID) + ";";
      model[now + 1 + std::lround(woken[index]->seconds * 20)].push_back(woken[index]);
    }
    run(1);
    ASSERT_EQ(printed(), expected) << "in tick " << now + 1;
  }
}

TEST_F(Sleeping, AnEntityThatARollbackHasUndoneGetsNoTimer) {
  es::Snapshot snapshot;
  snapshot.take(*world);
  const CEntityPointer undone = nap(1);
  snapshot.restore(*world);
  undone->Initialize();
  EXPECT_TRUE(world->idle());
}

class Sending : public WorldFixture {};

TEST_F(Sending, AnObserverThatComesBetweenTwoEventsSeesTheSecond) {
  struct Counter final : es::Observer {
    void on_send(const CEntity & /*receiver*/, const CEntityEvent & /*event*/) override { ++sent; }
    int sent = 0;
  } counter;
  CProbe *probe = start();
  probe->SendEvent(ETeleport());
  probe->SendEvent(ETeleport());
  world->set_observer(&counter);
  probe->SendEvent(ETeleport());
  probe->SendEvent(ETeleport());
  world->set_observer(nullptr);
  EXPECT_EQ(counter.sent, 2);
}

TEST_F(Sending, ThousandsOfBothKindsKeepTheirOrderAndLetGoOfWhatTheyHold) {
  CProbe *first = start();
  CProbe *second = start();
  std::string expected;
  for (int number = 0; number < 5000; ++number) {
    CProbe *receiver = number % 7 < 3 ? first : second;
    ENote holding = note(std::to_string(number).c_str());
    holding.penAbout = first;
    if (number % 1500 < 3)
      receiver->SendEvent(holding);
    else
      receiver->SendEvent(ETeleport());
    expected += number % 1500 < 3 ? std::to_string(number) + ";" : "teleported;";
  }
  world->drain();
  EXPECT_EQ(printed(), expected);
  EXPECT_EQ(first->en_ctReferences, 1);
  EXPECT_EQ(second->en_ctReferences, 1);
}

} // namespace
