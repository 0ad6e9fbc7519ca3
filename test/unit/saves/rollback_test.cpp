// Snapshots, checksums and systems: what replay and rollback rest on.
#include "Oddity.h"
#include "fixture.h"

#include <es/checksum.h>
#include <es/snapshot.h>
#include <es/system.h>

#include <random>

namespace {

/// Counts ticks, remembers the entity that moved last, and tells what it sees.
class Counter : public es::System {
public:
  static constexpr std::string_view kName = "counter";

  explicit Counter(std::string_view name = kName, bool talks = false) : name_(name), talks_(talks) {}

  std::string_view name() const override { return name_; }
  std::unique_ptr<System> make_fresh() const override { return std::make_unique<Counter>(name_, talks_); }
  void write(CTStream &stream) const override {
    if (count != 0) stream << count << moved;
  }
  void read(CTStream &stream) override {
    count = 0;
    moved = nullptr;
    if (stream.AtEOF() == FALSE) stream >> count >> moved;
    if (count < 0) throw es::Error("the count is negative");
  }
  void run(es::Phase phase) override {
    if (talks_) CPrintF("%s%d;", name_, static_cast<int>(phase));
    if (phase == es::Phase::Movement) ++count;
    if (phase == es::Phase::Movement && victim != 0)
      attempt(*world().EntityFromID(victim), [] { FatalError("tripped"); });
  }
  bool idle() const override { return false; }
  void on_initialize(CEntity &entity) override { say("initialize", entity); }
  void on_end(CEntity &entity) override { say("end", entity); }
  void on_destroy(CEntity &entity) override { say("destroy", entity); }
  void on_free(const CEntity & /*entity*/) noexcept override { ++freed; }
  void on_copy(CEntity &copy, CEntity & /*original*/) override { say("copy", copy); }
  void on_place(CEntity &entity) override {
    say("place", entity);
    if (count != 0) moved = &entity;
  }

  INDEX count = 0;
  CEntityPointer moved;
  ULONG victim = 0;
  int freed = 0;

private:
  void say(const char *what, const CEntity &entity) const {
    if (talks_) CPrintF("%s #%u;", what, entity.en_ulID);
  }

