// What a save holds, and what loading does to a world.
#include "Heir.h"
#include "Oddity.h"
#include "fixture.h"

#include <es/inspect.h>

namespace {

using es::Recovery;
using Note = es::LoadNote::Kind;

class Loaded : public testing::Test {
protected:
  void SetUp() override {
    original.populate();
    bytes = es::save(original.world);
    EXPECT_TRUE(es::load(copy.world, bytes).notes.empty());
  }

  Stage original;
  Stage copy;
  Bytes bytes;
};

TEST_F(Loaded, HasEveryPropertyButTheTransientOne) {
  const CKeeper &keeper = copy.keeper(1);
  EXPECT_EQ(keeper.m_iCount, -7);
  EXPECT_EQ(keeper.m_fSpeed, 2.5F);
  EXPECT_EQ(keeper.m_strText.view(), std::string(300, 'x'));
  EXPECT_EQ(keeper.m_vHome, FLOAT3D(1, 2, 3));
  EXPECT_EQ(keeper.m_ePhase, PHASE_BUSY);
  EXPECT_EQ(keeper.m_ullSerial, ~U64{0});
  EXPECT_EQ(keeper.m_dExact, 0.1);
  EXPECT_EQ(keeper.m_soVoice.GetData()->path(), "Sounds/Hum.wav");
  EXPECT_EQ(keeper.m_soVoice.GetOwner(), &keeper);
  EXPECT_EQ(keeper.m_iCache, -1);
}

TEST_F(Loaded, HasWhatTheBaseClassesHold) {
  CKeeper &keeper = copy.keeper(1);
  EXPECT_EQ(keeper.GetHealth(), 80);
  EXPECT_EQ(keeper.GetFlags(), ENF_ALIVE);
  EXPECT_EQ(keeper.GetModelObject()->GetAnim(), 3);
  ASSERT_EQ(keeper.GetChildren().size(), 2);
  EXPECT_EQ(keeper.GetChildren().front()->en_ulID, 5);
  for (const Stage *stage : {&original, &copy})
    stage->keeper(1).SetPlacement({FLOAT3D(9, 9, 9), ANGLE3D(0, 45, 0)});
  EXPECT_EQ(copy.keeper(2).GetPlacement(), original.keeper(2).GetPlacement());
}

TEST_F(Loaded, KeepsADestroyedEntityForAsLongAsItIsReferenced) {
  EXPECT_EQ(copy.world.entities().size(), 3);
  EXPECT_EQ(copy.keeper(1).m_penFriend->GetFlags(), ENF_DELETED);
  for (const ULONG id : {1, 2, 3, 5})
    EXPECT_EQ(copy.keeper(id).en_ctReferences, original.keeper(id).en_ctReferences);
  copy.keeper(1).Destroy();
  EXPECT_EQ(copy.world.find(3), nullptr);
  EXPECT_EQ(copy.world.create<CKeeper>()->en_ulID, 6);
}

TEST_F(Loaded, HasTheClassesOwnData) {
  EXPECT_EQ(copy.keeper(1).m_strOwn, "own");
  EXPECT_EQ(copy.keeper(1).m_penOwn, &copy.keeper(2));
}

TEST_F(Loaded, RunsNothingAndThenGoesOnAlike) {
  EXPECT_EQ(copy.run(0), "");
  EXPECT_EQ(copy.world.now(), 3);
  EXPECT_EQ(es::describe(copy.keeper(1)), es::describe(original.keeper(1)));
  const std::string trace = original.run(500);
  EXPECT_TRUE(trace.starts_with("#2 gift 'hello' 12;#2 step 4 0 1 1 ")) << trace;
  EXPECT_TRUE(trace.ends_with("late;")) << trace;
  EXPECT_EQ(copy.run(500), trace);
}

TEST_F(Loaded, GivesTheSameBytesAtEveryTick) {
  for (int tick = 0; tick < 420; ++tick) {
    const Bytes saved = es::save(copy.world);
    ASSERT_EQ(saved, es::save(original.world)) << tick;
    es::load(copy.world, saved);
    ASSERT_EQ(copy.run(1), original.run(1));
  }
}

TEST_F(Loaded, PrecachesByPolicy) {
  EXPECT_EQ(copy.keeper(1).m_ctPrecaches, 1);
  EXPECT_EQ(copy.keeper(3).m_ctPrecaches, 0);
  Stage lazy(CKeeper::es_class, {.precache = es::PrecachePolicy::None});
  es::load(lazy.world, bytes);
  EXPECT_EQ(lazy.keeper(1).m_ctPrecaches, 0);
}

TEST_F(Loaded, LeavesTheHostsOldPointersSafe) {
  const CEntityPointer old = &copy.keeper(1);
  es::load(copy.world, bytes);
  EXPECT_EQ(old->GetFlags(), ENF_DELETED);
  EXPECT_NE(old, &copy.keeper(1));
}

TEST_F(Loaded, TakesAnotherTickRateIfTheHostVouchesForItsOwnData) {
  Stage faster(CKeeper::es_class, {.ticks_per_second = 60});
  EXPECT_FAILS(es::load(faster.world, bytes), "set LoadOptions::other_tick_rate to Rescale");
  const es::LoadReport report =
      es::load(faster.world, bytes, {.other_tick_rate = es::OtherTickRate::Rescale});
  ASSERT_EQ(report.notes.size(), 1U);
  EXPECT_EQ(report.notes.front().kind, es::LoadNote::Kind::Converted);
  EXPECT_EQ(faster.world.now(), 3 * copy.world.now());
}

TEST_F(Loaded, IsRefusedByAWorldThatCannotHoldIt) {
  Stage faster(CKeeper::es_class, {.ticks_per_second = 60});
  EXPECT_FAILS(es::load(faster.world, bytes), "made at 20 ticks a second, and this world runs at 60");
  es::World empty;
  EXPECT_FAILS(es::load(empty, bytes), "the save needs the class CKeeper, which the world does not know");
  copy.has_files = false;
  EXPECT_FAILS(es::load(copy.world, bytes), "CKeeper #1: the model '\"Models/Body.mdl\"");
  EXPECT_EQ(es::save(copy.world), bytes);
}

TEST_F(Loaded, OnlyBetweenTicks) {
  EXPECT_FAILS(copy.world.enter([&] { es::save(copy.world); }), "cannot save while the world is running");
  EXPECT_FAILS(copy.world.enter([&] { es::load(copy.world, bytes); }),
               "cannot load while the world is running");
}

TEST_F(Loaded, TellsTheObserver) {
  struct Census : es::Observer {
    void on_create(const CEntity &entity) override { log += "+" + std::to_string(entity.en_ulID); }
    void on_destroy(const CEntity &entity) override { log += "-" + std::to_string(entity.en_ulID); }
    std::string log;
  } census;
  Stage stage;
  stage.world.create<CKeeper>();
  stage.world.set_observer(&census);
  es::load(stage.world, bytes);
  stage.world.create<CKeeper>();
  stage.world.set_observer(nullptr);
  EXPECT_EQ(census.log, "-1+1+2+5+6");
}

TEST(Saving, NamesWhatItCannotSave) {
  Stage stage(COddity::es_class);
  CEntity *oddity = stage.world.create<COddity>();
  oddity->SendEvent(ERaw());
  EXPECT_FAILS(es::save(stage.world),
               "cannot save COddity #1: the queued ERaw: the member ERaw::strRaw: its type cannot be saved");
  stage.run(1);
  oddity->SendEvent(EGift());
  EXPECT_FAILS(es::save(stage.world), "the queued EGift: the world does not know it");
  stage.run(1);
  Stage other;
  stage.world.create<CKeeper>()->m_penFriend = other.world.create<CKeeper>();
  EXPECT_FAILS(es::save(stage.world),
               "CKeeper #2: the property m_penFriend: it points to an entity of another");
}

TEST(Loading, DoesNotRepeatWhatConstructorsDefaultsAndWorldHooksDid) {
  Stage original(COddity::es_class);
  original.world.create<COddity>()->Initialize();
  Stage copy(COddity::es_class);
  es::load(copy.world, es::save(original.world));
  EXPECT_EQ(copy.run(1), "from the constructor;from Read_t;world tick;");
  EXPECT_EQ(copy.world.find(1)->IRnd(), original.world.find(1)->IRnd());
}

TEST(Loading, EndsTheOldEntitiesOnlyIfItSucceeds) {
  Stage stage(COddity::es_class);
  auto *oddity = stage.world.create<COddity>();
  const Bytes good = es::save(stage.world);
  oddity->m_bMisreads = TRUE;
  stage.run(0);
  EXPECT_FAILS(es::load(stage.world, es::save(stage.world)),
               "COddity #1: Read_t failed: cannot read 4 bytes");
  EXPECT_EQ(stage.run(0), "");
  EXPECT_EQ(stage.world.find(1), oddity);
  es::load(stage.world, good);
  EXPECT_EQ(stage.run(0), "end;");
}

/// A save of one CKeeper, for a world in which CHeir has taken its place.
class Patched : public testing::Test {
protected:
  es::LoadReport load(Recovery own_choice, const es::LoadOptions &options = {}) {
    keeper->m_iCount = static_cast<INDEX>(own_choice);
    return es::load(patched.world, es::save(original.world), options);
  }
  static es::LoadOptions host_chooses(Recovery recovery) {
    return {[recovery](CEntity &, const es::LostWait &) { return recovery; }};
  }
  static std::optional<Note> note_on(const es::LoadReport &report, std::string_view subject) {
    const auto found = std::ranges::find(report.notes, subject, &es::LoadNote::subject);
    return found == report.notes.end() ? std::nullopt : std::optional(found->kind);
  }
  const CHeir &heir() const { return static_cast<CHeir &>(*patched.world.find(1)); }

