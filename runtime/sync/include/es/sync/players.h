// Ticking a world with its players' actions. `Session` does this for you.
#pragma once

#include <es/sync/PlayerEntity.h>
#include <es/world.h>

#include <string>
#include <vector>

namespace es::sync {

/// Players are numbered from 0 up to, and not including, this.
inline constexpr INDEX kMostPlayers = 255;
/// In bytes. A name has no control characters.
inline constexpr std::size_t kLongestName = 64;

/// All that enters a world from outside in one tick. The lists are applied in this order.
struct TickInput {
  struct Join {
    INDEX player = 0;
    std::string name;
    /// Of the entity to make and initialise, unless one has the player's number already.
    std::string class_name;

    bool operator==(const Join &) const = default;
  };
  struct Action {
    INDEX player = 0;
    CPlayerAction action{};
    /// In ticks.
    std::uint8_t latency = 0;

    bool operator==(const Action &) const = default;
  };

  std::vector<INDEX> leaves{};
  std::vector<Join> joins{};
  /// Players act in the order of their numbers. One who is not listed gets a blank action.
  std::vector<Action> actions{};

  bool operator==(const TickInput &) const = default;
};

/// `world.tick()`, with the input applied as the tick starts. For a number, name, class or action that is not
/// valid, this throws `es::Error` and runs nothing.
void tick(World &world, const TickInput &input);

/// The entities that get actions, by player number. Of several with one number, the oldest counts.
std::vector<CPlayerEntity *> players(const CWorld &world);
inline std::vector<CPlayerEntity *> players(const World &world) { return players(world.script_world()); }

/// Null if no entity has the number.
CPlayerEntity *find_player(const CWorld &world, INDEX player);
inline CPlayerEntity *find_player(const World &world, INDEX player) {
  return find_player(world.script_world(), player);
}

} // namespace es::sync
