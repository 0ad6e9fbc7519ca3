#include "description/layout.h"

#include "entities/entity_access.h"
#include "world/core.h"

#include <es/detail/tables.h>
#include <es/shared/bytes.h>

#include <algorithm>
#include <unordered_set>

namespace es::detail {
namespace {

std::ptrdiff_t offset_in(const void *object, const void *value) {
  return static_cast<const char *>(value) - static_cast<const char *>(object);
}

class PlanCompiler : public ValueVisitor<PlanCompiler> {
public:
  enum class Numbers : std::uint8_t { AsBytes, ByKind };

  PlanCompiler(Plan &plan, Numbers numbers, void *object) : plan_(plan), numbers_(numbers), object_(object) {}

  void run() {
    for (; slot_ < plan_.slots.size(); ++slot_)
      visit(*plan_.slots[slot_]->type, plan_.slots[slot_]->in(object_));
  }

  void integer(const ValueType &type, void *value) {
    number(type, value, type.is(value_type<INDEX>) ? Step::Kind::Index : Step::Kind::Other);
  }
  void real(const ValueType &type, void *value) {
    number(type, value, type.size == sizeof(float) ? Step::Kind::Floats : Step::Kind::Other);
  }
  void string(const ValueType &type, void *value) { add(Step::Kind::String, type, value); }
  void reference(CEntityPointer &pointer) {
    add(Step::Kind::Reference, value_type<CEntityPointer>, &pointer);
  }
  void sequence(const ValueType &type, void *value) { add(Step::Kind::Other, type, value); }
  void text(const ValueType &type, void *value) { add(Step::Kind::Other, type, value); }
  void opaque(const ValueType &type, void *value) { add(Step::Kind::Other, type, value); }

private:
  void number(const ValueType &type, void *value, Step::Kind own_kind) {
    const bool is_as_saved = kIsLittleEndian && type.size <= sizeof(double);
    add(numbers_ == Numbers::ByKind ? own_kind
        : is_as_saved               ? Step::Kind::Bytes
                                    : Step::Kind::Other,
        type, value);
  }

  void add(Step::Kind kind, const ValueType &type, void *value) {
    const std::ptrdiff_t offset = offset_in(object_, value);
    Step *last = plan_.steps.empty() ? nullptr : &plan_.steps.back();
    const bool goes_on = (kind == Step::Kind::Bytes || kind == Step::Kind::Floats) && last != nullptr &&
                         last->kind == kind &&
                         last->offset + static_cast<std::ptrdiff_t>(last->size) == offset;
    if (goes_on)
      last->size += type.size;
    else
      plan_.steps.push_back({kind, slot_, offset, type.size, &type});
  }

