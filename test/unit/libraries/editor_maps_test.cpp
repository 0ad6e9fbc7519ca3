// Levels as editors write them: brushes, layers, colours, escapes, and what the program does not know.
#include "fixture.h"

#include "Door.h"
#include "Lamp.h"
#include "Zone.h"

#include <es/level/load.h>

namespace {

using namespace es::level;
using es::detail::formatted;

const std::string kZUp = R"({ "classname" "worldspawn" "up" "z" })";

/// As editors write them, the points of a face are not the brush's corners.
std::string box_faces(const FLOAT3D &low, const FLOAT3D &high, const std::string &tail = "wall 0 0 0 1 1") {
  std::string text;
  for (int axis = 0; axis < 3; ++axis) {
    for (const bool is_high : {false, true}) {
      FLOAT3D points[3]{{900, 900, 900}, {900, 900, 900}, {900, 900, 900}};
      points[is_high ? 2 : 1].vector[(axis + 1) % 3] += 1;
      points[is_high ? 1 : 2].vector[(axis + 2) % 3] += 1;
      for (FLOAT3D &point : points) {
        point.vector[axis] = (is_high ? high : low).vector[axis];
        text += formatted("( %g %g %g ) ", point(1), point(2), point(3));
      }
      text += tail + "\n";
    }
  }
  return text;
}

std::string brush(const FLOAT3D &low, const FLOAT3D &high, const std::string &tail = "wall 0 0 0 1 1") {
  return "{\n" + box_faces(low, high, tail) + "}\n";
}

/// The lower half of the box from 0 0 0 to 8 4 8, cut along a diagonal. No face lies at its top.
const std::string kWedge =
    "{\n" + box_faces({0, 0, 0}, {8, 4, 99}) + "( 0 0 8 ) ( 0 1 8 ) ( 8 0 0 ) a 0 0 0 1 1\n}\n";

std::string entity(const std::string &name, const std::string &rest = "") {
  return R"({ "classname" ")" + name + "\" " + rest + "\n}\n";
}

class EditorMaps : public OnStage {
protected:
  EditorMaps() {
    world.add(CLamp::es_class);
    world.add(CZone::es_class);
  }

  std::vector<CEntity *> load_map(const std::string &text) { return load_level(world, text, "a.map"); }
  CEntity &load_one(const std::string &text) { return *load_map(text).at(0); }

  /// What rays along the axes find of the entity, from just inside each face of the box that it should fill.
  testing::AssertionResult fills(CEntity &entity, const FLOATaabbox3D &box) {
    for (int axis = 1; axis <= 3; ++axis) {
      for (const FLOAT side : {-1.0F, 1.0F}) {
        FLOAT3D face = box.Center() + box.Size() * (side * 0.49F);
        face(axis) = (side < 0 ? box.Min() : box.Max())(axis);
        FLOAT3D from = face;
        from(axis) += side * 500;
        CCastRay ray(nullptr, from, face + (face - from));
        world.script_world().CastRay(ray);
        if (ray.cr_penHit != &entity) return testing::AssertionFailure() << "a miss along axis " << axis;
        if (auto result = is_near(ray.cr_vHit, face); !result) return result;
      }
    }
    return testing::AssertionSuccess();
  }

  void load_dictionary_of(const std::string &bytes) {
    install(world, {.read_file = [bytes](const std::string &) { return bytes; }});
    load_dictionary(world, "d.xml");
  }
};

TEST_F(EditorMaps, ADrawnEntityFillsItsBrushesWhicheverWayItFaces) {
  for (const char *keys : {"", R"("angle" "45")", R"("angle" "-1")", R"("angles" "10 20 30")",
                           R"("Brush" "0")", R"("Brush" "0" "angle" "30")", R"("origin" "0 0 0")"}) {
    CEntity &zone = load_one(
        kZUp + entity("Zone", keys + brush({200, 0, 0}, {210, 32, 16}) + brush({250, 8, -4}, {264, 9, 1})));
    EXPECT_EQ(place_of(zone), FLOAT3D(232, 6, -16)) << keys;
    EXPECT_TRUE(fills(zone, {{200, -4, -32}, {264, 16, 0}})) << keys;
    zone.Destroy();
  }
  EXPECT_EQ(run(), "");
}

