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

std::vector<std::string> prerequisitesOf(std::string_view depfile) {
  std::vector<std::string> files(1);
  std::size_t at = depfile.find(": ");
  for (at = at == std::string_view::npos ? depfile.size() : at + 1; at < depfile.size(); ++at) {
    const std::string_view rest = depfile.substr(at);
    if (rest.starts_with("\\ ") || rest.starts_with("\\#") || rest.starts_with("$$")) {
      files.back() += depfile[++at];
    } else if (rest.starts_with("\\\n") || rest.starts_with("\\\r\n")) {
      at = depfile.find('\n', at);
    } else if (rest.front() == '\n' || rest.front() == '\r') {
      break;
    } else if (rest.front() == ' ') {
      files.emplace_back();
    } else {
      files.back() += rest.front();
    }
  }
  std::erase(files, "");
  return files;
}

} // namespace ecc
