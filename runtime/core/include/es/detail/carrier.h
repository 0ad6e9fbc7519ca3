// How arguments and results get from one frame to another.
#pragma once

#include <es/detail/type_key.h>
#include <es/event.h>

namespace es::detail {

/// No declared event has this code, and nothing that has it is ever queued.
inline constexpr SLONG kCarrierCode = static_cast<SLONG>(0x80000000);

/// Nor has any this one, with which the load of a patched save has a frame enter its wait once more.
inline constexpr SLONG kEnterAgainCode = kCarrierCode + 1;

/// The result of a procedure that has none.
struct Nothing {};

class AnyCarrier : public CEntityEvent {
protected:
  explicit AnyCarrier(const std::uint64_t *type) : CEntityEvent(kCarrierCode), type_(type) {}

  template <class T> friend class Carrier;
  const std::uint64_t *type_;
};

template <class T> class Carrier final : public AnyCarrier {
public:
  explicit Carrier(T &&given) : AnyCarrier(&kType), value(static_cast<T &&>(given)) {}

  /// Null if the event carries no `T`. The receiver may move the value out.
  static T *value_in(const CEntityEvent &event) {
    if (event.ee_slEvent != kCarrierCode) return nullptr;
    if (const std::uint64_t *type = static_cast<const AnyCarrier &>(event).type_; type != &kType) [[unlikely]]
      if (*type != kType) return nullptr;
    return &const_cast<Carrier &>(static_cast<const Carrier &>(event)).value;
  }

  T value;

private:
  static constexpr std::uint64_t kType = type_key<T>();
};

} // namespace es::detail