TEST_F(EditorMaps, ADrawnBrushTurnsFromWhereItWasDrawnAlsoAfterALoad) {
  load_map(kZUp + entity("Zone", R"("angle" "30" "origin" "10 0 0")" + brush({10, -1, 0}, {20, 1, 4})));
  es::load(world, es::save(world));
  CEntity &door = *world.find(1);
  EXPECT_EQ(door.GetPlacement(), CPlacement3D({10, 0, 0}, {-60, 0, 0}));
  EXPECT_TRUE(fills(door, {{10, 0, -1}, {20, 4, 1}}));
  door.SetPlacement({{10, 0, 0}, {30, 0, 0}});
  EXPECT_TRUE(fills(door, {{9, 0, -10}, {11, 4, 0}}));
}

TEST_F(EditorMaps, EveryFormOfBrushHasItsBounds) {
  const FLOAT3D high(8, 4, 8);
  const std::string matrix = "( ( 0.5 0 0 ) ( 0 0.5 0 ) ) ";
  std::string equations;
  for (const char *plane : {"-1 0 0 0", "2 0 0 -16", "0 -1 0 0", "0 1 0 -4", "0 0 -1 0", "0 0 1 -8"})
    equations += formatted("( %s ) %s\"textures/a\" 0 0 0\n", plane, matrix);
  for (const std::string &drawn :
       {brush({}, high, "{fence [ 0 -1 0 0 ] [ 0 0 -1 0 ] 0 1 1"),
        brush({}, high, "e1u1/a(1) 0 0 0 1 1 0 0 0"), brush({}, high, "\"a ( b\" 0 0 0 1 1 ; ( a remark"),
        brush({}, high, "a 0 0 0 1 1 //TX1"), kWedge,
        "{\nbrushDef\n{\n" + box_faces({}, high, matrix + "common/caulk 0 0 0") + "}\n}",
        "{\nbrushDef3\n{\n" + equations + "}\n}",
        std::string("{\npatchDef2\n{\na/b\n( 3 1 0 0 0 )\n(\n( ( 0 0 0 7 7 ) )\n( ( 8 4 1 9 9 ) )\n"
                    "( (1 1 8e0 0 0) )\n)\n}\n}")}) {
    const CEntity &zone = load_one(entity("Zone", drawn));
    EXPECT_EQ(place_of(zone), high / 2) << drawn;
    EXPECT_EQ(zone.GetCollisionBox(), FLOATaabbox3D(-high / 2, high / 2)) << drawn;
  }
  const CEntity &moved = load_one(
      "Version 2\n" + entity("Zone", "\"origin\" \"50 0 0\" {\nbrushDef3\n{\n" + equations + "}\n}"));
  EXPECT_EQ(moved.GetCollisionBox(), FLOATaabbox3D({}, high));
  EXPECT_EQ(run(), "");
}

TEST_F(EditorMaps, AnOriginBrushIsThePivotAndAKeyCanGiveTheBox) {
  const std::string leaf = brush({10, 0, 0}, {20, 4, 2});
  const CEntity &door =
      load_one(entity("Zone", leaf + brush({7, 0, 0}, {9, 2, 2}, "common/ORIGIN 0 0 0 1 1")));
  EXPECT_EQ(place_of(door), FLOAT3D(8, 1, 1));
  EXPECT_EQ(door.GetCollisionBox(), FLOATaabbox3D({2, -1, -1}, {12, 3, 1}));
  EXPECT_EQ(load_one(entity("Zone", R"("Collider.Box" "0 0 0 1 1 1")" + leaf)).GetCollisionBox(),
            FLOATaabbox3D({}, {1, 1, 1}));
  load_dictionary_of(
      "<dictionary><entity name='Z' class='Zone'><physics box='0 0 0 1 1 1'/></entity></dictionary>");
  EXPECT_EQ(load_one(entity("Z", leaf)).GetCollisionBox().Size(), FLOAT3D(10, 4, 2));
}

