# Script: writes HEADER, which holds the files BUILTINS and MANUAL as strings.
file(READ "${BUILTINS}" builtins)
file(READ "${MANUAL}" manual)
file(WRITE "${HEADER}" "// Generated.
#pragma once
#include <string_view>
namespace ecc {
inline constexpr std::string_view kBuiltinsSource = R\"embedded(${builtins})embedded\";
inline constexpr std::string_view kDiagnosticsManual = R\"embedded(${manual})embedded\";
}
")
