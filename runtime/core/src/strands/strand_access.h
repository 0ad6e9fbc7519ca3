#pragma once

#include "entities/entity_access.h"
#include "world/prefetch.h"

#include <algorithm>
#include <memory>

namespace es::detail {

/// The operations on strands and on the kept locals of their frames.
struct StrandAccess {
  /// None for an entity that cannot wait.
  static std::span<Strand> strands_of(const CEntity &entity) {
    if (!EntityAccess::has(entity, EntityAccess::kRational)) return {};
    Strand &first = static_cast<CRationalEntity &>(const_cast<CEntity &>(entity));
    return {&first, 1};
  }
  /// The one in which `Main` runs, or null.
  static Strand *first_strand(const CEntity &entity) { return strands_of(entity).data(); }
  static CRationalEntity &entity_of(const Strand &strand) {
    return static_cast<CRationalEntity &>(const_cast<Strand &>(strand));
  }

  /// Oldest first.
  static std::span<Frame> frames(const Strand &strand) {
    return {const_cast<Strand &>(strand).en_stslStateStack.frames(), strand.en_stslStateStack.depth_};
  }

  [[gnu::always_inline]] static Frame &push(Strand &strand, const State &state, Pool &pool) {
    StateStack &stack = strand.en_stslStateStack;
    if (stack.depth_ == capacity(stack)) [[unlikely]]
      grow(stack, pool);
    const Frame made{&state, has_locals(state) ? new_locals(*state.procedure, pool) : nullptr};
    Frame &frame = (array_of(stack) == nullptr ? stack.first_ : array_of(stack)[stack.depth_]) = made;
    if (state.place != nullptr && state.place->cleanup != nullptr) [[unlikely]]
      set_cleanup(frame, state.place->cleanup);
    ++stack.depth_;
    return frame;
  }

  static std::uint32_t capacity(const StateStack &stack) {
    return array_of(stack) == nullptr ? 1 : head_of(array_of(stack)).capacity;
  }

  /// `push`, for a new strand and a state with nothing pending.
  [[gnu::always_inline]] static void start(Strand &strand, const State &state, Pool &pool) {
    strand.en_stslStateStack.first_ = {&state,
                                       has_locals(state) ? new_locals(*state.procedure, pool) : nullptr};
    strand.en_stslStateStack.depth_ = 1;
  }

  [[gnu::always_inline]] static void pop(Strand &strand, Pool &pool) {
    StateStack &stack = strand.en_stslStateStack;
    if (void *locals = stack[--stack.depth_].locals) release(locals, pool);
  }

  /// Removes frames until `depth` are left. Each is off the stack before its locals die, since that can run
  /// any code.
  [[gnu::always_inline]] static void unwind(Strand &strand, std::uint32_t depth, Pool &pool) {
    while (strand.en_stslStateStack.depth_ > depth) pop(strand, pool);
  }

  /// Removes all frames and gives back the stack's own memory. Like `unwind`, it runs no defer.
  [[gnu::always_inline]] static void clear(Strand &strand, Pool &pool) {
    unwind(strand, 0, pool);
    if (Frame *array = array_of(strand.en_stslStateStack)) free_array(array, pool);
    strand.en_stslStateStack.first_ = {};
  }
  /// The same for an entity's first strand, whose timer it cancels.
  static void clear(Strand &strand, Core &core) {
    core.timers.cancel(strand);
    clear(strand, core.pool);
  }

  [[gnu::always_inline]] static void *new_locals(const Procedure &procedure, Pool &pool) {
    const FrameType *type = procedure.frame_type;
    if (type == nullptr) return nullptr;
    void *locals = type->alignment <= sizeof(Header)
                       ? static_cast<Header *>(pool.allocate(sizeof(Header) + type->size)) + 1
                       : static_cast<void *>(static_cast<char *>(pool.allocate(type->alignment + type->size,
                                                                               type->alignment)) +
                                             type->alignment);
    new (&header_of(locals)) Header{type, 1, 0, 0};
    if (type->construct != nullptr) type->construct(locals);
    return locals;
  }

