#pragma once

#include <es/script.h>

/// What one player does in one tick. The game decides what the members mean. The numbers must be finite.
///
/// An action that is late is replaced by the one before, so send states ("walking left", "facing north")
/// rather than changes.
class CPlayerAction {
public:
  FLOAT3D pa_vTranslation{};
  ANGLE3D pa_aRotation{};
  ANGLE3D pa_aViewRotation{};
  /// A bit for each button that is down.
  ULONG pa_ulButtons = 0;

  void Clear() { *this = CPlayerAction(); }
  bool operator==(const CPlayerAction &) const = default;
};

CTStream &operator<<(CTStream &stream, const CPlayerAction &action);
CTStream &operator>>(CTStream &stream, CPlayerAction &action);

/// Lets an event carry an action through a save. The text is the ten numbers in order.
template <> struct es::ValueTraits<CPlayerAction> {
  static constexpr const char *name = "CPlayerAction";
  static std::string print(const CPlayerAction &action);
  static bool parse(std::string_view text, CPlayerAction &action);
};

namespace es::sync::detail {

/// Lists a new `CPlayerEntity` in its world, so that no tick has to search for it.
void enrol(CEntity &player);

} // namespace es::sync::detail
