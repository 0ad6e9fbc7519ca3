// The types and functions that scripts use apart from the state machine.
#include "fixture.h"

namespace {

testing::AssertionResult near(const FLOAT3D &actual, const FLOAT3D &expected) {
  if ((actual - expected).MaxNorm() < 1e-3F) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "got " << actual(1) << ' ' << actual(2) << ' ' << actual(3);
}

FLOATmatrix3D rotation(const ANGLE3D &angles) {
  FLOATmatrix3D matrix;
  MakeRotationMatrix(matrix, angles);
  return matrix;
}

TEST(Numbers, HelpersClampBlendAndPackColours) {
  EXPECT_EQ(Clamp(5, 1, 3), 3);
  EXPECT_EQ(ClampDn(0, 1), 1);
  EXPECT_EQ(ClampUp(2.0F, 1.0F), 1);
  EXPECT_EQ(Abs(-2), 2);
  EXPECT_EQ(Sgn(-0.5F), -1);
  EXPECT_EQ(Lerp(10.0F, 20.0F, 0.25F), 12.5F);
  EXPECT_EQ(RGBAToColor(1, 2, 3, 4), 0x01020304U);
}

TEST(Numbers, AnglesAreDegreesAndQuarterTurnsAreExact) {
  EXPECT_EQ(Sin(180), 0);
  EXPECT_EQ(Cos(-270), 0);
  EXPECT_EQ(Cos(180), -1);
  EXPECT_FLOAT_EQ(Sin(30), 0.5F);
  EXPECT_FLOAT_EQ(Tan(45), 1);
  EXPECT_FLOAT_EQ(ASin(1.5F), 90);
  EXPECT_FLOAT_EQ(ACos(0.5F), 60);
  EXPECT_FLOAT_EQ(ATan2(1, -1), 135);
  EXPECT_FLOAT_EQ(AngleRad(PI), 180);
  EXPECT_EQ(WrapAngle(-90), 270);
  EXPECT_EQ(WrapAngle(-1e-9F), 0);
  EXPECT_EQ(NormalizeAngle(180), -180);
  EXPECT_EQ(NormalizeAngle(350), -10);
}

TEST(Events, NewMembersHaveTheClassicDefaults) {
  const EDeath death;
  EXPECT_EQ(death.ee_slEvent, 0x5000E);
  EXPECT_EQ(death.eLastDamage.fAmount, 0);
  EXPECT_EQ(death.eLastDamage.penInflictor.ep_pen, nullptr);
  EXPECT_TRUE(death.eLastDamage.vDirection == FLOAT3D(0, 1, 0));
}

TEST(Text, ComparesWithoutRegardToCase) {
  const CTString door = "Door";
  EXPECT_TRUE(door == "DOOR");
  EXPECT_TRUE("door" == door);
  EXPECT_TRUE(door != "Doors");
  EXPECT_TRUE(door == CTFileName("dOOR"));
  EXPECT_TRUE(door > CTString("apple"));
  EXPECT_TRUE(door < CTString("doors"));
  EXPECT_TRUE(door <= CTString("door") && door >= CTString("door"));
  EXPECT_FALSE(door.IsEqualCaseSensitive("door"));
}

TEST(Text, IsOrderedAgainstLiterals) {
  const CTString door = "Door";
  EXPECT_TRUE(door > "apple");
  EXPECT_TRUE("apple" < door);
  EXPECT_TRUE(door <= "DOOR");
  EXPECT_FALSE(door >= "egg");
}

TEST(Text, JoinsPrintsAndScans) {
  CTString text = "a" + CTString("b") + "c";
  text += text;
  EXPECT_EQ(text.PrintF("%s %d %.1f", text, 12, 0.5F), 13);
  EXPECT_STREQ(text, "abcabc 12 0.5");
  INDEX count = 0;
  FLOAT part = 0;
  EXPECT_EQ(text.ScanF("abcabc %d %f", &count, &part), 2);
  EXPECT_EQ(count, 12);
  EXPECT_EQ(part, 0.5F);
  EXPECT_EQ(CTString(0, "%5000d", 1).Length(), 5000);
  EXPECT_EQ(CTString(static_cast<const char *>(nullptr)).Length(), 0);
}

TEST(Text, MatchesWildcards) {
  const CTString name = "Big Red Door";
  for (const char *pattern : {"*", "big*", "*DOOR", "*r*r", "B?g*?", "Big Red Door**"})
    EXPECT_TRUE(name.Matches(pattern)) << pattern;
  for (const char *pattern : {"", "Big", "*Red", "Big Red Door?", "*x*"})
    EXPECT_FALSE(name.Matches(pattern)) << pattern;
  EXPECT_TRUE(CTString().Matches("*"));
}

TEST(Text, FindsReplacesAndRemovesParts) {
  CTString text = "One two TWO";
  EXPECT_EQ(text.FindSubstr("TWO"), 4);
  EXPECT_EQ(text.FindSubstr("three"), -1);
  EXPECT_TRUE(text.ReplaceSubstr("Two", "2"));
  EXPECT_FALSE(text.RemovePrefix("One 2 TWO and more"));
  EXPECT_TRUE(text.RemovePrefix("one "));
  EXPECT_STREQ(text, "2 TWO");
}

TEST(Text, TrimsAndSplitsWithPositionsClamped) {
  CTString text = " \tabcdef \n";
  EXPECT_EQ(text.TrimSpacesLeft(), 2);
  EXPECT_EQ(text.TrimSpacesRight(), 2);
  EXPECT_EQ(text.TrimLeft(99), 0);
  EXPECT_EQ(text.TrimLeft(5), 1);
  EXPECT_EQ(text.TrimRight(4), 1);
  text.InsertChar(99, '!');
  text.DeleteChar(-1);
  CTString rest;
  text.Split(2, text, rest);
  EXPECT_STREQ(text, "cd");
  EXPECT_STREQ(rest, "e!");
  EXPECT_EQ(CTString("  ").TrimSpacesRight(), 2);
}

TEST(FileNames, SplitAtEitherSlashAndTheLastDot) {
  const CTFileName path = CTFILENAME("Models\\v1.2/Gun.old.mdl");
  EXPECT_STREQ(path.FileDir(), "Models\\v1.2/");
  EXPECT_STREQ(path.FileName(), "Gun.old");
  EXPECT_STREQ(path.FileExt(), ".mdl");
  EXPECT_STREQ(path.NoExt() + ".tex", "Models\\v1.2/Gun.old.tex");
  EXPECT_STREQ(CTFileName("v1.2\\Readme").FileExt(), "");
  EXPECT_STREQ(CTFileName("Readme").FileDir(), "");
}

TEST(Geometry, VectorsHaveTheClassicOperators) {
  FLOAT3D v(1, -2, 2);
  EXPECT_EQ(v(2), -2);
  EXPECT_EQ(v.Length(), 3);
  EXPECT_EQ(v.ManhattanNorm(), 5);
  EXPECT_EQ(v % FLOAT3D(1, 1, 1), 1);
  EXPECT_TRUE(FLOAT3D(1, 0, 0) * FLOAT3D(0, 1, 0) == FLOAT3D(0, 0, 1));
  EXPECT_TRUE(2 * v - v / 2 + -v == v * 0.5F);
  EXPECT_TRUE(near(v.Normalize() * 3, {1, -2, 2}));
  EXPECT_TRUE(FLOAT3D().SafeNormalize() == FLOAT3D(0, 0, 0));
}

TEST(Geometry, HeadingTurnsLeftPitchUpAndBankingAnticlockwise) {
  const FLOAT3D forward(0, 0, -1);
  EXPECT_TRUE(near(forward * rotation({90, 0, 0}), {-1, 0, 0}));
  EXPECT_TRUE(near(forward * rotation({0, 90, 0}), {0, 1, 0}));
  EXPECT_TRUE(near(FLOAT3D(1, 0, 0) * rotation({0, 0, 90}), {0, 1, 0}));
}

TEST(Geometry, AnglesMatricesAndQuaternionsAgree) {
  const FLOAT3D point(1, 2, 3);
  for (const ANGLE3D &angles :
       {ANGLE3D(30, 40, 50), ANGLE3D(-170, -80, 120), ANGLE3D(20, 90, 10), ANGLE3D(20, -90, 10)}) {
    const FLOATmatrix3D matrix = rotation(angles);
    ANGLE3D recovered;
    DecomposeRotationMatrix(recovered, matrix);
    EXPECT_TRUE(near(point * rotation(recovered), point * matrix));
    EXPECT_TRUE(near(point * (!matrix * matrix), point));
    FLOATquat3D quaternion;
    quaternion.FromEuler(angles);
    FLOATmatrix3D converted;
    quaternion.ToMatrix(converted);
    EXPECT_TRUE(near(point * converted, point * matrix));
  }
}

TEST(Geometry, DirectionsConvertToAnglesAndBack) {
  FLOAT3D direction;
  AnglesToDirectionVector({120, -30, 77}, direction);
  ANGLE3D angles;
  DirectionVectorToAngles(direction, angles);
  EXPECT_TRUE(near(angles, {120, -30, 0}));
}

TEST(Geometry, PlacementsMoveBetweenSystems) {
  const CPlacement3D system({5, 6, 7}, {30, 40, 50});
  CPlacement3D placement({1, 2, 3}, {10, 20, 30});
  placement.RelativeToAbsolute(system);
  placement.AbsoluteToRelative(system);
  EXPECT_TRUE(near(placement.pl_PositionVector, {1, 2, 3}));
  EXPECT_TRUE(near(placement.pl_OrientationAngle, {10, 20, 30}));

  placement = at(0, 0, 0, 90);
  placement.Translate_OwnSystem({0, 0, -2});
  placement.Rotate_Airplane({0, 45, 0});
  EXPECT_TRUE(near(placement.pl_PositionVector, {-2, 0, 0}));
  EXPECT_TRUE(near(placement.pl_OrientationAngle, {90, 45, 0}));

  placement.Lerp(at(0, 0, 0, 350), at(4, 0, 0, 10), 0.25F);
  EXPECT_TRUE(placement == at(1, 0, 0, 355));
}

TEST(Geometry, PlanesMeasureAndProject) {
  const FLOATplane3D floor(FLOAT3D(0, 1, 0), FLOAT3D(9, 2, 9));
  EXPECT_EQ(floor.PointDistance({1, 5, 1}), 3);
  EXPECT_EQ((-floor).PointDistance({1, 5, 1}), -3);
  EXPECT_TRUE(floor.ProjectPoint({1, 5, 1}) == FLOAT3D(1, 2, 1));
  EXPECT_TRUE(floor.ProjectDirection({1, 5, 1}) == FLOAT3D(1, 0, 1));
}

TEST(Geometry, BoxesJoinAndIntersect) {
  const FLOATaabbox3D box(FLOAT3D(2, 0, 2), FLOAT3D(0, 2, 0));
  const FLOATaabbox3D ball(FLOAT3D(2, 2, 2), 1);
  EXPECT_TRUE(box.Center() == FLOAT3D(1, 1, 1));
  EXPECT_TRUE((box | ball).Size() == FLOAT3D(3, 3, 3));
  EXPECT_TRUE((box & ball).Min() == FLOAT3D(1, 1, 1));
  EXPECT_TRUE(box.HasContactWith(FLOAT3D(2, 2, 2)));
  EXPECT_FALSE(box.HasContactWith(FLOAT3D(2, 2, 3)));
  EXPECT_TRUE((FLOATaabbox3D() | box) == box);
}

TEST(Geometry, AnEmptyIntersectionAddsNothingToAUnion) {
  const FLOATaabbox3D nothing = FLOATaabbox3D(FLOAT3D(0, 0, 0), 1) & FLOATaabbox3D(FLOAT3D(9, 0, 0), 1);
  const FLOATaabbox3D elsewhere(FLOAT3D(50, 50, 50), 1);
  EXPECT_TRUE(nothing.IsEmpty());
  EXPECT_TRUE((nothing | elsewhere) == elsewhere);
}

class Lists : public WorldFixture {
protected:
  Lists() {
    for (int count = 0; count < 4; ++count) list.AddTail(start()->m_lnInList);
  }

