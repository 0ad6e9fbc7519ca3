#include "lex/comments.h"
#include "lex/scanner.h"
#include "scripts.h"

#include <gtest/gtest.h>

namespace ecc::test {
namespace {

TEST(Tokens, AndTheirCommentsHoldAllButWhiteSpace) {
  std::size_t commentCount = 0;
  for (const auto &file : readLitScripts()) {
    Diagnostics diagnostics;
    const Tokens tokens = lex(*file, diagnostics);
    if (diagnostics.errorCount() > 0) continue;
    std::size_t end = 0;
    const auto take = [&](std::size_t offset, std::size_t length) {
      ASSERT_GE(offset, end) << file->path();
      ASSERT_EQ(file->text().substr(end, offset - end).find_first_not_of(" \t\n\f\v\\"),
                std::string_view::npos)
          << file->path() << " after byte " << end;
      end = offset + length;
    };
    for (TokenIndex at = 0; at <= tokens.size(); ++at) {
      for (const Comment comment : tokens.commentsBefore(at)) take(comment.offset, comment.length);
      commentCount += tokens.commentsBefore(at).size();
      if (at < tokens.size()) take(tokens[at].offset, tokens[at].length);
    }
    take(file->text().size(), 0);
  }
  EXPECT_GT(commentCount, 0U);
}

std::string commentOfLastToken(std::string_view text) {
  const SourceFile file("a.es", text);
  Diagnostics ignored;
  const Tokens tokens = lex(file, ignored);
  return commentAbove(tokens, tokens.size() - 1);
}

TEST(Comments, DirectlyAboveATokenDescribeIt) {
  EXPECT_EQ(commentOfLastToken("// One.\n/* Two,\n * three. */\nx"), "One. Two, three.");
  EXPECT_EQ(commentOfLastToken("// Far.\n\n// Near.\nx"), "Near.");
  EXPECT_EQ(commentOfLastToken("// Far.\n\nx"), "");
  EXPECT_EQ(commentOfLastToken("w // About w.\nx"), "");
  EXPECT_EQ(commentOfLastToken("// Heading\n//--------\n// Near.\nx"), "Near.");
  EXPECT_EQ(commentOfLastToken("// Old(void) {\n// }\nx"), "");
}

} // namespace
} // namespace ecc::test
