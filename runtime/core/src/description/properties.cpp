#include <es/properties.h>

#include "description/values.h"
#include "entities/entity_access.h"
#include "strands/tasks.h"
#include "traits/entity_traits.h"
#include <es/shared/text.h>

#include <es/shared/value_text.h>

#include <cstring>

namespace es {
namespace {

using detail::EntityAccess;
using detail::formatted;
using Kind = ValueType::Kind;

template <class Visit> void for_each_property(const EntityClass &type, const Visit &visit) {
  for (const EntityClass *owner = &type; owner != nullptr; owner = owner->base)
    for (const Property &property : owner->properties) visit(property);
}

template <class Visit> void for_each_property(const CEntity &entity, const Visit &visit) {
  for_each_property(entity.GetClass(), visit);
  for (const detail::AttachedTrait &attached : EntityAccess::traits(entity))
    for (const Property &property : attached.type->properties) visit(property);
}

/// `owner` is a class or an entity.
template <class Owner, class Matches> const Property *find_first(const Owner &owner, const Matches &matches) {
  const Property *found = nullptr;
  for_each_property(owner, [&](const Property &property) {
    if (found == nullptr && matches(property)) found = &property;
  });
  return found;
}

void *address_in(const CEntity &entity, const Property &property) {
  if (find_first(entity, [&](const Property &own) { return &own == &property; }) == nullptr)
    throw Error(formatted("%s has no property %s", entity.GetClass().name, property.name));
  return property.address(const_cast<CEntity &>(entity));
}

const EnumValue *find_enum_value(const EnumType *type, std::string_view text) {
  if (type == nullptr) return nullptr;
  for (const EnumValue &entry : type->values)
    if (detail::equal_ignoring_case(text, entry.name)) return &entry;
  for (const EnumValue &entry : type->values)
    if (!text.empty() && detail::equal_ignoring_case(text, entry.label)) return &entry;
  return nullptr;
}

/// The enum of a `flags` property numbers its bits.
ULONG bit_of(const EnumValue &entry) {
  return entry.value >= 0 && entry.value < 32 ? ULONG{1} << entry.value : 0;
}

std::string print_flags(const Property &property, ULONG flags) {
  std::string text;
  for (const EnumValue &entry : property.enum_type->values) {
    if ((flags & bit_of(entry)) == 0) continue;
    text += formatted("%s%s", text.empty() ? "" : "|", entry.name);
    flags &= ~bit_of(entry);
  }
  if (flags != 0) text += formatted("%s0x%x", text.empty() ? "" : "|", flags);
  return text.empty() ? "0" : text;
}

bool parse_flags(const Property &property, std::string_view text, ULONG &flags) {
  flags = 0;
  for (std::size_t from = 0; from <= text.size();) {
    const std::size_t to = std::min(text.find('|', from), text.size());
    const std::string_view part = detail::trimmed(text.substr(from, to - from));
    ULONG bits = 0;
    if (const EnumValue *entry = find_enum_value(property.enum_type, part))
      bits = bit_of(*entry);
    else if (!detail::parse_numbers(value_type<ULONG>, part, &bits))
      return false;
    flags |= bits;
    from = to + 1;
  }
  return true;
}

/// Red, green and blue as a colour picker writes them: from 0 to 1 if none is above 1, and otherwise to 255.
bool parse_channels(std::string_view text, COLOR &colour) {
  DOUBLE3D channels;
  if (!detail::parse_numbers(value_type<DOUBLE3D>, text, &channels)) return false;
  const double scale = channels.MaxNorm() <= 1 ? 255 : 1;
  colour = 0;
  for (const double channel : channels.vector) {
    if (!(channel >= 0 && channel <= 255)) return false;
    colour = (colour | static_cast<COLOR>(std::lround(channel * scale))) << 8;
  }
  colour |= CT_OPAQUE;
  return true;
}

/// A form that has no alpha is opaque.
bool parse_colour(std::string_view written, COLOR &colour) {
  if (parse_channels(written, colour)) return true;
  const bool has_hash = written.starts_with('#');
  const std::string text = has_hash ? "0x" + std::string(written.substr(1)) : detail::to_lower(written);
  if (!detail::parse_numbers(value_type<COLOR>, text, &colour)) return false;
  const std::size_t hex_digits = text.starts_with("0x") ? text.size() - 2 : 0;
  if (hex_digits == 6) colour = colour << 8 | CT_OPAQUE;
  return !has_hash || hex_digits == 6 || hex_digits == 8;
}

/// Reads into plain bytes: a number, an enum or an array of numbers.
bool parse_plain(const Property &property, std::string_view text, void *value) {
  const ValueType &type = *property.value_type;
  if (property.type == PropertyType::Flags) return parse_flags(property, text, *static_cast<ULONG *>(value));
  if (property.type == PropertyType::Color) return parse_colour(text, *static_cast<COLOR *>(value));
  if (property.type == PropertyType::Bool || type.kind == Kind::Bool) {
    const bool truth = detail::equal_ignoring_case(text, "true") || text == "1";
    detail::write_integer(type, value, truth ? 1 : 0);
    return truth || detail::equal_ignoring_case(text, "false") || text == "0";
  }
  if (const EnumValue *entry = find_enum_value(property.enum_type, text)) {
    detail::write_integer(type, value, entry->value);
    return true;
  }
  if (!detail::parse_numbers(type, text, value)) return false;
  return property.enum_type == nullptr ||
         std::any_of(
             property.enum_type->values.begin(), property.enum_type->values.end(),
             [&](const EnumValue &entry) { return entry.value == detail::read_integer(type, value); });
}

std::string expected_form(const Property &property) {
  const ValueType &type = *property.value_type;
  if (property.enum_type != nullptr) {
    std::string names;
    for (const EnumValue &entry : property.enum_type->values)
      names += formatted("%s%s", names.empty() ? "" : ", ", entry.name);
    return (property.type == PropertyType::Flags ? "names joined by '|' from " : "one of ") + names;
  }
  if (property.type == PropertyType::Bool || type.kind == Kind::Bool) return "TRUE or FALSE";
  if (property.type == PropertyType::Color)
    return "a colour, 0xRRGGBBAA, 0xRRGGBB or three numbers from 0 to 1 or to 255";
  switch (type.kind) {
  case Kind::Real: return "a number such as 1.5";
  case Kind::EntityPointer:
    return formatted("null, or # and the id of %s%s in this world",
                     type.referent == nullptr ? "an entity" : "an entity of the class ",
                     type.referent == nullptr ? "" : type.referent->name);
  case Kind::Array:
    return formatted("%zu %s with spaces between them", type.element_count(),
                     type.element->kind <= Kind::Enum ? "numbers" : "elements");
  case Kind::Text: return formatted("a %s, with any file in it loadable", type.name);
  case Kind::Event:
  case Kind::Struct: {
    std::string members;
    for (const Field &member : type.members())
      members += formatted("%s%s = ...", members.empty() ? "" : ", ", member.name);
    return "{" + members + "}";
  }
  case Kind::Sequence:
    if (type.sequence->longest == 1) return "[] for nothing, or a value between '[' and ']'";
    if (type.sequence->is_map) return "[{first = KEY, second = VALUE}, ...], with strings in quotes";
    return "its elements between '[' and ']', with commas between them and strings in quotes";
  case Kind::Opaque: return "nothing, since its type has no es::ValueTraits";
  default:
    return formatted("a whole number that fits in %zu bits%s", type.size * 8,
                     type.kind == Kind::Unsigned ? " and is not negative" : "");
  }
}

/// Takes the address of the value.
using Change = std::function<void(void *)>;

/// The change that the text asks for, or nothing if it does not fit the property.
Change parse_change(CWorld &world, const Property &property, std::string_view raw) {
  const ValueType &type = *property.value_type;
  const std::string_view text = detail::trimmed(raw);
  if (type.kind == Kind::String)
    return [&type, value = std::string(raw)](void *address) { detail::write_string(type, address, value); };
  const ValueType *scalar = &type;
  while (scalar->kind == Kind::Array) scalar = scalar->element;
  if (scalar->kind > Kind::Enum) {
    auto &core = static_cast<detail::Core &>(world);
    // Held, since ending the entity for the change may let go of them.
    std::vector<CEntityPointer> targets;
    const auto find = [&](ULONG id) {
      CEntity *found = core.entities.find(id);
      targets.emplace_back(found);
      return found == nullptr ? std::nullopt : std::optional(found);
    };
    if (!core.enter([&] { return detail::parse_value(type, text, nullptr, find); })) return {};
    return [&type, &core, targets, value = std::string(text)](void *address) {
      detail::parse_value(type, value, address, [&](ULONG id) { return core.entities.find(id); });
    };
  }
  std::vector<std::max_align_t> bytes(type.size / sizeof(std::max_align_t) + 1);
  if (!parse_plain(property, text, bytes.data())) return {};
  return [bytes, size = type.size](void *address) { std::memcpy(address, bytes.data(), size); };
}

Change require_change(CWorld &world, const char *owner, const Property &property, std::string_view text) {
  Change change = parse_change(world, property, text);
  if (!change)
    throw Error(formatted("%s::%s cannot be %s; it takes %s", owner, property.name, detail::quoted(text),
                          expected_form(property)));
  return change;
}

/// A member of an event reads as a property of its type would. `BOOL` is a plain integer there.
Property as_property(const Field &field, std::string_view text) {
  const bool is_truth = field.type->is(value_type<BOOL>) && (detail::equal_ignoring_case(text, "true") ||
                                                             detail::equal_ignoring_case(text, "false"));
  return {.name = field.name,
          .type = is_truth ? PropertyType::Bool : PropertyType::Custom,
          .enum_type = field.type->enum_type,
          .value_type = field.type};
}

} // namespace

std::vector<const Property *> properties(const EntityClass &type) {
  std::vector<const Property *> result;
  for_each_property(type, [&](const Property &property) { result.push_back(&property); });
  return result;
}

const Property *find_property(const EntityClass &type, ULONG id) {
  return find_first(type, [&](const Property &property) { return property.id == id; });
}

const Property *find_property(const EntityClass &type, std::string_view name) {
  return find_first(type, [&](const Property &property) { return property.name == name; });
}

const Property *find_property_by_label(const EntityClass &type, std::string_view label) {
  return find_first(type, [&](const Property &property) {
    return !label.empty() && detail::equal_ignoring_case(property.label, label);
  });
}

std::vector<const Property *> properties(const CEntity &entity) {
  std::vector<const Property *> result;
  for_each_property(entity, [&](const Property &property) { result.push_back(&property); });
  return result;
}

const Property *find_property(const CEntity &entity, std::string_view name) {
  const std::size_t dot = name.find('.');
  return find_first(entity, [&](const Property &property) {
    if (dot == std::string_view::npos) return property.name == name;
    return property.trait != nullptr && property.trait->name == name.substr(0, dot) &&
           property.name == name.substr(dot + 1);
  });
}

void *detail::checked_address(const CEntity &entity, const Property &property, const ValueType &type) {
  const bool enum_as_index = property.value_type->kind == Kind::Enum && type.is(value_type<INDEX>) &&
                             property.value_type->size == type.size;
  const bool both_strings = property.value_type->kind == Kind::String &&
                            !property.value_type->is_std_string && type.is(value_type<CTString>);
  if (!property.value_type->is(type) && !enum_as_index && !both_strings)
    throw Error(formatted("%s::%s is not of the C++ type that it was asked for as", entity.GetClass().name,
                          property.name));
  return address_in(entity, property);
}

void detail::edit(CEntity &entity, const std::function<void()> &change) {
  EntityAccess::work_on(entity, [&] {
    const bool restarts = EntityAccess::core(entity).fields.tick == 0 &&
                          EntityAccess::has(entity, EntityAccess::kInitialized) &&
                          (entity.GetFlags() & ENF_DELETED) == 0;
    if (restarts) {
      detail::leave_all_blocks(entity);
      entity.End();
    }
    change();
    for (const auto &system : EntityAccess::core(entity).systems) system->on_edit(entity);
    if (restarts) entity.Initialize();
  });
}

std::string get_text(const CEntity &entity, const Property &property) {
  const void *value = address_in(entity, property);
  if (property.type == PropertyType::Bool)
    return detail::read_integer(*property.value_type, value) != 0 ? "TRUE" : "FALSE";
  if (property.type == PropertyType::Color) return formatted("0x%08X", *static_cast<const COLOR *>(value));
  if (property.type == PropertyType::Flags) return print_flags(property, *static_cast<const ULONG *>(value));
  if (property.value_type->kind == Kind::String)
    return std::string(detail::read_string(*property.value_type, value));
  return detail::print_value(*property.value_type, value);
}

void set_text(CEntity &entity, const Property &property, std::string_view text) {
  void *address = address_in(entity, property);
  const char *owner = property.trait != nullptr ? property.trait->name : entity.GetClass().name;
  const Change change = require_change(*entity.GetWorld(), owner, property, text);
  detail::edit(entity, [&] { change(address); });
}

std::string check_text(CWorld &world, const Property &property, std::string_view text) {
  return parse_change(world, property, text) ? "" : expected_form(property);
}

std::string check_text(CWorld &world, const Field &member, std::string_view text) {
  return check_text(world, as_property(member, text), text);
}

void send_event(CEntity &receiver, const EventType &type,
                std::span<const std::pair<const Field *, std::string>> members) {
  EntityAccess::core(receiver).enter([&] {
    const detail::LooseEvent event(type);
    for (const auto &[field, text] : members) {
      if (std::ranges::none_of(type.fields, [wanted = field](const Field &own) { return &own == wanted; }))
        throw Error(formatted("a member that is given is not one of %s", type.name));
      require_change(*receiver.GetWorld(), type.name, as_property(*field, text),
                     text)(field->address(&*event));
    }
    receiver.SendEvent(*event);
  });
}

} // namespace es