  static std::string ids_in(const CListHead &head) {
    std::string ids;
    FOREACHINLIST(CProbe, m_lnInList, head, probe) ids += std::to_string(probe->en_ulID);
    return ids;
  }

  CListHead list;
};

TEST_F(Lists, KeepTheirOrderAsNodesMove) {
  EXPECT_EQ(list.Count(), 4);
  list.AddHead(list.Tail());
  EXPECT_EQ(ids_in(list), "4123");
  list.RemTail();
  CListHead other;
  other.AddTail(list.Head().Succ());
  other.MoveList(list);
  EXPECT_EQ(ids_in(other), "142");
  EXPECT_TRUE(list.IsEmpty());
}

TEST_F(Lists, LoseElementsThatAreFreedDuringALoop) {
  FORDELETELIST(CProbe, m_lnInList, list, probe) {
    if (probe->en_ulID != 3) probe->Destroy();
  }
  EXPECT_EQ(ids_in(list), "3");
}

TEST_F(Lists, UnlinkTheirNodesWhenTheyGo) {
  CListNode node;
  {
    CListHead brief;
    brief.AddTail(node);
    EXPECT_FALSE(CListNode(node).IsLinked());
    EXPECT_TRUE(node.IsLinked());
  }
  EXPECT_FALSE(node.IsLinked());
}

class Playback : public WorldFixture {
protected:
  Playback() {
    world->enter([this] { object.SetData_t("Walk.ani"); });
  }