  std::string name_;
  bool talks_;
};

Counter &counter_of(Stage &stage) { return es::use_system<Counter>(stage.world.script_world()); }

const CPlacement3D kElsewhere(FLOAT3D(7, 8, 9), ANGLE3D(10, 20, 30));

TEST(Systems, RunInEachPhaseByName) {
  Stage stage(COddity::es_class);
  stage.world.create<COddity>()->Initialize();
  es::add_system(stage.world.script_world(), std::make_unique<Counter>("b", true));
  es::add_system(stage.world.script_world(), std::make_unique<Counter>("a", true));
  EXPECT_EQ(stage.run(1), "world init;a0;b0;from the constructor;a1;b1;a2;b2;a3;b3;world tick;a4;b4;");
  EXPECT_FAILS(es::add_system(stage.world.script_world(), std::make_unique<Counter>("a")),
               "already has a system named 'a'");
}

TEST(Systems, SeeTheLifeOfEntities) {
  Stage stage;
  EXPECT_TRUE(stage.world.idle());
  es::add_system(stage.world.script_world(), std::make_unique<Counter>(Counter::kName, true));
  EXPECT_FALSE(stage.world.idle());
  CEntity *parent = stage.world.create<CKeeper>();
  CEntity *child = stage.world.copy({&parent, 1}, es::CopyKind::Restarting).front();
  child->SetParent(parent);
  parent->SetPlacement(kElsewhere);
  child->Destroy();
  EXPECT_EQ(stage.run(0), "copy #2;initialize #2;place #1;place #2;end #2;destroy #2;");
  EXPECT_EQ(counter_of(stage).freed, 1);
}

TEST(Systems, AFailureNamesTheEntityAndTheTickGoesOn) {
  Stage stage;
  es::add_system(stage.world.script_world(), std::make_unique<Counter>(Counter::kName, true));
  counter_of(stage).victim = stage.world.create<CKeeper>()->en_ulID;
  EXPECT_FAILS(stage.world.tick(), "CKeeper #1: tripped");
  EXPECT_EQ(stage.run(0), "counter0;counter1;counter2;counter3;counter4;");
}

TEST(Systems, AreSavedAndNeededToLoad) {
  Stage stage;
  const Bytes without = es::save(stage.world);
  counter_of(stage);
  EXPECT_EQ(es::save(stage.world), without);
  stage.populate();
  stage.keeper(5).SetPlacement(kElsewhere);
  const Bytes with = es::save(stage.world);

  Stage other;
  EXPECT_FAILS(es::load(other.world, with), "the save needs the system 'counter', which the world lacks");
  counter_of(other);
  es::load(other.world, with);
  EXPECT_EQ(counter_of(other).count, 3);
  EXPECT_EQ(counter_of(other).moved, &other.keeper(5));

  counter_of(stage).count = -1;
  EXPECT_FAILS(es::load(other.world, es::save(stage.world)),
               "the data of the system 'counter' cannot be read: the count is negative");
  EXPECT_EQ(es::save(other.world), with);
}

std::string difference_after(const std::function<void(Stage &)> &change) {
  Stage stage;
  stage.populate();
  const std::vector<es::StateField> before = es::state_fields(stage.world);
  stage.world.enter([&] { change(stage); });
  const std::optional<es::StateDifference> difference =
      es::first_difference(before, es::state_fields(stage.world));
  EXPECT_EQ(difference.has_value(), es::checksum(stage.world) != es::checksum(before));
  return difference ? difference->message() : "none";
}

#define EXPECT_DIFFERENCE(change, message)                                                                   \
  EXPECT_PRED_FORMAT2(testing::IsSubstring, message, difference_after([](Stage &stage) { change; }))

TEST(Checksum, NamesWhatDiffers) {
  EXPECT_DIFFERENCE(stage.keeper(1).m_fSpeed = 3, "CKeeper #1: m_fSpeed is 3, and should be 2.5");
  EXPECT_DIFFERENCE(stage.keeper(2).m_vHome(1) = -0.0F, "CKeeper #2: m_vHome is -0 0 0, and should be 0 0 0");
  EXPECT_DIFFERENCE(stage.keeper(2).m_penFriend = nullptr, "m_penFriend is null, and should be #1");
  EXPECT_DIFFERENCE(stage.keeper(1).SetHealth(1), "health is 1, and should be 80");
  EXPECT_DIFFERENCE(stage.keeper(1).SetFlags(0), "flags is 0x0, and should be 0x8");
  EXPECT_DIFFERENCE(stage.keeper(1).InitAsVoid(), "render type is 7");
  EXPECT_DIFFERENCE(stage.keeper(1).StartModelAnim(1, 0), "#1: model is");
  EXPECT_DIFFERENCE(stage.keeper(1).m_soVoice.Stop(), "#1: m_soVoice is");
  EXPECT_DIFFERENCE(stage.keeper(1).m_strOwn = "new", "#1: data of Write_t is");
  EXPECT_DIFFERENCE(stage.keeper(5).SetPlacement(kElsewhere), "#5: placement is 7 8 9 10 20 30");
  EXPECT_DIFFERENCE(stage.keeper(5).SetParent(nullptr), "#1: children is #2, and should be #5 #2");
  EXPECT_DIFFERENCE(stage.keeper(2).Initialize(), "#2: stack[1].bOdd is false, and should be true");
  EXPECT_DIFFERENCE(stage.keeper(1).SetTimerAfter(0.05F),
                    "#1: timer is tick 4, set after #2, and should be tick 4");
  EXPECT_DIFFERENCE(stage.keeper(3).SetHealth(1), "#3: health is 1");
  EXPECT_DIFFERENCE(stage.keeper(5).Destroy(), "#1: children is #2");
  EXPECT_DIFFERENCE(stage.keeper(3).SendEvent(EVoid()),
                    "the world: queue[1] is EVoid{}, and should be absent");
  EXPECT_DIFFERENCE(stage.world.create<CKeeper>(), "CKeeper #6 should not exist");
  EXPECT_DIFFERENCE(stage.keeper(1).IRnd(), "the world: random seed is");
  EXPECT_DIFFERENCE(counter_of(stage).count = 1, "the world: system counter is 8 bytes");
  EXPECT_DIFFERENCE(stage.keeper(1).m_iCache = 0, "none");
}

TEST(Checksum, IgnoresWhatALoadWouldLoseAndTheSignOfNan) {
  Stage stage;
  Stage other;
  const CEntityPointer held = stage.world.create<CKeeper>();
  held->Destroy();
  other.world.create<CKeeper>()->Destroy();
  stage.world.create<CKeeper>()->m_fSpeed = std::numeric_limits<FLOAT>::quiet_NaN();
  other.world.create<CKeeper>()->m_fSpeed = -std::numeric_limits<FLOAT>::quiet_NaN();
  EXPECT_EQ(es::state_fields(stage.world), es::state_fields(other.world));
}

TEST(Checksum, IsTheSameInEveryRelease) {
  // zlib.crc32(b"\x02\0\0\0" b"\x01\0\0\0a" b"\x02\0\0\0bc")
  EXPECT_EQ(es::checksum(std::vector<es::StateField>{{2, "CAny", "a", "bc"}}), 0x5DA2B22BU);
  Stage stage;
  es::load_file(stage.world, VERSIONS_DIR "/1.sav");
  // Recorded demos depend on this.
  EXPECT_EQ(es::checksum(stage.world), 2990573796U);
}

/// Does one random thing of those that a rollback has to undo.
void disturb(Stage &stage, std::mt19937 &random) {
  const std::vector<CEntity *> all = stage.world.entities();
  if (all.size() < 3 || random() % 5 == 0) {
    stage.world.create<CKeeper>(random() % 2 == 0 ? kElsewhere : CPlacement3D())->Initialize();
    return;
  }
  auto &one = static_cast<CKeeper &>(*all[random() % all.size()]);
  CEntity *other = all[random() % all.size()];
  EGift gift;
  gift.penFrom = other;
  gift.strNote = CTString(std::string(random() % 40, 'n'));
  switch (random() % 10) {
  case 0: one.Destroy(); break;
  case 1: one.m_penFriend = other; break;
  case 2: one.m_strText = gift.strNote; break;
  case 3: one.SetParent(other->en_ulID < one.en_ulID ? other : nullptr); break;
  case 4: one.SendEvent(gift); break;
  case 5: one.Initialize(); break;
  case 6: stage.world.enter([&] { one.Dress(); }); break;
  case 7: one.SetPlacement(kElsewhere); break;
  default: stage.run(static_cast<int>(random() % 3 == 0 ? 150 : 1));
  }
}

TEST(Snapshot, RestoresEveryMomentInAnyOrder) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    std::mt19937 random(seed);
    Stage stage;
    counter_of(stage);
    std::vector<std::tuple<es::Snapshot, Bytes, std::vector<es::StateField>>> moments(6);
    for (int round = 0; round < 60; ++round) {
      for (auto left = random() % 12; left > 0; --left) disturb(stage, random);
      auto &[snapshot, bytes, fields] = moments[random() % moments.size()];
      if (snapshot.empty() || random() % 2 == 0) {
        bytes = es::save(stage.world);
        fields = es::state_fields(stage.world);
        snapshot.take(stage.world);
      } else {
        snapshot.restore(stage.world);
      }
      const auto difference = es::first_difference(fields, es::state_fields(stage.world));
      ASSERT_EQ(difference ? difference->message() : "", "");
      ASSERT_TRUE(es::save(stage.world) == bytes) << "seed " << seed << ", round " << round;
    }
  }
}

