#include "fixture.h"

#include <es/inspect.h>
#include <es/snapshot.h>
#include <es/sync/mirror.h>

namespace {

using References = Holders;

TEST_F(References, CountAsNullOnceDestroyed) {
  const es::Ref<CHolder> first = world.spawn<CHolder>();
  const es::Ref<CEntity> base = first;
  EXPECT_TRUE(first && base == first && es::cast<CHolder>(base) == first);
  first->Destroy();
  EXPECT_TRUE(!first && first == nullptr && base == es::Ref<CHolder>() && !es::cast<CHolder>(base));
  EXPECT_FAILS(world.enter([&] { first->lit = true; }), "an es::Ref was used after its entity was destroyed");
}

TEST_F(References, SpawnStartsAtTheCaller) {
  CHolder &caller = *world.create<CHolder>({{1, 2, 3}, {}});
  const es::Ref<CHolder> made = es::detail::spawn<CHolder>(caller, EVoid());
  EXPECT_EQ(made->GetPlacement().pl_PositionVector(3), 3);
  EXPECT_EQ(es::stack_of(*made).size(), 1U);
}

TEST_F(References, KeysKeepTheirOrder) {
  CHolder &first = *world.spawn<CHolder>();
  for (const float threat : {2.0F, 3.0F, 4.0F}) first.threats[world.spawn<CHolder>()] = threat;
  const std::string expected = text(1, "threats");
  es::Snapshot snapshot;
  snapshot.take(world);
  holder(3).Destroy();
  holder(2).Destroy();
  EXPECT_EQ(first.threats.at(&holder(4)), 4);
  es::load(world, es::save(world));
  EXPECT_EQ(text(1, "threats"), expected);
  snapshot.take(world);
  holder(1).threats.clear();
  snapshot.restore(world);
  EXPECT_EQ(text(1, "threats"), expected);
}

TEST_F(References, ACopyLeadsToCopies) {
  CHolder &first = *world.create<CHolder>();
  first.other = world.spawn<CHolder>();
  first.Initialize();
  first.threats = {{&first, 1.0F}, {first.other, 2.0F}};
  first.folder.folders.emplace_back().owners = {first.other, world.spawn<CHolder>()};
  CEntity *const group[]{first.other, &first};
  world.copy(group, es::CopyKind::Exact);
  EXPECT_EQ(text(5, "threats"), "[pair{first = #4, second = 2}, pair{first = #5, second = 1}]");
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "owners = [#4, null]", text(5, "folder"));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "kept = [#4]", es::describe(holder(5)));
}

TEST_F(References, DestroyBreaksACycle) {
  CHolder &first = *world.create<CHolder>();
  first.other = &first;
  first.threats[&first] = 1;
  first.folder.folders.emplace_back().owners = {&first};
  first.Initialize();
  first.Destroy();
  world.tick();
  EXPECT_EQ(world.find(1), nullptr);
}

TEST_F(References, AQueuedEventAndAKeptLocalAreSaved) {
  CHolder &first = *world.create<CHolder>();
  first.other = &first;
  first.Initialize();
  EParcel parcel;
  parcel.folder.folders.emplace_back().owners = {&first};
  first.SendEvent(parcel);
  es::load(world, es::save(world));
  world.tick();
  EXPECT_TRUE(holder(1).folder.owners.at(0) == &holder(1));
  EXPECT_TRUE(holder(1).folder.folders.at(0).owners.at(0) == &holder(1));
}

TEST_F(References, AMirrorLeadsToItsOwnAndBlendsStructs) {
  es::World client;
  client.create<CHolder>();
  es::sync::Mirror mirror(client);
  CHolder &first = *world.spawn<CHolder>();
  first.threats[world.spawn<CHolder>()] = 5;
  mirror.apply(es::sync::NetworkedState(world).changes_since());
  first.point.y = 8;
  world.tick();
  mirror.apply(es::sync::NetworkedState(world).changes_since());
  mirror.interpolate(0.25F);
  const auto copy = es::cast<CHolder>(mirror.find(1));
  EXPECT_EQ(copy->point.y, 2);
  EXPECT_EQ(copy->threats.at(es::cast<CHolder>(mirror.find(2))), 5);
}

} // namespace