  Plan &plan_;
  Numbers numbers_;
  void *object_;
  std::uint32_t slot_ = 0;
};

void compile_plans(Layout &layout, void *object) {
  for (const ValueSlot &slot : layout.slots) {
    if (slot.is_state) layout.declared.slots.push_back(&slot);
    if (slot.is_networked) layout.networked.slots.push_back(&slot);
  }
  layout.by_name.slots = layout.declared.slots;
  if (layout.kind != Layout::Kind::Event) std::ranges::sort(layout.by_name.slots, {}, &ValueSlot::field_name);
  PlanCompiler(layout.declared, PlanCompiler::Numbers::AsBytes, object).run();
  PlanCompiler(layout.by_name, PlanCompiler::Numbers::ByKind, object).run();
  PlanCompiler(layout.networked, PlanCompiler::Numbers::ByKind, object).run();
}

ValueSlot slot_of(const Property &property, const char *owner, CEntity &entity, const void *object) {
  return {.name = property.name,
          .owner = owner,
          .type = property.value_type,
          .offset = offset_in(object, property.address(entity)),
          .is_state = !property.transient,
          .is_networked = property.networked};
}

} // namespace

std::string Layout::describe(const ValueSlot &slot) const {
  if (kind == Kind::Event) return formatted("the queued %s: the member %s", title, slot.name);
  return formatted("the %s %s", kind == Kind::Frame ? "kept local" : "property", slot.name);
}

std::vector<const Local *> locals_at(const State &state) {
  std::vector<const Local *> locals;
  if (state.index == 0 || state.procedure->frame_type == nullptr) return locals;
  for (const Local &local : state.procedure->frame_type->locals) {
    // Past the wait in `for (INDEX i...) autowait(1);` the text of the scope is over, but `i` is not.
    const bool at_end_of_scope =
        state.awaits == nullptr && state.position == local.to && local.from >= place_of(state).floor;
    if (local.in_scope_at(state) || at_end_of_scope) locals.push_back(&local);
  }
  return locals;
}

template <class Fill>
const Layout &Layouts::compiled_once(const void *table, void *object, const Fill &fill) {
  if (const auto found = layouts_.find(table); found != layouts_.end()) return found->second;
  Layout layout;
  layout.index = layouts_.size();
  fill(layout);
  compile_plans(layout, object);
  return layouts_.emplace(table, std::move(layout)).first->second;
}

const Layout &Layouts::compiled(CEntity &entity) {
  const EntityClass &type = entity.GetClass();
  return compiled_once(&type, &entity, [&](Layout &layout) {
    layout.kind = Layout::Kind::Class;
    layout.title = type.name;
    layout.entity_class = &type;
    layout.is_live = type.derives_from(CLiveEntity::es_class);
    std::unordered_set<std::string_view> taken{"class", "flags",  "initialised", "placement", "health",
                                               "model", "parent", "children",    "timer"};
    for (const EntityClass *owner = &type; owner != nullptr; owner = owner->base) {
      for (const Property &property : owner->properties) {
        ValueSlot &slot = layout.slots.emplace_back(slot_of(property, owner->name, entity, &entity));
        const bool is_taken = slot.is_state && !taken.insert(slot.name).second;
        slot.field_name = is_taken ? formatted("%s::%s", slot.owner, slot.name) : slot.name;
      }
    }
  });
}

const Layout &Layouts::compiled(const TraitType &type, CTrait &trait) {
  return compiled_once(&type, &trait, [&](Layout &layout) {
    layout.kind = Layout::Kind::Trait;
    layout.title = EntityAccess::core(*trait.GetEntity()).registry.name_of(type);
    layout.trait = &type;
    for (const Property &property : type.properties)
      layout.slots.emplace_back(slot_of(property, type.name, *trait.GetEntity(), &trait)).field_name =
          formatted("%s.%s", layout.title, property.name);
  });
}

const Layout &Layouts::compiled(const Frame &frame) {
  return compiled_once(frame.state, frame.locals, [&](Layout &layout) {
    const Procedure &procedure = *frame.state->procedure;
    layout.kind = Layout::Kind::Frame;
    layout.title = formatted("%s::%s, state %u", procedure.owner->name, procedure.name, frame.state->index);
    layout.state = frame.state;
    if (!has_locals(*frame.state)) return;
    const std::vector<const Local *> kept = locals_at(*frame.state);
    std::unordered_map<std::string_view, std::size_t> namesakes;
    for (const Local &local : procedure.frame_type->locals) {
      const Field &field = local.field;
      const bool is_state = std::ranges::count(kept, &local) > 0;
      layout.slots.push_back(
          {.name = field.name,
           .owner = procedure.name,
           .type = field.type,
           .offset = offset_in(frame.locals, field.address(frame.locals)),
           .is_state = is_state,
           .local = &local,
           .field_name = field.name + std::string(is_state ? namesakes[field.name]++ : 0, '\'')});
    }
  });
}

const Layout &Layouts::compiled(const EventType &type, CEntityEvent &event) {
  return compiled_once(&type, &event, [&](Layout &layout) {
    layout.kind = Layout::Kind::Event;
    layout.title = type.name;
    layout.event = &type;
    for (const Field &member : type.fields)
      layout.slots.push_back({.name = member.name,
                              .owner = type.name,
                              .type = member.type,
                              .offset = offset_in(&event, member.address(&event)),
                              .is_state = true,
                              .field_name = member.name});
  });
}

} // namespace es::detail
