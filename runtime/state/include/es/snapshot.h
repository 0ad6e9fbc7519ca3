// Rolling a world back, many times a second.
#pragma once

#include <es/world.h>

#include <memory>

namespace es {

namespace detail {
struct SnapshotData;
} // namespace detail

/// What a save would hold, kept in memory in the program's own layout. It holds no entity, so having one does
/// not change the world. It may outlive the world, but must be used by the thread that uses the world.
class Snapshot {
public:
  Snapshot();
  Snapshot(Snapshot &&) noexcept;
  Snapshot &operator=(Snapshot &&) noexcept;
  ~Snapshot();

  /// Replaces the contents, and reuses their memory. If a value cannot be saved, this throws `es::Error` and
  /// leaves the snapshot empty.
  void take(World &world);

  /// Puts the world back as it was, in place: an entity that is still in memory keeps its address. One that
  /// has been freed is constructed again. One that was made since vanishes without `OnEnd`; a
  /// `CEntityPointer` to it then leads to a destroyed entity whose id is 0.
  ///
  /// Throws `es::Error` and changes nothing if the snapshot is empty, is of another world, or is older than
  /// the world's last load. If a constructor, a `Read_t` or a system throws, the world is only partly
  /// restored.
  void restore(World &world) const;

  bool empty() const;
  /// `World::now()` when it was taken.
  std::int64_t tick() const;
  /// In bytes.
  std::size_t size() const;

private:
  std::unique_ptr<detail::SnapshotData> data_;
};

} // namespace es
