#include "fixture.h"

#include "Door.h"

#include <es/shell/console.h>

#include <fstream>

namespace {

FLOAT speed;
INDEX lives;
INDEX keys[3];
const INDEX version = 7;
std::string calls;

BOOL allow_change(void *address) { return static_cast<BOOL>(address != &lives || lives < 9); }
void note_change(void *address) { calls += "lives " + std::to_string(*static_cast<INDEX *>(address)) + "; "; }
FLOAT half(FLOAT value) { return value / 2; }
void count(INDEX value) { calls += "count " + std::to_string(value) + "; "; }

class Shell : public OnStage {
protected:
  void declare() {
    speed = 1.5F;
    lives = 3;
    std::ranges::fill(keys, 0);
    calls.clear();
    world.enter([] {
      _pShell->DeclareSymbol("INDEX Allow(INDEX);", &allow_change);
      _pShell->DeclareSymbol("void Note(INDEX);", reinterpret_cast<void *>(&note_change));
      _pShell->DeclareSymbol("persistent user FLOAT plr_fSpeed;", &speed);
      _pShell->DeclareSymbol("user INDEX plr_ctLives pre:Allow post:Note;", &lives);
      _pShell->DeclareSymbol("persistent INDEX plr_aiKeys[1 + 2];", keys);
      _pShell->DeclareSymbol("const user INDEX sys_iVersion;", &version);
      _pShell->DeclareSymbol("user FLOAT Half(FLOAT);", &half);
      _pShell->DeclareSymbol("void Count(INDEX);", count);
    });
  }

  std::string execute(const std::string &text) {
    world.enter([&] { _pShell->Execute(CTString(text)); });
    return run();
  }

  std::string type(std::string_view line) {
    const std::string error = error_of([&] { console.execute(line); });
    return error == "no error" ? run() : "error: " + error;
  }

