#pragma once

#include "container.h"

#include <es/entity.h>

#include <stdexcept>

namespace es::detail {

/// Says what is wrong with a value. Whoever catches it knows whose value that is.
class Unsavable : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

inline constexpr const char *kOpaqueValue =
    "its type cannot be saved; use a property type, or specialise es::ValueTraits for it";

/// Writes values, and describes each type in the chunk TYPE on its first use. Throws `Unsavable`.
class ValueWriter {
public:
  ValueWriter(SaveWriter &file, const CWorld &world) : file_(file), world_(world) {}

  std::uint32_t index_of(const ValueType &type);
  std::uint32_t index_of(const EventType &type);
  void write(ByteWriter &out, const ValueType &type, void *value);
  void write(ByteWriter &out, const EventType &type, void *event);

private:
  std::uint32_t add(const void *type, const ByteWriter &record);

  SaveWriter &file_;
  const CWorld &world_;
  std::unordered_map<const void *, std::uint32_t> indices_;
};

} // namespace es::detail
