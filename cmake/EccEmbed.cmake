# Script: writes HEADER, which holds the files BUILTINS and MANUAL as strings.

# As a list of characters, since MSVC limits the length of a literal. A checkout on Windows may have other line ends.
function(embed name file)
  file(READ "${file}" bytes HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
  string(REPLACE "'\\x0d'," "" bytes "${bytes}")
  string(REPLACE "'\\x0a'," "'\\x0a',\n" bytes "${bytes}")
  string(APPEND text "inline constexpr char ${name}Bytes[]{\n${bytes}};\n"
    "inline constexpr std::string_view ${name}{${name}Bytes, sizeof ${name}Bytes};\n")
  set(text "${text}" PARENT_SCOPE)
endfunction()

set(text "")
embed(kBuiltinsSource "${BUILTINS}")
embed(kDiagnosticsManual "${MANUAL}")
file(WRITE "${HEADER}" "// Generated.\n#pragma once\n#include <string_view>\nnamespace ecc {\n${text}}\n")
