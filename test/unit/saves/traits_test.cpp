#include "Crate.h"
#include "Tagged.h"
#include "fixture.h"
#include "load_fuzzer.h"

#include <es/checksum.h>
#include <es/properties.h>
#include <es/snapshot.h>
#include <es/system.h>
#include <es/traits.h>

#include <random>

namespace {

class Traits : public testing::Test {
protected:
  Traits() { world.add(Tagged::es_trait); }

  CCrate &crate() {
    auto *made = world.create<CCrate>();
    made->Initialize();
    stage.run(0);
    return *made;
  }
  static EDamage damage(FLOAT amount) {
    EDamage event;
    event.fAmount = amount;
    return event;
  }
  /// The save in versions/ holds this.
  void populate() {
    CCrate &first = crate();
    CCrate &second = crate();
    second.AddTrait<Tagged>()->m_strTag = "heavy";
    second.GetTrait<Tagged>()->m_penFriend = &first;
    first.GetTrait<Counting>()->m_iOwn = 42;
    first.GetTrait<Counting>()->m_iScratch = 5;
    first.SendEvent(damage(4));
    stage.run(2);
  }

  Stage stage{CCrate::es_class};
  es::World &world = stage.world;
};

TEST_F(Traits, RequiredOnesComeFirstAndSpawnBeforeMain) {
  auto *made = world.create<CCrate>();
  EXPECT_EQ(es::traits_of(*made), std::vector({&Counting::es_trait, &Fragile::es_trait}));
  EXPECT_EQ(made->GetTrait<Fragile>()->m_fHealth, 30);
  EXPECT_EQ(made->GetTrait<Fragile>()->GetEntity(), made);
  EXPECT_EQ(made->GetTrait<Tagged>(), nullptr);
  EXPECT_TRUE(world.idle());
  EXPECT_EQ(stage.run(1), "");
  made->Initialize();
  EXPECT_FALSE(world.idle());
  EXPECT_EQ(stage.run(1), "count1 fragile1 main1 1 ");
}

TEST_F(Traits, OneThatIsAddedLaterSpawnsAtOnceAndOnlyOnce) {
  CEntity *keeper = world.create<CKeeper>();
  keeper->Initialize();
  stage.run(0);
  Fragile *fragile = keeper->AddTrait<Fragile>();
  EXPECT_EQ(keeper->AddTrait<Fragile>(), fragile);
  EXPECT_EQ(fragile->m_fHealth, 10);
  EXPECT_EQ(stage.run(0), "count1 fragile1 ");
}

TEST_F(Traits, HandlersSeeSentAndDirectEventsOnceAndBeforeTheStack) {
  CCrate &box = crate();
  box.SendEvent(ETouch());
  box.SendEvent(damage(1));
  EXPECT_EQ(stage.run(1), "touched ouch 1 ");
  box.AddTrait<Tagged>();
  box.SendEvent(ETouch());
  EXPECT_EQ(stage.run(1), "tagged 1 ");
  EXPECT_TRUE(box.HandleEvent(ETouch()));
  EXPECT_TRUE(box.HandleEvent(damage(2)));
  EXPECT_EQ(stage.run(0), "tagged ouch ");
  EXPECT_EQ(box.GetTrait<Fragile>()->m_fHealth, 27);
  box.SendEvent(damage(27));
  EXPECT_EQ(stage.run(1), "");
  EXPECT_EQ(world.find(1), nullptr);
}

TEST_F(Traits, AnUpdateMayDestroyOrMakeEntitiesOrFail) {
  for (int count = 0; count < 5; ++count) crate();
  const auto counting = [&](ULONG id) { return world.find(id)->GetTrait<Counting>(); };
  counting(1)->m_penVictim = world.find(1);
  counting(2)->m_penVictim = world.find(3);
  counting(4)->m_bBreeds = TRUE;
  EXPECT_EQ(stage.run(1), "1 2 4 count6 fragile6 main6 5 ");
  counting(4)->m_bFails = TRUE;
  EXPECT_FAILS(world.tick(), "Counting.es: CCrate #4, in Counting: out of luck");
  EXPECT_EQ(stage.run(0), "2 4 5 6 ");
}

TEST_F(Traits, UpdatesGoByEntityIdWhateverCameAndWent) {
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    for (auto count = random() % 8; count > 0; --count) {
      const std::vector<CEntity *> all = world.entities();
      CEntity *chosen = all.empty() ? nullptr : all[random() % all.size()];
      const auto action = random() % 5;
      if (chosen != nullptr && action < 2)
        chosen->Destroy();
      else if (chosen != nullptr && action == 2)
        chosen->AddTrait<Counting>();
      else
        world.create(action == 3 ? CCrate::es_class : CKeeper::es_class)->Initialize();
    }
    std::string expected;
    for (CEntity *entity : world.entities()) {
      static_cast<CRationalEntity *>(entity)->UnsetTimer();
      if (entity->GetTrait<Counting>() != nullptr) expected += std::to_string(entity->en_ulID) + " ";
    }
    stage.run(0);
    ASSERT_EQ(stage.run(1), expected);
    if (round % 50 == 49) es::load(world, es::save(world));
  }
}

