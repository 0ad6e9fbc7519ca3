#include <es/sync/enet.h>

#include <es/error.h>

#include <enet/enet.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <limits>
#include <map>
#include <system_error>
#include <utility>

namespace es::sync {
namespace {

using namespace std::chrono_literals;

/// ENet sets aside a packet's whole length when its first fragment comes, so packets are kept small.
constexpr std::size_t kLargestPacket = std::size_t{32} << 10;
/// For each link, what may have arrived out of order.
constexpr std::size_t kMostWaitingBytes = std::size_t{4} << 20;

/// The system counts these, so each transport can have its own.
struct Library {
  Library() {
    if (enet_initialize() != 0) throw Error("ENet cannot start");
  }
  Library(const Library &) = delete;
  Library &operator=(const Library &) = delete;
  ~Library() { enet_deinitialize(); }
};

ENetAddress resolve(const std::string &address, int port, int lowest_port) {
  if (port < lowest_port || port > 65535)
    throw Error("the port must be from " + std::to_string(lowest_port) + " to 65535, not " +
                std::to_string(port));
  ENetAddress result{ENET_HOST_ANY, static_cast<enet_uint16>(port)};
  if (address.empty() || enet_address_set_host(&result, address.c_str()) != 0)
    throw Error("'" + address + "' is neither an IPv4 address nor a known name");
  return result;
}

bool is_loopback(const ENetAddress &address) { return ENET_NET_TO_HOST_32(address.host) >> 24 == 127; }

void disable_timeout(ENetPeer &peer) {
  constexpr enet_uint32 kNever = std::numeric_limits<enet_uint32>::max();
  enet_peer_timeout(&peer, 0, kNever, kNever);
}

/// ENet doubles the wait before each resend without end, so a link would stay silent for as long again as the
/// other end was busy.
void limit_backoff(ENetPeer &peer) {
  const enet_uint32 longest = std::max<enet_uint32>(500, 2 * peer.roundTripTime);
  for (ENetListIterator node = enet_list_begin(&peer.sentReliableCommands);
       node != enet_list_end(&peer.sentReliableCommands); node = enet_list_next(node)) {
    enet_uint32 &wait = reinterpret_cast<ENetOutgoingCommand *>(node)->roundTripTimeout;
    wait = std::min(wait, longest);
  }
}

class Endpoint final : public EnetTransport {
public:
  ~Endpoint() override {
    if (host_ == nullptr) return;
    accepts_ = false;
    while (!links_.empty()) close(links_.begin()->first);
    const auto is_leaving = [](const ENetPeer &peer) {
      return peer.state == ENET_PEER_STATE_DISCONNECT_LATER || peer.state == ENET_PEER_STATE_DISCONNECTING;
    };
    const auto deadline = now() + 1s;
    while (std::ranges::any_of(std::span(host_->peers, host_->peerCount), is_leaving) && now() < deadline)
      receive(5ms);
    enet_host_destroy(host_);
  }

  void listen_on(const std::string &address, int port, int max_links) {
    if (max_links < 1 || max_links > ENET_PROTOCOL_MAXIMUM_PEER_ID)
      throw Error("max_links must be from 1 to " + std::to_string(ENET_PROTOCOL_MAXIMUM_PEER_ID));
    open(resolve(address, port, 0), max_links, "cannot listen on " + address + ":" + std::to_string(port));
    accepts_ = true;
  }

  void connect_to(const std::string &address, int port) {
    const ENetAddress remote = resolve(address, port, 1);
    const std::string failure = "cannot connect to " + address + ":" + std::to_string(port);
    // A game on this machine opens no port to any other.
    open({is_loopback(remote) ? ENET_HOST_TO_NET_32(0x7F000001) : enet_uint32{ENET_HOST_ANY}, 0}, 1, failure);
    ENetPeer *peer = enet_host_connect(host_, &remote, 1, 0);
    if (peer == nullptr) throw Error(failure);
    disable_timeout(*peer);
    links_.emplace(++last_link_, peer);
  }

  std::optional<Event> receive(std::chrono::milliseconds wait) override {
    constexpr int kMostIgnored = 256;
    for (int count = 0; count < kMostIgnored; ++count) {
      ENetEvent event{};
      const auto limit = std::clamp<std::chrono::milliseconds>(std::exchange(wait, {}), 0ms, 1h);
      const int result = enet_host_service(host_, &event, static_cast<enet_uint32>(limit.count()));
      if (result == 0) return watch_links();
      // One oversized datagram, from anyone, is an error to ENet. A link that is really broken times out.
      if (result < 0) continue;
      if (std::optional<Event> ours = translate(event)) return ours;
    }
    return std::nullopt;
  }

