// What can be done when a save rests at a wait that the program no longer has, or no longer leads to.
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
  /// The frame could go on, though the present code would not have led there, or `Main` had returned and
  /// would not have now. If nobody decides, the entity stays as it is and the report says so.
  bool is_stale = false;
};

/// A restart clears the timer, and runs when the queue is next drained, before any other event.
enum class Recovery : std::uint8_t {
  Undecided, ///< ask the next in line; if nobody decides, a lost wait is refused
  Refuse,
  RestartProcedure, ///< drops the frames above it; if it is gone or no longer called, its override or its
                    ///< caller restarts, or else `Main`
  RestartMain,      ///< drops all frames, arms and branches
};

} // namespace es