TEST_F(Traits, MoreThanFitTheCacheAreEachUpdatedOnceInOrder) {
  for (int round = 0; round < 2; ++round) {
    for (CEntity *entity : world.entities())
      if (entity->en_ulID % 3 == 0) entity->Destroy();
    stage.run(1);
    for (int count = 0; count < 10'000; ++count) world.create<CCrate>()->Initialize();
  }
  std::string expected;
  for (const CEntity *entity : world.entities()) expected += std::to_string(entity->en_ulID) + " ";
  stage.run(0);
  EXPECT_EQ(stage.run(1), expected);
}

TEST_F(Traits, PropertiesAreFoundAndSetThroughTheEntity) {
  CCrate &box = crate();
  const es::Property *health = es::find_property(box, "Fragile.m_fHealth");
  ASSERT_NE(health, nullptr);
  EXPECT_EQ(health, es::find_property(box, "m_fHealth"));
  EXPECT_EQ(health->trait, &Fragile::es_trait);
  EXPECT_TRUE(health->networked);
  EXPECT_EQ(es::properties(box).back(), health);
  es::set_text(box, *health, "7.5");
  EXPECT_EQ(box.GetTrait<Fragile>()->m_fHealth, 7.5F);
  EXPECT_FAILS(es::set_text(box, *health, "x"), "Fragile::m_fHealth cannot be \"x\"");
  EXPECT_EQ(es::find_property(box, "Tagged.m_strTag"), nullptr);
  EXPECT_FAILS(es::get_text(box, Tagged::es_trait.properties[0]), "CCrate has no property m_strTag");
}

TEST_F(Traits, DestroyingResetsThemAndACopyGetsThemAll) {
  populate();
  const std::vector<CEntity *> copies = world.copy(world.entities(), es::CopyKind::Exact);
  EXPECT_EQ(copies[1]->GetTrait<Tagged>()->m_strTag, "heavy");
  EXPECT_EQ(copies[1]->GetTrait<Tagged>()->m_penFriend, copies[0]);
  EXPECT_EQ(stage.run(1), "1 2 3 4 ");
  const CEntityPointer held = copies[1];
  copies[0]->Destroy();
  held->Destroy();
  EXPECT_EQ(held->GetTrait<Tagged>()->m_strTag, "none");
  EXPECT_EQ(world.find(3), nullptr);
  EXPECT_EQ(stage.run(1), "1 2 ");
}

class OutputLog : public es::System {
public:
  std::string_view name() const override { return "log"; }
  std::unique_ptr<System> make_fresh() const override { return std::make_unique<OutputLog>(); }
  void on_output(CEntity &entity, const es::Output &output, CEntity *activator) override {
    CPrintF("%d.%s.%s by %d", entity.en_ulID, output.trait->name, output.name, activator->en_ulID);
  }
};

TEST_F(Traits, InputsRunAndOutputsReachTheSystems) {
  es::add_system(world.script_world(), std::make_unique<OutputLog>());
  CCrate &box = crate();
  CEntity *keeper = world.create<CKeeper>();
  const std::vector<const es::Input *> inputs = es::inputs_of(box.GetClass(), es::traits_of(box));
  ASSERT_EQ(inputs.size(), 2);
  EXPECT_FAILS(es::fire_input(*keeper, *inputs[1]), "CKeeper #2 has no input Break");
  es::fire_input(box, *inputs[0], keeper, &box);
  es::fire_input(box, *inputs[1], keeper);
  EXPECT_EQ(stage.run(0), "hello 2 from 1 1.Fragile.OnBreak by 2");
  EXPECT_EQ(world.find(1), nullptr);
}

TEST_F(Traits, TheCommittedSaveLoadsWhole) {
  populate();
  const std::uint32_t expected = es::checksum(world);
  EXPECT_TRUE(es::load_file(world, VERSIONS_DIR "/1-traits.sav").notes.empty());
  EXPECT_EQ(es::checksum(world), expected);
  EXPECT_EQ(world.find(1)->GetTrait<Fragile>()->m_fHealth, 26);
  EXPECT_EQ(world.find(1)->GetTrait<Counting>()->m_iOwn, 42);
  EXPECT_EQ(world.find(1)->GetTrait<Counting>()->m_iScratch, 0);
  EXPECT_EQ(world.find(2)->GetTrait<Tagged>()->m_penFriend, world.find(1));
  EXPECT_EQ(stage.run(1), "1 2 ");

  Stage other(CCrate::es_class);
  EXPECT_FAILS(es::load(other.world, es::save(world)), "the save needs the trait Tagged");
}

TEST_F(Traits, MutatedSavesHarmNothing) {
  populate();
  const Bytes good = es::save(world);
  int loaded = 0;
  for (std::size_t at = 16; at < good.size() - 4; ++at) {
    Bytes save = good;
    save[at] ^= std::byte{1};
    loaded += exercise_loader(save) ? 1 : 0;
  }
  EXPECT_GT(loaded, 0);
  EXPECT_LT(loaded, good.size() - 20);
}

TEST_F(Traits, TheChecksumNamesTheirFields) {
  populate();
  const std::vector<es::StateField> before = es::state_fields(world);
  world.find(2)->GetTrait<Fragile>()->m_fHealth = 1;
  EXPECT_EQ(es::first_difference(before, es::state_fields(world)).value_or(es::StateDifference()).message(),
            "CCrate #2: Fragile.m_fHealth is 1, and should be 30");
}

TEST_F(Traits, ARollbackUndoesAdditionsAndDestruction) {
  populate();
  world.create<CKeeper>();
  const Bytes before = es::save(world);
  es::Snapshot snapshot;
  snapshot.take(world);
  world.find(1)->AddTrait<Tagged>();
  world.find(1)->GetTrait<Counting>()->m_iOwn = 0;
  world.find(2)->Destroy();
  world.find(3)->AddTrait<Fragile>();
  const CEntityPointer undone = &crate();
  stage.run(2);
  snapshot.restore(world);
  EXPECT_EQ(es::save(world), before);
  world.find(1)->SendEvent(ETouch());
  EXPECT_EQ(stage.run(1), "touched 1 2 ");
}

TEST_F(Traits, ATraitAndAClassCannotShareAnId) {
  es::Module module{"Other.es", nullptr, {}};
  es::TraitType twin = Tagged::es_trait;
  twin.id = CCrate::es_class.id;
  twin.name = "Twin";
  twin.module = &module;
  module.trait = &twin;
  EXPECT_FAILS(world.add(twin), "and Twin (Other.es) have the same id, 923");
  EXPECT_EQ(world.find_trait("Twin"), nullptr);
  EXPECT_EQ(world.find_trait("Counting"), &Counting::es_trait);
}

} // namespace
