// The values of a snapshot, in the order that they were taken.
#pragma once

#include "description/layout.h"

#include <es/shared/bytes.h>

namespace es::detail {

class Core;

class Tape {
public:
  void clear();
  std::size_t size() const;

  template <class T> void put(const T &value) {
    static_assert(std::is_trivially_copyable_v<T>);
    put_bytes(&value, sizeof(T));
  }
  void put_bytes(const void *bytes, std::size_t size) { std::memcpy(bytes_.room(size), bytes, size); }
  void put_text(std::string_view text) { bytes_.blob32(text); }
  void put_model(const CModelObject &model) { models_.push_back(model); }
  /// Entities go as their ids. Throws `Unsavable`.
  void put_values(const Layout &layout, void *object, const Core &core);

private:
  friend class TapeReader;
  class Putter;

  ByteWriter bytes_;
  // These count as uses of their assets, so a purge cannot take what a restore needs.
  std::vector<CModelObject> models_;
  std::vector<CAnimObject> animations_;
  std::vector<CSoundObject> sounds_;
};

/// Each call must match the `put` that was made at that point.
class TapeReader : private ValueVisitor<TapeReader> {
public:
  TapeReader(const Tape &tape, Core &core) : tape_(tape), core_(core), at_(tape.bytes_.bytes().data()) {}

  template <class T> T get() {
    T value;
    get_bytes(&value, sizeof(T));
    return value;
  }
  std::string_view get_text();
  const CModelObject &get_model() { return tape_.models_[models_++]; }
  void get_values(const Layout &layout, void *object);

private:
  friend ValueVisitor;

  void get_bytes(void *bytes, std::size_t size) { std::memcpy(bytes, std::exchange(at_, at_ + size), size); }
  void integer(const ValueType &type, void *value) { get_bytes(value, type.size); }
  void real(const ValueType &type, void *value) { get_bytes(value, type.size); }
  void string(const ValueType &type, void *value) { write_string(type, value, get_text()); }
  void reference(CEntityPointer &pointer);
  void sequence(const ValueType &type, void *value);
  void text(const ValueType &type, void *value);

  const Tape &tape_;
  Core &core_;
  const char *at_;
  std::size_t models_ = 0;
  std::size_t animations_ = 0;
  std::size_t sounds_ = 0;
};

} // namespace es::detail
