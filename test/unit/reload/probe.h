#pragma once

#include <string>

/// What the scripts tell the host.
struct Probe {
  std::string said;
  int guards = 0;
  int reloads = 0;
};

/// How many builds of the scripts are in memory.
void count_libraries(int change);

// A static object would do, but glibc never uses the 32 bytes again in which it has noted the destructor.
#define COUNT_LIBRARY                                                                                        \
  [[gnu::constructor]] static void on_load() { count_libraries(1); }                                         \
  [[gnu::destructor]] static void on_unload() { count_libraries(-1); }
