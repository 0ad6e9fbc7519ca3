// A seeded fuzzer that needs no libFuzzer. It edits whole tokens, so most of its inputs get past the lexer.
#include "front_end.h"
#include "lex/scanner.h"
#include "scripts.h"

#include <gtest/gtest.h>

#include <random>

namespace ecc::test {
namespace {

using Words = std::vector<std::string>;

std::vector<Words> readScripts() {
  std::vector<Words> scripts;
  for (const auto &file : readLitScripts()) {
    Diagnostics ignored;
    const Tokens tokens = lex(*file, ignored);
    Words &words = scripts.emplace_back();
    for (TokenIndex at = 0; at < tokens.size(); ++at)
      words.push_back(std::string(tokens.text(at)) + (tokens[at + 1].startsLine ? "\n" : " "));
  }
  std::erase_if(scripts, [](const Words &words) { return words.size() < 10; });
  return scripts;
}

/// Deletes a few tokens, or puts in a few from another script, or both.
void mutate(Words &words, const Words &donor, std::mt19937 &random) {
  const auto pick = [&](std::size_t count) { return static_cast<std::ptrdiff_t>(random() % count); };
  const auto at = words.begin() + pick(words.size());
  const auto gap = words.erase(at, at + std::min(pick(3), words.end() - at));
  const auto from = donor.begin() + pick(donor.size());
  words.insert(gap, from, from + std::min(pick(2) * pick(8), donor.end() - from));
}

TEST(Mutation, EveryInputCompilesOrGetsAnError) {
  constexpr int kRuns = 15000;
  const std::vector<Words> scripts = readScripts();
  // --gtest_random_seed tries other inputs.
  std::mt19937 random(1 + testing::GTEST_FLAG(random_seed));
  int compiled = 0;
  for (int run = 0; run < kRuns; ++run) {
    Words words = scripts[random() % scripts.size()];
    for (auto edits = 1 + random() % 2; edits > 0; --edits)
      mutate(words, scripts[random() % scripts.size()], random);
    std::string text;
    for (const std::string &word : words) text += word;
    const Outcome outcome = compileText(text, run % 2 == 0 ? Target::Se1 : Target::Native, run % 4 < 2);
    ASSERT_TRUE(isAccountedFor(outcome)) << text;
    ASSERT_TRUE(run % 3 != 0 || hasTrueView(text, run % 2 == 0 ? Target::Se1 : Target::Native)) << text;
    compiled += outcome.compiled ? 1 : 0;
  }
  // Both the errors and the emitters must have had their share.
  EXPECT_GT(compiled, kRuns / 10);
  EXPECT_LT(compiled, kRuns * 9 / 10);
}

} // namespace
} // namespace ecc::test
