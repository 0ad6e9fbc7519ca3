// Requests, gravity and the responses to being blocked.
#include "fixture.h"

#include <es/scene/host.h>
#include <es/snapshot.h>

#include <algorithm>

namespace {

using Movement = OnStage;
using Responses = OnStage;

TEST_F(Movement, NeedsTheMovableFlag) {
  const CActor &stuck = actor({}, EPF_NOACCELERATION, {1, 0, 0});
  const CActor &free = actor({0, 0, 5}, kFlies, {1, 0, 0});
  CActor &nothing = actor({0, 0, 9}, kFlies, {1, 0, 0});
  nothing.InitAsVoid();
  run(20);
  EXPECT_AT(stuck, {0, 0, 0});
  EXPECT_AT(free, {1, 0, 5});
  EXPECT_AT(nothing, {0, 0, 9});
}

TEST_F(Movement, AcceleratesAndBrakesUnlessToldNotTo) {
  CActor &car = actor({}, EPF_MOVABLE, {0, 0, -30});
  run(1);
  EXPECT_TRUE(is_near(car.en_vCurrentTranslationAbsolute, {0, 0, -10}));
  run(3);
  EXPECT_TRUE(is_near(car.en_vCurrentTranslationAbsolute, {0, 0, -30}));
  car.SetDesiredTranslation({});
  run(1);
  EXPECT_TRUE(is_near(car.en_vCurrentTranslationAbsolute, {0, 0, -28}));
  car.SetPhysicsFlags(kFlies);
  run(2);
  EXPECT_EQ(car.en_vCurrentTranslationAbsolute, FLOAT3D());
  EXPECT_TRUE(world.idle());
}

TEST_F(Movement, GoesByItsOwnAxesUnlessAbsolute) {
  CActor &own = actor({}, kFlies, {0, 0, -2});
  CActor &absolute = actor({}, kFlies | EPF_ABSOLUTETRANSLATE, {0, 0, -2});
  own.SetPlacement({{0, 0, 0}, {90, 0, 0}});
  absolute.SetPlacement({{0, 5, 0}, {90, 0, 0}});
  run(20);
  EXPECT_AT(own, {-2, 0, 0});
  EXPECT_AT(absolute, {0, 5, -2});
}

TEST_F(Movement, TurnsAboutItsOwnAxes) {
  CActor &level = actor({}, kFlies);
  CActor &banked = actor({}, kFlies);
  banked.SetPlacement({{9, 0, 0}, {0, 0, 90}});
  for (CActor *turner : {&level, &banked}) turner->SetDesiredRotation({30, 0, 0});
  run(20);
  EXPECT_EQ(level.GetPlacement().pl_OrientationAngle, ANGLE3D(30, 0, 0));
  EXPECT_TRUE(is_near(banked.GetPlacement().pl_OrientationAngle, {0, -30, 90}, 0.01F));
}

TEST_F(Movement, GoesToAPlaceAndSaysSo) {
  floor();
  CLift &door = lift({-1, 5, -1}, {1, 6, 1});
  CActor &walker = actor({}, kWalks & ~EPF_NOACCELERATION);
  CActor &diverted = actor({0, 0, -9}, kFlies);
  run(1);
  door.GoTo({0, 0, 2.1}, 4);
  walker.GoTo({-9, 5, 12}, 30);
  diverted.GoTo({0, 0, -10}, 1);
  diverted.SetDesiredTranslation({});
  EXPECT_EQ(run(40), "2 arrived 0/12; 3 arrived 0/12; ");
  EXPECT_AT(door, {0, 0, 2.1}, 1e-5F);
  EXPECT_AT(walker, {-9, 0, 12});
  EXPECT_AT(diverted, {0, 0, -9});
  EXPECT_TRUE(world.idle());
  EXPECT_FAILS(door.GoTo({}, 0), "GoTo needs a speed above 0");
}

TEST_F(Movement, TakesImpulsesAndStops) {
  CActor &ball = actor({}, EPF_MOVABLE);
  ball.en_fDeceleration = 0;
  ball.SetPlacement({{}, {90, 0, 0}});
  ball.GiveImpulseTranslationAbsolute({0, 2, 0});
  ball.GiveImpulseTranslationRelative({0, 0, -4});
  ball.SetDesiredRotation({20, 0, 0});
  run(20);
  EXPECT_AT(ball, {-4, 2, 0});
  ball.ForceStopTranslation();
  run(20);
  EXPECT_AT(ball, {-4, 2, 0});
  EXPECT_EQ(ball.GetPlacement().pl_OrientationAngle(1), 130);
  ball.GiveImpulseTranslationAbsolute({1, 0, 0});
  ball.ForceStopRotation();
  run(20);
  EXPECT_EQ(ball.GetPlacement().pl_OrientationAngle(1), 130);
  ball.SetDesiredRotation({20, 0, 0});
  ball.ForceFullStop();
  run(20);
  EXPECT_AT(ball, {-3, 2, 0});
  EXPECT_EQ(ball.GetPlacement().pl_OrientationAngle(1), 130);
}

TEST_F(Movement, LaunchesProjectilesOutOfTheirLauncher) {
  CActor &gunner = actor({}, kFlies, {2, 0, 0});
  run(1);
  CActor &rocket = actor({0.1, 0, 0.2}, EPF_MOVABLE);
  rocket.LaunchAsPropelledProjectile({0, 0, -10}, &gunner);
  run(10);
  EXPECT_AT(rocket, {0.1, 0, -4.8});
  EXPECT_EQ(rocket.en_penLauncher, nullptr);

  CActor &grenade = actor({1.1, 0, 0}, EPF_MOVABLE | EPF_TRANSLATEDBYGRAVITY);
  grenade.LaunchAsFreeProjectile({0, 0, 10}, &gunner);
  EXPECT_EQ(run(20), "");
  // 30 * 0.05^2 * (1 + ... + 20)
  EXPECT_AT(grenade, {3.1, -15.75, 10});
}

TEST_F(Movement, FallsLandsAndRestsInAnyDirection) {
  floor();
  wall({10, -50, -50}, {11, 50, 50});
  const CActor &down = actor({0, 5, 0}, kWalks);
  CActor &sideways = actor({0, 9, 5}, kWalks);
  sideways.SetGravity({10, 0, 0});
  const CActor &hovering = actor({-5, 5, 0}, kFlies);
  EXPECT_EQ(run(60), "3 touch 1/0; 4 touch 2/0; ");
  EXPECT_AT(down, {0, 0, 0}, 1e-5F);
  EXPECT_AT(sideways, {9.5, 9, 5}, 1e-5F);
  EXPECT_AT(hovering, {-5, 5, 0});
  EXPECT_TRUE(world.idle());

  world.find(1)->Destroy();
  EXPECT_FALSE(world.idle());
  run(200);
  EXPECT_TRUE(is_near(down.en_vCurrentTranslationAbsolute, {0, -70, 0}));
}

TEST_F(Movement, JumpsOnlyFromTheGround) {
  floor();
  CActor &jumper = actor({}, kWalks);
  run(2);
  jumper.SetDesiredTranslation({0, 9, 0});
  FLOAT highest = 0;
  for (int tick = 0; tick < 40; ++tick) highest = Max(highest, (run(1), place_of(jumper)(2)));
  EXPECT_NEAR(highest, 1.125, 0.01);
}

TEST_F(Movement, TurnsFeetDownOnlyIfOrientedByGravity) {
  for (const FLOAT3D &gravity : {FLOAT3D(1, 0, 0), FLOAT3D(0, 1, 0), FLOAT3D(0.6, 0, 0.8)}) {
    CActor &oriented = actor({}, kFlies | EPF_ORIENTEDBYGRAVITY);
    CActor &other = actor({9, 0, 0}, kFlies);
    oriented.SetGravity(gravity * 5);
    other.SetGravity(gravity * 5);
    run(3);
    EXPECT_TRUE(is_near(oriented.GetRotationMatrix().GetColumn(2), -gravity));
    EXPECT_EQ(other.GetPlacement().pl_OrientationAngle, ANGLE3D());
    EXPECT_TRUE(world.idle());
  }
}

TEST_F(Movement, DirectionsGoByItsOwnAxes) {
  CActor &spider = actor({}, 0);
  // It faces -Z and lies on its left side, so its up is -X and its left is -Y.
  spider.SetPlacement({{}, {0, 0, 90}});
  EXPECT_NEAR(spider.GetRelativeHeading({0, -1, 0}), 90, 1e-3);
  EXPECT_NEAR(spider.GetRelativePitch({-1, 0, -1}), 45, 1e-3);
  FLOAT3D direction;
  spider.GetHeadingDirection(90, direction);
  EXPECT_TRUE(is_near(direction, {0, -1, 0}));
  spider.GetPitchDirection(90, direction);
  EXPECT_TRUE(is_near(direction, {-1, 0, 0}));
  spider.GetReferenceHeadingDirection({0, -1, 0}, 90, direction);
  EXPECT_TRUE(is_near(direction, {0, 0, 1}));
}

TEST_F(Movement, IsSmoothForARendererButNotAcrossATeleport) {
  CActor &cart = actor({}, kFlies, {20, 0, 0});
  CWall &flag = wall({}, {});
  flag.SetPlacement({{0, 3, 0}, {}});
  flag.SetParent(&cart);
  run(2);
  EXPECT_AT(flag, {2, 3, 0});
  es::scene::render(world, 0.25F, [&] {
    EXPECT_TRUE(is_near(cart.GetLerpedPlacement().pl_PositionVector, {1.25, 0, 0}));
    EXPECT_TRUE(is_near(es::scene::lerped_placement(flag).pl_PositionVector, {1.25, 3, 0}));
  });
  EXPECT_EQ(cart.GetLerpedPlacement(), cart.GetPlacement());
  cart.Teleport({{50, 0, 0}, {}});
  es::scene::render(world, 0.25F,
                    [&] { EXPECT_EQ(cart.GetLerpedPlacement().pl_PositionVector, FLOAT3D(50, 0, 0)); });
}

TEST_F(Movement, RefusesWhatIsNoNumberOrNoResponse) {
  CActor &mover = actor({}, kFlies);
  EXPECT_FAILS(mover.SetDesiredTranslation({NAN, 0, 0}), "SetDesiredTranslation was given (nan, 0, 0)");
  EXPECT_FAILS(mover.SetPhysicsFlags(EPF_ONBLOCK_PUSH | EPF_ONBLOCK_BOUNCE), "more than one EPF_ONBLOCK_");
  EXPECT_FAILS(mover.SetCollisionBox(8, {}), "no collision box 8");
  EXPECT_FAILS(mover.ChangeCollisionBoxIndexNow(3), "collision box 3 has not been set");
}

TEST_F(Responses, StopAtTheWallHoweverFastOrThin) {
  wall({5, -50, -50}, {5, 50, 50});
  const CActor &slow = actor({0, 0, 0}, kFlies | EPF_ONBLOCK_STOP, {9, 0, 9});
  const CActor &fast = actor({0, 5, 0}, kFlies | EPF_ONBLOCK_STOPEXACT, {1e6, 0, 0});
  run(20);
  EXPECT_AT(slow, {4.5, 0, 4.5});
  EXPECT_AT(fast, {4.5, 5, 0});
}

TEST_F(Responses, SlideAlongWallsOverSeamsAndIntoACorner) {
  for (int tile = 9; tile >= -1; --tile) wall({tile, -1, -50}, {tile + 1, 0, 50});
  wall({-50, 0, 1}, {50, 5, 2});
  wall({8, 0, -50}, {9, 5, 50});
  const CActor &walker = actor({}, kWalks, {2.5, 0, 2.5});
  run(40);
  EXPECT_AT(walker, {5, 0, 0.5});
  run(40);
  EXPECT_AT(walker, {7.5, 0, 0.5});
}

TEST_F(Responses, SlideAlongATurnedWall) {
  wall({-50, -5, -1}, {50, 5, 0}).SetPlacement({{0, 0, -2}, {45, 0, 0}});
  const CActor &flier = actor({}, kFlies | EPF_ONBLOCK_SLIDE, {0, 0, -4});
  run(25);
  // One unit straight on, and four of which half go along the wall.
  EXPECT_AT(flier, {2, 0, -3}, 0.01F);
}

TEST_F(Responses, WalkUpAndDownARampAndStandStillOnIt) {
  floor();
  wall({0, -1, -5}, {20, 0, 5}).SetPlacement({{2, 0, 0}, {0, 0, 30}});
  CActor &walker = actor({}, kWalks, {4, 0, 0});
  run(40);
  EXPECT_AT(walker, {8, 6.5F * Tan(30), 0}, 0.01F);
  walker.SetDesiredTranslation({});
  run(5);
  EXPECT_TRUE(world.idle());
  walker.SetDesiredTranslation({-4, 0, 0});
  for (int tick = 0; tick < 40; ++tick) EXPECT_TRUE((run(1), walker.en_penReference != nullptr)) << tick;
  EXPECT_AT(walker, {0, 0, 0}, 0.02F);
}

TEST_F(Responses, ClimbAStepButNoWall) {
  floor();
  wall({2, 0, -50}, {50, 0.75, 50});
  wall({6, 0, -50}, {50, 2, 50});
  const CActor &climber =
      actor({0, 0, 0}, (kWalks & ~EPF_ONBLOCK_MASK) | EPF_ONBLOCK_CLIMBORSLIDE, {4, 0, 1});
  const CActor &slider = actor({0, 0, -9}, kWalks, {4, 0, 1});
  run(40);
  EXPECT_AT(climber, {5.5, 0.75, 2});
  EXPECT_AT(slider, {1.5, 0, -7});
}

TEST_F(Responses, BounceWithDampingUntilRest) {
  wall({5, -50, -50}, {6, 50, 50});
  floor();
  CActor &puck = actor({0, 20, 0}, EPF_MOVABLE | EPF_ONBLOCK_BOUNCE);
  puck.en_fBounceDampParallel = 1;
  puck.LaunchAsFreeProjectile({9, 0, 2}, nullptr);
  CActor &rocket = actor({0, 30, 0}, EPF_MOVABLE | EPF_ONBLOCK_BOUNCE);
  rocket.LaunchAsPropelledProjectile({9, 0, 0}, nullptr);
  run(20);
  EXPECT_AT(puck, {2.25, 20, 2});
  EXPECT_LT(place_of(rocket)(1), 0.5);
  puck.Destroy();
  rocket.Destroy();

  CActor &ball = actor({-50, 10, 0}, EPF_MOVABLE | EPF_TRANSLATEDBYGRAVITY | EPF_ONBLOCK_BOUNCE);
  ball.LaunchAsFreeProjectile({0, 0, 3}, nullptr);
  run(22);
  EXPECT_GT(place_of(ball)(2), 1.5);
  run(100);
  EXPECT_NEAR(place_of(ball)(2), 0, 1e-3);
  EXPECT_TRUE(world.idle());
}

TEST_F(Responses, PushOnlyWhatIsPushable) {
  const CLift &ram = lift({-2, 0, -5}, {-1, 2, 5}, {2, 0, 0});
  const CActor &first = actor({0, 0, 0}, kFlies | EPF_PUSHABLE);
  const CActor &second = actor({1.5, 0, 0}, kFlies | EPF_PUSHABLE);
  const CActor &anchored = actor({5, 0, 0}, kFlies);
  EXPECT_EQ(run(25).find("block"), std::string::npos);
  EXPECT_AT(first, {2, 0, 0});
  EXPECT_AT(second, {3, 0, 0});
  run(20);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "1 block 2/0", run(1));
  EXPECT_AT(ram, {3.5, 0, 0});
  EXPECT_AT(second, {4, 0, 0});
  EXPECT_AT(anchored, {5, 0, 0});
}

