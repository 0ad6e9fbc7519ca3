// What can be done when a save rests at a wait that the program no longer has.
#pragma once

#include <cstdint>
#include <string>

namespace es {

struct LostWait {
  /// As the save names it: `CDoor::Open`.
  std::string procedure;
  /// Empty for a wait without a label.
  std::string label;
  /// Such as "waitevent for ETrigger in loop/if".
  std::string wait;
  /// Why it cannot be resumed.
  std::string reason;
};

/// A restart clears the timer, and runs when the queue is next drained, before any other event.
enum class Recovery : std::uint8_t {
  Undecided, ///< ask the next in line; if nobody decides, refuse
  Refuse,
  RestartProcedure, ///< drops the frames above it; if it is gone, its caller restarts, or else `Main`
  RestartMain,      ///< drops all frames
};

} // namespace es
