#pragma once

#include <cstddef>

namespace es::detail {
inline constexpr std::size_t kCacheLine = 64;
} // namespace es::detail

// Asks the processor for memory that is about to be read.
#ifdef __GNUC__
#define ES_DETAIL_PREFETCH(address) __builtin_prefetch(address)
#else
#define ES_DETAIL_PREFETCH(address) static_cast<void>(address)
#endif
