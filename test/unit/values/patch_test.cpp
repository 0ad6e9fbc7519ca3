// One test for each row of the table of patches in docs/values.md.
#include "boxed.h"

#include <es/saves.h>

#include <gtest/gtest.h>

namespace patched {

struct Old {
  int speed = 0;
  std::string title;
};
struct Reordered {
  std::string title;
  int speed = 0;
};
struct Grown {
  int speed = 0;
  std::string title;
  float extra = 7;
};
struct Shrunk {
  int speed = 0;
};
struct Renamed {
  int pace = 0;
  std::string title;
};
struct Narrowed {
  std::int8_t speed = 9;
  std::string title;
};
enum class Phase { Calm, Angry };
enum class Shuffled : std::uint8_t { Asleep, Angry = 200, Calm };
enum class Fewer { Calm };

} // namespace patched

ES_FIELDS(patched::Old, speed, title)
ES_FIELDS(patched::Reordered, title, speed)
ES_FIELDS(patched::Grown, speed, title, extra)
ES_FIELDS(patched::Shrunk, speed)
ES_DETAIL_STRUCT(patched::Renamed, "Renamed", ES_DETAIL_MEMBER(pace, "rate speed"),
                 ES_DETAIL_MEMBER(title, ""))
ES_FIELDS(patched::Narrowed, speed, title)
ES_ENUM(patched::Phase, Calm, Angry)
ES_ENUM(patched::Shuffled, Asleep, Angry, Calm)
ES_ENUM(patched::Fewer, Calm)

namespace patched {
namespace {

/// The text of the loaded value, and the kind of each note.
std::string loaded(const es::EntityClass &from, const es::EntityClass &to, const char *text) {
  es::World before;
  es::set_text(*before.create(from), from.properties[0], text);
  es::World after;
  after.add(to);
  const es::LoadReport report = es::load(after, es::save(before));
  std::string result = es::get_text(*after.find(1), to.properties[0]);
  constexpr const char *kKinds[]{" added", " removed", " converted", " reset"};
  for (const es::LoadNote &note : report.notes) result += kKinds[static_cast<int>(note.kind)];
  return result;
}

template <class From, class To> std::string as(const char *text) {
  return loaded(Boxed<From>::es_class, Boxed<To>::es_class, text);
}

using std::vector;
constexpr const char *kOld = R"([{speed = 300, title = "a"}])";

TEST(Patch, MembersAreReorderedAndTheStructIsRenamed) {
  EXPECT_EQ((as<vector<Old>, vector<Reordered>>(kOld)), R"([patched::Reordered{title = "a", speed = 300}])");
}

TEST(Patch, AMemberIsAdded) {
  EXPECT_EQ((as<vector<Old>, vector<Grown>>(kOld)),
            R"([patched::Grown{speed = 300, title = "a", extra = 7}] added)");
}

TEST(Patch, AMemberIsRemoved) {
  EXPECT_EQ((as<vector<Old>, vector<Shrunk>>(kOld)), "[patched::Shrunk{speed = 300}] removed");
}

TEST(Patch, AMemberIsRenamed) {
  EXPECT_EQ((as<vector<Old>, vector<Renamed>>(kOld)), R"([Renamed{pace = 300, title = "a"}])");
}

TEST(Patch, AMemberCannotHoldItsValue) {
  EXPECT_EQ((as<vector<Old>, vector<Narrowed>>(kOld)),
            R"([patched::Narrowed{speed = 9, title = "a"}] reset)");
}

TEST(Patch, AnEnumIsRenumbered) {
  EXPECT_EQ((as<vector<Phase>, vector<Shuffled>>("[Angry, Calm]")), "[Angry, Calm] converted");
  EXPECT_EQ((as<vector<Shuffled>, vector<Phase>>("[Angry, Calm]")), "[Angry, Calm] converted");
}

TEST(Patch, ElementsGetAnotherType) {
  EXPECT_EQ((as<vector<int>, vector<float>>("[1, 2]")), "[1, 2] converted");
}

TEST(Patch, AnElementDoesNotFit) {
  EXPECT_EQ((as<vector<float>, vector<int>>("[1, 2.5]")), "[] reset");
  EXPECT_EQ((as<vector<Phase>, vector<Fewer>>("[Calm, Angry]")), "[] reset");
}

TEST(Patch, AContainerBecomesAnother) {
  EXPECT_EQ((as<vector<int>, std::deque<int>>("[2, 1]")), "[2, 1]");
  EXPECT_EQ((as<std::map<int, int>, vector<std::pair<int, int>>>("[2 3]")), "[pair{first = 2, second = 3}]");
}

TEST(Patch, AContainerBecomesASet) {
  EXPECT_EQ((as<vector<int>, std::set<int>>("[2, 1]")), "[1, 2]");
  EXPECT_EQ((as<vector<int>, std::set<int>>("[2, 1, 2]")), "[1, 2] removed");
}

TEST(Patch, AContainerBecomesAnOptional) {
  EXPECT_EQ((as<vector<int>, std::optional<int>>("[2]")), "[2]");
  EXPECT_EQ((as<vector<int>, std::optional<int>>("[2, 1]")), "[] reset");
}

TEST(Patch, AnArrayChanges) {
  EXPECT_EQ((as<int[2], std::array<int, 2>>("1 2")), "1 2");
  EXPECT_EQ((as<int[2], int[3]>("1 2")), "0 0 0 reset");
  EXPECT_EQ((as<int[2], vector<int>>("1 2")), "[] reset");
}

TEST(Patch, AClassicStringBecomesAStandardOne) { EXPECT_EQ((as<CTString, std::string>("a b")), "a b"); }

TEST(Patch, AReferenceGetsAClass) {
  EXPECT_EQ((as<CEntityPointer, es::Ref<CEntity>>("#1")), "#1");
  EXPECT_EQ((as<CEntityPointer, es::Ref<CLiveEntity>>("#1")), "null reset");
}

} // namespace
} // namespace patched
