#pragma once

#include "emit/class_parts.h"
#include "emit/native_frame.h"

namespace ecc::emit {

/// Defines the macro that makes a name unusable, if any procedure of the file needs it.
void defineHidingMacro(const Unit &unit, Writer &out);

/// Lets the preprocessor tell which declarations under `#if` a build has: each defines a macro where it
/// stands.
class Presence {
public:
  Presence(const Unit &unit, const graph::Procedure &procedure, Writer &out)
      : procedure_(procedure), suffix_(procedureSuffix(unit, procedure)), out_(out) {}

  void mark(graph::DeclarationId id);
  /// Each is empty for what every build has.
  std::string ofDeclaration(graph::DeclarationId id) const;
  std::string ofLocal(graph::LocalId id) const;

  template <class Write> void where(const std::string &condition, const Write &write) {
    if (!condition.empty()) out_.directive("#if " + condition);
    write();
    if (!condition.empty()) out_.directive("#endif");
  }
  template <class Write> void whereDeclared(graph::LocalId id, const Write &write) {
    where(ofLocal(id), write);
  }

private:
  std::string macroOf(graph::DeclarationId id) const;

  const graph::Procedure &procedure_;
  std::string suffix_;
  Writer &out_;
};

/// Writes the declarations of a procedure, and what gives their names the right meaning in later blocks.
class DeclarationEmitter {
public:
  DeclarationEmitter(const Unit &unit, const graph::Procedure &procedure, const FrameCode *frame, Writer &out)
      : tokens_(unit.tokens()), procedure_(procedure), frame_(frame), out_(out),
        presence_(unit, procedure, out) {}

  /// What moves to the top of the function.
  void emitHoisted();
  /// In the place where it is written.
  void declare(graph::DeclarationId id);
  void repeat(graph::DeclarationId id);
  void hide(graph::LocalId id);
  /// For a kept local.
  void bind(const graph::Binding &binding);
  void assertUndeclared(const graph::op::AssertUndeclared &check);

private:
  /// `isPassed`: a jump goes past it, which C++ does not allow for an automatic variable.
  void copy(const graph::Declaration &declaration, bool isPassed);
  void declareEach(const graph::Declaration &declaration);
  void keep(const graph::Declaration::Name &name);
  void checkEnumerators(const graph::Declaration &declaration);
  std::string storageOf(const graph::Declaration &declaration) const;

  const Tokens &tokens_;
  const graph::Procedure &procedure_;
  const FrameCode *frame_;
  Writer &out_;
  Presence presence_;
};

} // namespace ecc::emit