  es::shell::Console console{world};
};

TEST_F(Shell, ReadsAndWritesVariablesArraysAndFunctions) {
  declare();
  EXPECT_EQ(
      execute(
          "plr_fSpeed = Half(plr_ctLives) * 3; plr_aiKeys[sys_iVersion - 5] += 4.9; Count(plr_aiKeys[2])"),
      "");
  EXPECT_EQ(speed, 4.5F);
  EXPECT_EQ(keys[2], 4);
  EXPECT_EQ(calls, "count 4; ");
  EXPECT_EQ(execute("plr_fSpeed; 7 / 2; 7 / 2.0f; -7 % 4; 1 + 2 * 3 << 1 == 14 && !0; (INDEX)-2.9; "
                    "0xFFFFFFFF; -2147483648"),
            "plr_fSpeed = 4.5\n7 / 2 = 3\n7 / 2.0f = 3.5\n-7 % 4 = -3\n1 + 2 * 3 << 1 == 14 && !0 = 1\n"
            "(INDEX)-2.9 = -2\n0xFFFFFFFF = -1\n-2147483648 = -2147483648\n");
  EXPECT_EQ(execute("extern user FLOAT mine = 2; extern INDEX list[2]; list[1] = mine + 1; list[1] // done"),
            "list[1] = 3\n");
}

TEST_F(Shell, CallsThePreAndPostFunctions) {
  declare();
  EXPECT_EQ(execute("plr_ctLives = 9"), "");
  EXPECT_EQ(execute("plr_ctLives = 1"), "column 1: plr_ctLives cannot be changed now; Allow refuses\n");
  EXPECT_EQ(lives, 9);
  EXPECT_EQ(calls, "lives 9; ");
}

TEST_F(Shell, ABadStatementGetsItsColumnAndChangesNothing) {
  declare();
  const std::pair<std::string, std::string> cases[]{
      {"plr_fSpeed = 2,5", "column 15: expected ';', but found ','; a fraction is written with '.'"},
      {"plr_fSped = 2", "column 1: there is no symbol 'plr_fSped'; did you mean 'plr_fSpeed'?"},
      {"plr_fSpeed = 2; Count(1); sys_iVersion = 8", "column 27: sys_iVersion is const"},
      {"plr_fSpeed = 2;\n  (1", "line 2, column 5: expected ')', but found the end"},
      {"plr_fSpeed = 1 / (plr_ctLives - 3)", "column 16: division by zero"},
      {"plr_aiKeys[3] = 1", "column 12: plr_aiKeys has the elements 0 to 2, and no element 3"},
      {"plr_aiKeys = 1", "column 12: expected '[' after the array plr_aiKeys, but found '='"},
      {"plr_aiKeys[0] = 3e9", "column 17: 3000000000 does not fit in an INDEX"},
      {"plr_aiKeys[0] = 2147483647 + 1", "column 28: 2147483648 does not fit in an INDEX"},
      {"plr_fSpeed = Count(1)", "column 14: this function gives no value"},
      {"plr_fSpeed = 1.2.3", "column 14: '1.2.3' is no number"},
      {"plr_fSpeed = 1e99", "column 14: '1e99' is out of range"},
      {"plr_fSpeed = 1.5 & 1", "column 18: '&' needs an INDEX on both sides"},
      {"Half(1) = 2", "column 1: only a variable or an element can be assigned to"},
      {"Allow(1)", "column 1: Allow is a pre or post function, which only a change of a symbol calls"},
      {"Note(1)", "column 1: Note is a pre or post function, which only a change of a symbol calls"},
      {"extern INDEX a[plr_ctLives]", "column 16: only a constant can stand here, and not 'plr_ctLives'"},
      {"FLOAT x", "column 1: a symbol that a statement declares must be 'extern'"},
      {"extern INDEX plr_fSpeed", "column 1: this is declared already, as FLOAT plr_fSpeed"},
      {"gam_iPrecachePolicy = 4",
       "column 1: gam_iPrecachePolicy is 0 (none), 1 (smart), 2 (all) or 3 (paranoia)"},
      {"plr_fSpeed = " + std::string(100'000, '('), "column 269: a statement can have at most 256 operands"},
  };
  for (const auto &[text, message] : cases) EXPECT_EQ(execute(text), message + "\n");
  EXPECT_EQ(speed, 1.5F);
  EXPECT_EQ(keys[0], 0);
  EXPECT_EQ(calls, "");
  execute("extern INDEX fresh = 1 / 0");
  EXPECT_EQ(execute("fresh"), "column 1: there is no symbol 'fresh'\n");
}

TEST_F(Shell, RefusesADeclarationThatDoesNotFit) {
  declare();
  const auto declaring = [&](const char *text, auto &&target) {
    return error_of([&] { world.enter([&] { _pShell->DeclareSymbol(text, target); }); });
  };
  EXPECT_EQ(declaring("INDEX x;", &speed), "DeclareSymbol(\"INDEX x;\"): the C++ type is another");
  EXPECT_EQ(declaring("INDEX x[4];", keys), "DeclareSymbol(\"INDEX x[4];\"): the C++ array is shorter");
  EXPECT_EQ(declaring("INDEX x;", &version),
            "DeclareSymbol(\"INDEX x;\"): the C++ variable is const, and the symbol is not");
  EXPECT_EQ(
      declaring("INDEX x pre:Half;", &lives),
      "DeclareSymbol(\"INDEX x pre:Half;\"): column 13: this must be the C++ function BOOL Half(void *)");
  EXPECT_EQ(declaring("user FLOT x;", &speed),
            "DeclareSymbol(\"user FLOT x;\"): column 6: expected FLOAT, INDEX or void, but found 'FLOT'");
}

TEST_F(Shell, ListsAndCompletesOnlyUserSymbols) {
  declare();
  EXPECT_EQ(es::shell::of(world.script_world()).Complete("PLR_"),
            (std::vector<std::string>{"plr_ctLives", "plr_fSpeed"}));
  EXPECT_EQ(execute("ListSymbols()"),
            "FLOAT Half(FLOAT)\nvoid ListSymbols(void)\npersistent INDEX con_bNoWarnings = 0\n"
            "persistent INDEX gam_iPrecachePolicy = 1\nINDEX plr_ctLives = 3\n"
            "persistent FLOAT plr_fSpeed = 1.5\nconst INDEX sys_iVersion = 7\n");
  EXPECT_EQ(type("complete s"), "save\nsend\nset\nstack\nstep\nsymbols\nsys_iVersion\n");
}

TEST_F(Shell, ThePrecachePolicyIsTheWorldsAndOutlastsALoad) {
  execute("gam_iPrecachePolicy = 3; extern INDEX kept = 5");
  es::load(world, es::save(world));
  EXPECT_EQ(es::precache_policy(world.script_world()), es::PrecachePolicy::Paranoia);
  EXPECT_EQ(execute("kept"), "kept = 5\n");
  EXPECT_EQ(es::precache_policy(Stage().world.script_world()), es::PrecachePolicy::Smart);
}

TEST_F(Shell, PersistentSymbolsGoThroughAFileEvenBeforeTheyAreDeclared) {
  const std::string path = (scratch_folder() / "symbols.ini").string();
  Stage writer;
  writer.world.enter([&] {
    EXPECT_TRUE(_pShell->LoadPersistentSymbols(path).empty());
    EXPECT_TRUE(_pShell->LoadPersistentSymbols(VERSIONS_DIR "/1-symbols.ini").empty());
    _pShell->StorePersistentSymbols(path);
  });
  std::ofstream(path, std::ios::app) << "plr_fSpeed = oops;\r\ngam_iPrecachePolicy += 1;\r\n";
  std::vector<std::string> problems;
  world.enter([&] { problems = _pShell->LoadPersistentSymbols(path); });
  EXPECT_EQ(problems, std::vector{path + ":9:14: there is no symbol 'oops'"});
  world.enter([&] {
    _pShell->StorePersistentSymbols(path);
    EXPECT_EQ(_pShell->LoadPersistentSymbols(path), problems);
  });
  declare();
  EXPECT_EQ(speed, 0.1F);
  EXPECT_EQ(keys[1], -5);
  EXPECT_EQ(execute("gam_iPrecachePolicy; old_fGone"), "gam_iPrecachePolicy = 3\nold_fGone = -inf\n");
}

TEST_F(Shell, TheBufferKeepsTheLastLinesWithTheirTimes) {
  world.enter([] { CPrintF("one\ntw"); });
  run(20);
  world.enter([] {
    CPrintF("o\nthree\nfo");
    EXPECT_STREQ(CON_GetBuffer(), "one\ntwo\nthree\nfo");
    EXPECT_STREQ(CON_GetLastLine(1), "two");
    EXPECT_STREQ(CON_GetLastLine(3), "");
    EXPECT_EQ(CON_NumberOfLinesAfter(0.5F), 1);
    for (int line = 0; line < 600; ++line) CPrintF("%d\n", line);
    EXPECT_STREQ(CON_GetLastLine(511), "88");
    EXPECT_STREQ(CON_GetLastLine(512), "");
  });
}

TEST_F(Shell, TheConsoleInspectsAndChangesAWorld) {
  auto *door = world.create<CDoor>({{1, 2, 3}, {}});
  door->m_strName = "Front";
  door->Initialize();
  const std::string save = (scratch_folder() / "a b.sav").string();
  EXPECT_EQ(type("step 3"), "");
  EXPECT_EQ(type("save " + save), "");
  EXPECT_EQ(type("entities"), "CDoor #1 \"Front\" at 1 2 3, in CDoor::Main\n");
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "wait for EBegin, EKnock", type("stack front"));
  EXPECT_EQ(type("set #1 Speed 2.5") + type("set 1 \"twin door\" #1"), "");
  EXPECT_EQ(type("get 1 m_fSpeed"), "m_fSpeed = 2.5\n");
  EXPECT_EQ(door->m_penTwin, door);
  EXPECT_EQ(type("send 1 EKnock ctTimes=2 strWord = \"a b\" bLoud=TRUE vWhere=\"1 2 3\""), "");
  EXPECT_EQ(type("step"), "2 knocks, a b, 1, 3; ");
  EXPECT_EQ(type("fire 1 open"), "4: Front opens for 0 from 0; ");
  EXPECT_EQ(type("load " + save), "");
  EXPECT_EQ(type("get 1 Speed"), "m_fSpeed = 1\n");
  EXPECT_EQ(world.now(), 3);
  EXPECT_FALSE(console.execute("quit"));
}

TEST_F(Shell, TheConsoleRefusesABadLineWithItsColumn) {
  world.create<CDoor>()->Initialize();
  const std::uint32_t before = es::checksum(world);
  const std::pair<const char *, const char *> cases[]{
      {"step -1", "column 6: expected a number of ticks, such as 20"},
      {"step 1 2", "column 8: expected the end of the line"},
      {"stak 1", "column 1: there is no command or symbol 'stak'; did you mean 'stack'?"},
      {"get 9", "column 5: there is no entity '9'; 'entities' lists them"},
      {"get 1 m_fSped", "column 7: there is no property 'm_fSped'; did you mean 'm_fSpeed'?"},
      {"set 1 Speed fast", "column 13: m_fSpeed takes a number such as 1.5"},
      {"set 1 Speed", "column 12: expected a value"},
      {"send 1 EKnok", "column 8: there is no event 'EKnok'; did you mean 'EKnock'?"},
      {"send 1 EKnock ctTimes 2", "column 15: expected '=' and a value after this"},
      {"send 1 EKnock bLoud=1 ctTimes=x", "column 31: ctTimes takes a whole number that fits in 32 bits"},
      {"load missing.sav", "missing.sav: cannot load: No such file or directory"},
  };
  for (const auto &[line, message] : cases) EXPECT_EQ(type(line), std::string("error: ") + message);
  EXPECT_EQ(es::checksum(world), before);
}

} // namespace
