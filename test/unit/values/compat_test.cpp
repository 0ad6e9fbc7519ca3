// What `ecc compat` finds inside structs and containers.
#include "boxed.h"
#include "fixture.h"

#include "schema/compare.h"

#include <es/schema.h>

namespace {

std::string findings(const std::string &shipped, const std::string &current) {
  std::string messages;
  for (const ecc::schema::Finding &finding :
       ecc::schema::compare(ecc::schema::readSchema(shipped), ecc::schema::readSchema(current)))
    messages += finding.message + "\n";
  return messages;
}

std::string schema_with(const std::string &type,
                        const std::string &members = R"({"name": "speed", "type": "int"})") {
  return R"({"version": 1, "events": [],
    "enums": [{"name": "game::Phase", "line": 1, "values": [{"name": "Calm"}]}],
    "aliases": [{"name": "game::List", "line": 1, "type": "std::vector<Tuning>"}, {"name": "Loop", "line": 1, "type": "std::pair<Loop, Loop>"}],
    "structs": [{"name": "game::Tuning", "line": 1, "members": [)" +
         members + R"(]},
                {"name": "menu::Tuning", "line": 1, "members": []},
                {"name": "Wide", "line": 1, "members": [{"name": "speed", "type": "double"}]}],
    "classes": [{"name": "game::Boss", "line": 1, "base": "CRationalEntity", "features": [], "procedures": [],
                 "properties": [{"name": "p", "line": 1, "id": 1, "transient": false, "type": ")" +
         type + "\"}]}]}";
}

bool is_safe(const std::string &from, const std::string &to) {
  return findings(schema_with(from), schema_with(to)).empty();
}

TEST(Compat, UnderstandsSpellings) {
  EXPECT_TRUE(is_safe("std::vector<int>", "std :: deque < double >"));
  EXPECT_TRUE(
      is_safe("std::map<CTString, FLOAT3D>", "std::vector<std::pair<std::string, std::array<float, 3>>>"));
  EXPECT_TRUE(is_safe("List", "std::vector<game::Tuning>"));
  EXPECT_TRUE(is_safe("std::optional<Tuning>", "std::set<Wide>"));
  EXPECT_TRUE(is_safe("std::array<int[3], 2>", "int[2][3]"));
  EXPECT_TRUE(is_safe("es::Ref<Boss>", "es::Ref<CLiveEntity>"));
  EXPECT_TRUE(is_safe("es::Ref<Boss>", "CEntityPointer"));
  EXPECT_TRUE(is_safe("Phase", "game::Phase"));
  EXPECT_TRUE(is_safe("Loop", "Loop"));
  EXPECT_FALSE(is_safe("CEntityPointer", "es::Ref<Boss>"));
  EXPECT_FALSE(is_safe("std::vector<double>", "std::vector<int>"));
  EXPECT_FALSE(is_safe("std::vector<int>", "std::set<int>"));
  EXPECT_FALSE(is_safe("std::vector<int>", "std::optional<int>"));
  EXPECT_FALSE(is_safe("Wide", "Tuning"));
  EXPECT_FALSE(is_safe("Tuning", "menu::Tuning"));
}

TEST(Compat, FollowsTheMembersOfAStruct) {
  const std::string shipped = schema_with("List");
  EXPECT_EQ(findings(shipped, schema_with("List", R"({"name": "pace", "type": "int"})")),
            "the member game::Tuning::speed is gone, so its saved value would be skipped\n");
  EXPECT_EQ(findings(shipped, schema_with("List", R"({"name": "pace", "type": "int", "was": ["speed"]})")),
            "");
  EXPECT_EQ(findings(shipped, schema_with("List", R"({"name": "speed", "type": "short"})")),
            "game::Tuning::speed was int and is short, so a saved value that does not fit would be reset\n");
}

std::string built_schema(const es::EntityClass &type) {
  es::World world;
  world.add(type);
  return es::schema(world);
}

TEST(Compat, ReadsTheSchemaOfAProgram) {
  const std::string current = built_schema(CHolder::es_class);
  EXPECT_EQ(findings(current, current), "");
  std::string shipped = current;
  const std::string local = R"("kept", "type": "std::vector<es::Ref<CHolder>>")";
  shipped.replace(shipped.find(local), local.size(), R"("kept", "type": "std::vector<CEntityPointer>")");
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "would be refused: the kept local 'kept'",
                      findings(shipped, current));
  EXPECT_PRED_FORMAT2(
      testing::IsSubstring, "was std::map<es::Ref<CHolder>, float> and is Folder",
      findings(built_schema(Boxed<Threats>::es_class), built_schema(Boxed<Folder>::es_class)));
}

} // namespace
