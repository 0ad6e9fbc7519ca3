// Boxes that overlap, boxes in wedges, heavy loads, and what a crowd costs.
#include "fixture.h"

#include <es/scene/host.h>

#include <random>

namespace {

using namespace es::scene;
using Overlaps = OnStage;
using Loads = OnStage;
using Work = OnStage;

constexpr ULONG kFalls = EPF_MOVABLE | EPF_TRANSLATEDBYGRAVITY;

FLOATaabbox3D inside_of(const CEntity &entity) {
  FLOATaabbox3D box = entity.GetCollisionBox();
  (box += place_of(entity)).Expand(-0.003F);
  return box;
}

int count_overlaps(const es::World &world) {
  std::vector<FLOATaabbox3D> boxes;
  int count = 0;
  for (const CEntity *entity : world.entities()) {
    const FLOATaabbox3D box = inside_of(*entity);
    if (IsOfClass(entity, "Actor") != FALSE)
      for (const FLOATaabbox3D &other : boxes) count += box.HasContactWith(other) ? 1 : 0;
    boxes.push_back(box);
  }
  return count;
}

template <class Code> std::uint64_t work_of(Stage &stage, const Code &code) {
  const std::uint64_t before = es::scene::detail::work_done(stage.world.script_world());
  code();
  return es::scene::detail::work_done(stage.world.script_world()) - before;
}

TEST(Overlap, AWalkerThatStartsTooLowCrossesEverySeam) {
  for (const FLOAT depth : {0.01F, 0.3F, 0.9F}) {
    for (const FLOAT start : {0.5F, 0.0F, -0.4F}) {
      Stage stage;
      for (int tile = -1; tile < 5; ++tile) stage.wall({tile * 3, -4, -50}, {tile * 3 + 3, 0, 50});
      const CActor &walker = stage.actor({start, -depth, 0}, kWalks, {5, 0, 0});
      stage.run(40);
      EXPECT_AT(walker, {start + 9.875F, 0, 0}, 0.13F) << depth << " " << start;
    }
  }
}

TEST_F(Overlaps, AMoverLeavesACornerByTheShortestWayAndHearsOfFields) {
  floor();
  wall({1, 0, -50}, {9, 9, 50});
  wall({-50, 0, 1}, {9, 9, 9});
  CWall &field = wall({-9, 0, -9}, {-0.4, 9, 9});
  field.InitAsFieldBrush();
  field.AddTrait<Witness>();
  const CActor &flier = actor({0.8, -0.2, 0.6}, kFlies);
  field.SetCollisionBox({{-9, 0, -9}, {0.1, 9, 9}});
  EXPECT_EQ(run(3), "4 pass 5/0; ");
  EXPECT_AT(flier, {0.5, 0, 0.5});
  EXPECT_TRUE(world.idle());
}

TEST_F(Overlaps, AMoverAtRestGetsOutOfWhateverComes) {
  floor();
  const CActor &sleeper = actor({}, kWalks);
  CWall &block = wall({-9, 0, -9}, {-5, 9, 9});
  CLift &door = lift({-9, 0, -9}, {-5, 9, 9});
  CActor &statue = actor({0, 0, 50}, 0);
  const auto expect_at = [&](FLOAT x) {
    es::load(world, es::save(world));
    run(5);
    EXPECT_AT(*world.find(2), {x, 0, 0});
    EXPECT_TRUE(world.idle());
  };
  run(5);
  const ULONG ids[]{sleeper.en_ulID, block.en_ulID, door.en_ulID, statue.en_ulID};
  world.find(ids[1])->SetPlacement({{4.75, 0, 0}, {}});
  expect_at(0.25);
  world.find(ids[1])->SetCollisionBox({{-9, 0, -9}, {-4.5, 9, 9}});
  expect_at(0.75);
  world.find(ids[2])->SetPlacement({{5.5, 0, 0}, {}});
  expect_at(1);
  world.find(ids[3])->SetPlacement({{0.25, 0, 0}, {}});
  expect_at(1.25);
  wall({0, 0, -9}, {1, 9, 9});
  expect_at(1.5);
  EXPECT_AT(*world.find(ids[2]), {5.5, 0, 0});
}

TEST_F(Overlaps, NoWayOutLeadsThroughAWall) {
  floor();
  wall({-0.5, 0, -50}, {-0.4, 50, 50});
  wall({0.4, 0, -50}, {0.5, 50, 50});
  const CActor &stuck = actor({}, kWalks);
  run(5);
  EXPECT_AT(stuck, {0, 0, 0});
  EXPECT_TRUE(world.idle());
}

TEST_F(Overlaps, AGhostPushesNothingAside) {
  actor({-2, 0, 0}, kFlies, {2, 0, 0}).SetCollisionFlags(kSolid | ECF_IGNOREMODELS);
  CActor &other = actor({}, kFlies);
  other.SetDesiredRotation({9, 0, 0});
  run(40);
  EXPECT_AT(other, {0, 0, 0});
}

TEST(Overlap, ACrowdThatIsMadeInOneSpotSpreadsOutInsideItsRoom) {
  for (const FLOAT jitter : {0.0F, 0.3F}) {
    for (const auto &[room, number] : {std::pair(50.0F, 100U), {2.5F, 40U}}) {
      Stage stage;
      stage.floor();
      for (const FLOAT edge : {-room - 0.1F, room}) {
        stage.wall({edge, 0, -room}, {edge + 0.1F, 99, room});
        stage.wall({-room, 0, edge}, {room, 99, edge + 0.1F});
      }
      for (ULONG count = 0; count < number; ++count)
        stage.actor(FLOAT3D(Sin(count * 77.0F), 0, Sin(count * 131.0F)) * jitter, kWalks);
      stage.run(2);
      EXPECT_EQ(count_overlaps(stage.world), 0) << jitter << " " << room;
      stage.run(40);
      EXPECT_TRUE(stage.world.idle()) << jitter << " " << room;
      for (ULONG id = 6; id < 6 + number; ++id) {
        const FLOAT3D place = place_of(*stage.world.find(id));
        EXPECT_LE(Max(Abs(place(1)), Abs(place(3))), Min(room, 12.0F)) << id;
        EXPECT_TRUE(place(2) > -0.003F && (room < 50 || place(2) < 0.003F)) << id;
      }
    }
  }
}

TEST(Overlap, APlatformThatIsPutHigherTakesItsRidersAlong) {
  for (const FLOAT step : {0.01F, 0.5F, 1.7F, 6.0F}) {
    Stage stage;
    CEntity *const platforms[]{&stage.wall({-3, -0.1, -3}, {0, 0, 3}), &stage.lift({0, -0.1, -3}, {3, 0, 3})};
    const CActor &top = stage.actor({0, 2, 0}, kWalks);
    const CActor &bottom = stage.actor({0, 0, 0}, kWalks);
    const CActor &at_edge = stage.actor({3.4, 0, 0}, kWalks);
    stage.run(5);
    for (int count = 1; count <= 10; ++count) {
      for (CEntity *platform : platforms) platform->SetPlacement({{0, step * count, 0}, {}});
      stage.run(1);
    }
    stage.run(5);
    EXPECT_AT(bottom, {0, step * 10, 0}) << step;
    EXPECT_AT(top, {0, step * 10 + 2, 0}) << step;
    EXPECT_AT(at_edge, {3.4, step * 10, 0}) << step;
    EXPECT_TRUE(stage.world.idle());
  }
}

TEST_F(Overlaps, TheBottomOfAStackCanBePutOnItsTop) {
  floor();
  for (const int height : {0, 2, 4}) actor({0, height, 0}, kWalks);
  run(5);
  world.find(2)->SetPlacement({{0, 6, 0}, {}});
  run(40);
  EXPECT_TRUE(world.idle());
  EXPECT_EQ(count_overlaps(world), 0);
  for (const ULONG id : {2, 3, 4}) EXPECT_LT(place_of(*world.find(id))(2), 4.01);
}

TEST(Overlap, ThingsThatAreThrownAboutAtRandomSettleApart) {
  for (unsigned seed = 0; seed < 6; ++seed) {
    std::mt19937 random(seed);
    const auto number = [&](double most) { return static_cast<double>(random() % 1001) / 1000 * most; };
    Stage stage;
    stage.wall({-500, -9, -500}, {500, 0, 500});
    for (ULONG count = 0; count < 12; ++count) stage.actor({}, kFalls | EPF_PUSHABLE | count % 5 << 29);
    for (int tick = 0; tick < 60; ++tick) {
      stage.world.find(2 + random() % 12)->SetPlacement({{number(2), number(6) - 0.5, number(2)}, {}});
      stage.run(1);
    }
    stage.run(150);
    EXPECT_TRUE(stage.world.idle()) << seed;
    EXPECT_EQ(count_overlaps(stage.world), 0) << seed;
  }
}

TEST_F(Overlaps, ARiderStaysUnderACeilingAndCanBePutUnderItsFloor) {
  CWall &platform = wall({-9, -1, -9}, {9, 0, 9});
  wall({-50, 2.1, -50}, {50, 2.2, 50});
  CActor &rider = actor({}, kWalks);
  run(5);
  platform.SetPlacement({{0, 0.4, 0}, {}});
  run(5);
  EXPECT_AT(rider, {0, 0, 0});
  world.find(2)->Destroy();
  run(1);
  EXPECT_AT(rider, {0, 0.4, 0});
  rider.SetPlacement({{0, -5, 0}, {}});
  run(1);
  EXPECT_LT(place_of(rider)(2), -5);
}

TEST_F(Overlaps, APlaceThatIsNoNumberIsRefused) {
  CActor &mover = actor({1, 2, 3}, kFlies);
  EXPECT_FAILS(mover.SetPlacement({{NAN, 0, 0}, {}}),
               "SetPlacement was given nan 0 0 0 0 0, which is not finite");
  EXPECT_FAILS(mover.Teleport({{}, {0, INFINITY, 0}}), "which is not finite");
  EXPECT_FAILS(world.create<CWall>({{0, NAN, 0}, {}}), "CWall cannot be made at 0 nan 0 0 0 0");
  EXPECT_FAILS(mover.SetCollisionBox(1, FLOAT3D(NAN, 0, 0)), "SetCollisionBox was given (nan, 0, 0)");
  EXPECT_AT(mover, {1, 2, 3});
}

TEST(Wedge, ABoxRestsBetweenSteepSlopesUntilOneGoes) {
  for (const ULONG response : {EPF_ONBLOCK_SLIDE, EPF_ONBLOCK_CLIMBORSLIDE, EPF_ONBLOCK_BOUNCE}) {
    // The banking of each slope, or of a wall, and the heading of all.
    for (const auto &headings : {std::vector{0, 180}, {30, 210}, {0, 120, 240}}) {
      for (const auto &[steep, other] : {std::pair(50, 50), {60, 75}, {85, 85}, {60, 90}}) {
        Stage stage;
        for (const int heading : headings)
          stage.wall({-50, -1, -50}, {50, 0, 50})
              .SetPlacement({{}, {heading, 0, heading == headings[0] ? other : steep}});
        const CActor &box = stage.actor({-0.7, 15, 0.1}, kFalls | response);
        stage.run(120);
        const auto trace = testing::Message() << (response >> 29) << ": " << headings[1] << " " << steep;
        ASSERT_TRUE(stage.world.idle()) << trace;
        const FLOAT height = place_of(box)(2);
        EXPECT_TRUE(height > 0.3F && height < 12) << trace;
        stage.world.find(2)->Destroy();
        stage.run(30);
        EXPECT_LT(place_of(box)(2), height - 0.3F) << trace;
      }
    }
  }
}

TEST(Wedge, CanBeWalkedAlongAndJumpedOutOf) {
  Stage stage;
  for (const int banking : {60, -60})
    stage.wall({-50, -1, -50}, {50, 0, 50}).SetPlacement({{}, {0, 0, banking}});
  CActor &walker = stage.actor({0, 3, 0}, kWalks);
  stage.run(20);
  walker.SetDesiredTranslation({1, 0, 4});
  stage.run(20);
  EXPECT_AT(walker, {0, Tan(60) / 2, 4}, 0.01F);
  walker.SetDesiredTranslation({0, 9, 0});
  stage.run(4);
  EXPECT_GT(place_of(walker)(2), 1.8);
}

TEST(Wedge, WhatDoesNotSlideRestsOnOneSteepSlope) {
  for (const ULONG response : {EPF_ONBLOCK_STOP, EPF_ONBLOCK_PUSH}) {
    Stage stage;
    stage.wall({-50, -1, -50}, {50, 0, 50}).SetPlacement({{}, {0, 0, 60}});
    const CActor &box = stage.actor({0, 3, 0}, kFalls | response);
    stage.run(20);
    EXPECT_AT(box, {0, Tan(60) / 2, 0});
    EXPECT_TRUE(stage.world.idle());
  }
}

TEST_F(Loads, ALiftKeepsItsSpeedUnderAnyLoadOrIsToldWhyNot) {
  CLift &platform = lift({-1, -1, -1}, {30, 0, 30});
  std::vector<const CActor *> riders;
  for (int row = 0; row < 15; ++row)
    for (int column = 0; column < 20; ++column)
      riders.push_back(&actor({column * 1.5, 0, row * 1.5}, kWalks));
  run(2);
  platform.SetDesiredTranslation({0, 7.3, 0});
  std::string events;
  EXPECT_LT(work_of(*this, [&] { events = run(20); }), 20U * 300 * 450);
  EXPECT_EQ(events.find("block"), std::string::npos);
  EXPECT_AT(platform, {0, 7.3, 0}, 1e-4F);
  for (const CActor *rider : riders) ASSERT_NEAR(place_of(*rider)(2), 7.3, 0.002);
  wall({28, 9.4, 20}, {29, 10, 22});
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "1 block 301/0", run(2));
  EXPECT_AT(platform, {0, 7.4, 0});
}

