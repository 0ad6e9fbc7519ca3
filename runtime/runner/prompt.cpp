#include "prompt.h"

#include <iostream>

#ifndef _WIN32
#include <unistd.h>
#else
#include <io.h>
#endif

namespace es::detail {

bool attempt(const std::function<void()> &code) {
  try {
    code();
    return true;
  } catch (const Error &error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    for (const std::string &other : error.others()) std::fprintf(stderr, "error: %s\n", other.c_str());
    return false;
  }
}

bool run_prompt(shell::Console &console, const World &world) {
  const bool is_person = isatty(0) != 0;
  if (is_person) std::fputs("Type 'help' for the commands.\n", stderr);
  bool succeeded = true;
  for (bool goes_on = true; goes_on;) {
    if (is_person) std::fprintf(stderr, "tick %lld> ", static_cast<long long>(world.now()));
    std::string line;
    if (!std::getline(std::cin, line)) break;
    if (line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
    succeeded = attempt([&] { goes_on = console.execute(line); }) && succeeded;
  }
  return succeeded || is_person;
}

} // namespace es::detail
