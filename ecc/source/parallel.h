#pragma once

#include <cstddef>
#include <functional>

namespace ecc {

/// Calls `work` with each index below `count`, on at most `jobs` threads, of which the caller's is one. With
/// one job the order is ascending. An exception from `work` is thrown on once all threads have ended.
void forEachInParallel(std::size_t count, unsigned jobs, const std::function<void(std::size_t)> &work);

} // namespace ecc
