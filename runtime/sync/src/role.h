#pragma once

#include "timeline.h"

#include <es/sync/session.h>

namespace es::sync::detail {

using Milliseconds = std::chrono::milliseconds;

/// Where a session's inputs come from. The functions are those of `Session`, with their arguments checked.
class Role {
public:
  Role(World &world, const SessionOptions &given) : options(given), timeline(world, given.rewind_ticks) {}
  Role(const Role &) = delete;
  Role &operator=(const Role &) = delete;
  virtual ~Role() = default;

  /// There is an action for each of `options.players`.
  virtual int step(std::span<const CPlayerAction> actions) = 0;
  virtual int poll(Milliseconds wait) = 0;
  virtual bool running() const { return true; }
  virtual bool ready() const { return true; }
  virtual std::size_t peer_count() const { return 0; }
  virtual std::int64_t rewind(std::int64_t /*ticks*/) { throw Error("only the host can rewind a game"); }
  virtual void resync() { throw Error("only the host can resync a game"); }
  virtual bool drop(INDEX /*player*/, const std::string & /*reason*/) {
    throw Error("only the host can drop a player");
  }

  const SessionOptions options;
  Timeline timeline;
  /// Those of this machine's players, once they are known.
  std::vector<INDEX> numbers;
};

/// The transport may be null.
std::unique_ptr<Role> make_relay(World &world, std::unique_ptr<Transport> transport,
                                 const SessionOptions &options);
std::unique_ptr<Role> make_peer(World &world, std::unique_ptr<Transport> transport,
                                const SessionOptions &options);
std::unique_ptr<Role> make_playback(World &world, const Demo &demo, const SessionOptions &options);

} // namespace es::sync::detail
