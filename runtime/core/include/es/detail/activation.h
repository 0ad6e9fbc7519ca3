#pragma once

#include <es/detail/carrier.h>
#include <es/entity.h>

#include <new>
#include <type_traits>

namespace es::detail {

inline constexpr TIME kNoTimer = THINKTIME_NEVER;

struct Task;

/// Holds the event that a jump, call or return carries, once the code that made it has returned.
class EventSlot {
public:
  EventSlot() = default;
  EventSlot(const EventSlot &) = delete;
  EventSlot &operator=(const EventSlot &) = delete;
  ~EventSlot() { clear(); }

  void clear() {
    if (owned_ != nullptr) release();
  }

  template <class E> const CEntityEvent *hold(const E &event) {
    if constexpr (DeclaredEvent<E> && sizeof(E) <= kCapacity && alignof(E) <= alignof(std::max_align_t)) {
      clear();
      E *copy = new (storage_) E(event);
      if constexpr (!E::es_traits::is_trivial) owned_ = copy;
      return copy;
    } else {
      return hold_any(event);
    }
  }

  template <class T> const CEntityEvent *hold_value(T &&value) {
    clear();
    if constexpr (sizeof(Carrier<T>) <= kCapacity && alignof(T) <= alignof(std::max_align_t)) {
      auto *carrier = new (storage_) Carrier<T>(static_cast<T &&>(value));
      if constexpr (!std::is_trivially_destructible_v<T>) owned_ = carrier;
      return carrier;
    } else {
      return owned_ = new Carrier<T>(static_cast<T &&>(value));
    }
  }

private:
  static constexpr std::size_t kCapacity = 256;

  const CEntityEvent *hold_any(const CEntityEvent &event);
  void release();

  /// The event, if it needs destroying. It is in the storage or on the heap.
  CEntityEvent *owned_ = nullptr;
  alignas(std::max_align_t) char storage_[kCapacity];
};

/// One run of an entity's state machine, from an event to rest. Generated code gets it as `es_run`.
///
/// A procedure's function never calls another. It records what it wants and returns, which ends its unkept
/// locals, and a loop here carries that out. So the native stack does not grow.
class Activation {
public:
  explicit Activation(Core &core);
  Activation(const Activation &) = delete;
  Activation &operator=(const Activation &) = delete;
  ~Activation();

  // For generated code, which follows the macros of a script and so uses only reserved names.

  std::uint32_t es_state() const { return state_->index; }
  SLONG es_code() const { return event_->ee_slEvent; }
  void *es_frame() const { return locals_; }

  /// An entry takes any event. One of another type reads as a new event rather than as stray bytes.
  template <class E> const E &es_event() const {
    if constexpr (DeclaredEvent<E>) {
      if (es_code() != E::es_traits::code) [[unlikely]]
        return stand_in<E>();
    }
    return static_cast<const E &>(*event_);
  }

  bool es_enters_again() const {
    if (es_code() == kEnterAgainCode) [[unlikely]]
      return true;
    return false;
  }
  /// Enters `autowait` or `waitevent`, which take their own EBegin.
  Verdict es_sleep(const State &waiting, TIME delay);
  /// Enters a wait that has a use for its EBegin.
  Verdict es_wait(const State &waiting, TIME delay);

  // Each of the next four moves the frame to a state. If it returns true, the code goes straight on there;
  // otherwise it returns `es_verdict()`.

  /// Enters `autocall`.
  bool es_begin(const State &waiting) {
    event_ = begin_event_;
    return advance(waiting, Step::Wait);
  }
  /// Ends `waitevent` or `autocall`, passing the event on.
  bool es_receive(const State &after) { return advance(after, Step::Receive); }
  /// Ends `autowait`.
  bool es_wake(const State &after) { return advance(after, Step::Wake); }
  bool es_stop(const State &after);
  Verdict es_verdict() const { return verdict_; }

  /// Leaves the frame in a state that is no wait.
  void es_rest(const State &state);
  /// A `stop` outside a handler, under --permissive.
  Verdict es_stop_in(const Procedure &procedure, std::uint32_t state);

  void es_turn(std::uint32_t line) {
    if (--budget_ < 0) [[unlikely]]
      exhaust(line);
  }

  template <class E> Verdict es_leave(const E &event) { return carry(event, Verdict::Return); }
  template <class Target, class E> Verdict es_jump(const Target &target, const E &event) {
    aim(target);
    return carry(event, Verdict::Jump);
  }
  template <class Target, class E> Verdict es_call(const Target &target, const E &event) {
    aim(target);
    return carry(event, Verdict::Call);
  }

  // For typed procedures.