  /// The frame in this tick and in each of the next ones.
  std::vector<INDEX> frames(int count) {
    std::vector<INDEX> result;
    for (; count > 0; --count, run(1)) result.push_back(object.GetFrame());
    return result;
  }

  CAnimObject object;
};

TEST_F(Playback, ALoopWrapsAndNeverFinishes) {
  EXPECT_EQ(frames(7), (std::vector{0, 0, 1, 1, 0, 0, 1}));
  EXPECT_FALSE(object.IsAnimFinished());
}

TEST_F(Playback, ASingleRunHoldsItsLastFrame) {
  run(7);
  object.PlayAnim(1, 0);
  EXPECT_FLOAT_EQ(object.GetCurrentAnimLength(), 0.4F);
  EXPECT_EQ(frames(7), (std::vector{10, 10, 11, 11, 12, 12, 13}));
  EXPECT_FALSE(object.IsAnimFinished());
  run(1);
  EXPECT_TRUE(object.IsAnimFinished());
  EXPECT_EQ(object.GetFrame(), 13);
}

TEST_F(Playback, PausingAndNoRestartKeepTheProgress) {
  object.StartAnim(1);
  run(3);
  object.PauseAnim();
  EXPECT_EQ(frames(3), (std::vector{11, 11, 11}));
  object.ContinueAnim();
  object.PlayAnim(1, AOF_LOOPING | AOF_NORESTART);
  EXPECT_EQ(frames(2), (std::vector{11, 12}));
}

TEST_F(Playback, AnAnimationThatIsNotThereHasNoLength) {
  object.PlayAnim(9, 0);
  EXPECT_EQ(object.GetFrame(), 0);
  EXPECT_TRUE(object.IsAnimFinished());
  EXPECT_EQ(CAnimObject().GetAnimsCt(), 0);
}

TEST_F(Playback, AMissingFileThrowsAndKeepsTheData) {
  host.missing = {"Gone.ani"};
  world->enter([this] { EXPECT_THROW(object.SetData_t("Gone.ani"), char *); });
  EXPECT_EQ(object.GetData()->path(), "Walk.ani");
}

TEST_F(Playback, ASoundEndsUnlessItLoops) {
  CSoundObject once;
  CSoundObject looping;
  once.Play(object.GetData(), SOF_NONE);
  looping.Play(object.GetData(), SOF_LOOP);
  run(3);
  EXPECT_TRUE(once.IsPlaying());
  run(1);
  EXPECT_FALSE(once.IsPlaying());
  EXPECT_TRUE(looping.IsPlaying());
  looping.Stop();
  EXPECT_FALSE(looping.IsPlaying());
}

using Console = WorldFixture;

TEST_F(Console, PrintsStringsAndWorldVariables) {
  world->enter([] {
    CPrintF("%s %s %g%%", CTString("a"), CTFileName("b"), _pTimer->TickQuantum);
    CPutString(" %d");
  });
  EXPECT_EQ(printed(), "a b 0.05% %d");
}

TEST_F(Console, WarningsGoToTheHostUnlessThisWorldTurnsThemOff) {
  es::World quiet({.host = &host});
  quiet.enter([] { con_bNoWarnings = TRUE; });
  world->enter([] { WarningMessage("low on %s\n", "ammo"); });
  quiet.enter([] { WarningMessage("low on health"); });
  EXPECT_EQ(host.warnings, Strings{"low on ammo"});
  EXPECT_EQ(printed(), "low on health\n");
}

TEST_F(Console, ThrownTextCanBeCaughtAndThrownAgain) {
  const Action wrap = [] {
    try {
      ThrowF_t("code %d", 4);
    } catch (char *text) { // NOLINT(misc-throw-by-value-catch-by-reference): the classic idiom.
      ThrowF_t("while loading: %s", text);
    }
  };
  EXPECT_EQ(error_of([&] { world->enter(wrap); }), "while loading: code 4");
}

TEST_F(Console, WithoutACurrentWorldTheClockAndFatalErrorThrow) {
  EXPECT_TRUE(contains(error_of([] { _pTimer->CurrentTick(); }), "no world is current"));
  EXPECT_EQ(error_of([] { FatalError("code %d", 4); }), "code 4");
}

} // namespace
