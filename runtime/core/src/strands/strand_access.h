#pragma once

#include "entities/entity_access.h"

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

  static Frame &push(Strand &strand, const State &state, Pool &pool) {
    StateStack &stack = strand.en_stslStateStack;
    if (stack.depth_ == stack.capacity_) [[unlikely]]
      grow(stack, pool);
    stack.frames_[stack.depth_] = {&state, new_locals(*state.procedure, pool)};
    if (state.place != nullptr) [[unlikely]]
      set_cleanup(stack.frames_[stack.depth_], state.place->cleanup);
    return stack.frames_[stack.depth_++];
  }

  /// Removes frames until `depth` are left. Each is off the stack before its locals die, since that can run
  /// any code.
  static void unwind(Strand &strand, std::uint32_t depth, Pool &pool) {
    StateStack &stack = strand.en_stslStateStack;
    while (stack.depth_ > depth)
      if (void *locals = stack.frames_[--stack.depth_].locals) release(locals, pool);
  }

  /// Cancels the timer, removes all frames and gives back the stack's own memory. Like `unwind`, it runs no
  /// defer.
  static void clear(Strand &strand, Core &core) {
    core.timers.cancel(strand);
    unwind(strand, 0, core.pool);
    move_to(strand.en_stslStateStack, &strand.en_stslStateStack.first_, 1, core.pool);
  }

  static void *new_locals(const Procedure &procedure, Pool &pool) {
    const FrameType *type = procedure.frame_type;
    if (type == nullptr) return nullptr;
    void *locals =
        static_cast<char *>(pool.allocate(lead(*type) + type->size, alignment(*type))) + lead(*type);
    new (&header_of(locals)) Header{type, 1, 0};
    type->construct(locals);
    return locals;
  }

  static const Cleanup *cleanup_of(const Frame &frame) {
    const std::uint32_t number = frame.locals == nullptr ? 0 : header_of(frame.locals).cleanup;
    return number == 0 ? nullptr : &frame.state->procedure->cleanups[number - 1];
  }
  static void set_cleanup(const Frame &frame, const Cleanup *cleanup) {
    if (frame.locals != nullptr)
      header_of(frame.locals).cleanup =
          cleanup == nullptr
              ? 0
              : static_cast<std::uint32_t>(cleanup - frame.state->procedure->cleanups.data()) + 1;
  }

  static void retain(void *locals) { ++header_of(locals).references; }

  static void release(void *locals, Pool &pool) {
    Header &header = header_of(locals);
    if (--header.references > 0) return;
    const FrameType &type = *header.type;
    type.destroy(locals);
    pool.free(static_cast<char *>(locals) - lead(type), lead(type) + type.size, alignment(type));
  }

private:
  struct alignas(Pool::kAlignment) Header {
    const FrameType *type;
    std::uint32_t references;
    /// One more than the index of the newest pending one among the procedure's cleanups.
    std::uint32_t cleanup;
  };

  static std::size_t alignment(const FrameType &type) { return std::max(alignof(Header), type.alignment); }
  /// The room before the locals, which ends in their header.
  static std::size_t lead(const FrameType &type) { return std::max(sizeof(Header), type.alignment); }
  static Header &header_of(void *locals) { return static_cast<Header *>(locals)[-1]; }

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
  ~HeldLocals() {
    if (locals_ != nullptr) StrandAccess::release(locals_, pool_);
  }

private:
  void *locals_;
  Pool &pool_;
};

} // namespace es::detail
