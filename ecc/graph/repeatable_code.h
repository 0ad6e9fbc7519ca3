// The expressions of a procedure that a load may have to evaluate out of turn: the initialiser of a local
// that the save lacks, and the head of a wait that has to begin again.
//
// Generated code holds a second copy of each. That must compile wherever the first does, so in doubt there is
// none, and the load says so.
#pragma once

#include "graph/local_mentions.h"
#include "model/surroundings.h"

namespace ecc::graph {

/// What a second copy of a wait's head needs declared before it.
struct EntryCode {
  /// Kept locals.
  std::vector<LocalId> bound;
  /// Constants that are not kept, and are declared once more.
  std::vector<LocalId> repeated;
};

class RepeatableCode {
public:
  RepeatableCode(const Procedure &procedure, const model::Surroundings &surroundings);

  const LocalMentions &mentions() const { return mentions_; }

  /// What follows the name in a declaration that gives the local its first value, such as `= 4`, if that is
  /// constant and means the same anywhere in the class. It is empty for a value that starts empty or null.
  std::optional<std::string> initializerOf(LocalId id) const;
  /// Nothing for a wait that offering `EBegin` enters, and for one whose head cannot be repeated.
  std::optional<EntryCode> entryOf(const Wait &wait) const;

private:
  /// Calls `accept` with each name in the code and in the macros that it leads to, and with whether the name
  /// is qualified or a member access. Returns whether all were accepted and all macros could be followed.
  template <class Accept> bool everyName(TokenRange code, const Accept &accept) const;
  bool isConstant(TokenRange code) const;
  bool isEnumerator(std::string_view name) const;

  const Procedure &procedure_;
  const model::Surroundings &surroundings_;
  const Tokens &tokens_;
  LocalMentions mentions_;
  /// No header that ecc has not read, and no directive or `using` in the procedure, can give a name a
  /// meaning.
  bool knowsAllNames_;
  /// The macros mean at the end of the file what they mean in the procedure.
  bool macrosLast_ = true;
};

} // namespace ecc::graph
