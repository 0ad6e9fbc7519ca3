#pragma once

#include "emit/emit.h"

namespace ecc::emit {

/// The statements with which a procedure reaches the locals in its frame. es/detail/frame.h explains them.
class FrameCode {
public:
  FrameCode(const Unit &unit, const graph::Procedure &procedure);

  /// Has the C++ compiler check that a save can hold a local.
  static std::string checkType(std::string_view name);
  /// Moves a kept local to the frame. It follows the declaration, inside braces that end the declared name.
  std::string keep(const graph::Declaration::Name &name) const;
  /// From here on the code is in so many arms and branches.
  void setDepth(std::uint32_t depth) { depth_ = depth; }
  /// The local as an expression, wherever its frame is.
  std::string valueOf(graph::LocalId id) const { return bound(id) + ".es_value"; }
  /// Declares the name of a kept local.
  std::string bind(graph::LocalId id) const;
  std::string keepEvent(graph::LocalId id, std::string_view event) const;
  /// The name under which an unsaved local is declared, and what then declares its own name.
  static std::string standIn(graph::LocalId id);
  /// Has the C++ compiler warn if the local ends at a wait, and the script could notice that.
  void checkEnd(graph::LocalId id, const Tokens &tokens, Writer &out) const;
  std::string reside(const graph::Declaration::Name &name) const;
  static std::string release(graph::LocalId begin, graph::LocalId end);

private:
  std::string bound(graph::LocalId id) const;
  std::string declareAs(graph::LocalId id, const std::string &bound) const;

  const graph::Procedure &procedure_;
  std::string frame_;
  std::uint32_t depth_ = 0;
};

} // namespace ecc::emit
