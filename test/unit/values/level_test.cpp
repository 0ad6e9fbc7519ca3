#include "boxed.h"
#include "fixture.h"

#include <es/level/load.h>

namespace {

using Levels = Holders;

TEST_F(Levels, NameEntitiesInsideValues) {
  world.add(Boxed<int>::es_class);
  es::level::load_level(world, R"(
    { "classname" "Holder" "targetname" "a" "other" "b" "point" "1 2" "lit" "1"
      "folder" "{folders = [{owners = [b, null, a]}]}" }
    { "classname" "Holder" "targetname" "b" }
    { "classname" "boxed" "value" "4" })",
                        "x.map");
  EXPECT_EQ(text(1, "other"), "#2");
  EXPECT_EQ(holder(1).point.y, 2);
  EXPECT_TRUE(holder(1).lit);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "owners = [#2, null, #1]", text(1, "folder"));
}

TEST_F(Levels, RefuseAMissingEntityAndOneOfAnotherClass) {
  world.add(Boxed<int>::es_class);
  EXPECT_FAILS(es::level::load_level(world, R"({ "classname" "Holder" "folder" "{owners = [b]}" })", "x.map"),
               "x.map:1: no entity is named 'b'");
  EXPECT_FAILS(
      es::level::load_level(
          world, R"({ "classname" "Holder" "other" "b" } { "classname" "Boxed" "targetname" "b" })", "x.map"),
      "an entity of the class CHolder");
  EXPECT_TRUE(world.entities().empty());
}

} // namespace
