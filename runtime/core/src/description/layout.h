// Where the values of a class, a trait, a frame or an event lie. A layout is compiled once from the tables of
// es/reflection.h, so that a walk searches nothing.
#pragma once

#include "description/values.h"

#include <array>
#include <memory>
#include <unordered_map>

namespace es::detail {

/// A property, a kept local or a member of an event.
struct ValueSlot {
  const char *name;
  /// The class, trait, procedure or event that declares it.
  const char *owner;
  const ValueType *type;
  std::ptrdiff_t offset;
  /// False for a transient property, and for a local that is out of scope. Only a copy takes those along.
  bool is_state;
  bool is_networked = false;
  /// Null unless it is a local.
  const Local *local = nullptr;
  /// The name, with whatever it takes to tell it from the entity's other fields. It never changes.
  std::string field_name{};

  void *in(void *object) const { return static_cast<char *>(object) + offset; }
};

/// A part of a slot, or of several in a row, that can be handled at once. Structs and arrays are taken apart.
struct Step {
  enum class Kind : std::uint8_t {
    Bytes,  ///< numbers, as they lie in memory
    Floats, ///< these and the next are told from other numbers only in `by_name` and `networked`
    Index,
    Reference,
    String,
    Other, ///< for a `ValueVisitor`
  };

  Kind kind;
  /// Of the first slot that it is part of.
  std::uint32_t slot;
  std::ptrdiff_t offset;
  std::size_t size;
  const ValueType *type;

  void *in(void *object) const { return static_cast<char *>(object) + offset; }
};

/// Some of a layout's slots, in some order.
struct Plan {
  std::vector<const ValueSlot *> slots;
  std::vector<Step> steps;
  /// How an image describes these slots, and a hash of that. They are filled in on first use.
  mutable std::shared_ptr<const std::string> shape;
  mutable std::uint64_t shape_key = 0;
};

struct Layout {
  /// Demos hold these numbers.
  enum class Kind : std::uint8_t { Class, Trait, Frame, Event };

  /// Such as "the property m_fSpeed".
  std::string describe(const ValueSlot &slot) const;

  /// Calls `change` with each `CEntityPointer` in any slot.
  template <class Change> void for_each_reference(void *object, const Change &change) const {
    for (const ValueSlot &slot : slots) ReferenceVisitor(change).visit(*slot.type, slot.in(object));
  }

  Kind kind{};
  /// Such as `CDoor`, or `CDoor::Open, state 3`.
  std::string title;
  /// Counts from 0 in each `Layouts`.
  std::size_t index = 0;
  /// As declared, a class's before its base's.
  std::vector<ValueSlot> slots;

  /// The slots that are state, in that order.
  Plan declared;
  /// The same by name, so that a result does not depend on the order of declarations. That of an event is not
  /// sorted, since its text is not.
  Plan by_name;
  Plan networked;

  /// The one for its kind is set.
  const EntityClass *entity_class = nullptr;
  const TraitType *trait = nullptr;
  const State *state = nullptr;
  const EventType *event = nullptr;
  /// Whether it is of a class that has health.
  bool is_live = false;
};

/// The kept locals that are state while a frame is here.
std::vector<const Local *> locals_at(const State &state);

/// The layouts that a world has needed so far. They depend on the program alone, and never move.
class Layouts {
public:
  const Layout &of(CEntity &entity) { return find(&entity.GetClass(), entity); }
  const Layout &of(const TraitType &type, CTrait &trait) { return find(&type, type, trait); }
  const Layout &of(const Frame &frame) { return find(frame.state, frame); }
  const Layout &of(const EventType &type, CEntityEvent &event) { return find(&type, type, event); }

private:
  struct Recent {
    const void *table = nullptr;
    const Layout *layout = nullptr;
  };

  template <class... Sample> const Layout &find(const void *table, Sample &...sample) {
    Recent &recent = recent_[reinterpret_cast<std::uintptr_t>(table) / 16 % recent_.size()];
    if (recent.table != table) [[unlikely]]
      recent = {table, &compiled(sample...)};
    return *recent.layout;
  }

  // The tables give addresses rather than offsets, so these need an object to measure.
  const Layout &compiled(CEntity &entity);
  const Layout &compiled(const TraitType &type, CTrait &trait);
  const Layout &compiled(const Frame &frame);
  const Layout &compiled(const EventType &type, CEntityEvent &event);
  template <class Fill> const Layout &compiled_once(const void *table, void *object, const Fill &fill);

  std::array<Recent, 256> recent_{};
  std::unordered_map<const void *, Layout> layouts_;
};

} // namespace es::detail
