// Demos, and lockstep over a simulated network.
#include "fixture.h"
#include "network.h"

#include "Runner.h"

#include <es/sync/session.h>

#include <filesystem>
#include <random>

namespace {

using namespace es::sync;
using namespace std::chrono_literals;

class Demos : public OnStage {
protected:
  Demo record(int ticks, int check_every = 1) {
    build_track(world);
    Session session = Session::local(world, {.players = {"Ann", "Bo"}});
    session.record(check_every);
    for (int tick = 0; tick < ticks; ++tick)
      session.step(std::array{action_for(0, tick), action_for(1, tick)});
    return session.demo();
  }

  Stage viewer;
};

TEST_F(Demos, ReplayExactlyAndRewind) {
  Session replay = Session::replay(viewer.world, Demo::load(record(100).save()), {.rewind_ticks = 5});
  for (const int back : {0, 3, 60}) {
    EXPECT_EQ(replay.rewind(back), back);
    while (replay.running()) replay.step();
    EXPECT_EQ(viewer.world.now(), 100);
    EXPECT_EQ(es::checksum(viewer.world), es::checksum(world));
  }
  EXPECT_EQ(dynamic_cast<CRunner &>(*find_player(viewer.world, 1)).m_ctActions, 100);
}

TEST_F(Demos, AMismatchNamesTheFirstTickEntityAndField) {
  Session replay = Session::replay(viewer.world, record(50));
  for (int tick = 0; tick < 30; ++tick) replay.step();
  dynamic_cast<CRunner &>(*find_player(viewer.world, 1)).m_ctActions = 7;
  EXPECT_EQ(error_of([&] { replay.step(); }),
            "the world differs from the demo at tick 31: CRunner #9: m_ctActions is 8, and should be 31");
}

TEST_F(Demos, TheLastTickIsCheckedToo) {
  Session replay = Session::replay(viewer.world, Demo::load(record(30, 20).save()));
  for (int tick = 0; tick < 29; ++tick) replay.step();
  dynamic_cast<CRunner &>(*find_player(viewer.world, 1)).m_ctActions = 7;
  EXPECT_FAILS(replay.step(), "differs from the demo at tick 30, and last agreed at tick 20");
}

TEST_F(Demos, ADamagedFileIsRefused) {
  const std::vector<std::byte> bytes = record(3, 0).save();
  EXPECT_FAILS(Demo::load(std::span(bytes).first(bytes.size() - 1)), "the demo is truncated");
  EXPECT_FAILS(Demo::load(es::save(world)), "this is no demo");
  for (std::size_t at = 0; at < bytes.size(); at += 13) {
    std::vector<std::byte> damaged = bytes;
    damaged[at] ^= std::byte{1};
    EXPECT_THROW(Demo::load(damaged), es::Error) << at;
  }
}

// It was recorded by g++ 12 at -O2, so under any other compiler this also compares the two.
TEST_F(Demos, TheCommittedDemoReplaysWithEqualChecksums) {
  Session replay = Session::replay(viewer.world, Demo::load_file(VERSIONS_DIR "/1.demo"));
  while (replay.running()) replay.step();
  EXPECT_EQ(viewer.world.now(), 2000);
}

TEST_F(Demos, EachVersionReplaysAndIsWrittenBackAsItWas) {
  for (std::uint32_t version = 1; version <= kDemoFormatVersion; ++version) {
    const std::string path = VERSIONS_DIR "/" + std::to_string(version) + ".demo";
    const Demo demo = Demo::load_file(path);
    EXPECT_EQ(demo.save().size(), std::filesystem::file_size(path));
    Session replay = Session::replay(viewer.world, Demo::load(demo.save()));
    for (int tick = 0; tick < 50; ++tick) replay.step();
    static_cast<CRunner *>(find_player(viewer.world, 0))->m_ctActions = -7;
    const std::string message = error_of([&] {
      while (replay.running()) replay.step();
    });
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "m_ctActions is ", message) << version;
  }
}

TEST_F(Demos, ACompactOneNamesTheTick) {
  build_track(world);
  Session session = Session::local(world, {.players = {"Ann"}});
  session.record(DemoKind::Compact);
  const std::size_t at_start = session.demo().save().size();
  for (int tick = 0; tick < 100; ++tick) session.step(action_for(0, tick));
  const std::vector<std::byte> bytes = session.demo().save();
  EXPECT_LT(bytes.size() - at_start, 100U * 48);

  Session replay = Session::replay(viewer.world, Demo::load(bytes));
  for (int tick = 0; tick < 60; ++tick) replay.step();
  static_cast<CRunner *>(find_player(viewer.world, 0))->m_fScore += 1;
  EXPECT_EQ(error_of([&] { replay.step(); }), "the world differs from the demo at tick 61");
}

TEST_F(Demos, AnActionThatIsNoNumberIsRefusedBeforeTheTick) {
  Session session = Session::local(world);
  EXPECT_THROW(session.step(CPlayerAction{.pa_vTranslation = {NAN, 0, 0}}), es::Error);
  EXPECT_EQ(world.now(), 0);
}

class Lockstep : public OnStage {
protected:
  struct Peer : Stage {
    std::optional<Session> session;
  };

  Lockstep() {
    build_track(world);
    host = Session::host(world, network.host(),
                         {.players = {"Host"},
                          .max_players = 3,
                          .check_every = 1,
                          .rewind_ticks = 10,
                          .on_notice = [this](const std::string &line) { notices += line + "; "; }});
  }

