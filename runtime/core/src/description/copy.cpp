// Copying entities.
#include "description/walk.h"

using es::detail::Core;
using es::detail::EntityAccess;

namespace es::detail {
namespace {

/// Gives `copy` the values and strands that it is shown. `copy` must have the traits already.
class Copier : public StateVisitor {
public:
  explicit Copier(CEntity &copy) : copy_(copy), core_(EntityAccess::core(copy)) {}

  void begin_strand(const Strand & /*strand*/) {
    strand_ = tasks_.empty() ? StrandAccess::first_strand(copy_) : &tasks_[next_task_++]->own;
    StrandAccess::unwind(*strand_, 0, core_.pool);
  }

  void tasks(const CEntity &original) {
    tasks_ = restorer_.rebuild(copy_, ByteReader(write_tasks(original)));
  }

  /// Each await across entities has one awaiter, so the copy awaits nothing and runs for nobody.
  void finish_tasks() {
    if (!has_tasks(copy_)) return;
    TaskRestorer::attach_frames(copy_);
    for (Task *task : tasks_)
      if (task->kind == Task::Kind::Awaited && StrandAccess::frames(task->own).empty()) cancel_task(*task);
    for_each_task(*tasks_of(copy_), [](Task &task) {
      const std::span<const Frame> frames = StrandAccess::frames(*task.strand);
      if (!frames.empty() && place_of(*frames.back().state).waits == StatePlace::Waits::ForOther)
        make_ready(task);
    });
    schedule_tasks(copy_);
  }

  void values(const Layout &layout, void *original) {
    void *object = &copy_;
    if (layout.trait != nullptr) object = &attach_trait(copy_, *layout.trait);
    if (layout.state != nullptr) object = StrandAccess::push(*strand_, *layout.state, core_.pool).locals;
    for (const ValueSlot &slot : layout.slots)
      if (slot.type->assign != nullptr) slot.type->assign(slot.in(object), slot.in(original));
  }

  void end_strand(const Strand &original) {
    if (const auto due = TimerWheel::due_tick(original))
      core_.timers.set(*strand_, core_.fields.tick, *due);
    else
      core_.timers.cancel(*strand_);
  }

private:
  CEntity &copy_;
  Core &core_;
  Strand *strand_ = nullptr;
  TaskRestorer restorer_;
  std::vector<Task *> tasks_;
  std::size_t next_task_ = 0;
};

} // namespace
} // namespace es::detail

void CEntity::Copy(CEntity &other, ULONG /*flags*/) {
  Core &core = EntityAccess::core(*this);
  EntityAccess::work_on(*this, [&] {
    if (&other.GetClass() != &GetClass())
      FatalError("cannot copy a %s into a %s", other.GetClass().name, GetClass().name);
    if (other.GetWorld() != GetWorld()) FatalError("cannot copy an entity of another world");
    SetFlags(other.en_ulFlags);
    en_RenderType = other.en_RenderType;
    EntityAccess::mark(*this, EntityAccess::kInitialized,
                       EntityAccess::has(other, EntityAccess::kInitialized));
    for (const es::TraitType *trait : es::traits_of(other)) es::detail::attach_trait(*this, *trait);
    es::detail::refresh_traits(*this);
    es::detail::Copier copier(*this);
    es::detail::StateWalk(core, copier).properties(other);
    const es::detail::Body::Extras *theirs = EntityAccess::extras_if_any(other);
    if (theirs != nullptr || EntityAccess::extras_if_any(*this) != nullptr)
      EntityAccess::extras(*this).model = theirs != nullptr ? theirs->model : CModelObject();
    for (const auto &system : core.systems) system->on_copy(*this, other);
  });
}

void CLiveEntity::Copy(CEntity &other, ULONG flags) {
  CEntity::Copy(other, flags);
  en_fHealth = static_cast<CLiveEntity &>(other).en_fHealth;
}

void CRationalEntity::Copy(CEntity &other, ULONG flags) {
  CLiveEntity::Copy(other, flags);
  if ((flags & COPY_REINIT) != 0 || &other == this) return;
  Core &core = EntityAccess::core(*this);
  EntityAccess::work_on(*this, [&] {
    es::detail::Copier copier(*this);
    es::detail::leave_all_blocks(*this);
    es::detail::drop_tasks(*this);
    es::detail::StateWalk(core, copier).strands(other);
    copier.finish_tasks();
    if (core.observer != nullptr) core.observer->on_transition(*this, es::Transition::Start);
  });
}

std::vector<CEntity *> es::World::copy(std::span<CEntity *const> group, CopyKind kind) {
  for (const CEntity *original : group)
    if (original == nullptr || original->GetWorld() != core_ || detail::is_destroyed(*original))
      throw Error("only entities that are in this world can be copied");
  return core_->enter([&] {
    std::vector<CEntityPointer> held;
    std::unordered_map<const CEntity *, CEntity *> copies;
    for (CEntity *original : group) {
      held.emplace_back(core_->create(original->GetClass(), original->GetPlacement()));
      held.back()->Copy(*original, kind == CopyKind::Exact ? 0 : COPY_REINIT);
      copies.emplace(original, held.back());
    }
    const auto copy_of = [&](const CEntity *original) {
      const auto found = copies.find(original);
      return found == copies.end() ? nullptr : found->second;
    };
    for (std::size_t index = 0; index < group.size(); ++index) {
      detail::for_each_reference(*held[index], detail::Values::All,
                                 [&](CEntityPointer &pointer) { pointer = copy_of(pointer); });
      if (CEntity *parent = copy_of(group[index]->GetParent())) held[index]->SetParent(parent);
    }
    if (kind == CopyKind::Restarting)
      for (const CEntityPointer &copy : held)
        if (!detail::is_destroyed(*copy)) copy->Initialize();
    std::vector<CEntity *> result;
    result.reserve(held.size());
    for (const CEntityPointer &copy : held)
      result.push_back(detail::is_destroyed(*copy) ? nullptr : copy.ep_pen);
    return result;
  });
}
