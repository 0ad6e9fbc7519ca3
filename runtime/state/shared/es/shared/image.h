// The state of a world as bytes that are equal on every machine.
#pragma once

#include <es/checksum.h>
#include <es/shared/bytes.h>

#include <map>

namespace es::detail {

/// It says what `es::state_fields` says, and takes about as long to make as a snapshot. Demos hold its bytes,
/// which docs/sync.md describes.
class StateImage {
public:
  /// Throws `es::Error` if a value cannot be saved.
  static StateImage of(World &world);
  /// Only the entities with a `[[networked]]` property: those, the class, the placement and the traits with
  /// any.
  static StateImage networked_part_of(World &world);

  std::uint64_t hash() const { return hash64(records_.bytes()); }
  /// Throws `Malformed`, since an image may come from `with_changes`.
  std::vector<StateField> fields() const;

  /// What turns `earlier` into this one. A new `StateImage` is an empty one.
  std::string changes_since(const StateImage &earlier) const;
  /// Throws `Malformed`.
  StateImage with_changes(std::string_view changes) const;
  /// Takes on the descriptions that `other` has, so that changes since this image need not repeat them.
  void learn_shapes_of(const StateImage &other) {
    shapes_.insert(other.shapes_.begin(), other.shapes_.end());
  }

private:
  friend class ImageWriter;

  /// By rising id, each as its id and a `blob32`. The world's own has id 0.
  ByteWriter records_;
  /// The names and types behind each key in the records.
  std::map<std::uint64_t, std::shared_ptr<const std::string>> shapes_;
};

} // namespace es::detail
