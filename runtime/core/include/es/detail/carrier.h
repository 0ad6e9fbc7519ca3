// How arguments and results get from one frame to another.
#pragma once

#include <es/event.h>

namespace es::detail {

/// No declared event has this code, and nothing that has it is ever queued.
inline constexpr SLONG kCarrierCode = static_cast<SLONG>(0x80000000);

/// The result of a procedure that has none.
struct Nothing {};

class AnyCarrier : public CEntityEvent {
protected:
  explicit AnyCarrier(const void *type) : CEntityEvent(kCarrierCode), type_(type) {}

  template <class T> friend class Carrier;
  const void *type_;
};

template <class T> class Carrier final : public AnyCarrier {
public:
  explicit Carrier(T &&given) : AnyCarrier(&type_tag), value(static_cast<T &&>(given)) {}

  /// Null if the event carries no `T`. The receiver may move the value out.
  static T *value_in(const CEntityEvent &event) {
    if (event.ee_slEvent != kCarrierCode || static_cast<const AnyCarrier &>(event).type_ != &type_tag)
      return nullptr;
    return &const_cast<Carrier &>(static_cast<const Carrier &>(event)).value;
  }

  T value;

private:
  /// Not constant, so that no linker merges two.
  static inline char type_tag = 0;
};

} // namespace es::detail
