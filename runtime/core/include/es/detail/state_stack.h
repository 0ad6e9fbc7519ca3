// What a procedure compiles to, and the strands that an entity rests in.
#pragma once

#include <es/reflection.h>

namespace es::detail {

class Activation;
class Pool;
struct es_strand;
struct Cleanup;

/// What a procedure's function asks for as it returns.
enum class Verdict : std::uint8_t {
  Passed,
  Taken,
  Offer,    ///< offer the carried event to the stack as it now is
  Continue, ///< run the top frame, without offering anything
  Jump,
  Call,
  Return,
  Give,   ///< a typed procedure returns
  Fork,   ///< start an arm or a branch
  EndArm, ///< an arm or a branch has reached its end, or a statement leaves it
};

constexpr unsigned bit_of_event(ULONG code) { return (code + (code >> 13)) & 63; }
constexpr std::uint64_t event_bit(ULONG code) { return std::uint64_t{1} << bit_of_event(code); }

template <SLONG... Codes>
inline constexpr std::uint64_t event_bits = (std::uint64_t{0} | ... | event_bit(Codes));

/// For an entry point that serves several states, and asks the activation which it is.
inline constexpr std::uint32_t kAnyState = ~std::uint32_t{0};

struct State {
  Verdict (*run)(CEntity &, Activation &);
  const Procedure *procedure;
  /// In the procedure's table. The entry is 0.
  std::uint32_t index;
  std::uint32_t line;
  /// Where the state is in the procedure's text, on the scale of `Local::from` and `Local::to`.
  std::uint32_t position;
  /// What a waiting state waits for. Null for other states.
  const char *awaits;
  /// The `event_bit` of each event that the state might take. It is not run for others.
  std::uint64_t events = ~std::uint64_t{0};
  /// Null outside strands and defers, where all that it says is the default.
  const struct StatePlace *place = nullptr;
};

/// A `defer` or a `branch`, which leaving its block undoes.
struct Cleanup {
  /// The one before it among those of the frame that are pending, or null.
  const Cleanup *outer;
  /// Where its block starts.
  const State *body;
  bool is_branch;
};

/// Where a state lies among the strands and defers of its procedure.
struct StatePlace {
  enum class Waits : std::uint8_t { ForEvents, ForArms, ForCallee, ForOther };

  /// How many arms and branches are around it. Each has a frame of its own, with the locals declared in it.
  std::uint32_t depth = 0;
  /// The position at which the innermost of those starts, and whether it is a branch.
  std::uint32_t floor = 0;
  bool in_branch = false;
  Waits waits = Waits::ForEvents;
  /// The newest that is pending while a frame rests here.
  const Cleanup *cleanup = nullptr;
  /// For an await of another entity: moves the result to the frame.
  void (*take_result)(void *locals, CEntityEvent &result) = nullptr;
  /// False in an arm or a branch that keeps no local of its own and has nothing to undo.
  bool has_locals = true;
};

inline constexpr StatePlace kPlainPlace;
inline const StatePlace &place_of(const State &state) {
  return state.place == nullptr ? kPlainPlace : *state.place;
}

struct Local {
  Field field;
  std::uint32_t from;
  std::uint32_t to;
  /// No state at this position or later leads to a use of the value.
  std::uint32_t needed_until;
  /// Its number among all locals of the procedure.
  int es_id;

  bool in_scope_at(const State &state) const {
    return state.position >= from && state.position < to && from >= place_of(state).floor;
  }
};

/// The kept locals of a procedure.
struct FrameType {
  std::size_t size;
  std::size_t alignment;
  /// Each is null where it would do nothing.
  void (*construct)(void *memory);
  void (*destroy)(void *locals);
  /// Those that are saved.
  std::span<const Local> locals;
};

/// Of a free procedure, and of `Ended`, which has no code.
inline constexpr int kNoSlot = -1;

struct Procedure {
  const char *name;
  const EntityClass *owner;
  int slot;
  std::span<const State> states;
  /// Null if the procedure keeps no locals.
  const FrameType *frame_type;
  ProcedureIdentity identity;
  bool is_typed = false;
  std::span<const Cleanup> cleanups{};
  /// Gives a kept local the value of its initialiser, if that is constant. It may be null.
  void (*es_initialize)(void *locals, int id) = nullptr;
};

inline bool has_locals(const State &state) {
  return place_of(state).has_locals && state.procedure->frame_type != nullptr;
}

struct Frame {
  const State *state;
  /// Apart from the stack and counted, so that running code keeps its locals if a nested call removes its
  /// frame.
  void *locals;
};

class StateStack {
public:
  StateStack() = default;
  StateStack(const StateStack &) = delete;
  StateStack &operator=(const StateStack &) = delete;

  INDEX Count() const { return static_cast<INDEX>(depth_); }

private:
  friend class Activation;
  friend struct StrandAccess;

  /// Oldest first.
  Frame *frames() { return first_.state != nullptr ? &first_ : static_cast<Frame *>(first_.locals); }
  Frame &operator[](std::uint32_t index) { return frames()[index]; }

  /// Most entities never call a procedure, and so their only frame is here. Without a state it is no frame,
  /// and `locals` is null or points to an array of them, whose capacity stands before it.
  Frame first_{};
  std::uint32_t depth_ = 0;
};

class Timer {
public:
  Timer() = default;
  Timer(const Timer &) = delete;
  Timer &operator=(const Timer &) = delete;

  BOOL IsLinked() const { return static_cast<BOOL>(cell_ != nullptr); }

private:
  friend class TimerWheel;

  es_strand **cell_ = nullptr;
};

/// A stack of frames with its timer. An entity's first strand is a base of `CRationalEntity`, so scripts see
/// its members under their classic names, and its own name is a reserved one.
struct es_strand { // NOLINT(readability-identifier-naming)
  /// `IsLinked()` tells whether the timer is set.
  Timer en_lnInTimers;
  /// `Count()` is the number of frames. An entity's first property can lie in its padding.
  [[no_unique_address]] StateStack en_stslStateStack;
};
using Strand = es_strand;

} // namespace es::detail
