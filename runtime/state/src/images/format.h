// The parts of an image's records and shapes. Demos hold these numbers.
#pragma once

#include "description/layout.h"

#include <es/shared/bytes.h>

#include <algorithm>

namespace es::detail {

/// A record is a row of items, each of which starts with one of these.
enum class Item : std::uint8_t {
  Header = 1, ///< varint flags, u8 render type, u8 whether it is initialised
  Health,     ///< a float
  Placement,  ///< six floats
  Parent,     ///< varint id, and the relative placement
  Children,   ///< varint count, and varint ids
  Values,     ///< the u64 key of a shape, and its values
  Timer,      ///< varint tick, and the varint id of the entity whose timer for that tick was set just before
  Receiver,   ///< varint id, after the values of a queued event
  Text,       ///< a field as it is: two blobs
};

/// A shape is a `Layout::Kind`, a title, and a name and a pattern for each slot. A pattern is the text of the
/// slot's value with holes, each of which is `kHole` and one of these.
enum class Hole : char {
  Bool = 'B',     ///< u8
  Signed = 'I',   ///< signed varint
  Unsigned = 'U', ///< varint
  Float = 'F',
  Double = 'D',
  Reference = 'R', ///< varint id
  Quoted = 'S',    ///< blob
  Verbatim = 'T',  ///< blob
  Sequence = 'Q',  ///< varint count, and the elements. Their pattern follows the hole, as a blob.
  /// The same for a struct that holds its own kind. A varint follows the hole: which of the sequences around
  /// it, from the outermost, has the pattern.
  Recurring = 'q',
};
inline constexpr char kHole = '\1';

/// Fills in the plan's `shape` and `shape_key`.
void describe_shape(const Layout &layout, const Plan &plan);

/// Splits the next record off the records of an image.
struct ImageRecord {
  explicit ImageRecord(ByteReader &in) : id(in.u32()), bytes(in.blob32()) {}

  ULONG id;
  std::string_view bytes;
};

} // namespace es::detail
