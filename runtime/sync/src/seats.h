#pragma once

#include <es/sync/players.h>

namespace es::sync::detail {

/// A host's record of who plays under which number, from which it makes each tick's input.
class Seats {
public:
  Seats(int count, std::string class_name) : seats_(count), class_name_(std::move(class_name)) {}

  std::size_t free_count() const;
  /// Sets the lowest free numbers aside. There must be enough.
  std::vector<INDEX> reserve(const std::vector<std::string> &names);
  /// The player joins in the next tick.
  void admit(INDEX player) { seats_[player].state = State::Joining; }
  /// The player leaves in the next tick, and the number is free.
  void release(INDEX player);
  /// The newest action counts, and is repeated until another comes. No press of a button is lost.
  void act(INDEX player, const CPlayerAction &action, std::uint64_t latency);

  TickInput next_input() const;
  /// `next_input()` has been applied in this tick.
  void commit(std::int64_t tick);

  /// The world has gone back to a tick, so later joins and leaves must come again.
  void rewind_to(std::int64_t tick);
  /// The world may have any players or none.
  void forget_world();

private:
  enum class State : std::uint8_t { Free, Reserved, Joining, Playing };
  struct Seat {
    State state = State::Free;
    std::string name;
    CPlayerAction action;
    /// The buttons of all actions since the last tick.
    ULONG pressed = 0;
    std::uint8_t latency = 0;
    /// Whether the world has a player with this number who is still there, or whose leave is due.
    bool is_in_world = false;
    bool must_leave = false;
    std::int64_t joined_at = -1;
    std::int64_t left_at = -1;
  };

  std::vector<Seat> seats_;
  std::string class_name_;
};

} // namespace es::sync::detail