TEST_F(EditorMaps, ABrokenBrushIsLeftOutWithAWarning) {
  const std::pair<std::string, const char *> cases[]{
      {"{ ( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) a 0 0 0 1 1\n}", "is not closed"},
      {brush({5, 5, 5}, {1, 1, 1}), "encloses no space"},
      {"{ ( 0 0 0 ) ( 0 1,5 0 )\n}", "cannot be read from ',5 0 )'"},
      {"{ terrainDef { } }", "is a 'terrainDef', which has no bounds here"}};
  for (const auto &[drawn, flaw] : cases) {
    EXPECT_EQ(place_of(load_one(entity("Zone", drawn + " " + brush({2, 2, 2}, {4, 4, 4})))),
              FLOAT3D(3, 3, 3));
    EXPECT_EQ(run(), std::string("a.map:1: this brush is left out, since it ") + flaw);
  }
}

TEST_F(EditorMaps, TheLevelsOwnBrushesAreSolidOnRequest) {
  const std::string text =
      entity("worldspawn", R"("up" "z")" + brush({-20, -9, -1}, {0, 9, 0}) +
                               brush({-20, -9, 0}, {20, 9, 3}, "*water 0 0 0 1 1") +
                               brush({-20, -9, 0}, {20, 9, 3}, "e1u1/sea 0 0 0 1 1 32 0 0")) +
      entity("func_group", brush({0, -9, -1}, {20, 9, 0})) +
      entity("func_detail", brush({10, -9, 0}, {11, 9, 9})) +
      entity("func_detail_illusionary", brush({5, -9, 0}, {6, 9, 9})) +
      entity("Actor", R"("origin" "-9 0 5")");
  const auto walk = [&] {
    const std::vector<CEntity *> made = load_map(text);
    EXPECT_EQ(made.size(), 1U);
    auto &walker = dynamic_cast<CActor &>(*made.at(0));
    walker.SetPhysicsFlags(kWalks | EPF_ABSOLUTETRANSLATE);
    walker.SetDesiredTranslation({9, 0, 0});
    es::load(world, es::save(world));
    run(60);
  };
  walk();
  EXPECT_LT(place_of(*world.find(1))(2), -50);
  install(world, {.solid_brushes = true});
  walk();
  EXPECT_AT(*world.find(2), {9.5, 0, 0});
  load_map(entity("worldspawn", kWedge + kWedge));
  EXPECT_EQ(run(), "a.map:1: this brush has a slanted face, and all of the box around it is solid (2 times)");
}

TEST_F(EditorMaps, AnAngleCanBeUpOrDown) {
  const auto direction = [&](const std::string &world_keys, const char *angle) {
    FLOAT3D result;
    load_one(world_keys + entity("Door", formatted(R"("angle" "%s")", angle)))
        .GetPlacement()
        .GetDirectionVector(result);
    return result;
  };
  EXPECT_TRUE(is_near(direction(kZUp, "-1"), {0, 1, 0}));
  EXPECT_TRUE(is_near(direction(kZUp, "-2.0"), {0, -1, 0}));
  EXPECT_TRUE(is_near(direction(kZUp, "90 0 0"), {0, 0, -1}));
  EXPECT_TRUE(is_near(direction("", "-1"), {Sin(1), 0, -Cos(1)}));
  EXPECT_FAILS(direction(kZUp, "90 5 0"), "'angle' cannot be '90 5 0'");
}

TEST_F(EditorMaps, APropertyLabelledAngleCanBeSetBesideTheEditorsAngle) {
  const auto &both = dynamic_cast<CLamp &>(load_one(entity("Lamp", R"("angle" "90" "m_aCone" "20")")));
  EXPECT_EQ(both.m_aCone, 20);
  EXPECT_EQ(both.GetPlacement().pl_OrientationAngle(1), 90);
  EXPECT_EQ(dynamic_cast<CLamp &>(load_one(entity("Lamp", R"("Angle" "20")"))).m_aCone, 20);
}

