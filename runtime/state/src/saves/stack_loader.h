#pragma once

#include "saves/saved_clock.h"
#include "saves/strand_plans.h"
#include "strands/task_records.h"

namespace es::detail {

/// Puts the saved strands back as their plans say, and asks what to do about those that are lost or stale.
///
/// An entity that has several strands, or something to decide, gets its frames only once all is decided. So a
/// hook never meets a strand whose outer frames are missing. Call the steps in the order declared.
class StackLoader {
public:
  StackLoader(SaveReader &file, const SavedProgram &saved, Patch &patch, Core &core, ValueReader &values,
              NoteTaker &notes, const LoadOptions &options, const SavedClock &clock);

  /// Reads its records of STAK and STRD. Call it for each entity, by rising id.
  void read(CEntity &entity, const ClassModel &saved_class, const ClassModel &current_class);
  /// Whether the save had any in the first strand of the entity read last.
  bool had_frames() const { return !first_.stack.states.empty(); }
  /// Returns the entities that restart a procedure, and need an event to set them off.
  std::vector<CEntity *> finish();
  /// Runs the waits that begin again, or set their timers.
  void enter_waits();

private:
  /// A strand keeps `depth` frames, and then starts `procedure`.
  struct Cut {
    std::size_t depth = 0;
    const Procedure *procedure = nullptr;
    bool repeats_await = false;
  };

  struct Record {
    CEntity *entity = nullptr;
    /// Null for an entity without tasks.
    Task *task = nullptr;
    Record *parent = nullptr;
    SavedStack stack{};
    /// Null if it has no frames.
    const ReadyPlan *plan = nullptr;
    std::optional<Cut> cut{};
    bool is_dropped = false;
  };

  struct Entry {
    CEntityPointer entity;
    Task *task;
    const State *state;
    bool has_code;
    bool goes_on;
  };

  bool is_next(ByteReader &in, const CEntity &entity) const;
  void read_tasks(Record &first, SavedStrand strand);
  void plan(Record &record, const SavedStrand &strand);
  void check_ended(Record &record, const SavedStrand &strand);
  Recovery decide(CEntity &entity, const LostWait &lost, const Trouble &trouble) const;
  /// Asks the deciders. Returns whether something restarts, and throws if the save is refused.
  bool settle(Record &record, const LostWait &lost, const std::string &story, const Trouble &trouble);
  bool settle(Record &record, const Trouble &trouble, bool is_stale);
  void report(const Record &record);
  void carry_out(const Record &record, std::vector<CEntity *> &restarted);
  void cancel_timer(const Record &record);
  /// Also drops what it awaits, and lets what awaits it go on.
  void drop(Task &task);

  Patch &patch_;
  Core &core_;
  ValueReader &values_;
  NoteTaker &notes_;
  const LoadOptions &options_;
  const SavedClock &clock_;
  StrandPlans plans_;
  ByteReader stacks_;
  ByteReader trees_;
  TaskRestorer restorer_;
  /// For the entity at hand, so that its memory is used again.
  Record first_;
  /// Those that `finish` builds. Each comes after its parent.
  std::deque<Record> records_;
  std::deque<HeldTask> held_;
  std::vector<Entry> entries_;
  std::map<const ClassModel *, std::optional<Trouble>> ended_;
};

} // namespace es::detail
