#include "driver/depfile.h"
#include "emit/writer.h"
#include "source/source_file.h"

#include <gtest/gtest.h>

namespace ecc {
namespace {

TEST(SourceFile, HasOneLineEndForEachKind) {
  EXPECT_EQ(SourceFile("a", "1\r\n2\r3\r\r\n4\n\r5").text(), "1\n2\n3\n4\n\n5");
}

TEST(SourceFile, CountsLinesAndColumnsFromOne) {
  const SourceFile file("a", "\xEF\xBB\xBFone\ntwo");
  EXPECT_EQ(file.position(0).column, 1U);
  EXPECT_EQ(file.position(5).line, 2U);
  EXPECT_EQ(file.position(5).column, 2U);
  EXPECT_EQ(file.lineText(1), "one");
  EXPECT_EQ(file.lineText(2), "two");
}

TEST(SourceFile, PlacesEveryByteOfLinesOfEveryLength) {
  std::string text(40, '\n');
  for (std::size_t length = 0; length < 100; ++length) text.append(length, 'x') += '\n';
  const SourceFile file("a", text);
  Position expected;
  for (std::uint32_t offset = 0; offset <= text.size(); ++offset) {
    ASSERT_EQ(file.position(offset).line, expected.line) << offset;
    ASSERT_EQ(file.position(offset).column, expected.column++) << offset;
    if (text[offset] == '\n') expected = {expected.line + 1, 1};
  }
}

TEST(SourceFile, NamesBrokenUtf16) {
  EXPECT_NE(SourceFile("a", std::string_view("\xFF\xFE\x00\xD8", 4)).encodingProblem().find("UTF-16"),
            std::string::npos);
}

TEST(Escaping, KeepsAPathInsideItsCppString) {
  EXPECT_EQ(emit::stringLiteral("a\"\\\n1?\?/"), R"("a\"\\\0121?\?/")");
}

TEST(Escaping, KeepsAPathInsideItsMakeRule) {
  EXPECT_EQ(depfileText({"a b"}, {"c\nd: $e#"}), "a\\ b: \\\n  c?d\\:\\ $$e\\#\n\nc?d\\:\\ $$e\\#:\n");
}

} // namespace
} // namespace ecc