  void send(LinkId link, std::span<const std::byte> bytes) override {
    const auto found = links_.find(link);
    if (found == links_.end()) return;
    for (std::size_t at = 0; at < bytes.size(); at += kLargestPacket) {
      ENetPacket *packet = enet_packet_create(&bytes[at], std::min(kLargestPacket, bytes.size() - at),
                                              ENET_PACKET_FLAG_RELIABLE);
      if (packet != nullptr && enet_peer_send(found->second, 0, packet) == 0) continue;
      // The stream must not go on after a gap.
      enet_packet_destroy(packet);
      if (found->second->state == ENET_PEER_STATE_CONNECTED) enet_peer_disconnect_later(found->second, 0);
      return;
    }
  }

  void close(LinkId link) override {
    if (const auto node = links_.extract(link)) enet_peer_disconnect_later(node.mapped(), 0);
  }

  void flush() override { enet_host_flush(host_); }
  void set_timeout(std::chrono::milliseconds timeout) override { timeout_ = timeout; }

  std::string address() const override {
    std::array<char, 64> text{};
    enet_address_get_host_ip(&host_->address, text.data(), text.size());
    return text.data();
  }
  int port() const override { return host_->address.port; }

private:
  void open(const ENetAddress &local, std::size_t max_links, const std::string &failure) {
    host_ = enet_host_create(&local, max_links, 1, 0, 0);
    if (host_ == nullptr) throw Error(failure + ": " + std::generic_category().message(errno));
    host_->maximumPacketSize = kLargestPacket;
    host_->maximumWaitingData = kMostWaitingBytes;
  }

  /// Takes the place of ENet's own timeout, which ends a link without telling the other end, and which blames
  /// that end for a stall here, since it judges before it reads. Call this once all that has come is read.
  std::optional<Event> watch_links() {
    for (ENetPeer &peer : std::span(host_->peers, host_->peerCount)) {
      if (peer.state == ENET_PEER_STATE_DISCONNECTED) continue;
      disable_timeout(peer);
      // This is when the oldest packet that is overdue was sent.
      if (peer.earliestTimeout == 0) continue;
      limit_backoff(peer);
      // The session's timeout starts later than the silence, and should come first since it gives a reason.
      const std::chrono::milliseconds silence(host_->serviceTime - peer.earliestTimeout);
      if (silence / 2 <= timeout_) continue;
      enet_peer_disconnect_now(&peer, 0);
      if (const auto link = link_of(&peer); link != links_.end())
        return Event{Event::Kind::Closed, links_.extract(link).key()};
    }
    return std::nullopt;
  }

  std::map<LinkId, ENetPeer *>::iterator link_of(const ENetPeer *peer) {
    return std::ranges::find(links_, peer, [](const auto &entry) { return entry.second; });
  }

  std::optional<Event> translate(const ENetEvent &event) {
    const std::unique_ptr<ENetPacket, decltype(&enet_packet_destroy)> packet(event.packet,
                                                                             enet_packet_destroy);
    auto link = link_of(event.peer);
    if (link == links_.end() && event.type == ENET_EVENT_TYPE_CONNECT) {
      if (accepts_)
        link = links_.emplace(++last_link_, event.peer).first;
      else
        enet_peer_disconnect_now(event.peer, 0);
    }
    if (link == links_.end()) return std::nullopt;
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
      disable_timeout(*event.peer);
      return Event{Event::Kind::Opened, link->first};
    }
    if (event.type == ENET_EVENT_TYPE_DISCONNECT)
      return Event{Event::Kind::Closed, links_.extract(link).key()};
    const std::span<const std::byte> bytes = std::as_bytes(std::span(packet->data, packet->dataLength));
    return Event{Event::Kind::Data, link->first, {bytes.begin(), bytes.end()}};
  }

  Library library_;
  ENetHost *host_ = nullptr;
  bool accepts_ = false;
  std::chrono::milliseconds timeout_ = 15s;
  std::map<LinkId, ENetPeer *> links_;
  LinkId last_link_ = 0;
};

} // namespace

std::unique_ptr<EnetTransport> EnetTransport::listen(int port, const std::string &address, int max_links) {
  auto endpoint = std::make_unique<Endpoint>();
  endpoint->listen_on(address, port, max_links);
  return endpoint;
}

std::unique_ptr<EnetTransport> EnetTransport::connect(int port, const std::string &address) {
  auto endpoint = std::make_unique<Endpoint>();
  endpoint->connect_to(address, port);
  return endpoint;
}

} // namespace es::sync