TEST_F(Responses, ALiftCarriesItsRiderEveryWay) {
  const CActor &rider = actor({1, 0, 0}, kWalks);
  CLift &platform = lift({-3, -1, -3}, {3, 0, 3});
  run(5);
  FLOAT3D expected(1, 0, 0);
  for (const FLOAT3D &way : {FLOAT3D(0, 3, 0), FLOAT3D(2, 0, 0), FLOAT3D(0, -8, 0), FLOAT3D(1, 1, -1)}) {
    platform.SetDesiredTranslation(way);
    run(20);
    EXPECT_AT(rider, expected += way, 0.01F);
  }
  platform.ForceFullStop();
  platform.SetDesiredRotation({90, 0, 0});
  run(20);
  EXPECT_AT(rider, expected + FLOAT3D(-1, 0, -1), 0.01F);
}

TEST_F(Responses, NoWalkerGetsUpASteepSlope) {
  for (const FLOAT pitch : {50.0F, 70.0F, 85.0F}) {
    for (const ULONG flags :
         {kWalks, kWalks & ~EPF_NOACCELERATION, kWalks - EPF_ONBLOCK_SLIDE + EPF_ONBLOCK_CLIMBORSLIDE}) {
      Stage stage;
      stage.floor();
      stage.wall({-10, -1, -500}, {10, 0, 500}).SetPlacement({{0, 0, -5}, {0, pitch, 0}});
      const CActor &walker = stage.actor({}, flags, {0, 0, -10});
      const CActor &faller = stage.actor({3, 12, -4}, flags, {0, 0, -10});
      stage.run(150);
      EXPECT_AT(walker, {0, 0, -4.5}, 0.01F) << pitch;
      EXPECT_AT(faller, {3, 0, -4.5}, 0.01F) << pitch;
    }
  }
}

