#pragma once

#include "editions.h"

#include <es/detail/patch.h>

namespace es::detail {

/// A frame on the way to where a saved one resumes.
struct Stop {
  const ProcedureModel *procedure = nullptr;
  std::size_t state = 0;
  /// The call that leads to it from the stop before, or null.
  const TransferFacts *call = nullptr;
};

/// Where one or more saved frames are now.
struct Location {
  /// The procedure that holds the code of the first, or null if there is none.
  const ProcedureModel *home = nullptr;
  /// Several if the wait is in a helper now. None if it is lost, and then `problem` says why.
  std::vector<Stop> stops{};
  /// The last saved frame that it covers. That is a later one if a helper has been inlined.
  std::size_t last = 0;
  /// The procedure that may be checked against the caller. It jumps to that of the first stop, or is it.
  const ProcedureModel *entered = nullptr;
  std::string problem{};
};

/// Finds the waits of a saved strand, also where they have moved to another procedure.
class FrameLocator {
public:
  FrameLocator(Editions &editions, const SavedStrand &strand)
      : editions_(editions), frames_(strand.frames), type_{*strand.saved_class, *strand.current_class} {}

  /// For a frame that its caller leads to `reach`.
  Location locate(std::size_t frame, const Reach &reach);
  /// For one that has to be in `home`.
  Location locate_in(std::size_t frame, const ProcedureModel &home);

private:
  using Path = std::vector<Stop>;

  /// These look at the one frame alone.
  Location find(std::size_t frame, const Reach &reach);
  Location find_in(std::size_t frame, const ProcedureModel &home);
  /// The way into a helper of `home`, or to a procedure that it jumps to, that has the frame's wait.
  Path find_extracted(std::size_t frame, const ProcedureModel &home, std::optional<std::size_t> only_from);
  void search(const SavedFrame &frame, const ProcedureModel &from, const TransferFacts &transfer, Path way,
              int depth, std::vector<Path> &found) const;
  /// Takes in the frames above, if their wait stands in `home` now.
  Location with_inlined(std::size_t frame, Location location);
  bool has_callee_above(const Location &location, std::size_t last);
  bool had_label(const ProcedureModel &procedure, const std::string &label) const;

  Editions &editions_;
  const std::vector<SavedFrame> &frames_;
  ClassPair type_;
};

} // namespace es::detail