  Stage original;
  Stage patched{CHeir::es_class};
  CKeeper *keeper = original.world.create<CKeeper>();
};

TEST_F(Patched, ALostWaitIsRefusedUnlessSomeoneDecides) {
  keeper->Initialize();
  EXPECT_FAILS(load(Recovery::Undecided),
               "CHeir #1 cannot resume: CKeeper::Count rests at autowait labelled");
  EXPECT_FAILS(load(Recovery::Refuse, host_chooses(Recovery::RestartMain)), "cannot resume");
  EXPECT_TRUE(patched.world.entities().empty());
}

TEST_F(Patched, TheHostCanRestartTheProcedure) {
  keeper->Initialize();
  const es::LoadReport report = load(Recovery::Undecided, host_chooses(Recovery::RestartProcedure));
  EXPECT_EQ(note_on(report, "CKeeper::Count"), Note::Restarted);
  EXPECT_EQ(patched.run(0), "lost CKeeper::Count 'counting';");
  EXPECT_FALSE(es::timer_of(heir()));
  // A restart that has not run yet survives another save.
  es::load(patched.world, es::save(patched.world));
  EXPECT_EQ(patched.run(1), "count;");
  EXPECT_EQ(es::stack_of(heir()).size(), 2);
}

TEST_F(Patched, TheClassCanRestartMain) {
  keeper->Initialize();
  load(Recovery::RestartMain);
  EXPECT_EQ(patched.run(1), "lost CKeeper::Count 'counting';main;count;");
}

TEST_F(Patched, AQueuedEventThatIsGoneIsReported) {
  keeper->SendEvent(EGift());
  keeper->SendEvent(EGift());
  const es::LoadReport report = load(Recovery::Undecided);
  EXPECT_EQ(report.notes.back().message, "EGift is gone, and was dropped from the queue");
  EXPECT_EQ(report.notes.back().count, 2);
}

TEST_F(Patched, NumbersConvertIfTheNewTypeHoldsThemExactly) {
  keeper->m_fSpeed = -3;
  keeper->m_ullSerial = U64{1} << 63;
  keeper->m_dExact = 0.25;
  EXPECT_EQ(note_on(load(Recovery::Undecided), "CHeir::m_iSpeed"), Note::Converted);
  EXPECT_EQ(heir().m_iSpeed, -3);
  EXPECT_EQ(heir().m_ullSerial, 0x1p63);
  EXPECT_EQ(heir().m_dExact, 0.25F);
}

TEST_F(Patched, OtherNumbersGetTheDefault) {
  keeper->m_ullSerial = ~U64{0};
  keeper->m_dExact = 0.1;
  keeper->m_strOwn = "unread";
  for (const FLOAT speed : {0.5F, 3e9F, std::numeric_limits<FLOAT>::quiet_NaN()}) {
    keeper->m_fSpeed = speed;
    const es::LoadReport report = load(Recovery::Undecided);
    EXPECT_EQ(note_on(report, "CHeir::m_iSpeed"), Note::Reset);
    EXPECT_EQ(note_on(report, "CKeeper::m_vHome"), Note::Removed);
    EXPECT_EQ(note_on(report, "CHeir::Read_t"), Note::Removed);
    EXPECT_EQ(heir().m_iSpeed, -1);
    EXPECT_EQ(heir().m_ullSerial, -1);
    EXPECT_EQ(heir().m_dExact, -1);
  }
}

} // namespace
