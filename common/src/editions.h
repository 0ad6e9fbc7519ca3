#pragma once

#include <es/detail/program_model.h>
#include <es/detail/wait_pairing.h>

#include <map>
#include <tuple>

namespace es::detail {

/// The class of an entity in each edition.
struct ClassPair {
  const ClassModel &saved;
  const ClassModel &current;
};

/// Tells which procedures of two editions are the same ones.
class Editions {
public:
  Editions(const ProgramModel &saved_program, const ProgramModel &current_program)
      : saved(saved_program), current(current_program) {}

  /// Where the code of a saved procedure may be now, the likeliest first. One with a new name that no
  /// `[[was]]` declares is sought in `reach`.
  std::vector<const ProcedureModel *> homes_of(const ProcedureModel &procedure, ClassPair type,
                                               const Reach &reach) const;
  /// What the saved edition had under the name of a current procedure, or null.
  const ProcedureModel *counterpart_of(const ProcedureModel &procedure, ClassPair type) const;
  const WaitPairing &pairing(const ProcedureModel &procedure, const ProcedureModel &home, ClassPair type);

  const ProgramModel &saved;
  const ProgramModel &current;

private:
  /// The procedure that has its name, in the class that had it.
  const ProcedureModel *namesake_of(const ProcedureModel &procedure, ClassPair type) const;
  bool has_moved_to(const ProcedureModel &procedure, const ProcedureModel &home, ClassPair type) const;
  /// The only one of `candidates` that has come to have its body.
  const ProcedureModel *twin_of(const ProcedureModel &procedure, ClassPair type,
                                const std::vector<const ProcedureModel *> &candidates) const;
  std::string callee_name(const std::string &name, const ProcedureModel &procedure,
                          const ProcedureModel &home, ClassPair type) const;
  /// Whether the procedures that were called `name` are called `successor` now, in whichever class has that.
  bool is_renamed_anywhere(const std::string &name, const std::string &successor) const;
  /// The present name of a procedure that was awaited of another entity, whose class the text does not tell.
  std::string awaited_name(const std::string &name, const ProcedureModel &home) const;

  std::map<std::tuple<const ProcedureModel *, const ProcedureModel *, const ClassModel *>, WaitPairing>
      pairings_;
};

} // namespace es::detail
