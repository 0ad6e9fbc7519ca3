#pragma once

#include "entities/entity_access.h"
#include "world/prefetch.h"

#include <algorithm>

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
    return {strand.en_stslStateStack.frames_, strand.en_stslStateStack.depth_};
  }

  [[gnu::always_inline]] static Frame &push(Strand &strand, const State &state, Pool &pool) {
    StateStack &stack = strand.en_stslStateStack;
    if (stack.depth_ == stack.capacity_) [[unlikely]]
      grow(stack, pool);
    stack.frames_[stack.depth_] = {&state, has_locals(state) ? new_locals(*state.procedure, pool) : nullptr};
    if (state.place != nullptr && state.place->cleanup != nullptr) [[unlikely]]
      set_cleanup(stack.frames_[stack.depth_], state.place->cleanup);
    return stack.frames_[stack.depth_++];
  }

  /// `push`, for a new strand and a state with nothing pending.
  [[gnu::always_inline]] static void start(Strand &strand, const State &state, Pool &pool) {
    strand.en_stslStateStack.first_ = {&state,
                                       has_locals(state) ? new_locals(*state.procedure, pool) : nullptr};
    strand.en_stslStateStack.depth_ = 1;
  }

  [[gnu::always_inline]] static void pop(Strand &strand, Pool &pool) {
    StateStack &stack = strand.en_stslStateStack;
    if (void *locals = stack.frames_[--stack.depth_].locals) release(locals, pool);
  }

  /// Removes frames until `depth` are left. Each is off the stack before its locals die, since that can run
  /// any code.
  [[gnu::always_inline]] static void unwind(Strand &strand, std::uint32_t depth, Pool &pool) {
    while (strand.en_stslStateStack.depth_ > depth) pop(strand, pool);
  }

  /// Removes all frames and gives back the stack's own memory. Like `unwind`, it runs no defer.
  [[gnu::always_inline]] static void clear(Strand &strand, Pool &pool) {
    unwind(strand, 0, pool);
    if (strand.en_stslStateStack.capacity_ > 1)
      move_to(strand.en_stslStateStack, &strand.en_stslStateStack.first_, 1, pool);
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

  static void prefetch_locals(const Strand &strand) {
    if (strand.en_stslStateStack.depth_ > 0 && strand.en_stslStateStack.frames_->locals != nullptr)
      ES_DETAIL_PREFETCH(&header_of(strand.en_stslStateStack.frames_->locals));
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

  [[gnu::noinline]] static void grow(StateStack &stack, Pool &pool) {
    const std::uint32_t capacity = stack.capacity_ * 2;
    move_to(stack, static_cast<Frame *>(pool.allocate(capacity * sizeof(Frame))), capacity, pool);
  }

  static void move_to(StateStack &stack, Frame *frames, std::uint32_t capacity, Pool &pool) {
    std::copy_n(stack.frames_, stack.depth_, frames);
    if (stack.frames_ != &stack.first_) pool.free(stack.frames_, stack.capacity_ * sizeof(Frame));
    stack.frames_ = frames;
    stack.capacity_ = capacity;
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
