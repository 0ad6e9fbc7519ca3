#pragma once

#include <cstdint>

class CEntity;
class CEntityEvent;

namespace es {

enum class Transition : std::uint8_t {
  Start,  ///< `Initialize` set the stack to the entry of `Main`
  Wait,   ///< a frame entered a wait
  Resume, ///< a frame went past its wait
  Jump,
  Call,
  Return,
};

/// Sees what a world does, and must not change it. Observing does not change what scripts do.
class Observer {
public:
  Observer() = default;
  Observer(const Observer &) = delete;
  Observer &operator=(const Observer &) = delete;
  virtual ~Observer() = default;

  virtual void on_create(const CEntity & /*entity*/) {}
  virtual void on_destroy(const CEntity & /*entity*/) {}
  /// An event was queued.
  virtual void on_send(const CEntity & /*receiver*/, const CEntityEvent & /*event*/) {}
  /// An event is about to be offered: one from the queue or the timer, or one that a transition carries.
  virtual void on_dispatch(const CEntity & /*receiver*/, const CEntityEvent & /*event*/) {}
  /// The stack has just changed.
  virtual void on_transition(const CEntity & /*entity*/, Transition /*transition*/) {}
};

} // namespace es
