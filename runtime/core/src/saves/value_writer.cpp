#include "value_writer.h"

#include "../values.h"
#include "saved_type.h"

namespace es::detail {
namespace {

template <class Code> void for_member(const EventType &type, const Field &member, const Code &code) {
  try {
    code();
  } catch (const Unsavable &problem) {
    throw Unsavable(formatted("the member %s::%s: %s", type.name, member.name, problem.what()));
  }
}

} // namespace

std::uint32_t ValueWriter::add(const void *type, const ByteWriter &record) {
  file_.chunk("TYPE").raw(record.bytes());
  return indices_.emplace(type, static_cast<std::uint32_t>(indices_.size())).first->second;
}

std::uint32_t ValueWriter::index_of(const ValueType &type) {
  if (type.kind == ValueType::Kind::Event) return index_of(*type.event_type);
  if (const auto found = indices_.find(&type); found != indices_.end()) return found->second;
  if (type.kind == ValueType::Kind::Opaque) throw Unsavable(kOpaqueValue);
  const TypeCode code = code_of(type);
  ByteWriter record;
  record.u8(static_cast<std::uint8_t>(code));
  if (code <= TypeCode::Enum) record.u8(type.size);
  if (code == TypeCode::Enum || code == TypeCode::Text) file_.name(record, name_of(type));
  if (code == TypeCode::Enum) {
    const auto values = type.enum_type == nullptr ? std::span<const EnumValue>() : type.enum_type->values;
    record.u32(values.size());
    for (const EnumValue &entry : values) {
      file_.name(record, entry.name);
      record.u32(static_cast<std::uint32_t>(entry.value));
    }
  }
  if (code == TypeCode::Array) {
    record.u32(index_of(*type.element));
    record.u32(type.element_count());
  }
  return add(&type, record);
}

std::uint32_t ValueWriter::index_of(const EventType &type) {
  if (const auto found = indices_.find(&type); found != indices_.end()) return found->second;
  ByteWriter record;
  record.u8(static_cast<std::uint8_t>(TypeCode::Event));
  file_.name(record, type.name);
  record.u32(type.fields.size());
  for (const Field &member : type.fields) {
    file_.name(record, member.name);
    for_member(type, member, [&] { record.u32(index_of(*member.type)); });
  }
  return add(&type, record);
}

void ValueWriter::write(ByteWriter &out, const ValueType &type, void *value) {
  switch (code_of(type)) {
  case TypeCode::String: file_.string_value(out, static_cast<const CTString *>(value)->view()); break;
  case TypeCode::Text: file_.string_value(out, print_value(type, value)); break;
  case TypeCode::Event: write(out, *type.event_type, value); break;
  case TypeCode::Entity: {
    const CEntity *entity = *static_cast<const CEntityPointer *>(value);
    if (entity != nullptr && entity->GetWorld() != &world_)
      throw Unsavable("it points to an entity of another world");
    out.u32(entity == nullptr ? 0 : entity->en_ulID);
    break;
  }
  case TypeCode::Array:
    for (std::size_t offset = 0; offset < type.size; offset += type.element->size)
      write(out, *type.element, static_cast<char *>(value) + offset);
    break;
  // A real goes as its bits, like an unsigned number.
  default: out.number(static_cast<std::uint64_t>(read_integer(type, value)), type.size);
  }
}

void ValueWriter::write(ByteWriter &out, const EventType &type, void *event) {
  for (const Field &member : type.fields)
    for_member(type, member, [&] { write(out, *member.type, member.address(event)); });
}

} // namespace es::detail
