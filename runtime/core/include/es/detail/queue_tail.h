// The end of a world's event queue, which `SendEvent` fills without a call.
#pragma once

#include <cstddef>

class CEntity;
class CEntityEvent;

namespace es::detail {

struct QueuedEvent {
  CEntity *receiver;
  CEntityEvent *event;
};

struct QueueTail {
  /// Where the next event's copy goes, and how many bytes senders may take from there by themselves. There is
  /// a spare entry for each event that fits.
  std::byte *cursor = nullptr;
  std::size_t open_room = 0;
  QueuedEvent *entries = nullptr;
  std::size_t count = 0;
};

} // namespace es::detail
