// Who meets whom, boxes, rays, range damage and changes of level.
#include "fixture.h"

#include <es/properties.h>
#include <es/scene/host.h>

#include <random>

namespace {

using namespace es::scene;
using Collisions = OnStage;

struct Pair {
  ULONG mover;
  ULONG other;
  const char *events;
  bool blocks;
};

TEST(Collision, FollowsTheRuleOfIsTestAndPass) {
  const Pair pairs[]{
      {collision_flags(1, 2), collision_flags(2, 1), "1 touch 2/0; 2 touch 1/1; ", true},
      {collision_flags(1, 4), collision_flags(2, 1), "", false},
      {collision_flags(1, 2), collision_flags(2, 4), "", false},
      {collision_flags(1, 2, 2), collision_flags(2, 1), "1 pass 2/1; ", false},
      {collision_flags(1, 2), collision_flags(2, 1, 1), "2 pass 1/0; ", false},
      {collision_flags(1, 2, 2), collision_flags(2, 1, 1), "1 pass 2/1; 2 pass 1/0; ", false},
      {kSolid | ECF_IGNOREMODELS, kSolid, "", false},
      {kSolid | ECF_IGNOREBRUSHES, kSolid | ECF_IGNOREMODELS, "1 touch 2/0; 2 touch 1/1; ", true},
      {0, kSolid, "", false},
  };
  for (const Pair &pair : pairs) {
    Stage stage;
    CActor &mover = stage.actor({}, EPF_MOVABLE);
    mover.SetCollisionFlags(pair.mover);
    mover.LaunchAsFreeProjectile({6, 0, 0}, nullptr);
    stage.actor({3, 0, 0}, 0).SetCollisionFlags(pair.other);
    EXPECT_EQ(stage.run(20), pair.events) << &pair - pairs;
    EXPECT_AT(mover, {pair.blocks ? 2 : 6, 0, 0}) << &pair - pairs;
  }
}

TEST_F(Collisions, ATouchHasThePlaneThatFacesItsReceiver) {
  const CActor &mover = actor({}, kFlies, {100, 0, 0});
  const CActor &other = actor({3, 0, 0}, 0);
  run(1);
  EXPECT_EQ(mover.GetTrait<Witness>()->m_plLast, FLOATplane3D({-1, 0, 0}, -2.5F));
  EXPECT_EQ(other.GetTrait<Witness>()->m_plLast, FLOATplane3D({1, 0, 0}, 2.5F));
}

TEST_F(Collisions, NothingWithoutABoxOrIgnoringBrushesIsStopped) {
  wall({2, -9, -9}, {3, 9, 9});
  CActor &ghost = actor({}, kFlies, {6, 0, 0});
  ghost.SetCollisionBox({});
  CActor &worm = actor({}, kFlies, {6, 0, 0});
  worm.SetCollisionFlags(kSolid | ECF_IGNOREBRUSHES);
  EXPECT_EQ(run(20), "");
  EXPECT_AT(ghost, {6, 0, 0});
  EXPECT_AT(worm, {6, 0, 0});
}

TEST_F(Collisions, AFieldHearsOfEachEntryOnce) {
  CWall &field = wall({2, 0, -9}, {4, 9, 9});
  field.InitAsFieldBrush();
  field.AddTrait<Witness>();
  CActor &walker = actor({}, kFlies, {1.7, 0, 0});
  EXPECT_EQ(run(80), "1 pass 2/0; ");
  walker.SetDesiredTranslation({-1e4, 0, 0});
  EXPECT_EQ(run(1), "1 pass 2/0; ");
  walker.ForceFullStop();
  walker.Teleport({{3, 0, 0}, {}});
  EXPECT_EQ(run(9), "1 pass 2/0; ");
}

TEST_F(Collisions, ABoxChangesOnlyWhereThereIsRoom) {
  wall({-2, 1.5, -9}, {2, 3, 9});
  CActor &crawler = actor({-5, 0, 0}, kFlies, {5, 0, 0});
  const FLOATaabbox3D standing = crawler.GetCollisionBox();
  crawler.SetCollisionBox(1, {{-0.5, 0, -0.5}, {0.5, 1, 0.5}});
  EXPECT_TRUE(crawler.ChangeCollisionBoxIndexNow(1));
  run(20);
  EXPECT_AT(crawler, {0, 0, 0});
  CEntity *obstacle = nullptr;
  EXPECT_FALSE(crawler.ChangeCollisionBoxIndexNow(0, &obstacle));
  EXPECT_EQ(obstacle, world.find(1));
  crawler.ChangeCollisionBoxIndexWhenPossible(0);
  run(9);
  EXPECT_EQ(crawler.GetCollisionBoxIndex(), 1);
  run(1);
  EXPECT_EQ(crawler.GetCollisionBoxIndex(), 0);
  EXPECT_EQ(crawler.GetCollisionBox(), standing);
}

TEST_F(Collisions, ASaveWithAPropertyForEachBoxStillLoads) {
  EXPECT_TRUE(es::load_file(world, VERSIONS_DIR "/1-boxes.sav").notes.empty());
  auto &crawler = dynamic_cast<CActor &>(*world.find(1));
  EXPECT_EQ(crawler.GetCollisionBoxIndex(), 1);
  EXPECT_EQ(crawler.GetCollisionBox(1), FLOATaabbox3D({-0.5, 0, -0.5}, {0.5, 1, 0.5}));
  EXPECT_TRUE(crawler.GetCollisionBox(2).IsEmpty());
  EXPECT_EQ(crawler.GetCollisionBox(7), FLOATaabbox3D({-7, 0, -7}, {7, 7, 7}));
  EXPECT_TRUE(crawler.ChangeCollisionBoxIndexNow(0));
  EXPECT_EQ(crawler.GetCollisionBox(), FLOATaabbox3D({-0.5, 0, -0.5}, {0.5, 2, 0.5}));
}

TEST_F(Collisions, ARayHitsTheFirstThatIsNotSeeThrough) {
  CActor &shooter = actor({}, 0);
  CWall &glass = wall({-9, 0, -3}, {9, 9, -2});
  CActor &target = actor({0, 0, -6}, 0);
  CWall &back = wall({-9, 0, -10}, {9, 9, -9});
  CCastRay ray(&shooter, CPlacement3D({0, 1, 0}, {}));
  const auto hit = [&] { return world.script_world().CastRay(ray), ray.cr_penHit; };
  EXPECT_EQ(hit(), &glass);
  glass.SetFlags(ENF_SEETHROUGH);
  EXPECT_EQ(hit(), &target);
  EXPECT_TRUE(is_near(ray.cr_vHit, {0, 1, -5.5}));
  EXPECT_EQ(ray.cr_vHitNormal, FLOAT3D(0, 0, 1));
  EXPECT_FLOAT_EQ(ray.cr_fHitDistance, 5.5F);
  ray.cr_ttHitModels = CCastRay::TT_NONE;
  EXPECT_EQ(hit(), &back);
  back.InitAsFieldBrush();
  EXPECT_EQ(hit(), nullptr);
  ray.cr_bHitFields = TRUE;
  EXPECT_EQ(hit(), &back);
  // An editor's change of the box is seen at once.
  run(1);
  es::set_text(back, *es::find_property(back, "Collider.m_boxShape"), "5 5 5 6 6 6");
  EXPECT_EQ(hit(), nullptr);
}

TEST_F(Collisions, RangeDamageFallsOffAndBrushesShield) {
  floor();
  CWall &shield = wall({-3, 0, -9}, {-2, 9, 9});
  std::vector<CActor *> victims;
  for (const FLOAT x : {2.0F, 6.5F, 11.0F, -4.0F}) victims.push_back(&actor({x, 0, 0}, 0));
  victims.push_back(&actor({0, 0, 8}, 0));
  victims.back()->SetCollisionBox({});
  shield.AddTrait<Witness>();
  shield.InflictRangeDamage(nullptr, DMT_EXPLOSION, 100, {0, 0, 0}, 2, 10);
  run(1);
  std::vector<FLOAT> taken;
  taken.reserve(victims.size());
  for (const CActor *victim : victims) taken.push_back(victim->GetTrait<Witness>()->m_fDamage);
  EXPECT_EQ(taken, (std::vector<FLOAT>{100, 50, 0, 0, 25}));
  EXPECT_EQ(shield.GetTrait<Witness>()->m_fDamage, 100);
}

TEST_F(Collisions, OnlyWhatCrossesLevelsStays) {
  CActor &hero = actor({}, 0);
  hero.SetFlags(ENF_CROSSESLEVELS | ENF_NOTIFYLEVELCHANGE);
  actor({}, 0).SetParent(&hero);
  actor({5, 0, 0}, 0).SetFlags(ENF_NOTIFYLEVELCHANGE);
  set_level_source(world, [&](const std::string &name) -> std::function<void()> {
    if (name != "cave") throw es::Error("no such level");
    return [&] { actor({9, 0, 0}, 0).SetFlags(ENF_NOTIFYLEVELCHANGE); };
  });
  change_level(world.script_world(), "typo");
  run(1);
  EXPECT_FAILS(run(1), "no such level");
  EXPECT_EQ(world.entities().size(), 3U);

  EXPECT_TRUE(change_level(world.script_world(), "cave", 7));
  EXPECT_FALSE(change_level(world.script_world(), "cave", 8));
  EXPECT_EQ(run(1), "1 before 0/7; 3 before 0/7; ");
  es::load(world, es::save(world));
  EXPECT_EQ(run(1), "1 after 0/7; 4 after 0/7; ");
  EXPECT_EQ(world.entities(), (std::vector{world.find(1), world.find(2), world.find(4)}));
}

/// Stands for a host's terrain: the plane y = 2 is the surface of the first entity that is placed.
class Plateau final : public Collision {
public:
  void place(CEntity &entity, const Shape & /*shape*/) override {
    ground_ = ground_ == nullptr ? &entity : ground_;
  }
  void remove(const CEntity & /*entity*/) override {}
  void sweep(const Shape &shape, const DOUBLE3D &motion, std::vector<Contact> &contacts) const override {
    const double gap = shape.centre(2) - shape.half_size(2) - 2;
    if (gap + motion(2) < 0) contacts.push_back({ground_, gap / -motion(2), {0, 1, 0}});
  }

private:
  CEntity *ground_ = nullptr;
};

TEST_F(Collisions, AHostCanSupplyTheGeometry) {
  set_collision(world, [] { return std::make_unique<Plateau>(); });
  wall({}, {});
  actor({50, 9, 0}, kWalks);
  es::load(world, es::save(world));
  EXPECT_EQ(run(40), "2 touch 1/0; ");
  EXPECT_AT(*world.find(2), {50, 2, 0});
  EXPECT_TRUE(world.idle());
}

TEST_F(Collisions, TheBroadPhaseMissesNothing) {
  std::mt19937 random(1);
  const auto number = [&](double most) { return (static_cast<double>(random() % 2001) / 1000 - 1) * most; };
  const auto any_shape = [&] {
    const double size = std::pow(10, number(2));
    return Shape{{number(60), number(60), number(60)},
                 {Abs(number(size)), Abs(number(size)), Abs(number(size))}};
  };
  const std::unique_ptr<Collision> all = make_box_collision();
  std::vector<std::unique_ptr<Collision>> singles;
  for (int count = 0; count < 200; ++count) {
    CEntity &entity = *world.create<CWall>();
    const Shape shape = any_shape();
    all->place(entity, any_shape());
    all->place(entity, shape);
    singles.emplace_back(make_box_collision())->place(entity, shape);
  }
  std::size_t total = 0;
  for (int count = 0; count < 200; ++count) {
    const Shape shape = any_shape();
    const DOUBLE3D motion(number(9), number(9), number(9));
    std::vector<Contact> together;
    std::vector<Contact> apart;
    all->sweep(shape, motion, together);
    for (const auto &single : singles) single->sweep(shape, motion, apart);
    ASSERT_EQ(together.size(), apart.size());
    total += together.size();
  }
  EXPECT_GT(total, 500U);
}

} // namespace
