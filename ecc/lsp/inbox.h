#pragma once

#include <llvm/ADT/SmallString.h>

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <string_view>

namespace ecc::lsp {

using Clock = std::chrono::steady_clock;

enum class Peer : std::uint8_t { Editor, Clangd };

/// Takes the bodies of messages from one thread to another, in order.
///
/// All that crosses is in LLVM's containers, which use malloc. ecc's own heap gives a block to the thread
/// that frees it, and so would grow with each message.
class Inbox {
public:
  struct Letter {
    Peer peer = Peer::Editor;
    llvm::SmallString<0> body;
    /// Nothing more will come from this peer.
    bool isEnd = false;
  };
  using Letters = llvm::SmallVector<Letter, 0>;

  void post(Peer peer, std::string_view body) { add({peer, llvm::StringRef(body), false}); }
  void postEnd(Peer peer) { add({peer, {}, true}); }

  /// All that have come. If there is none, it waits for one, at most until the deadline.
  Letters take(std::optional<Clock::time_point> deadline) {
    std::unique_lock lock(mutex_);
    const auto hasAny = [this] { return !letters_.empty(); };
    if (deadline)
      arrival_.wait_until(lock, *deadline, hasAny);
    else
      arrival_.wait(lock, hasAny);
    Letters taken;
    taken.swap(letters_);
    return taken;
  }

private:
  void add(Letter letter) {
    const std::lock_guard lock(mutex_);
    letters_.push_back(std::move(letter));
    arrival_.notify_one();
  }

  std::mutex mutex_;
  std::condition_variable arrival_;
  Letters letters_;
};

/// The sooner of two moments, where nothing means never.
inline std::optional<Clock::time_point> sooner(std::optional<Clock::time_point> a,
                                               std::optional<Clock::time_point> b) {
  return a && (!b || *a < *b) ? a : b;
}

} // namespace ecc::lsp
