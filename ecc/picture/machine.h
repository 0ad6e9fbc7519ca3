#pragma once

#include "graph/flow.h"
#include "model/surroundings.h"
#include "picture/picture.h"

#include <map>
#include <string>
#include <vector>

namespace ecc::picture {

/// Something that a procedure does to its entity's states, with what leads to it.
struct Action {
  enum class Kind : std::uint8_t { Call, Jump, Return, Stop, Resume, Pass, SendToSelf };

  Kind kind = Kind::Resume;
  /// For the end of a handler, which resumes, the handler.
  const syntax::Statement *statement = nullptr;
  /// The wait and its handler that the statement is in, or null.
  const syntax::Statement *wait = nullptr;
  const syntax::Statement *handler = nullptr;
  /// The conditions and loops around it, outermost first, as in `if m_bAngry`. In a handler, only those
  /// inside the handler.
  std::vector<std::string> guards;
  /// The event that is returned or sent.
  std::string event;
  /// Counts the calls and jumps outside handlers from 1. Those in the branches of one `if` start equal.
  std::uint32_t step = 0;
};

/// A class with its ancestors, as both views need it.
class Machine {
public:
  /// The file must have a class. Its bases show what they do only if they are inputs of the workspace.
  Machine(model::Workspace &workspace, const model::Module &module);

  const model::Surroundings &surroundings() const { return surroundings_; }
  bool isOwn(model::FoundProcedure procedure) const { return procedure.module == &surroundings_.module(); }

  /// The procedure that runs, in an entity of this class, for a target that is written in `user`.
  model::FoundProcedure callee(const model::Module &user, syntax::Target target) const;
  /// `Procedure` as a bare target means it, or `Class::Procedure`.
  model::FoundProcedure find(std::string_view name) const;
  /// The procedure that the clause after the colon names.
  model::FoundProcedure overridden(model::FoundProcedure procedure) const;

  /// In source order, without those that cannot be reached.
  std::vector<Action> actionsOf(model::FoundProcedure procedure) const;
  /// The type of the event that a `return` carries, or its code if the text does not tell.
  std::string returnedBy(const syntax::Statement &statement, const Tokens &tokens) const;

  /// A procedure's box: its name, its comment, and the events that it sends itself and returns.
  Node nodeOf(model::FoundProcedure procedure) const;
  /// The box of a procedure whose source was not found.
  static Node missingNode(const Tokens &tokens, syntax::Target target);

private:
  model::FoundProcedure rootOf(model::FoundProcedure procedure) const;
  model::FoundProcedure mostDerived(model::FoundProcedure procedure) const;
  std::size_t generationOf(const model::Module &ancestor) const;

  Diagnostics ignored_;
  model::Workspace &workspace_;
  model::Surroundings surroundings_;
  /// From the first procedure of each chain of overrides to its last.
  std::map<const model::Procedure *, model::FoundProcedure> finalOverrides_;
  std::map<const syntax::Statement *, std::string> carriedEvents_;
};

/// The event that a handler takes, or "any other event".
std::string eventOf(const syntax::Statement &handler, const Tokens &tokens);

/// Says when the actions happen, which all lead to one place: each event, with its conditions.
Label triggersOf(const std::vector<const Action *> &actions, const Tokens &tokens, bool withSteps = false);

} // namespace ecc::picture
