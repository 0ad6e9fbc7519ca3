#include "lsp/places.h"

#include <gtest/gtest.h>

namespace ecc::lsp {
namespace {

std::uint32_t offsetAt(std::string_view text, int line, int character) {
  return offsetOf(text, json::Object{{"line", line}, {"character", character}});
}

TEST(EditorPlaces, EachKindOfLineEndCountsOnce) {
  constexpr std::string_view kText = "a\nb\r\nc\rd\n\r\n\re";
  EXPECT_EQ(offsetAt(kText, 0, 0), kText.find('a'));
  EXPECT_EQ(offsetAt(kText, 1, 0), kText.find('b'));
  EXPECT_EQ(offsetAt(kText, 2, 0), kText.find('c'));
  EXPECT_EQ(offsetAt(kText, 3, 0), kText.find('d'));
  EXPECT_EQ(offsetAt(kText, 6, 0), kText.find('e'));
}

TEST(EditorPlaces, APlacePastAnEndIsThatEnd) {
  EXPECT_EQ(offsetAt("ab\r\ncd", 0, 9), 2U);
  EXPECT_EQ(offsetAt("ab\r\ncd", 2, 0), 6U);
  EXPECT_EQ(offsetAt("ab\r\n", 9, 9), 4U);
  EXPECT_EQ(offsetAt("", 1, 1), 0U);
}

} // namespace
} // namespace ecc::lsp