  template <class T> T *es_carried() const { return Carrier<T>::value_in(*event_); }
  template <class T> Verdict es_give(std::type_identity_t<T> result) {
    return carry_value(static_cast<T &&>(result), Verdict::Give);
  }
  /// `verdict` is `Jump` or `Call`.
  template <class Target, class Arguments>
  Verdict es_start(Verdict verdict, const Target &target, Arguments arguments) {
    aim(target);
    return carry_value(static_cast<Arguments &&>(arguments), verdict);
  }
  template <class Target, class Arguments>
  Verdict es_await(const State &waiting, const Target &target, Arguments arguments) {
    if (!holds_top()) return Verdict::Taken;
    frame_->state = state_ = &waiting;
    return es_start(Verdict::Call, target, static_cast<Arguments &&>(arguments));
  }
  template <class Target, class Arguments>
  Verdict es_await_other(const State &waiting, CEntity *other, const Target &target, Arguments arguments) {
    return await_other(waiting, other, other == nullptr ? nullptr : procedure_of(*other, target),
                       Carrier<Arguments>(static_cast<Arguments &&>(arguments)));
  }
  /// Ends an `await` if the event is its result.
  bool es_has_result() const { return es_code() == kCarrierCode; }
  /// Declines an event, but for EBegin, which goes no further than a typed procedure.
  Verdict es_pass_typed() const {
    return es_code() == begin_event_->ee_slEvent ? Verdict::Taken : Verdict::Passed;
  }

  // For strands and defers.

  /// The locals of the frame that is so many arms and branches further out.
  void *es_outer_frame(std::uint32_t levels) const;
  /// Starts an arm or a branch at `first`. The frame goes on at `next` once that waits or ends.
  Verdict es_fork(const State &first, const State &next) {
    first_ = &first;
    next_ = &next;
    return Verdict::Fork;
  }
  /// The short way to start an arm that would go straight to `es_sleep`. If it returns true, the code goes
  /// straight on at `next`; otherwise it has done nothing. The first is asked before the delay is computed.
  bool es_may_fork_asleep() const { return pace_ == Pace::Tasks; }
  bool es_fork_asleep(const State &waiting, const State &next, TIME delay);
  /// Waits for the arms that have not ended. The state after `waiting` is the one to go on in.
  Verdict es_join(const State &waiting);
  /// With `next`, the other arms are cancelled and the frame around them goes on there.
  Verdict es_end_arm(const State *next) {
    next_ = next;
    return Verdict::EndArm;
  }
  /// Control has passed a `defer`, or is about to start a `branch`.
  void es_expect(const Cleanup &cleanup);
  /// Undoes what is pending, down to `kept`. Returns false if the code must not go on.
  bool es_undo(const Cleanup *kept);

  // For the runtime.

  /// `run`, for one strand of an entity that has several.
  bool run_task(Task &task, const CEntityEvent &event);
  /// Moves the task's newest frame past its await, and runs it.
  void resume_task(Task &task);
  /// Has the newest frame of a strand enter its wait once more, through the code that ecc made for that or
  /// else by `EBegin`. Without `goes_on`, it only sets its timer. A null task stands for the first strand.
  void enter_again(CEntity &entity, Task *task, bool has_entry_code, bool goes_on);
  void run_defer(Task *task, CEntity &entity, const State &body, void *locals);
  /// The strand of an entity that has several whose code is running, or else its first.
  static Task &running_task(const CEntity &entity);

  /// Offers an event, whose `bit_of_event` is `bit`, to an entity and runs until it rests. Returns whether
  /// the event was taken. With `direct`, carried events skip `HandleEvent` and the observer.
  bool run(CRationalEntity &entity, const CEntityEvent &event, unsigned bit, bool direct);
  /// Runs the `Main` of an entity that has no stack.
  void run_main(CEntity &entity, const Procedure &main, const CEntityEvent &event);
  /// If this is the event that the innermost run is passing through an override of `HandleEvent`, offers it
  /// to the stack, sets `taken` and returns true.
  static bool take_relayed(Core &core, const CEntity &entity, const CEntityEvent &event, bool &taken);
  /// Tells every run in progress on an entity that its stack may have changed.
  static void disturb(Core &core, const CEntity &entity);

private:
  enum class Step : std::uint8_t { Wait, Receive, Wake };
  /// How much a step has to check.
  enum class Pace : std::uint8_t {
    Careful,
    OneStrand, ///< and no time scale
    Tasks,
  };

  template <class E>
#ifdef __GNUC__
  [[gnu::cold, gnu::noinline, gnu::pure]]
#endif
  static const E &stand_in() {
    static const E event;
    return event;
  }

  bool advance(const State &next, Step step) {
    if (pace_ == Pace::Careful) [[unlikely]]
      return advance_carefully(next, step);
    frame_->state = state_ = &next;
    return true;
  }

