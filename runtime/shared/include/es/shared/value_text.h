// Values as text.
#pragma once

#include <es/reflection.h>
#include <es/vocabulary/geometry.h>

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace es::detail {

/// In double quotes, with a backslash before each quote and backslash.
std::string quoted(std::string_view text);
/// Takes what `quoted` wrote off the front of `text`. Returns false if that is not there.
bool take_quoted(std::string_view &text, std::string &result);
/// Takes the next run of characters without a space off the front of `text`.
std::string_view take_word(std::string_view &text);

/// The text of any value. Strings are quoted.
std::string print_value(const ValueType &type, const void *value);

/// The entity that `#id` stands for, which may be null, or nothing if the text is wrong.
using FindEntity = std::function<std::optional<CEntity *>(ULONG id)>;

/// Reads what `print_value` writes, and returns whether all of `text` was that. Members that the text leaves
/// out stay as they are. With a null `value` it only checks; otherwise a failure may leave the value partly
/// changed.
bool parse_value(const ValueType &type, std::string_view text, void *value, const FindEntity &find);

/// Reads a number or an array of numbers, and returns whether all of `text` was that. On failure the value
/// may be partly changed.
bool parse_numbers(const ValueType &type, std::string_view text, void *value);

/// The parts of the text that stand for references, which may be any word or quoted text. Nothing if the rest
/// does not fit the type.
std::optional<std::vector<std::string_view>> references_in(const ValueType &type, std::string_view text);

/// Reading takes `nan` and `inf` as numbers, but no entity can be at such a place.
inline bool is_finite(const CPlacement3D &placement) {
  for (const FLOAT3D &part : {placement.pl_PositionVector, placement.pl_OrientationAngle})
    if (!std::isfinite(part(1)) || !std::isfinite(part(2)) || !std::isfinite(part(3))) return false;
  return true;
}

} // namespace es::detail
