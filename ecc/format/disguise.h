#pragma once

#include "format/clang_format.h"
#include "format/script.h"

#include <optional>
#include <string>
#include <vector>

namespace ecc::format {

/// What clang-format is shown in place of one piece.
struct StandIn {
  std::string gap;
  /// As wide as the piece wherever that can matter. It may be empty if the gap is fixed.
  std::string text;
  /// The gap that the piece gets, whatever clang-format says.
  std::optional<std::string> fixedGap;
  /// The parser would take the piece for something else at the start of a line.
  bool staysOnLine = false;
  /// `text` ends in a `;` that the script does not have.
  bool hasAddedEnd = false;
};

/// Pieces from `first` to `last`, both included.
struct PieceRange {
  std::size_t first = 0;
  std::size_t last = 0;
};

/// The lines such as `name` and `features`, which are indented as the headings are.
struct ClassSettings {
  /// The first heading, or else the closing brace.
  std::size_t heading = 0;
  std::size_t firstKeyword = 0;
  /// With the comments among them.
  PieceRange pieces;
};

/// A script as C++ of the same shape.
struct Disguise {
  /// One for each piece.
  std::vector<StandIn> standIns;
  /// The language's own forms with braces. One that is written on one line stays so while it fits.
  std::vector<PieceRange> forms;
  std::vector<ClassSettings> settings;

  std::string text() const;
};

Disguise disguise(const Script &script, const Style &style);

/// The columns that text without a tab or a line end takes. Each byte is one if it is not UTF-8.
std::size_t widthOf(std::string_view text);

} // namespace ecc::format
