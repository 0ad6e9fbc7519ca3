// Worlds in which everything happens at random, from the host and from inside handlers.
#include "fixture.h"

#include "Machine.h"
#include "Walker.h"

#include <es/inspect.h>

#include <algorithm>
#include <random>
#include <thread>

namespace {

class Chaos {
public:
  Chaos(unsigned seed, es::Observer *observer) : random_(seed) { world_.set_observer(observer); }

  /// Returns all that the scripts printed and the errors that they made, which depends only on the seed.
  std::string play(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      for (int count = 0; count < 10; ++count) attempt([this] { act(); });
      attempt([this] { world_.tick(); });
      check_relatives();
      if (tick % 50 == 0) world_.purge();
    }
    for (const CEntity *entity : world_.entities()) host_.printed += es::describe(*entity);
    check_that_nothing_leaks();
    return host_.printed;
  }

private:
  static constexpr std::size_t kCrowd = 30;

  std::size_t below(std::size_t limit) { return random_() % limit; }

  void attempt(const Action &code) {
    allowance_ = 20;
    try {
      code();
    } catch (const es::Error &error) {
      EXPECT_TRUE(contains(error.what(), "on purpose"));
      host_.printed += error.what();
    }
  }

  void create() {
    constexpr const char *kClasses[]{"Probe", "Probe", "Everything", "Walker", "Machine", "Filtered", "Gun"};
    CEntity *entity = world_.create(kClasses[below(std::size(kClasses))]);
    if (auto *probe = dynamic_cast<CProbe *>(entity))
      probe->m_onStart = probe->m_onTimer = probe->m_onEnd = [this] { act(); };
    entity->Initialize();
  }

  /// Pointers to destroyed entities stay, but no destroyed entity gets one, so every cycle can be broken.
  static void point(CEntity *from, CEntity *to) {
    if (auto *probe = dynamic_cast<CProbe *>(from)) probe->m_penTarget = to;
    if (auto *walker = dynamic_cast<CWalker *>(from)) walker->m_penFriend = to;
  }

  void send(CEntity *receiver, const CEntityEvent &event) {
    if (below(2) == 0) {
      receiver->SendEvent(event);
    } else {
      const CEntityPointer held = receiver;
      world_.enter([&] { held->HandleEvent(event); });
    }
  }

  /// One action, which scripts may answer with more until the allowance is spent.
  void act() {
    if (allowance_-- <= 0) return;
    const Entities all = world_.entities();
    if (all.size() < 3) return create();
    CEntity *first = all[below(all.size())];
    CEntity *second = all[below(all.size())];
    const Action again = [this] { act(); };
    switch (all.size() > kCrowd ? 0 : below(18)) {
    case 0:
    case 1: first->Destroy(); break;
    case 2:
    case 3: create(); break;
    case 4: first->Reinitialize(); break;
    case 5: first->Initialize(); break;
    case 6:
      world_.copy(Entities{first, second}, below(2) == 0 ? es::CopyKind::Exact : es::CopyKind::Restarting);
      break;
    case 7: point(first, second); break;
    case 8: first->SetParent(second != first && second->GetParent() == nullptr ? second : nullptr); break;
    case 9: first->Teleport(at(static_cast<FLOAT>(first->IRnd()), 0, 0, 90)); break;
    case 10: first->InflictDirectDamage(second, first, DMT_BULLET, 1, {}, {}); break;
    case 11:
      if (auto *rational = dynamic_cast<CRationalEntity *>(first)) rational->SetTimerAfter(first->FRnd() / 4);
      break;
    case 12: send(first, running(again)); break;
    case 13: send(first, event_with(&EPerform::action, again)); break;
    case 14: send(first, ENudge()); break;
    case 15: send(first, event_with(&EDescend::ctLevels, static_cast<INDEX>(below(9)))); break;
    case 16: send(first, event_with(&ENote::penAbout, second)); break;
    default:
      if (below(4) == 0) FatalError("failed on purpose");
    }
  }

  void check_relatives() const {
    for (const CEntity *entity : world_.entities()) {
      for (const CEntity *child : entity->GetChildren()) EXPECT_EQ(child->GetParent(), entity);
      if (const CEntity *parent = entity->GetParent()) {
        EXPECT_FALSE(is_destroyed(parent));
        EXPECT_EQ(std::ranges::count(parent->GetChildren(), entity), 1);
      }
    }
  }

  void check_that_nothing_leaks() {
    allowance_ = 0;
    const ULONG last_id = world_.create<CProbe>()->en_ulID;
    for (CEntity *entity : world_.entities()) entity->Destroy();
    world_.drain();
    for (ULONG id = 1; id <= last_id; ++id)
      EXPECT_EQ(world_.find(id), nullptr) << es::describe(*world_.find(id));
    EXPECT_TRUE(world_.idle());
  }

  std::mt19937 random_;
  int allowance_ = 0;
  RecordingHost host_;
  es::World world_{runtime_test_scripts_entities, {.host = &host_}};
};

std::string history(unsigned seed, es::Observer *observer = nullptr) {
  return Chaos(seed, observer).play(300);
}

TEST(Stress, RandomWorldsLeakNothingAndRunTheSameWhenObserved) {
  for (unsigned seed = 1; seed <= 10; ++seed) {
    SCOPED_TRACE(seed);
    es::Observer observer;
    const std::string unobserved = history(seed);
    EXPECT_TRUE(contains(unobserved, "death by"));
    EXPECT_TRUE(unobserved == history(seed, &observer));
  }
}

TEST(Threads, EachRunsItsOwnWorldAsIfAlone) {
  Strings histories(4);
  std::vector<std::thread> threads;
  threads.reserve(histories.size());
  for (unsigned seed = 0; seed < histories.size(); ++seed)
    threads.emplace_back([&histories, seed] { histories[seed] = history(seed); });
  for (std::thread &thread : threads) thread.join();
  for (unsigned seed = 0; seed < histories.size(); ++seed)
    EXPECT_TRUE(histories[seed] == history(seed)) << seed;
}

TEST(Threads, AWorldCanMoveFromOneToAnother) {
  RecordingHost host;
  es::World world({.host = &host});
  world.create<CWalker>()->Initialize();
  for (int tick = 0; tick < 4; ++tick) std::thread([&world] { world.tick(); }).join();
  EXPECT_EQ(host.printed, "#1 step 1 with #0;#1 step 2 with #0;");
}

} // namespace
