#pragma once

#include "description/layout.h"
#include "encoding/container.h"

namespace es::detail {

class Core;

/// Writes values, and describes each type in the chunk TYPE on its first use. Throws `Unsavable`.
class ValueWriter : private ValueVisitor<ValueWriter> {
public:
  ValueWriter(SaveWriter &file, const Core &core) : file_(file), core_(core) {}

  std::uint32_t index_of(const ValueType &type);
  std::uint32_t index_of(const EventType &type) { return index_of(value_type_of(type)); }
  /// Writes the slots that are state. An error names the slot.
  void write(ByteWriter &out, const Layout &layout, void *object);

private:
  friend ValueVisitor;

  void integer(const ValueType &type, void *value) {
    out_->number(static_cast<std::uint64_t>(read_integer(type, value)), type.size);
  }
  void real(const ValueType &type, void *value);
  void string(const ValueType &type, void *value) { file_.string_value(*out_, read_string(type, value)); }
  void reference(const CEntityPointer &pointer);
  void sequence(const ValueType &type, void *value);
  void text(const ValueType &type, void *value);
  [[noreturn]] static void opaque(const ValueType & /*type*/, void * /*value*/) {
    throw Unsavable(kOpaqueValue);
  }

  SaveWriter &file_;
  const Core &core_;
  std::unordered_map<const void *, std::uint32_t> indices_;
  ByteWriter *out_ = nullptr;
  std::uint32_t sequence_count_ = 0;
  int depth_ = 0;
};

} // namespace es::detail
