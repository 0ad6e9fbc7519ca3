#pragma once

#include "pool.h"

#include <es/detail/state_stack.h>

#include <algorithm>

namespace es::detail {

/// The operations on stacks and on the kept locals of their frames.
struct StackAccess {
  static std::span<Frame> frames(const StateStack &stack) { return {stack.frames_, stack.depth_}; }

  static void push(StateStack &stack, const State &state, Pool &pool) {
    if (stack.depth_ == stack.capacity_) [[unlikely]]
      grow(stack, pool);
    stack.frames_[stack.depth_] = {&state, new_locals(*state.procedure, pool)};
    ++stack.depth_;
  }

  /// Removes frames until `depth` are left. Each is off the stack before its locals die, since that can run
  /// any code.
  static void unwind(StateStack &stack, std::uint32_t depth, Pool &pool) {
    while (stack.depth_ > depth)
      if (void *locals = stack.frames_[--stack.depth_].locals) release(locals, pool);
  }

  /// Also gives back the stack's own memory.
  static void clear(StateStack &stack, Pool &pool) {
    unwind(stack, 0, pool);
    move_to(stack, &stack.first_, 1, pool);
  }

  static void *new_locals(const Procedure &procedure, Pool &pool) {
    const FrameType *type = procedure.frame_type;
    if (type == nullptr) return nullptr;
    void *locals =
        static_cast<char *>(pool.allocate(lead(*type) + type->size, alignment(*type))) + lead(*type);
    new (&header_of(locals)) Header{type, 1};
    type->construct(locals);
    return locals;
  }

  static void retain(void *locals) { ++header_of(locals).references; }

  static void release(void *locals, Pool &pool) {
    Header &header = header_of(locals);
    if (--header.references > 0) return;
    const FrameType &type = *header.type;
    type.destroy(locals);
    pool.free(static_cast<char *>(locals) - lead(type), lead(type) + type.size, alignment(type));
  }

  /// The locals of a frame's procedure, in scope or not.
  static std::span<const Local> locals_of(const Frame &frame) {
    return frame.locals == nullptr ? std::span<const Local>() : frame.state->procedure->frame_type->locals;
  }

private:
  struct alignas(Pool::kAlignment) Header {
    const FrameType *type;
    std::uint32_t references;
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
    if (locals_ != nullptr) StackAccess::release(locals_, pool_);
  }

private:
  void *locals_;
  Pool &pool_;
};

} // namespace es::detail
