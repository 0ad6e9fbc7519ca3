#include "value_reader.h"

#include "../core.h"
#include "../values.h"
#include "identities.h"

#include <cmath>

namespace es::detail {
namespace {

using Note = LoadNote::Kind;

/// Any whole number that 64 bits hold, signed or not.
struct Whole {
  bool negative = false;
  std::uint64_t magnitude = 0;

  static Whole of(std::int64_t number) {
    const auto bits = static_cast<std::uint64_t>(number);
    return {number < 0, number < 0 ? 0 - bits : bits};
  }
  std::uint64_t bits() const { return negative ? 0 - magnitude : magnitude; }
  bool operator==(const Whole &) const = default;
};

std::optional<Whole> whole_of(double real) {
  if (!(std::fabs(real) < 0x1p64) || std::trunc(real) != real) return std::nullopt;
  return Whole{real < 0, static_cast<std::uint64_t>(std::fabs(real))};
}

std::optional<std::uint64_t> real_bits(double real, std::size_t size) {
  if (size == sizeof(double)) return std::bit_cast<std::uint64_t>(real);
  if (std::isfinite(real) && std::fabs(real) > std::numeric_limits<float>::max()) return std::nullopt;
  const auto narrow = static_cast<float>(real);
  if (narrow != real && !std::isnan(real)) return std::nullopt;
  return std::bit_cast<std::uint32_t>(narrow);
}

std::optional<std::uint64_t> whole_bits(Whole whole, const ValueType &type) {
  const TypeCode code = code_of(type);
  if (code == TypeCode::Real) {
    const double real = static_cast<double>(whole.magnitude) * (whole.negative ? -1 : 1);
    return whole_of(real) == whole ? real_bits(real, type.size) : std::nullopt;
  }
  const std::uint64_t all = code == TypeCode::Bool ? 1 : ~std::uint64_t{0} >> (64 - 8 * type.size);
  const bool is_signed = code == TypeCode::Signed || code == TypeCode::Enum;
  const std::uint64_t highest = is_signed ? all / 2 : all;
  const std::uint64_t lowest_magnitude = is_signed ? highest + 1 : 0;
  if (whole.magnitude > (whole.negative ? lowest_magnitude : highest)) return std::nullopt;
  return whole.bits();
}

/// An enum's value follows its name. One whose name is gone keeps its number only if that has a name now
/// which the save does not know, as after a rename.
std::optional<Whole> renumbered(Whole number, const SavedType &saved, const EnumType &type) {
  const auto old = std::ranges::find_if(saved.enumerators,
                                        [&](const auto &entry) { return Whole::of(entry.second) == number; });
  if (old == saved.enumerators.end()) return number;
  for (const EnumValue &entry : type.values)
    if (entry.name == old->first) return Whole::of(entry.value);
  for (const EnumValue &entry : type.values)
    if (entry.value == old->second &&
        std::ranges::none_of(saved.enumerators, [&](const auto &known) { return known.first == entry.name; }))
      return number;
  return std::nullopt;
}

/// The bits that mean the same in `type`, if there are any.
std::optional<std::uint64_t> converted(std::uint64_t bits, const SavedType &saved, const ValueType &type) {
  std::optional<Whole> whole = Whole{false, bits};
  if (saved.code == TypeCode::Real) {
    if (code_of(type) == TypeCode::Real && type.size == saved.size) return bits;
    const double real = saved.size == sizeof(double) ? std::bit_cast<double>(bits)
                                                     : std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    if (code_of(type) == TypeCode::Real) return real_bits(real, type.size);
    whole = whole_of(real);
  } else if (saved.code == TypeCode::Signed || saved.code == TypeCode::Enum) {
    const std::size_t unused = 64 - 8 * saved.size;
    whole = Whole::of(static_cast<std::int64_t>(bits << unused) >> unused);
    if (type.enum_type != nullptr) whole = renumbered(*whole, saved, *type.enum_type);
  }
  return whole ? whole_bits(*whole, type) : std::nullopt;
}

bool is_number(TypeCode code) { return code <= TypeCode::Enum; }

/// For a value that fits.
bool is_retyped(const SavedType &saved, const ValueType &type) {
  if (saved.code == TypeCode::Array) return is_retyped(*saved.element, *type.element);
  return is_number(saved.code) && (saved.code != code_of(type) || saved.size != type.size);
}

} // namespace

void NoteTaker::add(LoadNote::Kind kind, const std::string &subject, const std::string &predicate) {
  const auto [entry, is_new] = indices_.emplace(subject + " " + predicate, report_.notes.size());
  if (is_new) report_.notes.push_back({kind, subject, entry->first, 0});
  ++report_.notes[entry->second].count;
}

ValueReader::ValueReader(SaveReader &file, Core &core, NoteTaker &notes)
    : file_(file), core_(core), notes_(notes) {
  for (ByteReader in = file.chunk("TYPE"); !in.done();) types_.push_back(read_type(in));
}

SavedType ValueReader::read_type(ByteReader &in) {
  SavedType saved;
  saved.code = static_cast<TypeCode>(in.u8());
  if (saved.code < TypeCode::Bool || saved.code > TypeCode::Text) in.corrupt("a type is of no known kind");
  std::uint64_t size = 4;
  if (is_number(saved.code)) {
    size = in.u8();
    if (!std::has_single_bit(size) || size > 8 || (saved.code == TypeCode::Real && size < 4))
      in.corrupt("a number has an impossible size");
  }
  if (saved.code == TypeCode::Enum || saved.code >= TypeCode::Event) saved.name = file_.name(in);
  if (saved.code == TypeCode::Enum) {
    for (std::uint32_t left = in.u32(); left > 0; --left) {
      const std::string_view name = file_.name(in);
      saved.enumerators.emplace_back(name, static_cast<SLONG>(in.u32()));
    }
  } else if (saved.code == TypeCode::Array) {
    saved.element = &type(in);
    saved.element_count = in.u32();
    size = std::uint64_t{saved.element->size} * saved.element_count;
  } else if (saved.code == TypeCode::Event) {
    size = 0;
    for (std::uint32_t left = in.u32(); left > 0; --left) {
      size += saved.members.emplace_back(SavedType::Member{file_.name(in), &type(in)}).type->size;
    }
    saved.event = find_saved_event(core_.registry, saved.name);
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

bool ValueReader::fits(ByteReader in, const SavedType &saved, const ValueType &type) const {
  if (type.kind == ValueType::Kind::Opaque) return false;
  if (is_number(saved.code))
    return is_number(code_of(type)) && converted(in.number(saved.size), saved, type).has_value();
  if (saved.code != code_of(type)) return false;
  // An event inside a value need not be one that the world knows by name.
  if (saved.code == TypeCode::Event) return saved.event == type.event_type || saved.name == name_of(type);
  if (saved.code != TypeCode::Array) return saved.name == name_of(type);
  if (saved.element_count != type.element_count()) return false;
  for (std::size_t index = 0; index < saved.element_count; ++index)
    if (!fits(in.part(saved.element->size), *saved.element, *type.element)) return false;
  return true;
}

void ValueReader::read(ByteReader in, const SavedType &saved, const ValueType &type, void *value) {
  switch (saved.code) {
  case TypeCode::String: *static_cast<CTString *>(value) = CTString(file_.string_value(in)); break;
  case TypeCode::Entity:
    *static_cast<CEntityPointer *>(value) = ByteReader(in).u32() == 0 ? nullptr : &entity(in);
    break;
  case TypeCode::Event: read_event(in, saved, *type.event_type, value); break;
  case TypeCode::Array:
    for (std::size_t offset = 0; offset < type.size; offset += type.element->size)
      read(in.part(saved.element->size), *saved.element, *type.element, static_cast<char *>(value) + offset);
    break;
  case TypeCode::Text: {
    const std::string_view text = file_.string_value(in);
    if (type.parse != nullptr ? !type.parse(text, value) : !parse_numbers(type, text, value))
      throw Error(formatted("the %s '%s' is not valid, or a file that it names cannot be loaded",
                            std::string(saved.name), std::string(text)));
    break;
  }
  default:
    write_integer(type, value, static_cast<std::int64_t>(*converted(in.number(saved.size), saved, type)));
  }
}

void ValueReader::read_or_keep(ByteReader in, const SavedType &saved, const ValueType &type, void *value,
                               const std::string &subject) {
  if (!fits(in, saved, type)) {
    notes_.add(Note::Reset, subject, "cannot hold the saved value now, and has its default");
    return;
  }
  if (is_retyped(saved, type))
    notes_.add(Note::Converted, subject, "has another type now, and was converted");
  try {
    read(in, saved, type, value);
  } catch (const Error &error) {
    throw Error(subject + ": " + error.what());
  }
}

void ValueReader::read_properties(ByteReader &in, const SavedProperties &list, CEntity &entity) {
  for (const SavedProperties::Entry &entry : list.entries) {
    const ByteReader bytes = in.part(entry.type->size);
    if (entry.property == nullptr)
      notes_.add(LoadNote::Kind::Removed, entry.title,
                 "is gone or transient, and its saved value was skipped");
    else
      loading(entity, [&] {
        read_or_keep(bytes, *entry.type, *entry.property->value_type, entry.property->address(entity),
                     entry.title);
      });
  }
  for (const std::string &title : list.added)
    notes_.add(LoadNote::Kind::Added, title, "is not in the save, and has its default");
}

void ValueReader::read_event(ByteReader in, const SavedType &saved, const EventType &type, void *event) {
  const std::string prefix = std::string(type.name) + "::";
  for (const SavedType::Member &member : saved.members) {
    const ByteReader bytes = in.part(member.type->size);
    const std::string subject = prefix + std::string(member.name);
    const auto field =
        std::ranges::find_if(type.fields, [&](const Field &other) { return other.name == member.name; });
    if (field == type.fields.end())
      notes_.add(Note::Removed, subject, "is gone, and its saved value was skipped");
    else
      read_or_keep(bytes, *member.type, *field->type, field->address(event), subject);
  }
  for (const Field &field : type.fields)
    if (std::ranges::none_of(saved.members, [&](const auto &member) { return member.name == field.name; }))
      notes_.add(Note::Added, prefix + field.name, "is not in the save, and has its default");
}

} // namespace es::detail
