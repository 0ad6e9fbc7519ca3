#pragma once

#include <es/error.h>

#include <gtest/gtest.h>

#include <filesystem>

/// The message of the `es::Error` or the `char *` that the code throws.
template <class Code> std::string error_of(const Code &code) {
  try {
    code();
  } catch (const es::Error &error) {
    return error.what();
  } catch (const char *text) { // NOLINT(misc-throw-by-value-catch-by-reference)
    return text;
  }
  return "no error";
}

#define EXPECT_FAILS(code, part) EXPECT_PRED_FORMAT2(testing::IsSubstring, part, error_of([&] { code; }))

/// An empty folder for the running test, in the build tree.
inline std::filesystem::path scratch_folder() {
  const std::filesystem::path folder =
      std::filesystem::path(ECC_SCRATCH_DIR) / testing::UnitTest::GetInstance()->current_test_info()->name();
  std::filesystem::remove_all(folder);
  std::filesystem::create_directories(folder);
  return folder;
}
