#include "encoding/value_reader.h"

#include "description/values.h"
#include "entities/entity_access.h"
#include "saves/identities.h"

#include <es/detail/conversion.h>
#include <es/shared/value_text.h>

namespace es::detail {
namespace {

using Note = LoadNote::Kind;

NumberType number_type(TypeCode code, std::size_t size) {
  using enum NumberType::Kind;
  return {code == TypeCode::Bool       ? Bool
          : code == TypeCode::Unsigned ? Unsigned
          : code == TypeCode::Real     ? Real
                                       : Signed,
          size};
}

/// The bits that mean the same in `type`, if there are any.
std::optional<std::uint64_t> converted(std::uint64_t bits, const SavedType &saved, const ValueType &type) {
  NumberType from = number_type(saved.code, saved.size);
  if (type.enum_type != nullptr && !saved.enumerators.empty()) {
    const std::int64_t number = sign_extended(bits, saved.size);
    const EnumValue *successor = nullptr;
    // Several names may have one number.
    for (const SavedType::Enumerator &old : saved.enumerators)
      if (successor == nullptr && old.value == number)
        successor = successor_of(old, saved.enumerators, type.enum_type->values);
    if (successor != nullptr) {
      bits = static_cast<std::uint32_t>(successor->value);
      from.size = sizeof successor->value;
    } else if (std::ranges::count(saved.enumerators, number, &SavedType::Enumerator::value) > 0 ||
               std::ranges::count(type.enum_type->values, number, &EnumValue::value) > 0) {
      // A number without a name stays only while it has none.
      return std::nullopt;
    }
  }
  return convert_number(bits, from, number_type(code_of(type), type.size));
}

/// A `bool` is not among them, since not every byte is one.
bool has_same_bytes(const SavedType &saved, const ValueType &type) {
  if (!kIsLittleEndian || type.kind == ValueType::Kind::Opaque || saved.code != code_of(type) ||
      saved.size != type.size)
    return false;
  if (saved.code == TypeCode::Array) return has_same_bytes(*saved.element, *type.element);
  if (saved.code == TypeCode::Enum && type.enum_type != nullptr)
    return std::ranges::equal(saved.enumerators, type.enum_type->values,
                              [](const auto &old, const EnumValue &entry) {
                                return old.name == entry.name && old.value == entry.value;
                              });
  return saved.code > TypeCode::Bool && saved.code <= TypeCode::Enum;
}

bool is_number(TypeCode code) { return code <= TypeCode::Enum; }

/// The saved member that a field gets its value from, or null. Its own name counts before a former one.
const SavedType::Member *source_of(const Field &field, const SavedType &saved) {
  std::string_view former = field.former_names;
  for (std::string_view name = field.name; !name.empty(); name = take_word(former))
    if (const auto found = std::ranges::find(saved.members, name, &SavedType::Member::name);
        found != saved.members.end())
      return &*found;
  return nullptr;
}

} // namespace

std::vector<const Property *> SavedProperties::gather_elements(const Module *owner) {
  std::vector<const Property *> arrays;
  for (Entry &entry : entries) {
    if (entry.property != nullptr) continue;
    const auto [array, index] = find_saved_element(owner, entry.name);
    if (array == nullptr) continue;
    entry.property = arrays.emplace_back(array);
    entry.element = index;
  }
  return arrays;
}

ValueReader::ValueReader(SaveReader &file, Core &core, NoteTaker &notes)
    : file_(file), core_(core), notes_(notes), assets_(file, core, notes) {
  ByteReader labels = file.chunk("labl");
  for (ByteReader in = file.chunk("TYPE"); !in.done();) types_.push_back(read_type(in, labels));
  for (ByteReader in = file.chunk("flag"); !in.done();) {
    const std::string_view owner = file.name(in);
    std::vector<SavedType::Enumerator> &bits = flags_[{owner, file.name(in)}];
    for (std::uint32_t left = in.u32(); left > 0; --left)
      bits.push_back({file.name(in), static_cast<SLONG>(in.u32()), file.name(in)});
  }
  ByteReader in = file.chunk("SEQS");
  if (!in.done() && in.u8() != 0) in.corrupt("it is of no known kind");
  while (!in.done()) {
    const SavedType &element = type(in);
    const std::uint32_t length = in.index(kLongestSequence + 1, "container as long as");
    sequences_.push_back({&element, length, ByteReader(in.part(std::uint64_t{length} * element.size))});
  }
  element_allowance_ = file.size() * 256;
}

SavedType ValueReader::read_type(ByteReader &in, ByteReader &labels) {
  SavedType saved;
  saved.code = static_cast<TypeCode>(in.u8());
  if (saved.code < TypeCode::Bool || saved.code > TypeCode::Sequence)
    in.corrupt("a type is of no known kind");
  std::uint64_t size = 4;
  if (is_number(saved.code)) {
    size = in.u8();
    if (!std::has_single_bit(size) || size > 8 || (saved.code == TypeCode::Real && size < 4))
      in.corrupt("a number has an impossible size");
  }
  if (saved.code == TypeCode::Enum || (saved.code >= TypeCode::Event && saved.code <= TypeCode::Struct))
    saved.name = file_.name(in);
  if (saved.code == TypeCode::Enum) {
    for (std::uint32_t left = in.u32(); left > 0; --left) {
      const std::string_view name = file_.name(in);
      saved.enumerators.push_back(
          {name, static_cast<SLONG>(in.u32()), labels.done() ? "" : file_.name(labels)});
    }
  } else if (saved.code == TypeCode::Array) {
    saved.element = &type(in);
    saved.element_count = in.u32();
    size = std::uint64_t{saved.element->size} * saved.element_count;
  } else if (saved.code == TypeCode::Event || saved.code == TypeCode::Struct) {
    size = 0;
    for (std::uint32_t left = in.u32(); left > 0; --left) {
      size += saved.members.emplace_back(SavedType::Member{file_.name(in), &type(in)}).type->size;
    }
    if (saved.code == TypeCode::Event) saved.event = find_saved_event(core_.registry, saved.name);
  }
  if (size > std::numeric_limits<std::uint32_t>::max()) in.corrupt("a type is larger than any save");
  saved.size = static_cast<std::size_t>(size);
  return saved;
}

CEntity &ValueReader::entity(ByteReader &in) const {
  const std::uint32_t id = in.u32();
  CEntity *found = core_.entities.find(id);
  if (found == nullptr) in.corrupt(formatted("there is no entity #%u", id));
  return *found;
}

const ValueReader::SavedSequence &ValueReader::sequence(ByteReader &in) {
  const SavedSequence &saved = sequences_[in.index(sequences_.size(), "container")];
  if (saved.length >= element_allowance_) in.corrupt("it has far more elements than bytes");
  element_allowance_ -= saved.length + 1;
  if (depth_ > kDeepestSequence) in.corrupt("containers lie too deep in each other");
  return saved;
}

bool ValueReader::fits(ByteReader in, const SavedType &saved, const ValueType &type) {
  if (saved.same_bytes_as == &type) return true;
  if (type.kind == ValueType::Kind::Opaque) return false;
  if (is_number(saved.code)) {
    is_retyped_ = is_retyped_ || saved.code != code_of(type) || saved.size != type.size;
    return is_number(code_of(type)) && converted(in.number(saved.size), saved, type).has_value();
  }
  if (saved.code != code_of(type)) return false;
  // An event inside a value need not be one that the world knows by name.
  if (saved.code == TypeCode::Event) return saved.event == type.event_type || saved.name == name_of(type);
  if (saved.code == TypeCode::Struct) return true;
  if (saved.code == TypeCode::Entity)
    return type.referent == nullptr || ByteReader(in).u32() == 0 || may_refer_to(type, &entity(in));
  if (saved.code == TypeCode::Sequence) {
    const Counted nested(depth_);
    const SavedSequence &list = sequence(in);
    ByteReader elements = list.elements;
    for (std::size_t index = 0; index < list.length; ++index)
      if (!fits(elements.part(list.element->size), *list.element, *type.element)) return false;
    return list.length <= type.sequence->longest;
  }
  if (saved.code != TypeCode::Array) return saved.name == name_of(type);
  if (saved.element_count != type.element_count()) return false;
  for (std::size_t index = 0; index < saved.element_count; ++index)
    if (!fits(in.part(saved.element->size), *saved.element, *type.element)) return false;
  return true;
}

void ValueReader::read(ByteReader in, const SavedType &saved, const ValueType &type, void *value) {
  switch (saved.code) {
  case TypeCode::String: write_string(type, value, file_.string_value(in)); break;
  case TypeCode::Entity:
    *static_cast<CEntityPointer *>(value) = ByteReader(in).u32() == 0 ? nullptr : &entity(in);
    break;
  case TypeCode::Event:
  case TypeCode::Struct: read_members(in, saved, type, value); break;
  case TypeCode::Sequence: {
    const Counted nested(depth_);
    const SavedSequence &list = sequence(in);
    ByteReader elements = list.elements;
    write_elements(type, value, 0, [](void * /*element*/) {});
    write_elements(type, value, list.length, [&](void *element) {
      read(elements.part(list.element->size), *list.element, *type.element, element);
    });
    has_merged_ = has_merged_ || length_of(type, value) < list.length;
    break;
  }
  case TypeCode::Array:
    for (std::size_t offset = 0; offset < type.size; offset += type.element->size)
      read(in.part(saved.element->size), *saved.element, *type.element, static_cast<char *>(value) + offset);
    break;
  case TypeCode::Text: {
    const std::string text = assets_.mended(saved.name, file_.string_value(in));
    if (type.parse != nullptr ? !type.parse(text, value) : !parse_numbers(type, text, value))
      throw Error(formatted("the %s '%s' is not valid, or a file that it names cannot be loaded",
                            std::string(saved.name), text));
    break;
  }
  default:
    write_integer(type, value, static_cast<std::int64_t>(*converted(in.number(saved.size), saved, type)));
  }
}

void ValueReader::read_or_keep(ByteReader in, const SavedType &saved, const ValueType &type, void *value,
                               const std::string &subject) {
  if (saved.same_bytes_as == &type || has_same_bytes(saved, type)) {
    saved.same_bytes_as = &type;
    std::memcpy(value, in.raw(saved.size).data(), saved.size);
    return;
  }
  is_retyped_ = false;
  if (!fits(in, saved, type)) {
    notes_.add(Note::Reset, subject, "cannot hold the saved value now, and has its default");
    return;
  }
  if (is_retyped_) notes_.add(Note::Converted, subject, "has another type now, and was converted");
  const bool outer = std::exchange(has_merged_, false);
  try {
    read(in, saved, type, value);
  } catch (const Error &error) {
    throw Error(subject + ": " + error.what());
  }
  if (std::exchange(has_merged_, outer))
    notes_.add(Note::Removed, subject, "had elements with equal keys, and all but the first were skipped");
}

SavedProperties::Entry ValueReader::property(ByteReader &in, std::string_view owner,
                                             std::string_view name) const {
  const auto flags = flags_.find({owner, name});
  return {&type(in), nullptr, std::string(owner) + "::" + std::string(name), name,
          flags == flags_.end() ? nullptr : &flags->second};
}

void ValueReader::follow_flags(const SavedProperties::Entry &entry, ULONG &bits) {
  if (entry.flags == nullptr) {
    if (bits != 0) bare_flags_.emplace(entry.title, entry.property->enum_type);
    return;
  }
  const ConvertedFlags converted = convert_flags(bits, *entry.flags, entry.property->enum_type->values);
  bits = converted.bits;
  if (converted.has_lost)
    notes_.add(Note::Removed, entry.title, "had flags that are gone, and those were cleared");
}

void ValueReader::report_bare_flags() {
  // In a later save, such a property was a plain number.
  if (bare_flags_.empty() || !file_.chunk("line").done()) return;
  const bool is_patched = std::ranges::any_of(
      notes_.so_far(), [](const LoadNote &note) { return note.subject != NoteTaker::kWholeSave; });
  for (const auto &[title, flags] : bare_flags_) {
    const auto is_renumbered = [now = flags](const SavedType &saved) {
      return saved.code == TypeCode::Enum && saved.name == now->name &&
             std::ranges::any_of(saved.enumerators, [&](const SavedType::Enumerator &old) {
               const EnumValue *successor = successor_of(old, saved.enumerators, now->values);
               return successor == nullptr || successor->value != old.value;
             });
    };
    if (is_patched || std::ranges::any_of(types_, is_renumbered))
      notes_.add(Note::Stale, title,
                 "keeps its bits, which a save of ecc 0.1 does not name; they are wrong if its flags have "
                 "other numbers now");
  }
}

void ValueReader::read_properties(ByteReader &in, const SavedProperties &list, CEntity &entity) {
  set_holder(entity);
  for (const SavedProperties::Entry &entry : list.entries) {
    const ByteReader bytes = in.part(entry.type->size);
    if (entry.property == nullptr)
      notes_.add(LoadNote::Kind::Removed, entry.title,
                 "is gone or transient, and its saved value was skipped");
    else
      loading(entity, [&] {
        const ValueType &whole = *entry.property->value_type;
        const ValueType &type = entry.element ? *whole.element : whole;
        char *value =
            static_cast<char *>(entry.property->address(entity)) + entry.element.value_or(0) * type.size;
        read_or_keep(bytes, *entry.type, type, value, entry.title);
        if (entry.property->type == PropertyType::Flags)
          follow_flags(entry, *static_cast<ULONG *>(entry.property->address(entity)));
      });
  }
  for (const SavedProperties::Added &added : list.added)
    notes_.add(LoadNote::Kind::Added, added.title, "is not in the save, and has its default");
}

void ValueReader::read_members(ByteReader in, const SavedType &saved, const ValueType &type, void *value) {
  const std::string prefix = std::string(name_of(type)) + "::";
  const std::span<const Field> fields = type.members();
  for (const SavedType::Member &member : saved.members) {
    const ByteReader bytes = in.part(member.type->size);
    const std::string subject = prefix + std::string(member.name);
    const auto field =
        std::ranges::find_if(fields, [&](const Field &other) { return source_of(other, saved) == &member; });
    if (field == fields.end())
      notes_.add(Note::Removed, subject, "is gone, and its saved value was skipped");
    else
      read_or_keep(bytes, *member.type, *field->type, field->address(value), subject);
  }
  for (const Field &field : fields)
    if (source_of(field, saved) == nullptr)
      notes_.add(Note::Added, prefix + field.name, "is not in the save, and has its default");
}

} // namespace es::detail
