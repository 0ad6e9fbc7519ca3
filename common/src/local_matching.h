#pragma once

#include <es/detail/program_model.h>

#include <map>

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

/// Whether the two declarations differ in nothing but the names of locals.
bool is_declared_alike(const NamedLocal &old, const NamedLocal &now);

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

/// A parameter of a new helper is what the call gives it, whichever saved local `by_text` has found.
/// `argument` is as in `TransferFacts`, and `kept` has the sources of the caller's locals by their names.
LocalMatch match_parameter(LocalMatch by_text, const std::vector<NamedLocal> &saved,
                           const std::string &argument, const ProcedureModel &caller,
                           const std::map<std::string, std::size_t> &kept);

} // namespace es::detail
