#pragma once

#include "encoding/value_reader.h"
#include <es/detail/outline.h>

namespace es::detail {

/// Puts the saved frames back, at the states that they mean in the program as it is now.
class StackLoader {
public:
  /// Reads the chunks PROC and STAT.
  StackLoader(SaveReader &file, Core &core, ValueReader &values, NoteTaker &notes,
              const LoadOptions &options);

  /// Reads the chunks STAK and STRD. Returns the entities that restart a procedure, and need an event to set
  /// them off.
  std::vector<CEntity *> run();

private:
  struct SavedProcedure {
    std::string title;
    Outline outline;
    /// Null if the program no longer has it.
    const Procedure *procedure = nullptr;
    Outline current;
    std::optional<StateMatcher> matcher;
  };

  struct SavedLocal {
    const SavedType *type;
    /// Null if the procedure does not keep it now.
    const Field *field = nullptr;
    /// Code after the state may use its value.
    bool is_needed = false;
    std::string title{};
  };

  struct SavedState {
    const SavedProcedure *procedure = nullptr;
    const StateKey *key = nullptr;
    std::uint32_t line = 0;
    std::vector<SavedLocal> locals;
    /// Null if it is lost, and then `problem` says why.
    const State *state = nullptr;
    std::string problem;
    /// `[[was]]` would mend it.
    bool is_unmatched = false;
  };

  void read_procedure(ByteReader &in);
  void read_state(ByteReader &in);
  /// Returns whether the entity restarts.
  bool read_stack(ByteReader &in, CEntity &entity);
  /// Returns why the frame cannot be resumed, or nothing once it is on the stack.
  std::string push_frame(ByteReader locals, CEntity &entity, Strand *strand, const SavedState &saved);
  /// Fills the strand up to the first frame that is lost, and returns the state of that.
  const SavedState *read_frames(ByteReader &in, CEntity &entity, Strand *strand, std::string &problem);
  /// Those that are `restarted` lose their other strands.
  void read_tasks(const std::vector<CEntity *> &restarted);
  Recovery decide(CEntity &entity, const SavedState &saved, const LostWait &lost) const;
  void recover(CEntity &entity, const SavedState &saved, const std::string &problem);

  SaveReader &file_;
  Core &core_;
  ValueReader &values_;
  NoteTaker &notes_;
  const LoadOptions &options_;
  std::deque<SavedProcedure> procedures_;
  std::vector<SavedState> states_;
};

} // namespace es::detail
