// Running a world with players: alone, in lockstep with other machines, or from a demo.
#pragma once

#include <es/checksum.h>
#include <es/sync/demo.h>
#include <es/sync/players.h>
#include <es/sync/transport.h>

namespace es::sync {

namespace detail {
class Role;
} // namespace detail

/// The most players on one machine.
inline constexpr std::size_t kMostLocalPlayers = 16;

struct SessionOptions {
  /// The names of the players at this machine. With none, it only watches or relays.
  std::vector<std::string> players{"Player"};
  /// Host: the class of a player's entity. Null means the only one that the world knows.
  const EntityClass *player_class = nullptr;
  /// Host: the most players on all machines together.
  int max_players = 16;
  /// Host: how many ticks a peer may be behind before the game waits for it.
  int max_lag = 20;
  /// Host: the ticks from one hash to the next, or 0 for none.
  int check_every = 20;
  /// How far `rewind` can go back at once. It costs a snapshot for each tick.
  int rewind_ticks = 0;
  /// Peer: the most ticks that the world runs ahead of the host's word, on a guess.
  int predict_ticks = 0;
  /// Replay: whether to compare the world with the demo's checks.
  bool verify = true;
  /// How long a host waits for a peer that holds the game up, and a peer for a host that is silent.
  std::chrono::milliseconds timeout{5'000};
  /// Host: how long a new peer may take to fetch and load the world.
  std::chrono::milliseconds join_timeout{30'000};
  /// Peer: the largest message that it takes, which must hold a save.
  std::size_t max_message_bytes = std::size_t{64} << 20;
  /// Host: gets a line for each peer that comes or goes, with the reason. It must not use the session.
  std::function<void(const std::string &)> on_notice{};
};

/// The world is not in the state that the demo or the host has.
class Desync : public Error {
public:
  /// `source` is "the demo" or "the host".
  Desync(std::string_view source, std::int64_t tick, std::optional<std::int64_t> last_agreed,
         std::optional<StateDifference> difference);

  /// The first checked tick after which the states differ.
  std::int64_t tick() const { return tick_; }
  /// The checked tick before that one. Nothing if they differ from the start.
  std::optional<std::int64_t> last_agreed() const { return last_agreed_; }
  /// Nothing for a compact demo, or if the host did not send its state when asked.
  const std::optional<StateDifference> &difference() const { return difference_; }

private:
  std::int64_t tick_;
  std::optional<std::int64_t> last_agreed_;
  std::optional<StateDifference> difference_;
};

/// Ticks a world, which must outlive it and which nothing else may change meanwhile; but see `resync`.
///
/// `step` and `poll` throw `es::Error` if a script fails, and the session then goes on. They throw `Desync`
/// if a check fails. A peer also throws when it is refused or loses its host. `running()` tells these apart.
class Session {
public:
  /// Plays on from the world's present state. The players join in the first tick.
  static Session local(World &world, const SessionOptions &options = {});
  /// The same, and relays for the peers that come over the transport.
  static Session host(World &world, std::unique_ptr<Transport> transport, const SessionOptions &options = {});
  /// Loads the host's world when that arrives, so `world` needs the same catalogs, systems and tick rate.
  static Session join(World &world, std::unique_ptr<Transport> transport, const SessionOptions &options = {});
  /// Loads the demo's start at once.
  static Session replay(World &world, const Demo &demo, const SessionOptions &options = {});

  Session(Session &&) noexcept;
  Session &operator=(Session &&) noexcept;
  /// Leaves the game. For a host, that ends it.
  ~Session();

  /// Call this every `tick_length()` seconds, with an action for each of `SessionOptions::players`. Missing
  /// ones are blank and spare ones are ignored. It never blocks, and returns the number of ticks run: one,
  /// except that a host runs none while it waits, and a peer runs all that have arrived.
  int step(std::span<const CPlayerAction> actions = {});
  int step(const CPlayerAction &action) { return step({&action, 1}); }
  /// Serves the network between steps, as in a lobby or a pause, and waits up to `wait` for something to
  /// come. Returns the number of ticks run, which only a peer does here.
  int poll(std::chrono::milliseconds wait = {});

  /// False once the demo is over, or the peer is out of the game.
  bool running() const;
  /// False until a peer has the host's world.
  bool ready() const;
  /// The last tick that is certain. `World::now()` is later while a peer predicts.
  std::int64_t tick() const;
  /// The entity of one of this machine's players, or null while there is none. Ask again after each call.
  CPlayerEntity *player(std::size_t index = 0) const;
  /// Host: how many peers have the world.
  std::size_t peer_count() const;

  /// Starts a new demo from the present state, or for a peer from the first one. With a check in every tick,
  /// a replay names the very tick that differs. Fewer make a smaller demo sooner; 0 checks only the start.
  void record(int check_every = 1);
  void record(DemoKind kind, int check_every = 1);
  /// What has been recorded so far. Throws `es::Error` if nothing has.
  Demo demo() const;

  /// Goes back, and returns by how many ticks: at most `rewind_ticks`, but a replay can go to its start. A
  /// host takes its peers along, and a recording forgets what was undone. Throws `es::Error` for a peer.
  std::int64_t rewind(std::int64_t ticks);
  /// Host: call this after changing or loading the world yourself. The peers get the new state, players
  /// without an entity get one, and a recording starts again.
  void resync();
  /// Host: drops the peer that has this player. Returns false if none has.
  bool drop(INDEX player, const std::string &reason);

private:
  explicit Session(std::unique_ptr<detail::Role> role);

  std::unique_ptr<detail::Role> role_;
};

} // namespace es::sync
