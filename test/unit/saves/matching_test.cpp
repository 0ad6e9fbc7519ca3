// The rules that find a saved wait, on procedures written as one letter a statement.
#include <es/detail/outline.h>

#include <gtest/gtest.h>

#include <cctype>

namespace {

using es::detail::Outline;

/// A digit is an `autowait` with that delay, `?` is a `waitevent`, and a small letter is a plain statement. A
/// capital labels the next wait, `(` and `[` start loops with different conditions, and `)` ends either.
Outline outline_of(std::string_view text) {
  Outline outline{{}, {{}}};
  es::detail::StateKey next;
  for (const char c : text) {
    if (std::isupper(c) != 0) {
      next.label = std::string(1, c);
      continue;
    }
    if (c == '(' || c == '[') next.nesting = "loop";
    if (c == ')') next.nesting.clear();
    if (std::isdigit(c) != 0 || c == '?') {
      next.kind = c == '?' ? "waitevent" : "autowait";
      next.place = static_cast<std::uint32_t>(outline.statements.size());
      outline.states.push_back(next);
      next.label.clear();
    }
    es::detail::Fingerprint text;
    text.add(c == ')' ? "end" : std::string(1, c));
    outline.statements.push_back(text.value());
  }
  return outline;
}

/// For each saved wait, the number of the one that it resumes at, or `-`.
std::string matches(std::string_view before, std::string_view after) {
  const Outline saved = outline_of(before);
  const Outline current = outline_of(after);
  const es::detail::StateMatcher matcher(saved, current);
  std::string result;
  for (std::size_t state = 1; state < saved.states.size(); ++state) {
    const auto found = matcher.match(state).state;
    result += found ? std::to_string(*found) : "-";
  }
  return result;
}

TEST(Matching, LookAlikesGoByPositionWhileNothingMoves) {
  EXPECT_EQ(matches("111", "111"), "123");
  EXPECT_EQ(matches("a1b1c", "x2y3z"), "12");
  EXPECT_EQ(matches("a1b2c", "a2b2c"), "12");
  EXPECT_EQ(matches("a1b1c", "?a1?(1)b1c"), "25");
}

TEST(Matching, AShiftOrASwapIsNotTakenForAnEdit) {
  EXPECT_EQ(matches("a1b1c", "ab1c1"), "-1");
  EXPECT_EQ(matches("12", "23"), "--");
  EXPECT_EQ(matches("1212", "2121"), "----");
  EXPECT_EQ(matches("a1b2c", "a2b1c"), "--");
}

TEST(Matching, AnUnchangedPassageIsFoundAmongMoreOrFewer) {
  EXPECT_EQ(matches("a1b", "x1a1b1y"), "2");
  EXPECT_EQ(matches("a1bc1d", "c1da1b"), "21");
  EXPECT_EQ(matches("a1b", "a11b"), "-");
  EXPECT_EQ(matches("a1b", "a1ba1b"), "-");
  EXPECT_EQ(matches("a1ba1b", "a1b"), "--");
}

TEST(Matching, ALoneWaitMayMoveOrChangeButNotBoth) {
  EXPECT_EQ(matches("a1b?c", "b?ca1"), "21");
  EXPECT_EQ(matches("a1b", "a2b"), "1");
  EXPECT_EQ(matches("a1b", "ab2"), "-");
}

TEST(Matching, ControlFlowIsPartOfTheLooks) {
  EXPECT_EQ(matches("a1b", "a(1)b"), "-");
  EXPECT_EQ(matches("a1b(1)c", "a[1)b1c"), "--");
  EXPECT_EQ(matches("a(1)bc", "ab[2)c"), "-");
  EXPECT_EQ(matches("a(1)bc", "ab(1)c"), "1");
}

TEST(Matching, ADelayMayTakeTheValueOfAnother) { EXPECT_EQ(matches("a1b2c", "a2b3c"), "12"); }

TEST(Matching, BranchesThatChangePlacesAreNotTakenForEachOther) {
  EXPECT_EQ(matches("x(1a)1b", "y[1b)1a"), "--");
  EXPECT_EQ(matches("x(1ca)5cb", "y[5cb)1ca"), "--");
  EXPECT_EQ(matches("1(1)ab", "1(1)ba"), "12");
}

TEST(Matching, ANewWaitDoesNotCaptureTheSavesOfOneThatChangedItsLooks) {
  EXPECT_EQ(matches("a1b", "a3x(1b)"), "-");
  EXPECT_EQ(matches("a1b", "a1x(1b)"), "-");
  EXPECT_EQ(matches("a1b", "aA3x(1)b"), "-");
  EXPECT_EQ(matches("a1b", "a1(1)b"), "1");
  EXPECT_EQ(matches("a1b(1)", "a2b(1)"), "12");
}

TEST(Matching, AWaitThatLeftAGapIsNotTakenForANewOne) { EXPECT_EQ(matches("a1bz", "abx4ybz"), "-"); }

TEST(Matching, ALabelDecidesAlone) {
  EXPECT_EQ(matches("aA1bB1c", "(B?)1A2"), "31");
  EXPECT_EQ(matches("aA1b", "a1b"), "-");
}

TEST(Matching, ALabelCanBeAddedToAnOldWaitOrANewOne) {
  EXPECT_EQ(matches("a1b", "aA1b"), "1");
  EXPECT_EQ(matches("a1b", "aA21b"), "2");
  EXPECT_EQ(matches("a1b", "aA12b"), "-");
  EXPECT_EQ(matches("a1b", "aA1b1c"), "1");
}

TEST(Matching, LocalsThatShadowEachOtherPairUpOnlyIfNoneCameOrWent) {
  using es::detail::match_local;
  EXPECT_EQ(match_local({"a", "b", "a"}, {"a", "a"}, 1), 2);
  EXPECT_EQ(match_local({"a", "a"}, {"a"}, 0), std::nullopt);
  EXPECT_EQ(match_local({"a"}, {"b"}, 0), std::nullopt);
}

} // namespace