TEST_F(Loads, ARamAndADoorPushHundredsAtOnce) {
  const CLift &ram = lift({-2, 0, -1}, {-1, 2, 500}, {40, 0, 0});
  CLift &door = lift({0, 10, -1}, {9, 700, 0});
  door.SetDesiredRotation({90, 0, 0});
  for (int index = 0; index < 270; ++index) {
    actor({index * 0.004, 0, index * 1.5}, kFlies | EPF_PUSHABLE);
    actor({8, 10 + index * 2.5, -1.6}, kFlies | EPF_PUSHABLE);
  }
  EXPECT_EQ(run(1).find("block"), std::string::npos);
  EXPECT_AT(ram, {2, 0, 0}, 1e-4F);
  EXPECT_EQ(door.GetPlacement().pl_OrientationAngle(1), 4.5F);
}

TEST(Cost, OfMoversThatIgnoreEachOtherIsLinear) {
  for (const ULONG flags : {ULONG{0}, collision_flags(2, 1), kSolid | ECF_IGNOREMODELS}) {
    Stage stage;
    stage.floor();
    for (int count = 0; count < 500; ++count) stage.actor({}, kWalks, {1, 0, 0}).SetCollisionFlags(flags);
    EXPECT_LT(work_of(stage, [&] { stage.run(2); }), 2U * 500 * 60) << flags;
    EXPECT_NEAR(place_of(*stage.world.find(501))(1), 0.1, 1e-5);
  }
}

