#include "fixture.h"

#include "Breakable.h"
#include "Button.h"
#include "Door.h"

#include <es/level/load.h>
#include <es/snapshot.h>

#include <fstream>
#include <random>
#include <regex>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *data, std::size_t size);

// The formatter breaks long messages in two.
// NOLINTBEGIN(bugprone-suspicious-missing-comma)
namespace {

using namespace es::level;
using Lines = std::vector<std::string>;

const std::string kFolder = VERSIONS_DIR "/../levels";

std::string contents(const std::string &name) {
  std::ifstream file(kFolder + "/" + name, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

class Level : public OnStage {
protected:
  /// Files that are not in `files` come from the folder of levels.
  Level() {
    install(world, {.read_file = [this](const std::string &path) {
              if (files.contains(path)) return files[path];
              if (contents(path).empty()) throw es::Error("there is no such file");
              return contents(path);
            }});
  }

  Lines problems_of(const std::string &text) {
    const std::uint32_t before = es::checksum(world);
    try {
      load_level(world, text, "a.map");
    } catch (const es::Error &error) {
      EXPECT_EQ(es::checksum(world), before);
      Lines lines{error.what()};
      lines.insert(lines.end(), error.others().begin(), error.others().end());
      return lines;
    }
    return {};
  }

  CDoor &door(const char *name) { return dynamic_cast<CDoor &>(*find(world.script_world(), name)); }
  void press(CEntity *activator = nullptr) { dynamic_cast<CButton &>(*world.find(1)).OnPress(activator); }

  std::map<std::string, std::string> files;
};

TEST_F(Level, SetsEverythingBeforeMainRuns) {
  EXPECT_EQ(load_level_file(world, "clean.map").size(), 3U);
  EXPECT_EQ(door("d1").m_fSpeedInMain, 2);
  EXPECT_EQ(place_of(door("d1")), FLOAT3D(250, 0, 64));
  EXPECT_EQ(door("d1").GetTrait<Breakable>()->m_fHealth, 100);
  EXPECT_EQ(door("d1").m_penTwin, &door("D2"));
  EXPECT_EQ(door("d2").GetTrait<Breakable>(), nullptr);
  EXPECT_EQ(door("d2").m_hinge, HINGE_RIGHT);
  EXPECT_STREQ(door("d2").m_strSign, "say \"C:\\doors\"!");
  EXPECT_EQ(door("d2").GetPlacement().pl_OrientationAngle(1), 90);
  EXPECT_EQ(door("d2").GetParent(), &door("d1"));
}

TEST_F(Level, CanBeWrittenWithZUp) {
  load_level(
      world,
      R"({"classname" "worldspawn" "up" "z"} {"classname" "Door" "origin" "1 2 3" "angle" "0" "Sign" "a\"})",
      "a.map");
  EXPECT_EQ(world.find(1)->GetPlacement(), CPlacement3D({1, 3, -2}, {-90, 0, 0}));
}

TEST_F(Level, WithZUpAMissingAngleIsTheEditorsZero) {
  load_level(world, R"({"classname" "worldspawn" "up" "z"} {"classname" "Door"})", "a.map");
  EXPECT_EQ(world.find(1)->GetPlacement().pl_OrientationAngle, ANGLE3D(-90, 0, 0));
}

TEST_F(Level, RefusesWhatWouldBeLostWithoutAWord) {
  EXPECT_EQ(
      problems_of(R"({ "classname" "Door" "angle" "10" "angles" "20 0 0" }
                           { "classname" "Door" { Speed 3 } }
                           { "classname" "Actor" "Collider.Box" "5 0 5 -5 -1 -5" }
                           { "classname" "Button" "!OnPress" "!activator.Opn" })"),
      (Lines{"a.map:1: 'angles' on line 1 sets the heading too; remove one",
             "a.map:2: a block inside an entity must be a brush, but this one starts with 'Speed 3 } }'",
             "a.map:3: 'Collider.Box' cannot be '5 0 5 -5 -1 -5': the lowest x, y and z come first, and then "
             "the highest",
             "a.map:4: no class or trait has the input 'Opn'; did you mean 'Open'?"}));
}

TEST_F(Level, GivesTheSameWorldHoweverItWasSaved) {
  const std::string clean = contents("clean.map");
  load_level(world, clean, "a.map");
  const auto replaced = [&](const char *pattern, const char *with) {
    return std::regex_replace(clean, std::regex(pattern), with);
  };
  std::string wide = "\xFF\xFE";
  for (const char c : clean) wide += {c, '\0'};
  for (const std::string &text :
       {replaced("\n", "\r\n"), replaced("\n", "\r"), replaced("\n", " \t\n\n\t"),
        replaced("\" \"", "\"\t\t\""), "\xEF\xBB\xBF" + clean, wide, clean.substr(0, clean.size() - 1),
        replaced("classname", "ClassName"), replaced("Breakable.Health", "BREAKABLE.health"),
        replaced("OnPress", "onpress"), replaced("Open", "OPEN")}) {
    Stage other;
    load_level(other.world, text, "a.map");
    EXPECT_EQ(es::checksum(other.world), es::checksum(world)) << text;
  }
}

TEST_F(Level, ReportsAllProblemsInOnePassAndChangesNothing) {
  load_level_file(world, "clean.map");
  EXPECT_EQ(
      problems_of(R"({ "classname" "Dor" }
{ "classname" "Door" "targetname" "a"
  "Sped" "2"
  "Speed" "2,5"
  "Hinge" "Lft"
  "origin" "1, 2, 3"
  "Twin door" "aa"
  "Breakable.Helth" "1"
  "traits" "Brekable"
  "!OnOpn" "a.Open"
  "!OnOpen" "b.Open; a.Opn; a.Open 2,0; a"
  "Sign" "x"
  "sign" "y"
  "Faulty" 1
  "Name" "open
}
stray
{ "clasname" "Door" }
{ "classname" "MovableEntity" }
{ "classname" "Door" "targetname" "c" "parent" "c" "Speed" "nan"
{ "classname" "Door" })"),
      (Lines{
          "a.map:1: there is no class or definition 'Dor'; did you mean 'Door'?",
          "a.map:3: Door has no key 'Sped'; did you mean 'Speed'?",
          "a.map:4: 'Speed' cannot be '2,5': it takes a number such as 1.5; a fraction is written with a "
          "point, as in '2.5'",
          "a.map:5: 'Hinge' cannot be 'Lft': it takes one of HINGE_LEFT, HINGE_RIGHT; did you mean 'Left'?",
          "a.map:6: 'origin' cannot be '1, 2, 3': it takes 3 numbers with spaces between them; leave out the "
          "commas",
          "a.map:7: no entity is named 'aa'; did you mean 'a'?",
          "a.map:8: Door has no key 'Breakable.Helth'; did you mean 'Breakable.Health'?",
          "a.map:9: there is no trait 'Brekable'; did you mean 'Breakable'?",
          "a.map:10: this entity has no output 'OnOpn'; did you mean 'OnOpen'?",
          "a.map:11: no entity is named 'b'; the names are a, c, d1, d2",
          "a.map:11: 'a' has no input 'Opn'; did you mean 'Open'?",
          "a.map:11: the delay cannot be '2,0': it is a number of seconds, 0 or more; a fraction is written "
          "with a point",
          "a.map:11: the link 'a' must read 'name.Input' or 'name.Trait.Input', with any delay after it",
          "a.map:13: 'sign' is set already, on line 12; remove one",
          "a.map:14: the key 'Faulty' needs its value in double quotes",
          "a.map:15: the quote before 'open' is not closed on its line",
          "a.map:17: expected '{' to start an entity, but found 'stray'",
          "a.map:18: this entity has no \"classname\"; is 'clasname' meant as that?",
          "a.map:19: MovableEntity is abstract; name a class that derives from it",
          "a.map:20: this entity has no '}' to end it",
          "a.map:20: 'Speed' cannot be 'nan': it takes numbers",
          "a.map:20: 'c' would be its own ancestor; remove a 'parent'",
      }));
}

TEST_F(Level, AScriptThatFailsTakesTheWholeLoadBack) {
  load_level_file(world, "clean.map");
  run(3);
  const Lines problems = problems_of("{\"classname\" \"Door\"}\n{\"classname\" \"Door\" \"Faulty\" \"1\"}");
  ASSERT_EQ(problems.size(), 1U);
  EXPECT_TRUE(problems[0].starts_with("a.map:2: this entity fails: ") &&
              problems[0].ends_with("the hinge is rusty"))
      << problems[0];
}

TEST_F(Level, HasLimits) {
  EXPECT_EQ(problems_of("// A failed export\n"),
            Lines{"a.map: the file holds no entity, not even a worldspawn"});
  const std::string door = "{ \"classname\" \"Door\" ";
  EXPECT_EQ(problems_of(door + "\"Sign\" \"" + std::string(65'537, 'x') + "\" }"),
            Lines{"a.map:1: a key or a value can have at most 65536 bytes"});
  EXPECT_EQ(problems_of(door + "{ ( { { { { { { { } } } } } } } } }"),
            Lines{"a.map:1: blocks can be nested at most 8 deep"});
  std::string crowded = door;
  for (int key = 0; key < 2000; ++key) crowded += "\"_note\" \"\" ";
  EXPECT_EQ(problems_of(crowded + "}"), Lines{"a.map:1: an entity can have at most 1024 keys"});
  std::string wrong;
  for (int entity = 0; entity < 1500; ++entity) wrong += "{}";
  EXPECT_EQ(problems_of(wrong).back(), "and 500 more problems");
}

TEST_F(Level, MapEventsFireAfterTheirDelayWithActivatorAndCaller) {
  load_level_file(world, "clean.map");
  run(1);
  press(&door("d2"));
  EXPECT_EQ(run(1), "2: d2 opens for 3 from 1; ");
  EXPECT_EQ(pending_count(world), 2U);
  EXPECT_FALSE(world.idle());

  Stage other;
  EXPECT_FAILS(es::load(other.world, es::save(world)), "the save needs the trait MapEntity");
  install(other.world);
  es::load(other.world, es::save(world));
  es::Snapshot snapshot;
  snapshot.take(world);
  const std::string rest = "41: d1 opens for 3 from 1; 62: d2 opens for 3 from 2; ";
  EXPECT_EQ(run(99), rest);
  EXPECT_EQ(find(world.script_world(), "d1"), nullptr);
  EXPECT_EQ(other.run(99), rest);
  snapshot.restore(world);
  EXPECT_EQ(run(99), rest);
}

TEST_F(Level, ALinkReachesEveryEntityOfItsNameAndCannotHangATick) {
  load_level(world, R"({ "classname" "Button" "!OnPress" "all.Open; !activator.Open 0.1" }
                 { "classname" "Door" "targetname" "all" "Name" "left" }
                 { "classname" "Wall" "targetname" "all" }
                 { "classname" "Door" "targetname" "ALL" "Name" "right" }
                 { "classname" "Door" "Name" "echo" "!OnOpen" "!self.Open" })",
             "a.map");
  press(world.find(5));
  EXPECT_EQ(run(3), "1: left opens for 5 from 1; 1: right opens for 5 from 1; 2: echo opens for 5 from 1; 3: "
                    "echo opens for 5 from 5; ");
}

TEST_F(Level, AMissingTargetCanBeAllowedAndNamedLater) {
  install(world, {.allow_missing_targets = true});
  load_level(world, R"({ "classname" "Button" "!OnPress" "late.Open" })", "a.map");
  EXPECT_EQ(run(), "a.map:1: no entity is named 'late'; there are no names");
  set_name(*world.create<CDoor>(), "late");
  press();
  EXPECT_EQ(run(1), "1:  opens for 0 from 1; ");
}

TEST_F(Level, DefinitionsGiveClassTraitsValuesAndPhysics) {
  load_level(world, R"({ "classname" "worldspawn" "dictionary" "dictionary.xml" }
                 { "classname" "fast_door" "targetname" "d" "Hinge" "Left" }
                 { "classname" "Wall" "Size" "-9 -1 -9 9 0 9" }
                 { "classname" "Crate" "origin" "0 9 0" }
                 { "classname" "Water" "origin" "0 6 0" }
                 { "classname" "statue" "origin" "0 3 0" })",
             "a.map");
  EXPECT_EQ(door("d").m_fSpeedInMain, 9);
  EXPECT_EQ(door("d").m_hinge, HINGE_LEFT);
  EXPECT_EQ(world.find(3)->GetTrait<Breakable>()->m_fHealth, 5);
  // The type holds whatever flags a script sets.
  for (const ULONG id : {4, 5}) world.find(id)->SetPhysicsFlags(kWalks);
  run(40);
  EXPECT_AT(*world.find(3), {0, 4, 0});
  EXPECT_AT(*world.find(4), {0, 6, 0});
  EXPECT_AT(*world.find(5), {0, 3, 0});

  Stage other;
  install(other.world, {.root = kFolder});
  es::load(other.world, es::save(world));
  const CEntity *spawned = spawn(other.world.script_world(), "FAST_DOOR", {{1, 2, 3}, {}});
  EXPECT_EQ(dynamic_cast<const CDoor &>(*spawned).m_fSpeedInMain, 9);
  EXPECT_STREQ(definition_of(*spawned), "fast_door");
  EXPECT_FAILS(spawn(world.script_world(), "Crat"),
               "dictionary.xml has no definition 'Crat'; did you mean 'Crate'?");
  install(other.world, {.root = "elsewhere"});
  EXPECT_FAILS(es::load(other.world, es::save(world)), "elsewhere/dictionary.xml: cannot read the file");
}

TEST_F(Level, ReportsAllProblemsOfDefinitions) {
  files["d.xml"] =
      "<Dictionary>\r\n<definition file='a.edef'/>\r\n<definition file='gone.edef'/>\r\n<definiton/>\r\n"
      "<DEFINITION FILE='b.edef'/><entity name='A' class='Wall'/></Dictionary>";
  files["a.edef"] =
      "<entity class='Door' nme='x'>\n<physics type='statik'/>\n<property name='Speed' value='1,5'/>\n"
      "<property name='Speed'/>\n<trait name='Nope'/>\n</entity>";
  files["b.edef"] = "<entity class='Door'>\n<physics type=\xE2\x80\x9D"
                    "disabled\xE2\x80\x9D/>\n</entity>";
  EXPECT_EQ(
      problems_of(R"({ "classname" "worldspawn" "dictionary" "d.xml" } { "classname" "b" })"),
      (Lines{"d.xml:3: cannot read gone.edef: there is no such file",
             "d.xml:4: there is no element 'definiton' here; did you mean 'definition'?",
             "d.xml:5: 'A' is defined already, at a.edef:1; rename one",
             "a.edef:1: <entity> has no attribute 'nme'; did you mean 'name'?",
             "a.edef:2: there is no physics type 'statik'; did you mean 'static'?",
             "a.edef:3: 'Speed' cannot be '1,5': it takes a number such as 1.5; a fraction is written with a "
             "point, as in '1.5'",
             "a.edef:4: <property> needs the attribute 'value'",
             "a.edef:5: there is no trait 'Nope'; the traits are Collider, SpareBoxes, Witness, Breakable",
             "b.edef:2: this is not valid XML: Error parsing element attribute; use straight quotes"}));
}

TEST_F(Level, AChangeOfLevelLoadsAFileWhoseLinksReachWhatCrosses) {
  files["next.map"] = R"({ "classname" "Door" "targetname" "exit" "Twin door" "d1" })";
  load_level_file(world, "clean.map");
  door("d2").SetParent(nullptr);
  door("d1").SetFlags(ENF_CROSSESLEVELS);
  press();
  es::scene::change_level(world.script_world(), "next.map");
  run(2);
  EXPECT_EQ(world.entities().size(), 2U);
  EXPECT_EQ(door("exit").m_penTwin, &door("d1"));
  EXPECT_EQ(pending_count(world), 0U);
}

TEST_F(Level, TheCommittedSaveLoadsWhole) {
  load_dictionary(world, "dictionary.xml");
  load_level_file(world, "clean.map");
  floor();
  spawn(world.script_world(), "Crate", {{0, 50, 0}, {}});
  press();
  run(5);
  const std::uint32_t expected = es::checksum(world);
  EXPECT_TRUE(es::load_file(world, VERSIONS_DIR "/1-level.sav").notes.empty());
  EXPECT_EQ(es::checksum(world), expected);
  EXPECT_EQ(run(40), "5 touch 4/0; 40: d1 opens for 0 from 1; ");
}

TEST(LevelFuzzer, MutatedFilesLoadOrAreRefusedWithoutATrace) {
  std::mt19937 random(1);
  const std::string samples[]{contents("clean.map"), contents("dictionary.xml")};
  for (int round = 0; round < 1500; ++round) {
    std::string text = samples[round % 3 / 2];
    for (auto edits = 1 + random() % 4; edits > 0; --edits)
      text.replace(random() % text.size(), random() % 6, text.substr(random() % text.size(), random() % 12));
    EXPECT_EQ(LLVMFuzzerTestOneInput(reinterpret_cast<const std::uint8_t *>(text.data()), text.size()), 0);
  }
}

} // namespace
// NOLINTEND(bugprone-suspicious-missing-comma)
