#include "tape.h"

#include "../core.h"
#include "../saves/value_writer.h"

namespace es::detail {
namespace {

using Kind = ValueType::Kind;

bool is_animation(const ValueType &type) {
  return &type == &value_type<CAnimObject> || &type == &value_type<CModelInstance>;
}

} // namespace

void Layout::add(const ValueType &type, void *value, const void *base) {
  const std::ptrdiff_t offset = static_cast<const char *>(value) - static_cast<const char *>(base);
  switch (type.kind) {
  case Kind::Opaque: throw Unsavable(kOpaqueValue);
  case Kind::EntityPointer: pointers_.push_back(offset); break;
  case Kind::String:
  case Kind::Text: objects_.push_back({offset, &type}); break;
  case Kind::Array:
    for (std::size_t at = 0; at < type.size; at += type.element->size)
      add(*type.element, static_cast<char *>(value) + at, base);
    break;
  case Kind::Event:
    for (const Field &field : type.event_type->fields) add(*field.type, field.address(value), base);
    break;
  default:
    if (runs_.empty() || runs_.back().offset + static_cast<std::ptrdiff_t>(runs_.back().size) != offset)
      runs_.push_back({offset, 0});
    runs_.back().size += type.size;
    plain_size_ += type.size;
  }
}

void Tape::clear() {
  used_ = 0;
  models_.clear();
  animations_.clear();
  sounds_.clear();
}

std::size_t Tape::size() const {
  return used_ + std::span(models_).size_bytes() + std::span(animations_).size_bytes() +
         std::span(sounds_).size_bytes();
}

void Tape::grow(std::size_t room) {
  const std::size_t capacity = 2 * (used_ + room);
  auto larger = std::make_unique_for_overwrite<std::byte[]>(capacity);
  std::copy_n(bytes_.get(), used_, larger.get());
  bytes_ = std::move(larger);
  capacity_ = capacity;
}

void Tape::put_text(std::string_view text) {
  put(static_cast<std::uint32_t>(text.size()));
  std::ranges::copy(std::as_bytes(std::span(text)), take(text.size()));
}

std::string_view TapeReader::get_text() {
  const auto size = get<std::uint32_t>();
  return {reinterpret_cast<const char *>(std::exchange(at_, at_ + size)), size};
}

void Tape::put_values(const Layout &layout, const void *base, const CWorld &world) {
  const auto *start = static_cast<const char *>(base);
  std::byte *out = take(layout.plain_size_);
  for (const Layout::Run &run : layout.runs_)
    std::memcpy(std::exchange(out, out + run.size), start + run.offset, run.size);
  for (const std::ptrdiff_t offset : layout.pointers_) {
    const CEntity *entity = *reinterpret_cast<const CEntityPointer *>(start + offset);
    if (entity != nullptr && &EntityAccess::core(*entity) != &world)
      throw Unsavable("a value points to an entity of another world");
    put(entity == nullptr ? ULONG{0} : entity->en_ulID);
  }
  for (const Layout::Object &object : layout.objects_) put_object(*object.type, start + object.offset);
}

void TapeReader::get_values(const Layout &layout, void *base, const CWorld &world) {
  auto *start = static_cast<char *>(base);
  for (const Layout::Run &run : layout.runs_)
    std::memcpy(start + run.offset, std::exchange(at_, at_ + run.size), run.size);
  for (const std::ptrdiff_t offset : layout.pointers_) {
    auto &pointer = *reinterpret_cast<CEntityPointer *>(start + offset);
    const auto id = get<ULONG>();
    if (id == 0)
      pointer = nullptr;
    else if (pointer == nullptr || pointer->en_ulID != id || &EntityAccess::core(*pointer) != &world)
      pointer = world.EntityFromID(id);
  }
  for (const Layout::Object &object : layout.objects_) get_object(*object.type, start + object.offset);
}

void Tape::put_object(const ValueType &type, const void *value) {
  if (type.kind == Kind::String)
    put_text(static_cast<const CTString *>(value)->view());
  else if (&type == &value_type<CModelObject>)
    put_model(*static_cast<const CModelObject *>(value));
  else if (&type == &value_type<CSoundObject>)
    sounds_.push_back(*static_cast<const CSoundObject *>(value));
  else if (is_animation(type))
    animations_.push_back(*static_cast<const CAnimObject *>(value));
  else // A copy of a user's type might hold on to an entity, which its text cannot.
    put_text(type.print(value));
}

void TapeReader::get_object(const ValueType &type, void *value) {
  if (type.kind == Kind::String) {
    auto &string = *static_cast<CTString *>(value);
    if (const std::string_view text = get_text(); string.view() != text) string = CTString(text);
  } else if (&type == &value_type<CModelObject>) {
    *static_cast<CModelObject *>(value) = get_model();
  } else if (&type == &value_type<CSoundObject>) {
    *static_cast<CSoundObject *>(value) = tape_.sounds_[sounds_++];
  } else if (is_animation(type)) {
    *static_cast<CAnimObject *>(value) = tape_.animations_[animations_++];
  } else if (const std::string_view text = get_text(); !type.parse(text, value)) {
    throw Error(
        formatted("es::ValueTraits<%s> cannot parse '%s', which it printed", type.name, std::string(text)));
  }
}

} // namespace es::detail
