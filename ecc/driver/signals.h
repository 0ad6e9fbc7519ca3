#pragma once

#include <csignal>
#include <functional>

/// Lets ecc tidy up before a signal such as SIGINT, SIGTERM or SIGHUP ends it. On Windows those are Ctrl+C
/// and Ctrl+Break.
namespace ecc {

/// Unwinds the stack to `main`, so that destructors end child processes and remove temporary files.
struct Interrupted {};

/// From now on such a signal is only noted, and `endIfInterrupted` acts on it.
void deferInterruptions();

bool isInterrupted();

/// For a command that has taken the signal as a request, and has met it.
void forgetInterruption();

/// Ends the process by the signal that was noted, if any, so that its parent learns the cause.
void endIfInterrupted();

/// Sleeps until `hasEnded`, which is asked at least whenever a child process ends. Throws `Interrupted`.
void awaitChild(const std::function<bool()> &hasEnded);

/// Keeps such signals waiting for the length of a scope.
class HeldSignals {
public:
  HeldSignals();
  HeldSignals(const HeldSignals &) = delete;
  HeldSignals &operator=(const HeldSignals &) = delete;
  ~HeldSignals();

#ifndef _WIN32
  const sigset_t &maskBefore() const { return maskBefore_; }

private:
  sigset_t maskBefore_;
#endif
};

} // namespace ecc