  static const Procedure *procedure_of(const CEntity & /*entity*/, const Procedure &procedure) {
    return &procedure;
  }
  static const Procedure *procedure_of(const CEntity &entity, int slot) {
    return slot == kNoSlot ? nullptr : entity.es_loaded_->slots_[slot];
  }

  void aim(const Procedure &procedure) { target_ = &procedure; }
  void aim(int slot) { target_ = entity_->es_loaded_->slots_[slot]; }

  template <class E> Verdict carry(const E &event, Verdict verdict) {
    // The event may be made from the one being handled, so the two slots take turns.
    slot_ ^= 1U;
    if constexpr (std::is_base_of_v<CEntityEvent, E>)
      event_ = slots_[slot_].hold(event);
    else
      event_ = slots_[slot_].hold<CEntityEvent>(event);
    return verdict;
  }

  template <class T> Verdict carry_value(T &&value, Verdict verdict) {
    slot_ ^= 1U;
    event_ = slots_[slot_].hold_value(static_cast<T &&>(value));
    return verdict;
  }

  /// Without a procedure, it awaits the other's end.
  Verdict await_other(const State &waiting, CEntity *other, const Procedure *procedure,
                      const CEntityEvent &arguments);
  /// Makes the task's strand the running one. Null stands for the first.
  void switch_to(Task *task);
  /// Runs the newest frame of the running strand from a state.
  Verdict go_on_at(const State &state);
  /// Ends the running arm, cancels the others if `decides`, and makes the frame around them the running one.
  /// Returns false if that is gone.
  bool leave_arm(bool decides);
  Task &start_task(const State &state, const State &next);
  Verdict fork();
  Verdict end_arm();
  Verdict give();
  Verdict after_rest();
  /// Carries out what passes from one strand to another, until something else is asked for.
  Verdict settle_strands(Verdict verdict);
  bool leave_frames(std::uint32_t depth);
  void set_timer(double delay);
  void cancel_timer();

  bool advance_carefully(const State &next, Step step);
  /// The strand whose frame is running.
  Strand &strand() const { return *strand_; }
  StateStack &stack() const { return strand().en_stslStateStack; }

  Verdict sleep_carefully(const State &waiting, TIME delay);
  Verdict sleep_in_new_chunk();
  Verdict run_with_locals();
  bool frame_is_there() const;
  /// Whether the running code's locals still belong to a frame, at whatever state.
  bool locals_are_there() const;
  /// Leaves the blocks that code has entered after it lost its frame or its entity.
  void leave_stray_blocks(Verdict verdict);
  bool claim_frame();
  bool holds_top() { return pace_ != Pace::Careful || claim_frame(); }
  /// Null for an entity without tasks.
  Task *node() const;
  Verdict offer();
  /// The rest of `run`, after the first frame has passed the event or asked for something.
  bool go_on_after(Verdict verdict);
  Verdict offer_below(std::uint32_t index);
  bool apply_plainly(Verdict verdict);
  Verdict run_frame(std::uint32_t index, bool on_top);
  Verdict run_top();
  Verdict relay();
  void settle(Verdict verdict);
  bool apply(Verdict verdict);
  void abandon();
  void remove_failed_frame();
  [[noreturn]] void exhaust(std::uint32_t line) const;

  Core &core_;
  Activation *outer_;
  const CEntityEvent *begin_event_;
  CEntity *entity_ = nullptr;
  Strand *strand_ = nullptr;
  /// Null for the first strand. It is held.
  Task *task_ = nullptr;

  const CEntityEvent *event_ = nullptr;

  // The frame whose code is running.
  Frame *frame_ = nullptr;
  const State *state_ = nullptr;
  /// Set only for a procedure that keeps some.
  void *locals_ = nullptr;
  std::uint32_t index_ = 0;

  /// Nothing overrides `HandleEvent` and nobody observes, so steps that show nothing can be skipped.
  bool direct_ = false;
  /// That of a frame on top of its strand. It is `Careful` unless the run is direct.
  Pace top_pace_ = Pace::Careful;
  /// Unless this is `Careful`, the running frame is the top one and `frame_` points to it.
  Pace pace_ = Pace::Careful;
  bool relaying_ = false;
  Verdict verdict_ = Verdict::Taken;
  /// What the frame that took a relayed event asked for.
  Verdict relayed_ = Verdict::Passed;
  const Procedure *target_ = nullptr;
  /// The states that `Fork` and `EndArm` lead to.
  const State *first_ = nullptr;
  const State *next_ = nullptr;
  std::int64_t budget_ = 0;
  /// The list of timers that the latest delay has led to, if any, and the bits of that delay. No activation
  /// outlasts its tick.
  Strand ***latest_list_ = nullptr;
  std::uint32_t latest_delay_ = 0;
  unsigned slot_ = 0;
  EventSlot slots_[2];
};

} // namespace es::detail