TEST_F(Responses, AStackRidesWhicheverWasMadeFirst) {
  const CActor &top = actor({0, 4, 0}, kWalks);
  const CActor &bottom = actor({0, 0, 0}, kWalks);
  const CActor &middle = actor({0, 2, 0}, kWalks);
  CLift &platform = lift({-3, -1, -3}, {3, 0, 3});
  run(9);
  FLOAT3D expected;
  for (const FLOAT3D &way : {FLOAT3D(2, 0, 0), FLOAT3D(0, -4, 0), FLOAT3D(0, 3, 1)}) {
    platform.SetDesiredTranslation(way);
    const std::string events = run(20);
    if (way(2) <= 0) {
      EXPECT_EQ(events, "");
    }
    expected += way;
    EXPECT_AT(bottom, expected, 0.01F);
    EXPECT_AT(middle, expected + FLOAT3D(0, 2, 0), 0.01F);
    EXPECT_AT(top, expected + FLOAT3D(0, 4, 0), 0.01F);
  }
}

TEST_F(Responses, MoversInARowAtOneSpeedDoNotTouch) {
  std::vector<const CActor *> row;
  for (int index = 0; index < 20; ++index) {
    row.push_back(&actor({1.5 * index, 0, 0}, kFlies, {20, 0, 0}));
    actor({0, -2.5 * index, 9}, kWalks);
  }
  EXPECT_EQ(run(40), "");
  EXPECT_AT(*row.front(), {40, 0, 0});
}

