#pragma once

#include <cstdint>

/// From 1 to 32 ticks. Each wait of the crowd has its own `salt`, so that no two compile to the same code.
inline int draw_ticks(std::uint32_t &seed, std::uint32_t salt) {
  seed = seed * 1664525U + salt;
  return static_cast<int>(seed >> 27) + 1;
}
