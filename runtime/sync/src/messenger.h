#pragma once

#include "bytes.h"

#include <es/sync/session.h>

#include <map>
#include <memory>

namespace es::sync::detail {

/// Turns a transport's streams into whole messages.
class Messenger {
public:
  struct Item {
    enum class Kind : std::uint8_t {
      Opened,
      Message,
      Closed,
      Oversized, ///< the link must be closed
    };

    Kind kind{};
    LinkId link = 0;
    /// The message, or a sentence about its size.
    std::string text{};
  };

  Messenger(std::unique_ptr<Transport> transport, std::size_t largest_message, const SessionOptions &options);

  std::optional<Item> next(std::chrono::milliseconds wait);
  void send(LinkId link, const ByteWriter &message);
  void close(LinkId link);
  void flush() { transport_->flush(); }

  /// Counts only the time in which this machine was listening, so that a stall here is blamed on nobody else.
  std::chrono::milliseconds now();

private:
  struct Inbox {
    std::string bytes;
    std::size_t taken = 0;
  };

  std::optional<Item> take_message();

  std::unique_ptr<Transport> transport_;
  std::size_t largest_message_;
  std::map<LinkId, Inbox> inboxes_;
  /// The link that got bytes last. No other has a whole message.
  LinkId latest_ = 0;
  std::chrono::steady_clock::time_point last_look_;
  std::chrono::steady_clock::duration listened_{};
};

} // namespace es::sync::detail
