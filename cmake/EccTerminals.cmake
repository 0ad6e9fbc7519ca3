# Script: turns ANTLR's token list TOKENS into the enum in HEADER, so that code which only names terminals need
# not include ANTLR.
file(STRINGS "${TOKENS}" lines)
list(JOIN lines ",\n  " enumerators)
file(WRITE "${HEADER}" "// Generated from EsParser.g4.
#pragma once
namespace ecc {
enum class Terminal : unsigned char {
  ${enumerators}
};
}
")
