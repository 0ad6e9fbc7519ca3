#include <es/sync/action.h>

#include <es/shared/value_text.h>

CTStream &operator<<(CTStream &stream, const CPlayerAction &action) {
  return stream << action.pa_vTranslation << action.pa_aRotation << action.pa_aViewRotation
                << action.pa_ulButtons;
}

CTStream &operator>>(CTStream &stream, CPlayerAction &action) {
  return stream >> action.pa_vTranslation >> action.pa_aRotation >> action.pa_aViewRotation >>
         action.pa_ulButtons;
}

namespace es {

std::string ValueTraits<CPlayerAction>::print(const CPlayerAction &action) {
  const FLOAT3D vectors[]{action.pa_vTranslation, action.pa_aRotation, action.pa_aViewRotation};
  return detail::print_value(value_type<FLOAT3D[3]>, vectors) + " " + std::to_string(action.pa_ulButtons);
}

bool ValueTraits<CPlayerAction>::parse(std::string_view text, CPlayerAction &action) {
  const std::size_t last_space = text.rfind(' ');
  FLOAT3D vectors[3];
  ULONG buttons = 0;
  if (last_space == std::string_view::npos ||
      !detail::parse_numbers(value_type<FLOAT3D[3]>, text.substr(0, last_space), vectors) ||
      !detail::parse_numbers(value_type<ULONG>, text.substr(last_space), &buttons))
    return false;
  action = {vectors[0], vectors[1], vectors[2], buttons};
  return true;
}

} // namespace es