TEST_F(Work, AChangeOfRenderTypeCountsAtOnce) {
  CActor &ghost = actor({}, kFlies, {9, 0, 0});
  ghost.SetCollisionFlags(kSolid | ECF_IGNOREMODELS);
  CActor &other = actor({4, 0, 0}, 0);
  run(2);
  other.InitAsBrush();
  run(20);
  EXPECT_AT(ghost, {3, 0, 0});
}

TEST_F(Work, OfARayFollowsTheWayToItsHit) {
  for (int x = 0; x < 16; ++x)
    for (int y = 0; y < 16; ++y)
      for (int z = 0; z < 16; ++z) wall(FLOAT3D(x, y, z) * 8, FLOAT3D(x, y, z) * 8 + FLOAT3D(1, 1, 1));
  const auto cast = [&](const FLOAT3D &from, const FLOAT3D &direction, bool hits) {
    CCastRay ray(nullptr, from, from + direction * 1e6F);
    const std::uint64_t work = work_of(*this, [&] { world.script_world().CastRay(ray); });
    EXPECT_EQ(ray.cr_penHit != nullptr, hits);
    return work;
  };
  EXPECT_LT(cast({4, 4, 4}, {1, 1, 1}, true), 100U);
  EXPECT_LT(cast({4, 0, 2}, {1, 1, 1}, false), 800U);
}

