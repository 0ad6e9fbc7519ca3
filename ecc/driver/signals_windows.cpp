#include "driver/signals.h"

#include <atomic>

#include <windows.h>

namespace ecc {
namespace {

std::atomic<bool> isDeferred = false;
std::atomic<bool> isNoted = false;
std::atomic<int> holds = 0;

/// Windows calls this on a thread of its own, and ends the process unless it returns true.
BOOL WINAPI noteInterruption(DWORD /*event*/) {
  isNoted = true;
  return isDeferred || holds > 0;
}

void listen() { [[maybe_unused]] static const BOOL once = SetConsoleCtrlHandler(noteInterruption, TRUE); }

} // namespace

void deferInterruptions() {
  isDeferred = true;
  listen();
}

bool isInterrupted() { return isNoted; }

void forgetInterruption() { isNoted = false; }

void endIfInterrupted() {
  if (isNoted) ExitProcess(STATUS_CONTROL_C_EXIT);
}

void awaitChild(const std::function<bool()> &hasEnded) {
  while (!isInterrupted() && !hasEnded()) Sleep(5);
  if (isInterrupted()) throw Interrupted();
}

HeldSignals::HeldSignals() {
  ++holds;
  listen();
}

HeldSignals::~HeldSignals() {
  if (--holds == 0 && !isDeferred) endIfInterrupted();
}

} // namespace ecc