TEST_F(EditorMaps, AColourHasManyForms) {
  const auto colour = [&](const char *text) {
    return dynamic_cast<CLamp &>(load_one(entity("Lamp", formatted(R"("_color" "%s")", text)))).m_colLight;
  };
  for (const char *text : {"1 0.5 0", "255 128 0", "255 127.5 0", "0xFF8000", "0Xff8000", "#ff8000",
                           "#FF8000FF", "0xFF8000FF", "4286578943"})
    EXPECT_EQ(colour(text), 0xFF8000FFU) << text;
  EXPECT_EQ(colour("1 1 1"), 0xFFFFFFFFU);
  EXPECT_EQ(colour("0x00FF8000"), 0x00FF8000U);
  for (const char *text : {"256 0 0", "-1 0 0", "1 1", "1 1 1 1", "nan 0 0", "#fff"})
    EXPECT_FAILS(colour(text), "it takes a colour");
}

TEST_F(EditorMaps, WhatIsOnAnOmittedLayerIsLeftOut) {
  install(world, {.solid_brushes = true});
  const std::string omit = R"("_tb_layer_omit_from_export" "1" )";
  const std::string cube = brush({}, {1, 1, 1});
  const std::string rest =
      entity("Door", R"("Name" "default")") + entity("NoSuchClass", R"("_tb_group" "3")") +
      entity("func_group", R"("_tb_type" "_tb_group" "_tb_id" "3" "_tb_group" "2")" + cube) +
      entity("func_group", R"("_tb_type" "_tb_group" "_tb_id" "2" "_tb_layer" "1")") +
      entity("func_group", omit + R"("_tb_type" "_tb_layer" "_tb_id" "1")" + cube) +
      entity("func_group", R"("_tb_type" "_tb_layer" "_tb_id" "4" "_tb_layer_omit_from_export" "0")") +
      entity("Door", R"("Name" "draft" "_tb_layer" "1")") +
      entity("Door", R"("Name" "kept" "_tb_layer" "4")");
  EXPECT_EQ(load_map(entity("worldspawn", cube) + rest).size(), 2U);
  EXPECT_EQ(world.entities().size(), 3U);
  const std::vector<CEntity *> made = load_map(entity("worldspawn", omit + R"("up" "z")" + cube) + rest);
  EXPECT_EQ(world.entities().size(), 4U);
  EXPECT_STREQ(made.at(0)->GetName(), "kept");
  EXPECT_EQ(made.at(0)->GetPlacement().pl_OrientationAngle(1), -90);
}

