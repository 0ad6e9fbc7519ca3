#include "watched_run.h"

#include <es/saves.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <thread>

#if __has_include(<unistd.h>)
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
#if __has_include(<unistd.h>)
  return getppid();
#else
  return 0;
#endif
}

} // namespace

WatchedRun::WatchedRun(std::string folder, World &world)
    : folder_(std::move(folder)), world_(world), parent_(parent_process()) {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, note_interruption);
#ifdef SIGHUP
  // Under nohup it stays ignored.
  if (std::signal(SIGHUP, note_interruption) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
#endif
  if (std::ifstream progress(progress_path()); progress)
    is_continued_ = static_cast<bool>(progress >> last_tick_ >> has_failed_);
}

void WatchedRun::end_after(std::int64_t ticks) {
  last_tick_ = world_.now() + std::min(ticks, last_tick_ - world_.now());
}

bool WatchedRun::await_tick() {
  std::error_code ignored;
  if (is_interrupted != 0 || std::filesystem::exists(folder_ + kStopRequestFile, ignored)) return false;
  if (world_.now() >= last_tick_ || parent_process() != parent_ || !std::filesystem::exists(folder_, ignored))
    return false;
  const std::chrono::duration<double> length(world_.tick_length());
  // Time lost to a slow tick or a stopped process is not made up for in a rush.
  due_ = std::max(due_ + std::chrono::duration_cast<Clock::duration>(length), Clock::now());
  std::this_thread::sleep_until(due_);
  return true;
}

bool WatchedRun::take_handover_request() const {
  std::error_code ignored;
  return std::filesystem::remove(folder_ + kHandoverRequestFile, ignored);
}

void WatchedRun::hand_over() const {
  save_file(world_, save_path());
  std::ofstream progress(progress_path());
  if (!(progress << last_tick_ << ' ' << has_failed_ << '\n' << std::flush))
    throw Error(progress_path() + ": cannot write the file");
}

} // namespace es::detail
