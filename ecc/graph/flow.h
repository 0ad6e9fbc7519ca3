#pragma once

#include "syntax/tree.h"

#include <cstdint>
#include <vector>

namespace ecc::graph {

/// A set of ways for control to arrive somewhere.
using Arrival = std::uint8_t;
inline constexpr Arrival kDirectly = 1;
inline constexpr Arrival kAfterWaiting = 2;

/// How control can leave a statement that it entered. Conditions other than a literal truth can go either
/// way.
struct Flow {
  Arrival completes = 0;
  Arrival breaks = 0;
  Arrival continues = 0;
  bool stops = false;
  bool passes = false;
  /// Holds a label, so it can be entered from elsewhere.
  bool hasEntry = false;
  bool hasDefaultLabel = false;
  /// It is, or holds, any label of a switch around it.
  bool hasCaseLabel = false;
};

/// The flow of every statement of a procedure, worked out in one pass.
class FlowTable {
public:
  FlowTable(const syntax::Procedure &procedure, const Tokens &tokens);

  const Flow &operator[](const syntax::Statement &statement) const { return flows_[statement.id]; }

private:
  const Flow &analyze(const syntax::Statement &statement);
  Flow sequence(const syntax::Statement &statement);
  Flow alternatives(const syntax::Statement &statement);
  Flow arms(const syntax::Statement &statement);
  Flow loop(const syntax::Statement &statement);

  const Tokens &tokens_;
  std::vector<Flow> flows_;
};

/// The parts of the parentheses after `if`, `while`, `switch` or `for`.
struct Header {
  /// With its semicolon.
  TokenRange init;
  TokenRange condition;
  TokenRange increment;
  bool isRangeFor = false;
};

Header splitHeader(const syntax::Statement &statement, const Tokens &tokens);

/// What stands before the colon of a loop over a range.
struct LoopVariable {
  /// Without any `&`.
  TokenRange type;
  bool isReference = false;
  /// Whether the names are those of a structured binding.
  bool isBinding = false;
  std::vector<TokenIndex> names;
};

/// It has no names unless it is `TYPE name` or `TYPE [name, ...]`.
LoopVariable loopVariableOf(const syntax::Statement &loop, const Tokens &tokens);

/// An absent condition, `TRUE`, `true` or `1`.
bool isAlwaysTrue(TokenRange condition, const Tokens &tokens);

} // namespace ecc::graph