TEST(Snapshot, TheFutureRepeats) {
  Stage stage;
  stage.populate();
  const CEntity *first = &stage.keeper(1);
  es::Snapshot snapshot;
  snapshot.take(stage.world);
  const std::string future = stage.run(500);
  ASSERT_NE(future, "");
  stage.keeper(1).m_strOwn = "changed";
  stage.keeper(2).Destroy();
  stage.world.purge();
  snapshot.restore(stage.world);
  EXPECT_EQ(stage.world.now(), snapshot.tick());
  EXPECT_EQ(&stage.keeper(1), first);
  EXPECT_EQ(stage.keeper(1).m_strOwn, "own");
  EXPECT_EQ(stage.run(500), future);
}

TEST(Snapshot, AnEntityThatWasUndoneGivesUpItsId) {
  CEntityPointer undone;
  Stage stage;
  es::Snapshot snapshot;
  snapshot.take(stage.world);
  undone = stage.world.create<CKeeper>();
  undone->Initialize();
  snapshot.restore(stage.world);
  EXPECT_EQ(undone->en_ulID, 0U);
  EXPECT_NE(undone->GetFlags() & ENF_DELETED, 0U);
  auto *heir = stage.world.create<CKeeper>();
  EXPECT_EQ(heir->en_ulID, 1U);
  heir->m_penFriend = undone;
  undone->SendEvent(EVoid());
  undone->Initialize();
  es::load(stage.world, es::save(stage.world));
  EXPECT_EQ(stage.keeper(1).m_penFriend, nullptr);
}

TEST(Snapshot, ConstructorsAndHooksLeaveNoTrace) {
  Stage stage(COddity::es_class);
  stage.world.create<COddity>()->Initialize();
  stage.run(1);
  const Bytes before = es::save(stage.world);
  es::Snapshot snapshot;
  snapshot.take(stage.world);
  stage.world.find(1)->Destroy();
  stage.world.create<CKeeper>();
  stage.run(0);
  snapshot.restore(stage.world);
  EXPECT_EQ(es::save(stage.world), before);
  EXPECT_EQ(stage.run(1), "world tick;");
}

TEST(Snapshot, RefusesWhatItCannotDo) {
  Stage stage(COddity::es_class);
  es::Snapshot snapshot;
  EXPECT_FAILS(snapshot.restore(stage.world), "never taken");
  snapshot.take(stage.world);
  Stage other;
  EXPECT_FAILS(snapshot.restore(other.world), "another world");
  EXPECT_FAILS(stage.world.enter([&] { snapshot.restore(stage.world); }), "while the world is running code");
  es::load(stage.world, es::save(stage.world));
  EXPECT_FAILS(snapshot.restore(stage.world), "from before a load");
  stage.world.create<COddity>()->SendEvent(ERaw());
  EXPECT_FAILS(snapshot.take(stage.world),
               "COddity #1: the queued ERaw: the member strRaw: its type cannot be");
  EXPECT_TRUE(snapshot.empty());
  EXPECT_FAILS(es::checksum(stage.world), "queue[1]: its type cannot be saved");
}

} // namespace
