#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace es::sync {

/// Names one link of a transport, and is never used for another.
using LinkId = std::uint64_t;

/// Reliable, ordered streams of bytes: a link to each peer for a host, and one to the host for a peer. The
/// bytes may arrive in pieces of any size. A link that fails is reported as closed, not by an exception.
class Transport {
public:
  struct Event {
    enum class Kind : std::uint8_t { Opened, Data, Closed };

    Kind kind{};
    LinkId link = 0;
    std::vector<std::byte> bytes{};
  };

  Transport() = default;
  Transport(const Transport &) = delete;
  Transport &operator=(const Transport &) = delete;
  virtual ~Transport() = default;

  /// The next event, or nothing if none comes within `wait`.
  virtual std::optional<Event> receive(std::chrono::milliseconds wait) = 0;
  /// Must not block. Does nothing on a link that is closed.
  virtual void send(LinkId link, std::span<const std::byte> bytes) = 0;
  /// Ends the link after what has been sent. Its later events are ignored.
  virtual void close(LinkId link) = 0;
  /// Nothing more will be sent for now, so what was held back should go.
  virtual void flush() {}
  /// A session says how long it is willing to wait. A transport that gives up on silent links must wait
  /// longer.
  virtual void set_timeout(std::chrono::milliseconds /*timeout*/) {}
  /// The clock for timeouts, which a simulated network can replace.
  virtual std::chrono::steady_clock::time_point now() const { return std::chrono::steady_clock::now(); }
};

} // namespace es::sync
