#pragma once

#include "encoding/value_reader.h"
#include "saves/program_models.h"

#include <es/detail/patch.h>

namespace es::detail {

/// The frames of one strand, as the save has them.
struct SavedStack {
  /// Indices into STAT, and the bytes of each frame's locals.
  std::vector<std::uint32_t> states;
  std::vector<ByteReader> locals;
};

/// A plan, with what carrying it out needs of the program's tables.
struct ReadyPlan : StrandPlan {
  struct Slot {
    const Local *local;
    /// Null unless the value comes from the save, and then where it lies in its frame.
    const SavedType *type;
    std::size_t offset;
    std::string title;
  };

  /// Parallel to the locals of each planned frame.
  std::vector<std::vector<Slot>> slots{};
  /// Of each saved frame, when it was saved.
  std::vector<std::uint32_t> lines{};
};

/// Reads saved strands, plans each distinct one once, and builds their frames.
class StrandPlans {
public:
  /// Reads the chunk STAT.
  StrandPlans(SaveReader &file, const SavedProgram &program, Patch &patch, Core &core, ValueReader &values);

  void read(ByteReader &in, SavedStack &stack) const;
  /// `strand` has all but its frames. The stack has at least one. The result lasts as long as this object.
  const ReadyPlan &plan(const SavedStrand &strand, const SavedStack &stack);
  /// The oldest planned frame that has a local which cannot hold the saved value.
  std::optional<Trouble> find_unfit(const ReadyPlan &plan, const SavedStack &stack) const;
  /// Replaces the strand's frames with the first `count` of the plan.
  void build(const ReadyPlan &plan, const SavedStack &stack, std::size_t count, Strand &strand) const;

private:
  struct SavedState {
    SavedFrame frame;
    std::uint32_t line = 0;
    std::vector<const SavedType *> types;
    /// Where each local starts, and then where the last one ends.
    std::vector<std::size_t> offsets{0};
  };

  static ByteReader bytes_of(const ReadyPlan::Slot &slot, const LocalSource &source, const SavedStack &stack);

  Patch &patch_;
  Core &core_;
  ValueReader &values_;
  std::vector<SavedState> states_;
  std::map<std::vector<std::uintptr_t>, ReadyPlan> plans_;
  std::vector<std::uintptr_t> key_;
};

} // namespace es::detail
