// One edition of a program, as far as it decides where frames can be. The loader makes one from a save and
// one from its tables, and `ecc compat` makes both from schemas.
#pragma once

#include <es/detail/outline.h>
#include <es/detail/procedure_facts.h>

#include <deque>
#include <functional>

namespace es::detail {

struct ClassModel;

/// A local that a frame holds at some state.
struct KeptLocal {
  std::string name;
  /// Code after the state may use its value.
  bool is_needed = true;
};

struct ProcedureModel {
  /// `CDoor::Open`, or the name of a free procedure.
  std::string title() const;
  bool answers_to(std::string_view saved_name) const;
  /// Null without details.
  const StateFacts *facts_at(std::size_t state) const { return details ? &details->states[state] : nullptr; }

  const ClassModel *owner = nullptr;
  std::string name;
  std::vector<std::string> former_names;
  /// The name of the base's procedure that it overrides, or nothing.
  std::string overridden;
  bool is_restartable = false;
  /// It has no states if a save has only the summary.
  Outline outline;
  std::optional<ProcedureSummary> summary;
  std::optional<ProcedureDetails> details;
  /// Of the current edition, in the order of their declarations.
  std::function<std::vector<KeptLocal>(std::size_t state)> locals_at;
  /// Whatever the model was made from.
  const void *source = nullptr;
};

struct ClassModel {
  /// The class and then its bases.
  std::vector<const ClassModel *> lineage() const;
  /// By its present name or a former one. The first looks at this class alone.
  const ProcedureModel *find_own(std::string_view procedure) const;
  const ProcedureModel *find_inherited(std::string_view procedure) const;
  /// What an entity of this class runs in the place of `procedure`.
  const ProcedureModel *dispatch(const ProcedureModel &procedure) const;

  std::string name;
  /// The bases never lead in a circle.
  const ClassModel *base = nullptr;
  /// False for a save of version 0.1, which tells only the names of the procedures that its frames are in.
  bool is_described = true;
  /// One of its bases is missing from the model, and may have any procedures.
  bool has_unknown_base = false;
  bool has_health = false;
  bool can_wait = false;
  bool holds_free_procedure = false;
  std::deque<ProcedureModel> procedures;
};

/// The procedures in which a frame can be.
struct Reach {
  bool has(const ProcedureModel *procedure) const {
    return is_open || std::ranges::count(procedures, procedure) > 0;
  }

  std::vector<const ProcedureModel *> procedures;
  /// There may be others, of which the model knows nothing.
  bool is_open = false;
};

class ProgramModel {
public:
  /// By its present name or a former one. Null if there is none. The result lasts as long as the model.
  virtual const ClassModel *find_class(std::string_view name) const = 0;
  /// Only the saved edition has to list them.
  virtual std::vector<const ClassModel *> classes() const { return {}; }
  /// What an event of a save is called here.
  virtual std::string event_name(const std::string &saved) const { return saved; }

  /// Where a transfer in `from` leads for an entity of the class `type`. Null if that is not known.
  const ProcedureModel *target_of(const TransferFacts &transfer, const ProcedureModel &from,
                                  const ClassModel &type) const;
  /// Adds all that the procedures can jump to.
  Reach with_jumps(Reach reach, const ClassModel &type) const;
  /// For the oldest frame of an entity.
  Reach reach_of_main(const ClassModel &type) const;
  /// For the frame above one at `state`.
  Reach reach_of_calls(const ProcedureModel &caller, std::size_t state, const ClassModel &type) const;
  /// Whether a frame at `state` can be the newest. One that is there for its callee can only if that returns
  /// and the wait goes on.
  bool can_rest_alone(const ProcedureModel &procedure, std::size_t state, const ClassModel &type) const;

protected:
  ~ProgramModel() = default;
};

} // namespace es::detail