TEST_F(Work, ThatARaySavesLosesNoHit) {
  std::mt19937 random(1);
  const auto number = [&](double most) { return (static_cast<double>(random() % 2001) / 1000 - 1) * most; };
  const auto point = [&](double most) { return FLOAT3D{number(most), number(most), number(most)}; };
  std::vector<FLOATaabbox3D> boxes;
  for (int count = 0; count < 1500; ++count) {
    const FLOAT3D corner = point(40);
    const FLOATaabbox3D &box = boxes.emplace_back(corner, corner + point(count % 50 == 0 ? 9 : 1.9));
    wall(box.Min(), box.Max());
  }
  int hits = 0;
  for (int count = 0; count < 150; ++count) {
    const FLOAT3D from = point(60);
    const FLOAT3D to = point(40) * 3 - from * 2;
    CCastRay ray(nullptr, from, to);
    world.script_world().CastRay(ray);
    double nearest = 1;
    for (const FLOATaabbox3D &box : boxes) {
      double entry = -1e9;
      double exit = 1e9;
      for (int axis = 1; axis <= 3; ++axis) {
        const double low = (box.Min()(axis) - from(axis)) / (to(axis) - from(axis));
        const double high = (box.Max()(axis) - from(axis)) / (to(axis) - from(axis));
        entry = Max(entry, Min(low, high));
        exit = Min(exit, Max(low, high));
      }
      if (entry >= 0 && entry <= exit) nearest = Min(nearest, entry);
    }
    ASSERT_NEAR(ray.cr_fHitDistance, nearest * (to - from).Length(), 0.01) << count;
    hits += nearest < 1 ? 1 : 0;
  }
  EXPECT_GT(hits, 20);
}

} // namespace
