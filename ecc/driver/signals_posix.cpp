#include "driver/signals.h"

namespace ecc {
namespace {

constexpr int kInterruptions[]{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};

volatile std::sig_atomic_t notedSignal = 0;

} // namespace

void deferInterruptions() {
  for (const int signal : kInterruptions) {
    const auto before = std::signal(signal, [](int received) { notedSignal = received; });
    // As under nohup. A shell also ignores SIGINT for a background job, whose owner may still send it.
    if (before == SIG_IGN && signal != SIGINT) std::signal(signal, SIG_IGN);
  }
  // Only a signal that has a handler wakes `awaitChild`.
  std::signal(SIGCHLD, [](int) {});
}

bool isInterrupted() { return notedSignal != 0; }

void forgetInterruption() { notedSignal = 0; }

void endIfInterrupted() {
  const int signal = notedSignal;
  if (signal == 0) return;
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void awaitChild(const std::function<bool()> &hasEnded) {
  // Held between the questions and the sleep, or one could come just then and be slept through.
  const HeldSignals held;
  sigset_t whileAsleep = held.maskBefore();
  sigdelset(&whileAsleep, SIGCHLD);
  while (!isInterrupted() && !hasEnded()) sigsuspend(&whileAsleep);
  if (isInterrupted()) throw Interrupted();
}

HeldSignals::HeldSignals() {
  sigset_t held;
  sigemptyset(&held);
  sigaddset(&held, SIGCHLD);
  for (const int signal : kInterruptions) sigaddset(&held, signal);
  pthread_sigmask(SIG_BLOCK, &held, &maskBefore_);
}

HeldSignals::~HeldSignals() { pthread_sigmask(SIG_SETMASK, &maskBefore_, nullptr); }

} // namespace ecc
