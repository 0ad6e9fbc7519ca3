// A transport over UDP, through ENet. Link ecc::enet.
#pragma once

#include <es/sync/transport.h>

#include <memory>
#include <string>

namespace es::sync {

/// IPv4, with neither encryption nor authentication. Destroying it waits up to a second for what was sent to
/// arrive. It closes a link that has been silent for twice the time of `set_timeout`, or else for 30 seconds.
class EnetTransport : public Transport {
public:
  /// For a host. Only this machine can reach the default address, and "0.0.0.0" lets every network in. Port 0
  /// takes any that is free. Throws `es::Error` if it cannot listen.
  static std::unique_ptr<EnetTransport> listen(int port, const std::string &address = "127.0.0.1",
                                               int max_links = 32);
  /// For a peer. It does not wait for the host. Throws `es::Error` if the address is not known.
  static std::unique_ptr<EnetTransport> connect(int port, const std::string &address = "127.0.0.1");

  /// The address and the port of this end.
  virtual std::string address() const = 0;
  virtual int port() const = 0;
};

} // namespace es::sync
