// The messages between a host and its peers.
//
// A message is a u32 length, and then that many bytes: its type and the parts listed here. `Start` and `Tick`
// are the turns. A peer says how far it is by the number of turns that it has taken, since after a rewind a
// tick's number comes again.
#pragma once

#include "bytes.h"

#include <chrono>

namespace es::sync::detail {

inline constexpr std::string_view kProtocolMark = "ESSYNC";
/// A host refuses any other. The start of `Hello`, and `Bye`, stay as they are so that it can say so.
inline constexpr std::uint32_t kProtocolVersion = 2;

/// Holds the longest `Hello` and the longest `Act`.
inline constexpr std::size_t kLargestPeerMessage = 2048;
/// A host that has nothing to say for this long sends `Alive`.
inline constexpr std::chrono::milliseconds kHeartbeat{250};
/// The most messages in one call, so that a flood cannot keep the caller from its frame.
inline constexpr int kMostMessagesAtOnce = 4096;

enum class Message : std::uint8_t {
  // From a peer
  Hello = 1, ///< the mark, u32 version, varint count, and a blob for each player's name
  Progress,  ///< varint turns
  Act,       ///< varint turns, and an action for each of its players
  Mismatch,  ///< varint turns, of which the last failed its check

  // From the host
  Start = 16, ///< varint `Act`s used, u8 is a rewind, blob of player numbers, u64 hash, the systems that are
              ///< running or suspended, and a save
  Tick,       ///< varint `Act`s used, the input, and a u64 hash if one is due
  State,      ///< the answer to `Mismatch`: the image, as changes from an empty one
  Bye,        ///< nothing if the game is over, or else why the peer is dropped
  Alive,
};

inline ByteWriter begin_message(Message type) {
  ByteWriter out;
  out.u8(static_cast<std::uint8_t>(type));
  return out;
}

} // namespace es::sync::detail
