#include "watched_run.h"

#include <es/detail/watch_protocol.h>

#include <csignal>
#include <filesystem>
#include <thread>
#include <utility>

#ifndef _WIN32
#include <unistd.h>
#endif

namespace es::detail {
namespace {

volatile std::sig_atomic_t is_interrupted = 0;

/// A second one kills, in case a script hangs.
void note_interruption(int signal) {
  is_interrupted = 1;
  std::signal(signal, SIG_DFL);
}

long parent_process() {
#ifndef _WIN32
  return getppid();
#else
  return 0;
#endif
}

} // namespace

WatchedRun::WatchedRun(std::string folder, const World &world)
    : folder_(std::move(folder)), parent_(parent_process()), pacer_(world) {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, note_interruption);
#ifdef SIGHUP
  // Under nohup it stays ignored.
  if (std::signal(SIGHUP, note_interruption) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
#endif
}

bool WatchedRun::is_over() const {
  std::error_code ignored;
  return is_interrupted != 0 || std::filesystem::exists(folder_ + kStopRequestFile, ignored) ||
         parent_process() != parent_ || !std::filesystem::exists(folder_, ignored);
}

bool WatchedRun::await_tick() {
  constexpr double kLongestSleep = 0.05;
  while (due_ == 0 && !is_over()) {
    std::this_thread::sleep_for(
        std::chrono::duration<double>(std::min(pacer_.seconds_to_next_tick(), kLongestSleep)));
    const Clock::time_point now = Clock::now();
    due_ = pacer_.advance(std::chrono::duration<double>(now - std::exchange(last_look_, now)).count());
  }
  return !is_over() && due_-- > 0;
}

} // namespace es::detail