TEST_F(Responses, ABrushThatAMoverCarriesLiftsCarriesAndIsBlocked) {
  const CActor &rider = actor({10, 0, 0}, kWalks);
  CLift &motor = lift({-1, -1, -1}, {1, 0, 1});
  wall({8, -1, -2}, {12, 0, 2}).SetParent(&motor);
  run(5);
  FLOAT3D expected(10, 0, 0);
  for (const FLOAT3D &way : {FLOAT3D(0, 3, 0), FLOAT3D(0, -3, 0)}) {
    motor.SetDesiredTranslation(way);
    run(20);
    EXPECT_AT(rider, expected += way, 0.01F);
  }
  motor.ForceFullStop();
  motor.SetDesiredRotation({90, 0, 0});
  run(20);
  EXPECT_AT(rider, {0, 0, -10}, 0.01F);

  motor.ForceFullStop();
  wall({5, -1, -12}, {6, 0, -8});
  motor.SetDesiredTranslation({9, 0, 0});
  EXPECT_NE(run(20).find("2 block"), std::string::npos);
  EXPECT_AT(motor, {3, 0, 0}, 0.01F);
  EXPECT_AT(rider, {3, 0, -10}, 0.01F);
}

TEST_F(Responses, ACarriedFieldHearsWhatItSweepsAndACarriedModelBlocksNothing) {
  CLift &motor = lift({-1, 20, -1}, {1, 21, 1}, {40, 0, 0});
  CLift &field = lift({-1, 0, -1}, {1, 1, 1});
  field.InitAsFieldBrush();
  field.SetParent(&motor);
  actor({0, 0, 9}, 0).SetParent(&motor);
  actor({15, 0, 0}, 0);
  actor({15, 0, 9}, 0);
  const std::string events = run(20);
  EXPECT_TRUE(events.starts_with("2 pass 4")) << events;
  EXPECT_EQ(std::ranges::count(events, ';'), 1);
  EXPECT_AT(motor, {40, 0, 0});
}

