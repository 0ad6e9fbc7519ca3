#include <es/shared/numbers.h>

#include <gtest/gtest.h>

#include <cmath>
#include <random>
#include <string>

// The standard library's own function is the oracle for the one that stands in for it.
#ifdef __cpp_lib_to_chars

namespace {

template <class T> void expect_same_reading(const std::string &text) {
  T expected = 7;
  T found = 7;
  const auto standard = std::from_chars(text.data(), text.data() + text.size(), expected);
  const auto own = es::detail::read_real(text.data(), text.data() + text.size(), found);
  EXPECT_EQ(own.ec, standard.ec) << text;
  EXPECT_EQ(own.ptr - text.data(), standard.ptr - text.data()) << text;
  EXPECT_TRUE(std::isnan(expected) ? std::isnan(found)
                                   : found == expected && std::signbit(found) == std::signbit(expected))
      << text;
}

TEST(RealNumbers, AreReadAsTheStandardLibraryReadsThem) {
  for (const char *text : {"",
                           "-",
                           ".",
                           "+1",
                           " 1",
                           "-0",
                           "1.",
                           ".5",
                           "1,5",
                           "1e",
                           "1e+",
                           "1e+-2",
                           "1E-2x",
                           "0x10",
                           "1e39",
                           "1e309",
                           "1e-400",
                           "1e-45",
                           "5e-324",
                           "0e99999999999",
                           "1e-99999999999",
                           "-INFinity",
                           "infin",
                           "nan(a_1)",
                           "nan(",
                           "16777217",
                           "1.00000005960464477539062501"}) {
    expect_same_reading<float>(text);
    expect_same_reading<double>(text);
  }
  constexpr std::string_view kLetters = "00112345678999..e-+";
  std::mt19937 random(1);
  for (int round = 0; round < 20000; ++round) {
    std::string text(random() % 14, ' ');
    for (char &letter : text) letter = kLetters[random() % kLetters.size()];
    expect_same_reading<float>(text);
    expect_same_reading<double>(text);
  }
}

} // namespace

#endif
