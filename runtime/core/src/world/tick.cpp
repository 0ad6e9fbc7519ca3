// The phases of a tick.
#include "strands/activation_inline.h"
#include "traits/entity_traits.h"

#include <es/inspect.h>

namespace es::detail {

void Core::refuse_delay() { fail("the delay of a wait is not a number"); }

void Core::set_timer(Strand &strand, double delay) {
  const std::optional<std::int64_t> due = due_after(ticks_of(delay));
  if (!due || StrandAccess::entity_of(strand).en_ulID == 0) return timers.cancel(strand);
  timers.set(strand, fields.tick, *due);
}

[[gnu::always_inline]] inline void Core::deliver(Activation &activation, CEntity &receiver,
                                                 const CEntityEvent &event, unsigned bit) {
  if ((receiver.en_ulFlags & ENF_DELETED) != 0) [[unlikely]]
    return;
  try {
    if (EntityAccess::has(receiver, EntityAccess::kDispatchesDirectly) && observer == nullptr) [[likely]]
      activation.run(static_cast<CRationalEntity &>(receiver), event, bit, /*direct=*/true);
    else
      deliver_indirectly(receiver, event);
  } catch (...) {
    failures.locate(receiver, nullptr);
    failures.record();
  }
}

[[gnu::noinline]] void Core::deliver_indirectly(CEntity &receiver, const CEntityEvent &event) {
  if (has_tasks(receiver) && (&event == &timer_event_ || event.ee_slEvent == EVENTCODE_EInternal))
    return wake_tasks(receiver, &event == &timer_event_ ? &event : nullptr);
  if (observer != nullptr) observer->on_dispatch(receiver, event);
  if (!offer_to_traits(receiver, event)) handle_past_traits(receiver, event);
}

void Core::drain_queue(Activation &activation) {
  if (queue.size() == 0 && deferred_.empty()) return;
  std::size_t limit = queue.size() + static_cast<std::size_t>(options.budget);
  // Letting go of an event can run a destructor that sends another.
  while (queue.size() > 0) {
    std::size_t next = 0;
    // What is sent counts, not what is delivered, or a storm that multiplies would fill memory first.
    for (; next < queue.size() && queue.size() <= limit; ++next) {
      const CEntityEvent &event = *queue[next].event;
      deliver(activation, *queue[next].receiver, event, bit_of_event(event.ee_slEvent));
    }
    if (next < queue.size()) [[unlikely]]
      report_storm(queue[next]);
    const bool stormed = next < queue.size();
    limit -= std::min(limit, queue.size());
    queue.release(queue.size());
    if (stormed) break;
  }
  if (!deferred_.empty()) free_deferred();
}

void Core::report_storm(const EventQueue::Entry &next) {
  const std::vector<FrameInfo> stack = stack_of(*next.receiver);
  const std::string place = stack.empty() ? "" : formatted("%s:%u: ", stack.front().file, stack.front().line);
  failures.record(formatted(
      "%s%s: event storm: more than %lld events were sent in one drain; %s and those after it were dropped",
      place, title_of(*next.receiver), static_cast<long long>(options.budget), event_name(*next.event)));
}

/// Acts as if every due timer were cleared and its ETimer queued, and then the queue drained.
void Core::fire_timers(Activation &activation) {
  constexpr unsigned kBit = bit_of_event(EVENTCODE_ETimer);
  next_timer_phase_ = fields.tick + 1;
  const std::span<Strand *const> woken = timers.expire(fields.tick);
  if (entities_with_tasks == 0) {
    for (Strand *const &strand : woken) {
      StrandAccess::prefetch((&strand)[TimerWheel::kLead]);
      deliver(activation, StrandAccess::entity_of(*strand), timer_event_, kBit);
    }
  } else {
    for (std::span<Strand *const> rest = woken; !rest.empty(); rest = rest.subspan(1)) {
      prefetch_tasks(rest);
      deliver(activation, StrandAccess::entity_of(*rest.front()), timer_event_, kBit);
    }
  }
  if (queue.size() > 0) drain_queue(activation);
  for (Strand *strand : woken) StrandAccess::entity_of(*strand).RemReference();
  drain_queue(activation);
}

void Core::run_phase(Phase phase, Activation &activation) {
  for (const std::unique_ptr<System> &system : systems) {
    try {
      system->run(phase);
    } catch (...) {
      failures.record();
    }
  }
  drain_queue(activation);
}

void Core::update_traits(Activation &activation) {
  {
    const Modes::Scope pass(modes, Mode::UpdatingTraits);
    traits.update();
  }
  drain_queue(activation);
}

void Core::run_tick() {
  require_host("run a tick");
  {
    const Entry entry(*this);
    Activation activation(*this);
    ++fields.tick;
    run_phase(Phase::Actions, activation);
    fire_timers(activation);
    if (!systems.empty()) run_phase(Phase::Signals, activation);
    if (!traits.empty()) update_traits(activation);
    if (!systems.empty())
      for (const Phase phase : {Phase::Movement, Phase::LevelChange}) run_phase(phase, activation);
    if (fields.world_base != nullptr && fields.world_base->detail.hooks.world_tick != nullptr) {
      try {
        fields.world_base->detail.hooks.world_tick(this);
      } catch (...) {
        failures.record();
      }
      drain_queue(activation);
    }
    if (!systems.empty()) run_phase(Phase::End, activation);
  }
  failures.throw_recorded();
}

void Core::run_drain() {
  require_host("drain the queue");
  {
    const Entry entry(*this);
    Activation activation(*this);
    drain_queue(activation);
  }
  failures.throw_recorded();
}

} // namespace es::detail
