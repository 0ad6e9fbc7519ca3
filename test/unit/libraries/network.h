#pragma once

#include <es/sync/transport.h>

#include <deque>
#include <map>

/// Delivers bytes some steps late, in small pieces. Each peer has one link.
class Network {
public:
  using LinkId = es::sync::LinkId;
  using Transport = es::sync::Transport;

  class End final : public Transport {
  public:
    End(Network &network, LinkId own) : network_(network), own_(own) {}
    std::optional<Event> receive(std::chrono::milliseconds /*wait*/) override {
      auto &inbox = network_.inboxes_[own_];
      if (inbox.empty() || inbox.front().first > network_.clock) return std::nullopt;
      Event event = std::move(inbox.front().second);
      inbox.pop_front();
      return event;
    }
    void send(LinkId link, std::span<const std::byte> bytes) override {
      for (std::size_t at = 0; at < bytes.size(); at += 37) {
        const auto piece = bytes.subspan(at, std::min<std::size_t>(37, bytes.size() - at));
        network_.post(own_ == 0 ? link : 0, {Event::Kind::Data, link, {piece.begin(), piece.end()}});
      }
    }
    void close(LinkId link) override { network_.post(own_ == 0 ? link : 0, {Event::Kind::Closed, link}); }
    std::chrono::steady_clock::time_point now() const override {
      return std::chrono::steady_clock::time_point(network_.clock * std::chrono::milliseconds(50));
    }

  private:
    Network &network_;
    LinkId own_;
  };

  std::unique_ptr<End> host() { return std::make_unique<End>(*this, 0); }
  std::unique_ptr<End> connect() {
    ++links_;
    for (const LinkId end : {LinkId{0}, links_}) post(end, {Transport::Event::Kind::Opened, links_});
    return std::make_unique<End>(*this, links_);
  }

  int clock = 0;
  int delay = 0;

private:
  void post(LinkId to, Transport::Event event) { inboxes_[to].emplace_back(clock + delay, std::move(event)); }

  LinkId links_ = 0;
  std::map<LinkId, std::deque<std::pair<int, Transport::Event>>> inboxes_;
};
