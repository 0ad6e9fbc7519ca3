// Loading classes and their components, and the hooks of classes and worlds.
#include "fixture.h"

#include "Bullet.h"
#include "Gun.h"
#include "WorldBase.h"

namespace {

using Policy = es::PrecachePolicy;

class Components : public WorldFixture {
protected:
  /// Each asset in the stock, as `path*uses`.
  Strings stock() const {
    Strings result;
    for (const es::Asset *asset : world->assets())
      result.push_back(asset->path() + "*" + std::to_string(asset->use_count()));
    return result;
  }
};

TEST_F(Components, NoneAndSmartLoadOnlyClassesWithAClass) {
  for (const Policy policy : {Policy::None, Policy::Smart}) {
    open({.precache = policy});
    printed();
    start<CGun>();
    start<CGun>();
    EXPECT_EQ(printed(), "bullet loaded;gun loaded;");
    EXPECT_EQ(host.loaded, Strings{});
  }
}

TEST_F(Components, AllAndParanoiaLoadAClassesOwnTableAndEachFileOnce) {
  for (const Policy policy : {Policy::All, Policy::Paranoia}) {
    open({.precache = policy});
    host.loaded.clear();
    start<CGun>()->Show();
    EXPECT_EQ(host.loaded, (Strings{"Models/Gun.mdl", "Textures/Steel.tex", "Sounds/Shot.wav"}));
    EXPECT_TRUE(world->late_loads().empty());
  }
}

TEST_F(Components, EveryPolicyCallsPrecacheAndThroughItTheClassHook) {
  for (const Policy policy : {Policy::None, Policy::Smart, Policy::All, Policy::Paranoia}) {
    open({.precache = policy});
    auto *gun = world->create<CGun>();
    printed();
    gun->m_bPrecaches = TRUE;
    gun->Initialize();
    EXPECT_EQ(printed(), "bullet precached with 9;");
    EXPECT_EQ(stock(), (Strings{"Models/Gun.mdl*1", "Textures/Steel.tex*2", "Sounds/Shot.wav*1"}));
    gun->Show();
    EXPECT_EQ(host.warnings, Strings{});
  }
}

TEST_F(Components, AllIgnoresAMissingFileUntilItIsUsed) {
  host.missing = {"Models/Gun.mdl"};
  open({.precache = Policy::All});
  CGun *gun = start<CGun>();
  EXPECT_EQ(error_of([&] { gun->Show(); }),
            "cannot load the model MODEL_GUN (\"Models\\Gun.mdl\") of CGun: there is no such file");
  host.missing.clear();
  gun->Show();
  EXPECT_EQ(gun->GetModelObject()->GetData()->path(), "Models/Gun.mdl");
}

TEST_F(Components, ParanoiaRefusesTheClassUntilTheFileLoads) {
  host.corrupt = {"Sounds/Shot.wav"};
  open({.precache = Policy::Paranoia});
  EXPECT_EQ(error_of([&] { world->create<CGun>(); }),
            "cannot load the sound SOUND_SHOT (\"Sounds\\Shot.wav\") of CGun: the file is corrupt");
  EXPECT_TRUE(world->entities().empty());
  host.corrupt.clear();
  world->create<CGun>();
  EXPECT_EQ(printed(), "bullet loaded;gun loaded;");
}

TEST_F(Components, AFirstLoadAtThePointOfUseIsReportedOnce) {
  CGun *gun = start<CGun>();
  run(3);
  gun->Fire();
  gun->Fire();
  ASSERT_EQ(world->late_loads().size(), 1U);
  const es::LateLoad &late = world->late_loads().front();
  EXPECT_EQ(late.class_name, "CGun");
  EXPECT_EQ(late.component, "SOUND_SHOT");
  EXPECT_EQ(late.path, "Sounds/Shot.wav");
  EXPECT_EQ(late.tick, 3);
  EXPECT_EQ(host.warnings, Strings{"the sound SOUND_SHOT (\"Sounds\\Shot.wav\") of CGun was not precached"});
}

TEST_F(Components, LookUpGoesIntoBasesAndNeedsTheRightKind) {
  CGun *gun = start<CGun>();
  gun->Click(gun->m_soShot);
  EXPECT_EQ(gun->m_soShot.GetData()->path(), "Sounds/Click.wav");
  EXPECT_EQ(gun->m_soShot.GetData()->kind(), es::ComponentKind::Sound);
  EXPECT_EQ(error_of([&] { gun->ShowWrongKind(); }), "CGun has no model component with id 0x0000cf03");
}

TEST_F(Components, OnlyAModelEntityTakesAModelAndEndDropsIt) {
  EXPECT_TRUE(contains(error_of([&] { world->create<CGun>()->Show(); }), "call InitAsModel() first"));
  CGun *gun = start<CGun>();
  gun->Show();
  gun->StartModelAnim(1, 0);
  EXPECT_EQ(gun->GetModelObject()->GetFrame(), 10);
  gun->End();
  EXPECT_EQ(gun->GetModelObject()->GetData(), nullptr);
}

TEST_F(Components, AClassComponentMakesEntitiesIfTheWorldKnowsTheClass) {
  CEntity *bullet = start<CGun>(at(1, 2, 3))->Fire();
  EXPECT_EQ(&bullet->GetClass(), &CBullet::es_class);
  EXPECT_TRUE(bullet->GetPlacement() == at(1, 2, 3));

  es::World bare({.host = &host});
  auto *gun = bare.create<CGun>();
  EXPECT_TRUE(contains(error_of([&] { gun->Fire(); }), "the world knows no class from a file Bullet.es"));
  bare.add(CBullet::es_class);
  EXPECT_EQ(&gun->Fire()->GetClass(), &CBullet::es_class);
}

TEST_F(Components, AClassFileIsFoundBySourceOrDisplayName) {
  CWorld *scripts_world = start()->GetWorld();
  EXPECT_TRUE(IsOfClass(scripts_world->CreateEntity_t({}, "Classes\\BULLET.ecl"), "Round"));
  EXPECT_TRUE(IsOfClass(scripts_world->CreateEntity_t({}, "Classes/Round.ecl"), "Round"));
  world->enter([&] { EXPECT_THROW(scripts_world->CreateEntity_t({}, "Classes\\Nothing.ecl"), char *); });
}

TEST_F(Components, TheStockCountsUsesAndAPurgeFreesOnlyWhatIsUnused) {
  CGun *first = start<CGun>();
  CGun *second = start<CGun>();
  first->Show();
  second->Show();
  printed();
  EXPECT_EQ(stock(), (Strings{"Models/Gun.mdl*3", "Textures/Steel.tex*3"}));
  first->Destroy();
  world->purge();
  EXPECT_EQ(stock(), (Strings{"Models/Gun.mdl*2", "Textures/Steel.tex*2"}));

  const es::AssetPointer kept = second->GetModelObject()->GetData();
  second->Destroy();
  EXPECT_EQ(stock(), (Strings{"Models/Gun.mdl*2", "Textures/Steel.tex*1"}));
  EXPECT_EQ(printed(), "");
  world->purge();
  EXPECT_EQ(printed(), "bullet unloaded;gun unloaded;");
  EXPECT_EQ(stock(), Strings{"Models/Gun.mdl*1"});

  start<CGun>()->Show();
  EXPECT_EQ(printed(), "bullet loaded;gun loaded;");
  EXPECT_EQ(host.loaded, (Strings{"Models/Gun.mdl", "Textures/Steel.tex", "Textures/Steel.tex"}));
}

TEST_F(Components, AnAssetCanOutliveItsWorld) {
  CGun *gun = start<CGun>();
  gun->Show();
  const CModelObject model = *gun->GetModelObject();
  printed();
  world.reset();
  EXPECT_EQ(printed(), "bullet unloaded;gun unloaded;");
  EXPECT_EQ(model.GetData()->use_count(), 1);
  EXPECT_EQ(model.GetFrame(), 0);
}

using WorldHooks = WorldFixture;

TEST_F(WorldHooks, RunOnceForAWorldThatHasAWorldBase) {
  run(1);
  world->render({});
  EXPECT_EQ(printed(), "");
  start<CWorldBase>();
  start<CWorldBase>();
  EXPECT_FALSE(world->idle());
  run(1);
  world->render([] { CPrintF("draw;"); });
  world.reset();
  EXPECT_EQ(printed(), "world init;world tick;world render;draw;world end;class end;");
}

TEST_F(WorldHooks, ATickDrainsThenFiresTimersThenCallsTheHookThenDrains) {
  CProbe *probe = start();
  start<CWorldBase>();
  probe->SetTimerAfter(0.05F);
  probe->SendEvent(note("queued"));
  run(1);
  EXPECT_EQ(printed(), "world init;queued;#1@1;world tick;sent by the hook;");
}

TEST_F(WorldHooks, TheirClassStaysLoadedForAsLongAsTheyRun) {
  start<CWorldBase>()->Destroy();
  world->purge();
  run(1);
  world.reset();
  EXPECT_EQ(printed(), "world init;world tick;world end;class end;");
}

} // namespace
