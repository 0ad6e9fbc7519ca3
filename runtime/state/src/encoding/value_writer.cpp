#include "encoding/value_writer.h"

#include "description/walk.h"
#include "encoding/saved_type.h"

#include <es/shared/value_text.h>

namespace es::detail {

std::uint32_t ValueWriter::index_of(const ValueType &type) {
  const void *key = type.event_type != nullptr ? static_cast<const void *>(type.event_type) : &type;
  if (const auto found = indices_.find(key); found != indices_.end()) return found->second;
  if (type.kind == ValueType::Kind::Opaque) throw Unsavable(kOpaqueValue);
  const TypeCode code = code_of(type);
  ByteWriter record;
  record.u8(static_cast<std::uint8_t>(code));
  if (code <= TypeCode::Enum) record.u8(type.size);
  if (code == TypeCode::Enum || (code >= TypeCode::Event && code <= TypeCode::Struct))
    file_.name(record, code == TypeCode::Event ? core_.registry.name_of(*type.event_type)
                                               : std::string(name_of(type)));
  if (code == TypeCode::Enum) {
    const auto values = type.enum_type == nullptr ? std::span<const EnumValue>() : type.enum_type->values;
    record.u32(values.size());
    for (const EnumValue &entry : values) {
      file_.name(record, entry.name);
      record.u32(static_cast<std::uint32_t>(entry.value));
      file_.name(file_.chunk("labl"), entry.label);
    }
  } else if (code == TypeCode::Array) {
    record.u32(index_of(*type.element));
    record.u32(type.element_count());
  } else if (code == TypeCode::Event || code == TypeCode::Struct) {
    record.u32(type.members().size());
    for (const Field &member : type.members()) {
      file_.name(record, member.name);
      try {
        record.u32(index_of(*member.type));
      } catch (const Unsavable &problem) {
        throw Unsavable(
            formatted("the member %s::%s: %s", std::string(name_of(type)), member.name, problem.what()));
      }
    }
  }
  // A program that knows neither kind then says that it is too old, not that the save is corrupt.
  if (ByteWriter *sequences = code >= TypeCode::Struct ? &file_.chunk("SEQS") : nullptr;
      sequences != nullptr && sequences->size() == 0)
    sequences->u8(0);
  file_.chunk("TYPE").raw(record.bytes());
  return indices_.emplace(key, static_cast<std::uint32_t>(indices_.size())).first->second;
}

void ValueWriter::write(ByteWriter &out, const Layout &layout, void *object) {
  out_ = &out;
  for (const Step &step : layout.declared.steps) {
    if (step.kind == Step::Kind::Bytes) {
      std::memcpy(out.room(step.size), step.in(object), step.size);
      continue;
    }
    try {
      visit(*step.type, step.in(object));
    } catch (const Unsavable &problem) {
      throw Unsavable(layout.describe(*layout.declared.slots[step.slot]) + ": " + problem.what());
    }
  }
}

void ValueWriter::real(const ValueType &type, void *value) {
  if (code_of(type) == TypeCode::Real)
    integer(type, value);
  else
    text(type, value);
}

void ValueWriter::reference(const CEntityPointer &pointer) { out_->u32(id_in(core_, pointer)); }

void ValueWriter::text(const ValueType &type, void *value) {
  file_.string_value(*out_, print_value(type, value));
}

void ValueWriter::sequence(const ValueType &type, void *value) {
  const Counted nested(depth_);
  const std::size_t length = length_of(type, value);
  check_sequence(length, depth_);
  ByteWriter record;
  record.u32(index_of(*type.element));
  record.u32(length);
  ByteWriter *const outer = std::exchange(out_, &record);
  array(type, value);
  out_ = outer;
  file_.chunk("SEQS").raw(record.bytes());
  out_->u32(sequence_count_++);
}

} // namespace es::detail
