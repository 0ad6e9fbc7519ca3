// LLVM's own reading of the command line expands every argument, and so would the `*` of `-proplist *`.
#include "driver/arguments.h"

#include "source/paths.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/ConvertUTF.h>

#include <algorithm>

#include <windows.h>

#include <shellapi.h>

namespace ecc {
namespace {

std::string toUtf8(const wchar_t *wide) {
  std::string text;
  llvm::convertWideToUTF8(wide, text);
  return text;
}

} // namespace

std::vector<std::string> programArguments(int /*argc*/, char ** /*argv*/) {
  int count = 0;
  wchar_t **words = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> arguments(count);
  std::transform(words, words + count, arguments.begin(), toUtf8);
  LocalFree(words);
  return arguments;
}

std::vector<std::string> expandWildcards(const std::string &pattern) {
  std::wstring wide;
  if (fileName(pattern).find_first_of("*?") == std::string::npos || !llvm::ConvertUTF8toWide(pattern, wide))
    return {pattern};
  WIN32_FIND_DATAW found{};
  const HANDLE search = FindFirstFileW(wide.c_str(), &found);
  if (search == INVALID_HANDLE_VALUE) return {pattern};
  std::vector<std::string> paths;
  do {
    if (found.cFileName[0] != L'.') paths.push_back(joinPath(parentPath(pattern), toUtf8(found.cFileName)));
  } while (FindNextFileW(search, &found));
  FindClose(search);
  std::ranges::sort(paths);
  return paths.empty() ? std::vector{pattern} : paths;
}

} // namespace ecc