TEST_F(EditorMaps, QuotesAndCommentsReadAsTheirEditorMeantThem) {
  const std::pair<const char *, const char *> cases[]{
      {R"("say \"hi\"")", R"(say "hi")"},         {R"("say \"hi\" ")", R"(say "hi" )"},
      {R"("\"a\" // b")", R"("a" // b)"},         {R"("{\"a\"} ; b")", R"({"a"} ; b)"},
      {R"("\" \"" ; a remark)", R"(" ")"},        {R"("C:\dir\")", R"(C:\dir\)"},
      {R"("C:\dir\" "Speed" "2")", R"(C:\dir\)"}, {R"("C:\dir\" ; see "x")", R"(C:\dir\)"}};
  for (const auto &[written, meant] : cases)
    EXPECT_STREQ(dynamic_cast<CDoor &>(
                     load_one("; { a remark\n" + entity("Door", "\n ;\"\n\"Sign\" " + std::string(written))))
                     .m_strSign,
                 meant);
}

TEST_F(EditorMaps, ForeignKeysOfTheWorldPassButASlipDoesNot) {
  load_map(entity("worldspawn", R"("sky" "dusk" "fog" "1 2" "angle" "3" "spawnflags" "4")"));
  EXPECT_EQ(run(), "");
  load_map(entity("worldspawn", R"("upp" "z")"));
  EXPECT_EQ(run(), "a.map:1: worldspawn has no key 'upp'; did you mean 'up'?");
  EXPECT_FAILS(load_map(entity("worldspawn", R"("dictionry" "a.xml")")), "did you mean 'dictionary'?");
  load_dictionary_of("<dictionary><entity name='worldspawn' class='Door'/></dictionary>");
  const auto &own =
      dynamic_cast<CDoor &>(load_one(entity("worldspawn", R"("Speed" "3" "sky" "a")" + kWedge)));
  EXPECT_EQ(own.m_fSpeed, 3);
  EXPECT_EQ(place_of(own), FLOAT3D());
  EXPECT_TRUE(own.GetCollisionBox().IsEmpty());
}

TEST_F(EditorMaps, UnknownClassesAndKeysCanBeWarnings) {
  const std::string text = R"({ "classname" "Dor" "targetname" "gone" }
    { "classname" "Door" "Sped" "1" "Speed" "4" "Twin door" "gone" "!OnOpen" "gone.Open" "!OnOpn" "!self.Open" }
    { "classname" "dor" })";
  EXPECT_FAILS(load_map(text), "there is no class or definition 'Dor'");
  install(world, {.allow_unknown = true});
  const std::vector<CEntity *> made = load_map(text);
  EXPECT_EQ(run(), "a.map:1: there is no class or definition 'Dor'; did you mean 'Door'? (2 times)"
                   "a.map:2: Door has no key 'Sped'; did you mean 'Speed'?"
                   "a.map:2: this entity has no output 'OnOpn'; did you mean 'OnOpen'?");
  ASSERT_EQ(made.size(), 1U);
  EXPECT_EQ(dynamic_cast<CDoor &>(*made[0]).m_fSpeed, 4);
  EXPECT_EQ(dynamic_cast<CDoor &>(*made[0]).m_penTwin, nullptr);
  EXPECT_FAILS(load_map(entity("Door", R"("Speed" "fast")")), "'Speed' cannot be 'fast'");
}

TEST_F(EditorMaps, XmlIsReadInItsDeclaredEncoding) {
  const auto xml = [](const char *encoding, const std::string &sign, const char *more = "") {
    return formatted("<?xml version='1.0' encoding='%s'?>\n<dictionary><entity name='D' class='Door'>\n"
                     "<property name='Sign' value='%s'/>\r\n%s\r</entity>\n</dictionary>",
                     encoding, sign, more);
  };
  const auto widened = [](const std::string &latin, std::size_t width, std::size_t place) {
    std::string bytes(latin.size() * width, '\0');
    for (std::size_t index = 0; index < latin.size(); ++index) bytes[index * width + place] = latin[index];
    return bytes;
  };
  const std::string latin(40, '\xE9');
  std::string utf8;
  for (std::size_t count = 0; count < latin.size(); ++count) utf8 += "\xC3\xA9";
  for (const char *more : {"", "<slip/>"}) {
    for (const std::string &bytes :
         {xml("ISO-8859-1", latin, more), xml("UTF-8", utf8, more), xml("utf-16", utf8, more),
          "\xFF\xFE" + widened(xml("UTF-16", latin, more), 2, 0), widened(xml("UTF-16BE", latin, more), 2, 1),
          widened(xml("UTF-32", latin, more), 4, 0)}) {
      if (*more != 0) {
        EXPECT_FAILS(load_dictionary_of(bytes), "d.xml:4: there is no element 'slip'");
        continue;
      }
      load_dictionary_of(bytes);
      EXPECT_EQ(dynamic_cast<CDoor &>(load_one(entity("D"))).m_strSign.view(), utf8);
    }
  }
  load_dictionary_of(xml("windows-1251", "plain"));
  EXPECT_FAILS(load_dictionary_of(xml("windows-1251", latin)),
               "d.xml:1: the encoding 'windows-1251' cannot be read");
}

TEST_F(EditorMaps, WhatWouldTakeGigabytesIsRefused) {
  EXPECT_FAILS(load_dictionary_of(std::string((16 << 20) + 1, ' ')), "it is larger than 16 MB");
  std::string brushes = "{ } ";
  while (brushes.size() < 4'000'004) brushes += brushes;
  EXPECT_FAILS(load_map(entity("worldspawn", brushes)), "a level can have at most 1000000 brushes");
}

} // namespace