  Peer &join(const std::string &name, int predict_ticks = 0) {
    Peer &peer = peers.emplace_back();
    peer.session =
        Session::join(peer.world, network.connect(), {.players = {name}, .predict_ticks = predict_ticks});
    return peer;
  }

  void play(int steps) {
    for (; steps > 0; --steps, ++network.clock) {
      host->step(action_for(0, network.clock));
      int player = 0;
      for (Peer &peer : peers)
        if (peer.session) peer.session->step(action_for(++player, network.clock));
    }
  }

  Network network;
  std::string notices;
  std::optional<Session> host;
  std::deque<Peer> peers;
};

TEST_F(Lockstep, ALateJoinerGetsTheWorldAndALeaverGetsDisconnect) {
  Peer &early = join("Early");
  play(50);
  Peer &late = join("Late");
  play(50);
  EXPECT_EQ(players(world).size(), 3U);
  EXPECT_EQ(es::checksum(late.world), es::checksum(world));
  EXPECT_EQ(es::checksum(early.world), es::checksum(world));
  EXPECT_STREQ(late.session->player()->GetPlayerName(), "Late");
  join("Fourth");
  EXPECT_FAILS(play(5), "the host dropped this peer: the game is full");
  early.session.reset();
  play(5);
  EXPECT_EQ(run(), "Early left; ");
  EXPECT_EQ(late.run(), "Early left; ");
  EXPECT_EQ(es::checksum(late.world), es::checksum(world));
}

TEST_F(Lockstep, WaitsForASilentPeerAndThenDropsIt) {
  Peer &silent = join("Silent");
  play(5);
  const Session frozen = *std::exchange(silent.session, std::nullopt);
  play(60);
  EXPECT_EQ(world.now(), 25);
  play(100);
  EXPECT_EQ(notices, "'Silent' joined; 'Silent' was dropped: it did not answer for 5000 ms; ");
  EXPECT_EQ(run(), "Silent left; ");
}

TEST_F(Lockstep, BadMessagesDropOnlyTheirSender) {
  Peer &good = join("Good");
  std::mt19937 random(1);
  for (LinkId link = 2; link < 200; ++link) {
    std::vector<std::byte> bytes(4 + random() % 40);
    for (std::byte &byte : bytes) byte = static_cast<std::byte>(random() % 8);
    // Every other one has the right length, and the rest claim a huge one.
    for (int at = 0; at < 4; ++at)
      bytes[at] = static_cast<std::byte>(link % 2 == 0 ? (bytes.size() - 4) >> (8 * at) : 0x7F);
    network.connect()->send(link, bytes);
    notices.clear();
    play(1);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "a peer was dropped: ", notices);
  }
  EXPECT_EQ(host->peer_count(), 1U);
  EXPECT_EQ(world.now(), 198);
  EXPECT_EQ(es::checksum(good.world), es::checksum(world));
}

TEST_F(Lockstep, APeerThatDiffersLearnsWhere) {
  const Peer &cheat = join("Cheat");
  play(10);
  dynamic_cast<CRunner &>(*find_player(cheat.world, 0)).m_ctActions = 0;
  EXPECT_EQ(error_of([&] { play(5); }),
            "the world differs from the host at tick 11: CRunner #8: m_ctActions is 1, and should be 11");
  EXPECT_FALSE(cheat.session->running());
}

TEST_F(Lockstep, TheHostTakesItsPeersAlongWhenItRewindsOrLoads) {
  Peer &peer = join("Peer");
  play(20);
  const std::vector<std::byte> saved = es::save(world);
  play(20);
  EXPECT_EQ(host->rewind(99), 10);
  play(1);
  EXPECT_EQ(peer.world.now(), 31);
  es::load(world, saved);
  host->resync();
  play(5);
  EXPECT_EQ(peer.world.now(), 25);
  EXPECT_EQ(es::checksum(peer.world), es::checksum(world));
  EXPECT_EQ(players(world).size(), 2U);
}

TEST_F(Lockstep, PredictionShowsAnActionAtOnceAndRollsBackAWrongGuess) {
  network.delay = 3;
  Peer &peer = join("Peer", 10);
  play(30);
  // Six ticks are on their way, there and back.
  EXPECT_EQ(peer.world.now(), peer.session->tick() + 6);

  std::map<std::int64_t, FLOAT3D> guessed_own;
  std::map<std::int64_t, FLOAT3D> guessed_host;
  int right_own = 0;
  int wrong_host = 0;
  for (int step = 0; step < 60; ++step) {
    // Each certain tick is checked against the host's, so a guess that left a trace would throw.
    play(1);
    guessed_own[peer.world.now()] = peer.session->player()->en_vDesiredTranslationRelative;
    guessed_host[peer.world.now()] = place_of(*find_player(peer.world, 0));
    if (!guessed_own.contains(world.now())) continue;
    right_own += guessed_own[world.now()] == find_player(world, 1)->en_vDesiredTranslationRelative ? 1 : 0;
    wrong_host += guessed_host[world.now()] != place_of(*host->player()) ? 1 : 0;
    EXPECT_EQ(guessed_own[peer.world.now()], action_for(1, network.clock - 1).pa_vTranslation);
  }
  EXPECT_EQ(right_own, 57);
  EXPECT_GT(wrong_host, 10);
}

} // namespace
