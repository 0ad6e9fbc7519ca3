// The values of a snapshot, in the order that they were taken.
#pragma once

#include <es/script.h>

#include <cstring>
#include <memory>
#include <utility>
#include <vector>

namespace es::detail {

/// Where the values of an entity, a frame or an event lie, by what it takes to copy them.
class Layout {
public:
  /// `value` lies in the object at `base`. Throws `Unsavable`.
  void add(const ValueType &type, void *value, const void *base);

private:
  friend class Tape;
  friend class TapeReader;

  struct Run {
    std::ptrdiff_t offset;
    std::size_t size;
  };
  struct Object {
    std::ptrdiff_t offset;
    const ValueType *type;
  };

  std::vector<Run> runs_;
  std::size_t plain_size_ = 0;
  std::vector<std::ptrdiff_t> pointers_;
  /// Strings, and types with `ValueTraits`.
  std::vector<Object> objects_;
};

class Tape {
public:
  void clear();
  std::size_t size() const;

  template <class T> void put(const T &value) {
    static_assert(std::is_trivially_copyable_v<T>);
    std::memcpy(take(sizeof(T)), &value, sizeof(T));
  }
  void put_text(std::string_view text);
  void put_model(const CModelObject &model) { models_.push_back(model); }
  /// Entities go as their ids. Throws `Unsavable` for one that is not of `world`.
  void put_values(const Layout &layout, const void *base, const CWorld &world);

private:
  friend class TapeReader;

  std::byte *take(std::size_t size) {
    if (capacity_ - used_ < size) [[unlikely]]
      grow(size);
    used_ += size;
    return bytes_.get() + used_ - size;
  }
  void grow(std::size_t room);
  void put_object(const ValueType &type, const void *value);

  std::unique_ptr<std::byte[]> bytes_;
  std::size_t used_ = 0;
  std::size_t capacity_ = 0;
  // These count as uses of their assets, so a purge cannot take what a restore needs.
  std::vector<CModelObject> models_;
  std::vector<CAnimObject> animations_;
  std::vector<CSoundObject> sounds_;
};

/// Each call must match the `put` that was made at that point.
class TapeReader {
public:
  explicit TapeReader(const Tape &tape) : tape_(tape), at_(tape.bytes_.get()) {}

  template <class T> T get() {
    T value;
    std::memcpy(&value, std::exchange(at_, at_ + sizeof(T)), sizeof(T));
    return value;
  }
  std::string_view get_text();
  const CModelObject &get_model() { return tape_.models_[models_++]; }
  void get_values(const Layout &layout, void *base, const CWorld &world);

private:
  void get_object(const ValueType &type, void *value);

  const Tape &tape_;
  const std::byte *at_;
  std::size_t models_ = 0;
  std::size_t animations_ = 0;
  std::size_t sounds_ = 0;
};

} // namespace es::detail
