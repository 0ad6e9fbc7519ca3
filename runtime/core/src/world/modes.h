#pragma once

#include <cstdint>

namespace es::detail {

/// What a world is in the middle of, as far as that changes what a script's calls do.
enum class Mode : std::uint8_t {
  Rendering = 1,      ///< a random number is an error
  Precaching = 2,     ///< an asset that is loaded is not late
  UpdatingTraits = 4, ///< no entity is freed
  Restoring = 8,      ///< only the snapshot may make an entity, and events are dropped
  Replaced = 32,      ///< a load has taken its place, where its pending defers live on
  Closing = 16,       ///< no entity can be made, and events are dropped
};

class Modes {
public:
  /// Puts a world in a mode for the length of a scope. Scopes nest.
  class Scope {
  public:
    Scope(Modes &modes, Mode mode) : modes_(modes), added_(bit_of(mode) & ~modes.bits_) {
      modes.bits_ |= added_;
    }
    Scope(const Scope &) = delete;
    Scope &operator=(const Scope &) = delete;
    ~Scope() { modes_.bits_ &= ~added_; }

  private:
    Modes &modes_;
    std::uint8_t added_;
  };

  bool has(Mode mode) const { return (bits_ & bit_of(mode)) != 0; }
  bool drops_events() const { return (bits_ & (bit_of(Mode::Restoring) | bit_of(Mode::Closing))) != 0; }
  /// For good.
  void enter(Mode mode) { bits_ |= bit_of(mode); }

private:
  static std::uint8_t bit_of(Mode mode) { return static_cast<std::uint8_t>(mode); }

  std::uint8_t bits_ = 0;
};

} // namespace es::detail
