// What becomes of saved frames in a later edition of the program. The loader carries these plans out, and
// `ecc compat` asks for one for every stack that a save could hold, so the two cannot disagree.
//
// A plan either leads to a state that the new code could have reached, or says how it differs.
#pragma once

#include <es/detail/program_model.h>

#include <memory>

namespace es::detail {

struct SavedFrame {
  const StateKey &key() const { return procedure->outline.states[state]; }

  const ProcedureModel *procedure = nullptr;
  std::size_t state = 0;
  /// The names of those that it holds, in the order of their declarations.
  std::vector<std::string> locals;
};

struct StrandPlan;

struct SavedStrand {
  enum class Start : std::uint8_t {
    Main,
    Awaited, ///< by another entity
    Nested,  ///< it is an arm or a branch
    Unknown, ///< the frames below are not known
  };

  /// The class of its entity in each edition.
  const ClassModel *saved_class = nullptr;
  const ClassModel *current_class = nullptr;
  Start start = Start::Main;
  /// Oldest first.
  std::vector<SavedFrame> frames{};
  bool has_timer = false;
  /// For a nested one: the plan of the strand that started it, and the saved frame there that did.
  const StrandPlan *parent = nullptr;
  std::size_t parent_frame = 0;
};

/// Where a kept local of a planned frame gets its value.
struct LocalSource {
  enum class Kind : std::uint8_t { Nowhere, Saved, Initializer };

  Kind kind = Kind::Nowhere;
  /// Indices of a saved frame and of a local in it.
  std::size_t frame = 0;
  std::size_t local = 0;
  bool is_needed = false;
};

struct PlannedFrame {
  const ProcedureModel *procedure = nullptr;
  std::size_t state = 0;
  /// The newest of the saved frames that it stands for.
  std::size_t saved_frame = 0;
  /// Parallel to what `ProcedureModel::locals_at` gives.
  std::vector<LocalSource> locals{};
};

/// What `Recovery::RestartProcedure` does.
struct Restart {
  /// It happens in the strand that is so many arms and branches further out, which keeps `depth` frames.
  std::size_t outward = 0;
  std::size_t depth = 0;
  /// Null if there is nothing to start.
  const ProcedureModel *procedure = nullptr;
  /// The frame below makes its `await` again, and so gives the arguments.
  bool repeats_await = false;
};

/// A reason to ask the entity, `[[restartable]]` and the host what to do.
struct Trouble {
  std::size_t saved_frame = 0;
  /// Completes "P rests at W, but ...".
  std::string problem;
  /// What would avoid it, short of a restart. It may be empty.
  std::string advice;
  /// Where the frame would be now, if that is known.
  const ProcedureModel *procedure = nullptr;
  std::optional<std::size_t> state{};
  Restart restart{};
  bool is_restartable = false;

  /// `advice`, and how to allow a restart.
  std::string full_advice() const;
};

/// Something for the report, about a saved frame that resumes.
struct Remark {
  enum class Kind : std::uint8_t { Added, Removed, Converted, Restarted, Stale };

  Kind kind{};
  std::size_t saved_frame = 0;
  /// Completes "P rests at W, and ...".
  std::string text;
  std::string advice;
};

/// What has become of an arm, a branch or a defer of a saved frame.
struct PartFate {
  std::size_t saved_frame = 0;
  std::uint32_t saved_part = kNoIndex;
  /// With `kNoIndex` for the part, it is gone.
  std::size_t frame = 0;
  std::uint32_t part = kNoIndex;
};

struct StrandPlan {
  /// What the newest frame has to do, once all else is loaded.
  enum class Entry : std::uint8_t {
    Nothing,
    SetTimer,
    Begin, ///< it enters its wait anew, without the arms or the await that it had
  };

  SavedStrand saved;
  /// All of them, or those below the one that is lost.
  std::vector<PlannedFrame> frames{};
  /// The oldest frame that the new code could not have led to. If nobody decides, the plan holds.
  std::optional<Trouble> stale{};
  /// If nobody decides, the save is refused.
  std::optional<Trouble> lost{};
  Entry entry = Entry::Nothing;
  bool cancels_timer = false;
  std::vector<Remark> remarks{};
  std::vector<PartFate> parts{};
  /// For a nested strand: whether it is gone, and otherwise the planned frame of its parent that it is of.
  bool is_dropped = false;
  std::size_t outer_frame = 0;
};

/// For a planned frame with a local that cannot take the saved value, which `problem` explains.
Trouble unfit_local(const StrandPlan &plan, std::size_t frame, std::string problem);

class Editions;

/// The models must outlive it.
class Patch {
public:
  Patch(const ProgramModel &saved, const ProgramModel &current);
  Patch(const Patch &) = delete;
  Patch &operator=(const Patch &) = delete;
  ~Patch();

  /// The strand has frames. The plan of its parent, if any, must outlive the result.
  StrandPlan plan(SavedStrand strand);

  /// For a living entity that was initialised and has no frames, if the new code would not have left it so.
  std::optional<Trouble> check_ended(const ClassModel &saved, const ClassModel &current) const;
  /// Why such an entity's health is not what the new code would have given it, or nothing. The text completes
  /// a sentence about the class.
  std::string check_health(const ClassModel &saved, const ClassModel &current, bool has_ended) const;

private:
  std::unique_ptr<Editions> editions_;
};

} // namespace es::detail
