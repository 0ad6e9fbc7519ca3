#include "saves/strand_plans.h"

#include "description/layout.h"
#include "strands/strand_access.h"

namespace es::detail {

StrandPlans::StrandPlans(SaveReader &file, const SavedProgram &program, Patch &patch, Core &core,
                         ValueReader &values)
    : patch_(patch), core_(core), values_(values) {
  for (ByteReader in = file.chunk("STAT"); !in.done();) {
    SavedState &state = states_.emplace_back();
    state.frame.procedure = &program.procedure(in);
    state.frame.state = in.index(state.frame.procedure->outline.states.size(), "state");
    state.line = in.u32();
    for (std::uint32_t left = in.u32(); left > 0; --left) {
      state.frame.locals.emplace_back(file.name(in));
      state.types.push_back(&values.type(in));
      state.offsets.push_back(state.offsets.back() + state.types.back()->size);
    }
  }
}

void StrandPlans::read(ByteReader &in, SavedStack &stack) const {
  for (std::uint32_t left = in.u32(); left > 0; --left) {
    stack.states.push_back(in.index(states_.size(), "state"));
    stack.locals.push_back(in.part(states_[stack.states.back()].offsets.back()));
  }
}

const ReadyPlan &StrandPlans::plan(const SavedStrand &strand, const SavedStack &stack) {
  key_.assign(
      {reinterpret_cast<std::uintptr_t>(strand.saved_class), reinterpret_cast<std::uintptr_t>(strand.parent),
       strand.parent_frame * 8 + static_cast<std::size_t>(strand.start) * 2 + (strand.has_timer ? 1 : 0)});
  key_.insert(key_.end(), stack.states.begin(), stack.states.end());
  if (const auto found = plans_.find(key_); found != plans_.end()) return found->second;

  SavedStrand whole = strand;
  for (const std::uint32_t state : stack.states) whole.frames.push_back(states_[state].frame);
  ReadyPlan &plan = plans_.emplace(key_, ReadyPlan{patch_.plan(std::move(whole))}).first->second;
  for (const std::uint32_t state : stack.states) plan.lines.push_back(states_[state].line);
  for (const PlannedFrame &frame : plan.frames) {
    std::vector<ReadyPlan::Slot> &slots = plan.slots.emplace_back();
    for (const Local *local : locals_at(CurrentProgram::source_of(*frame.procedure).states[frame.state])) {
      const LocalSource &source = frame.locals[slots.size()];
      const SavedState &saved = states_[stack.states[source.frame]];
      const bool is_saved = source.kind == LocalSource::Kind::Saved;
      slots.push_back({local, is_saved ? saved.types[source.local] : nullptr,
                       is_saved ? saved.offsets[source.local] : 0,
                       saved.frame.procedure->title() + "::" + local->field.name});
    }
  }
  return plan;
}

ByteReader StrandPlans::bytes_of(const ReadyPlan::Slot &slot, const LocalSource &source,
                                 const SavedStack &stack) {
  ByteReader frame = stack.locals[source.frame];
  frame.raw(slot.offset);
  return frame.part(slot.type->size);
}

std::optional<Trouble> StrandPlans::find_unfit(const ReadyPlan &plan, const SavedStack &stack) const {
  for (std::size_t frame = 0; frame < plan.frames.size(); ++frame)
    for (std::size_t index = 0; index < plan.slots[frame].size(); ++index) {
      const ReadyPlan::Slot &slot = plan.slots[frame][index];
      const LocalSource &source = plan.frames[frame].locals[index];
      if (slot.type != nullptr && source.is_needed &&
          !values_.fits(bytes_of(slot, source, stack), *slot.type, *slot.local->field.type))
        return unfit_local(
            plan, frame,
            formatted("the kept local '%s' cannot hold the saved value now", slot.local->field.name));
    }
  return std::nullopt;
}

void StrandPlans::build(const ReadyPlan &plan, const SavedStack &stack, std::size_t count,
                        Strand &strand) const {
  StrandAccess::unwind(strand, 0, core_.pool);
  for (std::size_t frame = 0; frame < count; ++frame) {
    const Procedure &procedure = CurrentProgram::source_of(*plan.frames[frame].procedure);
    void *locals = StrandAccess::push(strand, procedure.states[plan.frames[frame].state], core_.pool).locals;
    for (std::size_t index = 0; index < plan.slots[frame].size(); ++index) {
      const ReadyPlan::Slot &slot = plan.slots[frame][index];
      const LocalSource &source = plan.frames[frame].locals[index];
      const Field &field = slot.local->field;
      if (slot.type != nullptr)
        values_.read_or_keep(bytes_of(slot, source, stack), *slot.type, *field.type, field.address(locals),
                             slot.title);
      else if (source.kind == LocalSource::Kind::Initializer && procedure.es_initialize != nullptr)
        procedure.es_initialize(locals, slot.local->es_id);
    }
  }
}

} // namespace es::detail
