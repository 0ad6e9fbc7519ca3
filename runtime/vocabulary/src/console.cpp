#include "entities/entity_access.h"

#include <cstdio>

namespace es::detail {

void print(std::string_view text) {
  if (current_world == nullptr) return Host().print(text);
  for (const auto &system : current_world->systems) system->on_print(text);
  current_world->host().print(text);
}

void print_formatted(const char *pattern, ...) {
  std::va_list arguments;
  va_start(arguments, pattern);
  const std::string text = format_list(pattern, arguments);
  va_end(arguments);
  print(text);
}

void warn_formatted(const char *pattern, ...) {
  std::va_list arguments;
  va_start(arguments, pattern);
  std::string text = format_list(pattern, arguments);
  va_end(arguments);
  if (text.ends_with('\n')) text.pop_back();
  if (current_world == nullptr)
    Host().warn(text);
  else if (current_world->fields.no_warnings != FALSE)
    print(text + '\n');
  else
    current_world->host().warn(text);
}

void throw_formatted(const char *pattern, ...) {
  std::va_list arguments;
  va_start(arguments, pattern);
  std::string text = format_list(pattern, arguments);
  va_end(arguments);
  if (current_world == nullptr) throw Error(text);
  // NOLINTNEXTLINE(misc-throw-by-value-catch-by-reference): scripts catch `char *`.
  throw current_world->failures.hold_text(std::move(text));
}

void fail_formatted(const char *pattern, ...) {
  std::va_list arguments;
  va_start(arguments, pattern);
  const std::string text = format_list(pattern, arguments);
  va_end(arguments);
  fail(text);
}

void fail(const std::string &message) {
  if (current_world == nullptr) throw Error(message);
  throw Fault(message);
}

BOOL &no_warnings() { return current_core().fields.no_warnings; }

TIME tick_length() { return static_cast<TIME>(current_core().tick_length()); }

} // namespace es::detail

TIME CTimer::CurrentTick() { return static_cast<TIME>(es::detail::current_core().seconds()); }

INDEX64 CTimer::TickCount() { return es::detail::current_core().fields.tick; }

INDEX64 CTimer::TicksIn(DOUBLE seconds) {
  constexpr double kLongerThanAnyGame = 4e18;
  const double ticks = std::ceil(es::detail::current_core().ticks_of(seconds));
  return static_cast<INDEX64>(Clamp(ticks, 0.0, kLongerThanAnyGame));
}
