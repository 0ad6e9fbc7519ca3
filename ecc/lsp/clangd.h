#pragma once

#include "driver/process.h"
#include "lsp/inbox.h"
#include "lsp/transport.h"

#include <functional>
#include <map>
#include <thread>

namespace ecc::lsp {

/// A running clangd. No call waits for it: what it says arrives in the inbox, and is then given to `take`.
class Clangd {
public:
  /// Gets the result, which is null if there is none, and whether clangd has answered at all.
  using Answer = std::function<void(const json::Value &result, bool isHeard)>;
  using Patience = std::optional<Clock::duration>;

  /// Throws `ToolchainError` if the program cannot be started.
  Clangd(const std::string &program, Inbox &inbox);
  Clangd(const Clangd &) = delete;
  Clangd &operator=(const Clangd &) = delete;
  ~Clangd();

  void notify(llvm::StringRef method, json::Object params);
  /// `answer` is called once: with the result, or when the patience ends, `isWanted` fails or `giveUp` is
  /// called.
  void request(llvm::StringRef method, json::Object params, Patience patience, Answer answer,
               std::function<bool()> isWanted = nullptr);

  /// Passes on the result that a message of clangd's holds, if it holds one.
  void take(const json::Value &message);
  /// Ends the requests that have waited enough. Returns false if clangd hangs.
  bool checkTime();
  std::optional<Clock::time_point> nextCheck() const;
  /// Ends all requests.
  void giveUp();

private:
  struct Request {
    Clock::time_point asked;
    Patience patience;
    /// Null once it has been called.
    Answer answer;
    std::function<bool()> isWanted;
  };

  void send(json::Object message);

  ChildProcess process_;
  Inbox outbox_;
  std::thread reader_, writer_;
  /// Those that clangd has not answered, oldest first.
  std::map<std::int64_t, Request> requests_;
  std::int64_t lastId_ = 0;
  Clock::time_point lastHeard_ = Clock::now();
  /// When it was asked for a sign of life that has not come yet.
  std::optional<Clock::time_point> prodded_;
};

} // namespace ecc::lsp
