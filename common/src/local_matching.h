#pragma once

#include <es/detail/program_model.h>

namespace es::detail {

/// A kept local of some frame.
struct NamedLocal {
  std::string name;
  const ProcedureModel *procedure = nullptr;
  /// Null for one that ecc made up, and for a save without details.
  const LocalFacts *facts = nullptr;
};

/// Gives the names of a frame's locals their facts.
std::vector<NamedLocal> describe_locals(const ProcedureModel &procedure, std::size_t state,
                                        const std::vector<std::string> &names);

struct LocalMatch {
  /// Among the saved ones.
  std::optional<std::size_t> source;
  /// The source has another name, and the text around it has changed too.
  bool is_guess = false;
  /// Without a source: a saved one that may have exchanged names with it.
  std::optional<std::size_t> rival;
};

/// For each current local, the saved one that it continues. `[[was]]` decides first. Otherwise locals go by
/// name, unless their declarations, uses and order show that the names have changed.
std::vector<LocalMatch> match_locals(const std::vector<NamedLocal> &saved,
                                     const std::vector<NamedLocal> &current);

} // namespace es::detail
