#include "source/parallel.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace ecc {

void forEachInParallel(std::size_t count, unsigned jobs, const std::function<void(std::size_t)> &work) {
  std::atomic<std::size_t> next = 0;
  const auto takeTurns = [&] {
    for (std::size_t index = next++; index < count; index = next++) work(index);
  };
  // Where the system has no thread to spare, a helper is deferred, and finds nothing left to do.
  std::vector<std::future<void>> helpers;
  while (helpers.size() + 1 < std::min<std::size_t>(jobs, count))
    helpers.push_back(std::async(std::launch::async | std::launch::deferred, takeTurns));
  takeTurns();
  for (std::future<void> &helper : helpers) helper.get();
}

} // namespace ecc
