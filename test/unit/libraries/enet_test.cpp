// A host and a peer on loopback, with a clock that the test moves.
#include "fixture.h"

#include <es/sync/enet.h>
#include <es/sync/session.h>

#include <enet/enet.h>

namespace {

using namespace es::sync;
using namespace std::chrono_literals;

class Busy : public testing::Test {
protected:
  /// Gives a session the test's clock.
  class Clocked final : public Transport {
  public:
    Clocked(std::unique_ptr<Transport> inner, const std::chrono::steady_clock::time_point &clock)
        : inner_(std::move(inner)), clock_(clock) {}
    std::optional<Event> receive(std::chrono::milliseconds wait) override { return inner_->receive(wait); }
    void send(LinkId link, std::span<const std::byte> bytes) override { inner_->send(link, bytes); }
    void close(LinkId link) override { inner_->close(link); }
    void flush() override { inner_->flush(); }
    void set_timeout(std::chrono::milliseconds timeout) override { inner_->set_timeout(timeout); }
    std::chrono::steady_clock::time_point now() const override { return clock_; }

  private:
    std::unique_ptr<Transport> inner_;
    const std::chrono::steady_clock::time_point &clock_;
  };

  Busy() {
    SessionOptions options{.timeout = 60s, .join_timeout = 60s};
    options.on_notice = [this](const std::string &line) { notice = line; };
    std::unique_ptr<EnetTransport> listener = EnetTransport::listen(0);
    const int port = listener->port();
    host = Session::host(server.world, std::make_unique<Clocked>(std::move(listener), clock), options);
    peer =
        Session::join(client.world, std::make_unique<Clocked>(EnetTransport::connect(port), clock), options);
    play(2s);
  }

  /// Calls `step` once for each tick of the time.
  void pass(std::chrono::milliseconds time, const std::function<void()> &step) {
    for (; time > 0ms; time -= 50ms) {
      clock += 50ms;
      enet_time_set(enet_time_get() + 50);
      step();
    }
  }

  void play(std::chrono::milliseconds time) {
    pass(time, [&] {
      host->step();
      peer->step();
    });
  }

  void expect_that_both_play_on() {
    const std::int64_t before = peer->tick();
    play(5s);
    EXPECT_EQ(host->peer_count(), 1U) << notice;
    EXPECT_GT(peer->tick(), before + 40);
  }

  std::chrono::steady_clock::time_point clock;
  Stage server;
  Stage client;
  std::string notice;
  std::optional<Session> host;
  std::optional<Session> peer;
};

TEST_F(Busy, EitherEndHasAsLongAsTheSessionSays) {
  for (const auto time : {12s, 55s}) {
    pass(time, [&] { host->step(); });
    expect_that_both_play_on();
    pass(time, [&] { peer->step(); });
    expect_that_both_play_on();
  }
}

TEST_F(Busy, AStallHereIsNotBlamedOnTheOtherEnd) {
  host->step();
  peer->step();
  pass(600s, [] {});
  expect_that_both_play_on();
}

TEST_F(Busy, APeerThatIsDroppedLearnsWhy) {
  pass(65s, [&] { host->step(); });
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "it did not answer for 60000 ms", notice);
  EXPECT_FAILS(play(3s), "the host dropped this peer: it did not answer for 60000 ms");
}

TEST_F(Busy, ASilentPeerIsLetGoInAPauseToo) {
  pass(115s, [&] { host->poll(); });
  EXPECT_EQ(host->peer_count(), 1U);
  pass(10s, [&] { host->poll(); });
  EXPECT_EQ(host->peer_count(), 0U);
}

} // namespace
