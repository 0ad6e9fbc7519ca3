#include "fixture.h"

#include "Breakable.h"
#include "Door.h"

#include <es/sync/mirror.h>

namespace {

using es::sync::NetworkedState;

class Mirror : public OnStage {
protected:
  CDoor &door() {
    auto &made = *world.create<CDoor>();
    made.Initialize();
    return made;
  }
  CDoor &copy_of(const CDoor &original) const {
    return dynamic_cast<CDoor &>(*mirror.find(original.en_ulID));
  }
  NetworkedState next_state() { return run(1), NetworkedState(world); }

  Stage client;
  es::sync::Mirror mirror{client.world};
};

TEST_F(Mirror, GetsOnlyWhatIsNetworked) {
  floor();
  CDoor &first = door();
  CDoor &second = door();
  first.m_fSpeed = 0.1F;
  first.m_strSign = " two words ";
  first.m_strName = "secret";
  first.m_penTwin = &second;
  second.m_hinge = static_cast<Hinge>(7);
  second.m_penTwin = world.find(1);
  second.AddTrait<Breakable>()->m_fHealth = 4;
  second.SetPlacement({{1, 2, 3}, {4, 5, 6}});
  EXPECT_TRUE(mirror.apply(next_state().changes_since()));

  EXPECT_EQ(client.world.entities().size(), 2U);
  EXPECT_EQ(copy_of(first).m_fSpeed, 0.1F);
  EXPECT_STREQ(copy_of(first).m_strSign, " two words ");
  EXPECT_STREQ(copy_of(first).m_strName, "");
  EXPECT_EQ(copy_of(first).m_fSpeedInMain, 0);
  EXPECT_EQ(copy_of(first).m_penTwin, &copy_of(second));
  EXPECT_EQ(copy_of(second).m_penTwin, nullptr);
  EXPECT_EQ(copy_of(second).m_hinge, 7);
  EXPECT_EQ(copy_of(second).GetTrait<Breakable>()->m_fHealth, 4);
  EXPECT_EQ(copy_of(second).GetPlacement(), second.GetPlacement());
}

TEST_F(Mirror, TakesChangesSinceAnyStateThatItHas) {
  for (int count = 0; count < 100; ++count) door();
  CDoor &busy = door();
  const NetworkedState acknowledged = next_state();
  mirror.apply(acknowledged.changes_since());
  busy.m_fSpeed = 2;
  const NetworkedState lost = next_state();
  EXPECT_LT(lost.changes_since(acknowledged).size(), 50U);
  busy.m_fSpeed = 3;
  const std::vector<std::byte> late = next_state().changes_since(acknowledged);
  busy.m_fSpeed = 1;
  world.find(1)->Destroy();
  const CDoor &added = door();
  const NetworkedState newest = next_state();

  EXPECT_FAILS(mirror.apply(newest.changes_since(lost)),
               "the changes since tick 2, which this mirror does not have");
  EXPECT_TRUE(mirror.apply(late));
  EXPECT_TRUE(mirror.apply(newest.changes_since(acknowledged)));
  EXPECT_FALSE(mirror.apply(late));
  EXPECT_EQ(mirror.tick(), 4);
  EXPECT_EQ(copy_of(busy).m_fSpeed, 1);
  EXPECT_EQ(mirror.find(1), nullptr);
  EXPECT_NE(mirror.find(added.en_ulID), nullptr);
  EXPECT_EQ(client.world.entities().size(), 101U);
}

TEST_F(Mirror, FollowsASenderThatGoesBackInTimeButNoOvertakenUpdate) {
  door();
  const std::vector<std::byte> save = es::save(world);
  const std::vector<std::byte> overtaken = next_state().changes_since();
  dynamic_cast<CDoor &>(*world.find(1)).m_fSpeed = 5;
  const NetworkedState newest = next_state();
  EXPECT_TRUE(mirror.apply(newest.changes_since()));
  EXPECT_FALSE(mirror.apply(overtaken));
  EXPECT_EQ(dynamic_cast<CDoor &>(*mirror.find(1)).m_fSpeed, 5);

  es::load(world, save);
  EXPECT_TRUE(mirror.apply(NetworkedState(world).changes_since(newest)));
  EXPECT_EQ(mirror.tick(), 0);
  EXPECT_EQ(dynamic_cast<CDoor &>(*mirror.find(1)).m_fSpeed, 1);
}

TEST_F(Mirror, InterpolatesBetweenTheLastTwoUpdates) {
  CDoor &original = door();
  for (const int step : {0, 1, 2}) {
    original.m_fSpeed = static_cast<FLOAT>(step * 4);
    original.m_aSwing = step == 1 ? 350 : 10;
    original.m_hinge = step == 2 ? HINGE_RIGHT : HINGE_LEFT;
    original.SetPlacement({{step * 8, 0, 0}, {}});
    mirror.interpolate(0.1F);
    mirror.apply(next_state().changes_since());
  }
  mirror.interpolate(0.25F);
  EXPECT_EQ(copy_of(original).m_fSpeed, 5);
  EXPECT_EQ(copy_of(original).m_aSwing, 355);
  EXPECT_EQ(copy_of(original).m_hinge, HINGE_RIGHT);
  EXPECT_AT(copy_of(original), {10, 0, 0});
  mirror.interpolate(1);
  EXPECT_EQ(copy_of(original).m_aSwing, 10);
}

TEST_F(Mirror, RefusesAnUpdateThatIsDamagedOrDoesNotFit) {
  door().AddTrait<Breakable>();
  const std::vector<std::byte> update = next_state().changes_since();
  for (std::size_t at = 0; at < update.size(); ++at) {
    std::vector<std::byte> damaged = update;
    damaged[at] ^= std::byte{0x10};
    EXPECT_THROW(mirror.apply(damaged), es::Error);
    EXPECT_THROW(mirror.apply(std::span(update).first(at)), es::Error);
  }
  EXPECT_TRUE(client.world.entities().empty());
  es::World ignorant;
  ignorant.add(CDoor::es_class);
  EXPECT_FAILS(es::sync::Mirror(ignorant).apply(update), "for entity #1, the world knows no trait Breakable");
  EXPECT_TRUE(ignorant.entities().empty());
}

} // namespace
