#include "driver/depfile.h"

#include "source/paths.h"

#include <string_view>

namespace ecc {
namespace {

std::string escapedForMake(std::string_view path) {
  std::string result;
  std::size_t backslashes = 0;
  for (const char c : path) {
    if (c == ' ' || c == '\t') result.append(backslashes, '\\');
    // On Windows a colon can only follow a drive, which build tools know.
    if (c == ' ' || c == '\t' || c == '#' || (c == ':' && !kIsWindows)) result += '\\';
    if (c == '$') result += '$';
    // No depfile can hold a line end. As a wildcard it cannot start a rule of its own either.
    result += c == '\n' || c == '\r' ? '?' : c;
    backslashes = c == '\\' ? backslashes + 1 : 0;
  }
  return result;
}

} // namespace

std::string depfileText(const std::vector<std::string> &targets, const std::set<std::string> &prerequisites) {
  std::string text;
  for (const std::string &target : targets) text += (text.empty() ? "" : " ") + escapedForMake(target);
  text += ':';
  for (const std::string &prerequisite : prerequisites) text += " \\\n  " + escapedForMake(prerequisite);
  text += '\n';
  for (const std::string &prerequisite : prerequisites) text += '\n' + escapedForMake(prerequisite) + ":\n";
  return text;
}

} // namespace ecc
