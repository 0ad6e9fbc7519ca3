#include "snapshots/tape.h"

#include "description/walk.h"

#include <es/detail/value_types.h>

namespace es::detail {
namespace {

bool is_animation(const ValueType &type) {
  return type.is(value_type<CAnimObject>) || type.is(value_type<CModelInstance>);
}

} // namespace

class Tape::Putter : public ValueVisitor<Putter> {
public:
  Putter(Tape &tape, const Core &core) : tape_(tape), core_(core) {}

  void integer(const ValueType &type, void *value) { tape_.put_bytes(value, type.size); }
  void real(const ValueType &type, void *value) { tape_.put_bytes(value, type.size); }
  void string(const ValueType &type, void *value) { tape_.put_text(read_string(type, value)); }
  void reference(const CEntityPointer &pointer) { tape_.put(id_in(core_, pointer)); }
  void sequence(const ValueType &type, void *value) {
    tape_.put(length_of(type, value));
    array(type, value);
  }
  void text(const ValueType &type, void *value) {
    if (type.is(value_type<CModelObject>))
      tape_.put_model(*static_cast<const CModelObject *>(value));
    else if (type.is(value_type<CSoundObject>))
      tape_.sounds_.push_back(*static_cast<const CSoundObject *>(value));
    else if (is_animation(type))
      tape_.animations_.push_back(*static_cast<const CAnimObject *>(value));
    else // A copy of a user's type might hold on to an entity, which its text cannot.
      tape_.put_text(type.print(value));
  }
  [[noreturn]] static void opaque(const ValueType & /*type*/, void * /*value*/) {
    throw Unsavable(kOpaqueValue);
  }

private:
  Tape &tape_;
  const Core &core_;
};

void Tape::clear() {
  bytes_.clear();
  models_.clear();
  animations_.clear();
  sounds_.clear();
}

std::size_t Tape::size() const {
  return bytes_.size() + std::span(models_).size_bytes() + std::span(animations_).size_bytes() +
         std::span(sounds_).size_bytes();
}

void Tape::put_values(const Layout &layout, void *object, const Core &core) {
  for (const Step &step : layout.declared.steps) {
    try {
      if (step.kind == Step::Kind::Bytes)
        put_bytes(step.in(object), step.size);
      else if (step.kind == Step::Kind::Reference)
        put(id_in(core, *static_cast<const CEntityPointer *>(step.in(object))));
      else
        Putter(*this, core).visit(*step.type, step.in(object));
    } catch (const Unsavable &problem) {
      throw Unsavable(layout.describe(*layout.declared.slots[step.slot]) + ": " + problem.what());
    }
  }
}

std::string_view TapeReader::get_text() {
  const auto size = static_cast<std::size_t>(load_number(std::exchange(at_, at_ + 4), 4));
  return {std::exchange(at_, at_ + size), size};
}

void TapeReader::get_values(const Layout &layout, void *object) {
  for (const Step &step : layout.declared.steps) {
    if (step.kind == Step::Kind::Bytes)
      get_bytes(step.in(object), step.size);
    else
      visit(*step.type, step.in(object));
  }
}

void TapeReader::reference(CEntityPointer &pointer) {
  const auto id = get<ULONG>();
  if (id == 0)
    pointer = nullptr;
  else if (pointer == nullptr || pointer->en_ulID != id || &EntityAccess::core(*pointer) != &core_)
    pointer = core_.entities.find(id);
}

void TapeReader::sequence(const ValueType &type, void *value) {
  write_elements(type, value, get<std::size_t>(), [&](void *element) { visit(*type.element, element); });
}

void TapeReader::text(const ValueType &type, void *value) {
  if (type.is(value_type<CModelObject>)) {
    *static_cast<CModelObject *>(value) = get_model();
  } else if (type.is(value_type<CSoundObject>)) {
    *static_cast<CSoundObject *>(value) = tape_.sounds_[sounds_++];
  } else if (is_animation(type)) {
    *static_cast<CAnimObject *>(value) = tape_.animations_[animations_++];
  } else if (const std::string_view text = get_text(); !type.parse(text, value)) {
    throw Error(
        formatted("es::ValueTraits<%s> cannot parse '%s', which it printed", type.name, std::string(text)));
  }
}

} // namespace es::detail