TEST_F(Responses, ASynchronisedBrushStopsTurningWhenBlocked) {
  wall({-50, 1, -50}, {50, 2, 50});
  CLift &loose = lift({-1, -1, -1}, {1, 0, 1}, {0, 2, 0});
  CLift &screw = lift({-1, -1, -1}, {1, 0, 1}, {0, 2, 0});
  screw.SetPlacement({{9, 0, 0}, {}});
  screw.SetPhysicsFlags(screw.GetPhysicsFlags() | EPF_RT_SYNCHRONIZED);
  for (CLift *brush : {&loose, &screw}) brush->SetDesiredRotation({40, 0, 0});
  run(20);
  EXPECT_EQ(loose.GetPlacement().pl_OrientationAngle(1), 40);
  EXPECT_EQ(screw.GetPlacement().pl_OrientationAngle(1), 20);
  EXPECT_AT(screw, {9, 1, 0});
}

TEST_F(Responses, ASwingingDoorPushesOrIsBlocked) {
  CLift &door = lift({0, 0, -0.1}, {4, 3, 0.1});
  door.SetDesiredRotation({90, 0, 0});
  CActor &victim = actor({2, 0, -1.5}, kFlies);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "1 block 2/0", run(20));
  EXPECT_LT(door.GetPlacement().pl_OrientationAngle(1), 25);
  victim.SetPhysicsFlags(kFlies | EPF_PUSHABLE);
  EXPECT_EQ(run(15).find("block"), std::string::npos);
  EXPECT_GT(door.GetPlacement().pl_OrientationAngle(1), 80);
  EXPECT_LT(place_of(victim)(1), 0);
}

