#include "boxed.h"
#include "fixture.h"

#include <es/shell/console.h>

namespace {

using Texts = Holders;

TEST_F(Texts, TheEditorTypeFollowsFromTheCppType) {
  EXPECT_EQ(property("lit").type, es::PropertyType::Bool);
  EXPECT_EQ(property("words").type, es::PropertyType::String);
  EXPECT_EQ(property("other").type, es::PropertyType::EntityPointer);
  EXPECT_EQ(property("point").type, es::PropertyType::Custom);
  EXPECT_EQ(Boxed<Temper>::es_properties[0].type, es::PropertyType::Enum);
  CHolder &first = *world.create<CHolder>();
  es::set_text(first, property("lit"), "true");
  es::set_text(first, property("words"), " a \"b\"");
  es::set_text(first, property("point"), "1 -2.5");
  EXPECT_EQ(text(1, "lit"), "TRUE");
  EXPECT_EQ(es::get<std::string>(first, property("words")), " a \"b\"");
  EXPECT_EQ(text(1, "point"), "Point{x = 1, y = -2.5}");
  EXPECT_FAILS(es::get<CTString>(first, property("words")), "is not of the C++ type");
}

TEST_F(Texts, AReferenceChecksItsClass) {
  CHolder &first = *world.create<CHolder>();
  EXPECT_FALSE(es::cast<CHolder>(world.create<Boxed<int>>()));
  EXPECT_FAILS(es::set_text(first, property("other"), "#2"), "an entity of the class CHolder");
  EXPECT_FAILS(es::set_text(first, property("folder"), "{title = \"new\", owners = [#2]}"), "cannot be");
  EXPECT_EQ(first.folder.title, "");
}

TEST_F(Texts, NestingHasALimit) {
  CHolder &first = *world.create<CHolder>();
  std::string deep = "{}";
  for (int level = 0; level < 63; ++level) deep = "{folders = [" + deep + "]}";
  es::set_text(first, property("folder"), deep);
  EXPECT_FAILS(es::set_text(first, property("folder"), "{folders = [{folders = [" + deep + "]}]}"),
               "cannot be");
  const std::uint32_t before = es::checksum(world);
  es::load(world, es::save(world));
  EXPECT_EQ(es::checksum(world), before);
  holder(1).folder.folders = {Folder(holder(1).folder)};
  EXPECT_FAILS(es::save(world), "containers lie more than 64 deep");
}

TEST_F(Texts, TheFirstDifferenceShowsTheValue) {
  CHolder &first = *world.create<CHolder>();
  const std::vector<es::StateField> before = es::state_fields(world);
  first.threats[&first] = 1;
  EXPECT_EQ(es::first_difference(before, es::state_fields(world))->message(),
            "CHolder #1: threats is [pair{first = #1, second = 1}], and should be []");
}

TEST_F(Texts, TheConsoleTakesStructs) {
  world.spawn<CHolder>();
  es::shell::Console console(world);
  console.execute("set 1 point {y = 3}");
  console.execute(R"(send 1 EParcel folder = {title = "a } \" b", temper = Angry})");
  EXPECT_FAILS(console.execute("send 1 EParcel folder={title"), "never closed");
  world.tick();
  EXPECT_EQ(holder(1).point.y, 3);
  EXPECT_EQ(holder(1).folder.title, "a } \" b");
  EXPECT_EQ(holder(1).folder.temper, Temper::Angry);
}

TEST_F(Texts, AClassIsFoundWithoutItsNamespace) {
  world.add(Boxed<int>::es_class);
  EXPECT_EQ(world.find_class("Boxed"), &Boxed<int>::es_class);
  es::Module module{"Other.es", nullptr, {}};
  es::EntityClass other = Boxed<int>::es_class;
  other.id = 1;
  other.name = "menu::Boxed";
  other.module = &module;
  module.entity_class = &other;
  es::World both;
  both.add(Boxed<int>::es_class);
  both.add(other);
  EXPECT_FAILS(both.create("Boxed"), "could mean game::Boxed or menu::Boxed");
  other.base = &Boxed<int>::es_class;
  EXPECT_FAILS(world.add(other), "the properties game::Boxed::value and menu::Boxed::value have the same id");
}

} // namespace
