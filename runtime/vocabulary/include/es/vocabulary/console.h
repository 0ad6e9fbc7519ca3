// Printing, errors, and the clock, all of which belong to the thread's current world.
#pragma once

#include <es/vocabulary/string.h>

namespace es::detail {

void print(std::string_view text);
[[noreturn]] void fail(const std::string &message);

// These format the text too, so that a script need not compile a `std::string` to print.
void print_formatted(const char *pattern, ...);
void warn_formatted(const char *pattern, ...);
[[noreturn]] void throw_formatted(const char *pattern, ...);
[[noreturn]] void fail_formatted(const char *pattern, ...);

BOOL &no_warnings();
TIME tick_length();

/// Looks like a global variable and is a member of the current world.
template <class T, auto Access> struct WorldVariable {
  using es_value_type = T;
  operator T() const { return Access(); }
  void operator=(T value) const { Access() = value; } // NOLINT(misc-unconventional-assign-operator)
};

} // namespace es::detail

/// Goes to `es::Host::print`, or to standard output when no world is current.
template <class... Args> void CPrintF(const char *pattern, const Args &...args) {
  es::detail::print_formatted(pattern, es::detail::printf_argument(args)...);
}
inline void CPutString(const char *text) { es::detail::print(text); }

/// Goes to `es::Host::warn`, or to the console if `con_bNoWarnings` is set.
template <class... Args> void WarningMessage(const char *pattern, const Args &...args) {
  es::detail::warn_formatted(pattern, es::detail::printf_argument(args)...);
}

/// Throws the text as a `char *`, which stays valid until the next such throw in this world.
template <class... Args> [[noreturn]] void ThrowF_t(const char *pattern, const Args &...args) {
  es::detail::throw_formatted(pattern, es::detail::printf_argument(args)...);
}

/// Ends the running script with an `es::Error` for the host. The process goes on.
template <class... Args> [[noreturn]] void FatalError(const char *pattern, const Args &...args) {
  es::detail::fail_formatted(pattern, es::detail::printf_argument(args)...);
}

inline constexpr es::detail::WorldVariable<BOOL, es::detail::no_warnings> con_bNoWarnings;

#ifndef ASSERT
#ifdef NDEBUG
#define ASSERTMSG(condition, text) static_cast<void>(0)
#else
#define ASSERTMSG(condition, text)                                                                           \
  ((condition) ? static_cast<void>(0) : FatalError("assertion failed at %s:%d: %s", __FILE__, __LINE__, text))
#endif
#define ASSERT(condition) ASSERTMSG(condition, #condition)
#define ASSERTALWAYS(text) ASSERTMSG(false, text)
#endif

class CTimer {
public:
  /// The length of a tick.
  static constexpr es::detail::WorldVariable<TIME, es::detail::tick_length> TickQuantum{};
  /// The time of the current tick. A float tells 20 ticks a second apart for six days; `TickCount` always
  /// does.
  static TIME CurrentTick();
  static TIME GetLerpedCurrentTick() { return CurrentTick(); }
  static INDEX64 TickCount();
  /// How many ticks a wait of so many seconds takes. The result leaves room to add `TickCount()`.
  static INDEX64 TicksIn(DOUBLE seconds);
};

namespace es::detail {

/// Through `_pTimer` the tick length is a real number, which templates such as `Max` need.
struct CurrentTimer : CTimer {
  TIME TickQuantum = tick_length();

  const CurrentTimer *operator->() const { return this; }
};

struct TimerPointer {
  CurrentTimer operator->() const { return {}; }
};

} // namespace es::detail

inline constexpr es::detail::TimerPointer _pTimer;