/// Every response, and turned brushes, in one yard.
void crowd(Stage &stage) {
  build_track(stage.world);
  stage.lift({-8, 0, 2}, {-4, 0.4, 3}, {0.3, 0, 0}).SetDesiredRotation({10, 0, 0});
  for (ULONG index = 0; index < 30; ++index) {
    const ULONG row = index / 6;
    CActor &actor =
        stage.actor({index % 6 * 2 - 6.0, 4 + row, row * 1.5 - 7},
                    EPF_MOVABLE | EPF_PUSHABLE | EPF_TRANSLATEDBYGRAVITY | index % 5 << 29, {0, 0, -5});
    actor.SetDesiredRotation({actor.FRnd() * 200 - 100, 0, 0});
  }
}

TEST_F(Movement, ACrowdNeverOverlapsOrLeavesTheYard) {
  crowd(*this);
  for (int tick = 0; tick < 300; ++tick) {
    run(1);
    std::vector<FLOATaabbox3D> boxes;
    for (const CEntity *entity : world.entities()) {
      if (IsOfClass(entity, "Actor") == FALSE) continue;
      FLOATaabbox3D box = entity->GetCollisionBox();
      (box += place_of(*entity)).Expand(-0.003F);
      ASSERT_EQ(box & FLOATaabbox3D({-8, 0, -8}, {8, 99, 8}), box) << tick << ": " << entity->en_ulID;
      for (const FLOATaabbox3D &other : boxes)
        ASSERT_FALSE(box.HasContactWith(other)) << tick << ": " << entity->en_ulID;
      boxes.push_back(box);
    }
  }
}

TEST_F(Movement, ACrowdIsTheSameThroughSavesAndSnapshots) {
  Stage reloaded;
  Stage rolled_back;
  for (Stage *stage : {static_cast<Stage *>(this), &reloaded, &rolled_back}) crowd(*stage);
  es::Snapshot snapshot;
  for (int tick = 0; tick < 100; ++tick) {
    es::load(reloaded.world, es::save(reloaded.world));
    snapshot.take(rolled_back.world);
    rolled_back.run(2);
    snapshot.restore(rolled_back.world);
    const std::string events = run(1);
    for (Stage *other : {&reloaded, &rolled_back}) {
      ASSERT_EQ(other->run(1), events) << tick;
      ASSERT_EQ(es::checksum(other->world), es::checksum(world)) << tick;
    }
  }
}

} // namespace