  static bool has_cleanup(const Frame &frame) {
    return frame.locals != nullptr && header_of(frame.locals).cleanup != 0;
  }
  static const Cleanup *cleanup_of(const Frame &frame) {
    const std::uint32_t number = frame.locals == nullptr ? 0 : header_of(frame.locals).cleanup;
    return number == 0 ? nullptr : &frame.state->procedure->cleanups[number - 1];
  }
  static void set_cleanup(const Frame &frame, const Cleanup *cleanup) {
    if (frame.locals != nullptr) header_of(frame.locals).cleanup = number_of(frame, cleanup);
  }
  /// Code goes on after it has destroyed or initialised its entity, which has undone what it had pending.
  static void push_cleanup(const Frame &frame, const Cleanup &cleanup) {
    Header &header = header_of(frame.locals);
    if (header.cleanup == 0) header.undone = number_of(frame, cleanup.outer);
    header.cleanup = number_of(frame, &cleanup);
  }
  static void pop_cleanup(const Frame &frame) {
    Header &header = header_of(frame.locals);
    const std::uint16_t outer = number_of(frame, cleanup_of(frame)->outer);
    header.cleanup = outer > header.undone ? outer : 0;
  }

  /// Asks for what waking a first strand reads, from the entity's flags to its first property. The pointer
  /// may be null or stale.
  static void prefetch(const Strand *strand) {
    constexpr std::uintptr_t kFlagsBefore = 16;
    const auto address = reinterpret_cast<std::uintptr_t>(strand);
    for (const std::uintptr_t byte : {address - kFlagsBefore, address + sizeof(Strand) - 1})
      ES_DETAIL_PREFETCH(reinterpret_cast<const void *>(byte)); // NOLINT(performance-no-int-to-ptr)
  }
  static void prefetch_locals(const Strand &strand) {
    if (const std::span<Frame> all = frames(strand); !all.empty() && all.front().locals != nullptr)
      ES_DETAIL_PREFETCH(&header_of(all.front().locals));
  }

  static void retain(void *locals) { ++header_of(locals).references; }

  [[gnu::always_inline]] static void release(void *locals, Pool &pool) {
    if (--header_of(locals).references == 0) free_locals(locals, pool);
  }

private:
  /// It stands just before the locals.
  struct alignas(Pool::kAlignment) Header {
    const FrameType *type;
    std::uint32_t references;
    /// One more than the index of the newest pending one among the procedure's cleanups.
    std::uint16_t cleanup;
    /// The same for the newest that was undone early, while the frame's code ran on.
    std::uint16_t undone;
  };

  static std::uint16_t number_of(const Frame &frame, const Cleanup *cleanup) {
    return cleanup == nullptr
               ? 0
               : static_cast<std::uint16_t>(cleanup - frame.state->procedure->cleanups.data() + 1);
  }

  static Header &header_of(void *locals) { return static_cast<Header *>(locals)[-1]; }

  static void free_locals(void *locals, Pool &pool) {
    const FrameType &type = *header_of(locals).type;
    if (type.destroy != nullptr) type.destroy(locals);
    if (type.alignment <= sizeof(Header))
      pool.free(&header_of(locals), sizeof(Header) + type.size);
    else
      pool.free(static_cast<char *>(locals) - type.alignment, type.alignment + type.size, type.alignment);
  }

  /// It stands just before the frames of a stack that has had more than one.
  struct alignas(Frame) ArrayHead {
    std::uint32_t capacity;
  };

  static Frame *array_of(const StateStack &stack) {
    return stack.first_.state == nullptr ? static_cast<Frame *>(stack.first_.locals) : nullptr;
  }
  static ArrayHead &head_of(Frame *array) { return reinterpret_cast<ArrayHead *>(array)[-1]; }
  static std::size_t array_size(std::uint32_t capacity) {
    return sizeof(ArrayHead) + capacity * sizeof(Frame);
  }
  static void free_array(Frame *array, Pool &pool) {
    pool.free(&head_of(array), array_size(head_of(array).capacity));
  }

  [[gnu::noinline]] static void grow(StateStack &stack, Pool &pool) {
    const std::uint32_t larger = capacity(stack) * 2;
    auto *array = reinterpret_cast<Frame *>(new (pool.allocate(array_size(larger))) ArrayHead{larger} + 1);
    std::uninitialized_copy_n(stack.frames(), stack.depth_, array);
    if (Frame *former = array_of(stack)) free_array(former, pool);
    stack.first_ = {nullptr, array};
  }
};

/// Keeps a frame's locals alive while its code runs.
class HeldLocals {
public:
  /// Takes over one reference.
  HeldLocals(void *locals, Pool &pool) : locals_(locals), pool_(pool) {}
  HeldLocals(const HeldLocals &) = delete;
  HeldLocals &operator=(const HeldLocals &) = delete;
  [[gnu::always_inline]] ~HeldLocals() {
    if (locals_ != nullptr) StrandAccess::release(locals_, pool_);
  }

private:
  void *locals_;
  Pool &pool_;
};

} // namespace es::detail
