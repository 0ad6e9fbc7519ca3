#pragma once

#include "entities/body.h"
#include "world/core.h"

namespace es::detail {

inline bool is_destroyed(const CEntity &entity) { return (entity.en_ulFlags & ENF_DELETED) != 0; }

/// The runtime's way into the private parts of entities.
struct EntityAccess {
  enum Mark : std::uint8_t {
    kRational = 1,
    kDispatchesDirectly = 2,
    kInitialized = 4,
    kBeingDestroyed = 8,
    kHasTraits = 16,
    /// See strands/tasks.h. Such an entity does not dispatch directly.
    kHasTasks = 32,
    /// `End()` is running.
    kEnding = 64,
    /// Its defers are running because it ends or starts afresh, and so they cannot start it.
    kLeavingBlocks = 128,
  };

  /// Sets a mark for the length of a scope.
  class Marked {
  public:
    Marked(CEntity &entity, Mark given) : entity_(entity), mark_(given), was_set_(has(entity, given)) {
      mark(entity, given);
    }
    Marked(const Marked &) = delete;
    Marked &operator=(const Marked &) = delete;
    ~Marked() { mark(entity_, mark_, was_set_); }

  private:
    CEntity &entity_;
    Mark mark_;
    bool was_set_;
  };

  static Core &core(const CEntity &entity) { return *entity.es_loaded_->core_; }
  static Core &core(const World &world) { return *world.core_; }
  static void set_core(World &world, Core &core) { world.core_ = &core; }
  static LoadedClass &loaded_class(const CEntity &entity) { return LoadedClass::of(*entity.es_loaded_); }
  static bool has(const CEntity &entity, Mark mark) { return (entity.es_marks_ & mark) != 0; }
  static void mark(CEntity &entity, Mark mark, bool on = true) {
    entity.es_marks_ = on ? entity.es_marks_ | mark : entity.es_marks_ & ~mark;
  }
  static std::uint8_t &marks(CEntity &entity) { return entity.es_marks_; }
  static std::uint16_t &busy(CEntity &entity) { return entity.es_busy_; }

  static Body *body_if_any(const CEntity &entity) { return entity.es_body_; }
  static Body::Extras *extras_if_any(const CEntity &entity) {
    return entity.es_body_ == nullptr ? nullptr : entity.es_body_->extras.get();
  }
  /// Valid until the entity gets another.
  static std::span<const AttachedTrait> traits(const CEntity &entity) {
    const Body::Extras *extras = extras_if_any(entity);
    return extras == nullptr ? std::span<const AttachedTrait>() : extras->traits;
  }
  /// Sets `kDispatchesDirectly`. That way leaves out the handlers of traits, the tasks, and the check that
  /// keeps an entity without an id from having a timer.
  static void choose_dispatch(CEntity &entity) {
    const auto handles = [](const AttachedTrait &attached) {
      return attached.type->detail.handle != nullptr;
    };
    mark(entity, kDispatchesDirectly,
         entity.GetClass().detail.dispatches_directly && !has(entity, kHasTasks) && entity.en_ulID != 0 &&
             std::ranges::none_of(traits(entity), handles));
  }
  static Body &body(CEntity &entity);
  static Body::Extras &extras(CEntity &entity);

  /// Runs one of the runtime's calls on an entity, which is not freed before the call ends.
  template <class Code> static decltype(auto) work_on(CEntity &entity, const Code &code) {
    return core(entity).enter([&] { return work_within(entity, code); });
  }
  /// The same for a call whose failure may go to `WorldOptions::on_error`.
  template <class Code> static void work_reporting(CEntity &entity, const Code &code) {
    core(entity).reporting([&] { work_on(entity, code); });
  }
  /// The same for a caller that has entered the world.
  template <class Code> static decltype(auto) work_within(CEntity &entity, const Code &code) {
    const Counted held(entity.es_busy_);
    try {
      return code();
    } catch (...) {
      core(entity).failures.locate(entity, nullptr);
      throw;
    }
  }
};

} // namespace es::detail
