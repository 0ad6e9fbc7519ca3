// The tables by which a save finds its way in a program that has changed. Generated code defines them.
#pragma once

#include <cstdint>
#include <span>

namespace es::detail {

/// What an attribute says about a declaration of a module.
struct Annotation {
  enum class Kind : std::uint8_t {
    ClassWas,
    EventWas,
    PropertyWas,
    ProcedureWas,
    RestartableProcedure,
  };

  Kind kind{};
  const char *name = nullptr;
  const char *former_name = nullptr;
};

/// The constant form of `StateKey`, which explains the members. Lists are joined by spaces.
struct StateIdentity {
  const char *kind;
  bool after;
  bool enterable;
  std::uint32_t place;
  const char *callee = "";
  const char *events = "";
  const char *nesting = "";
  const char *label = "";
  const char *former_names = "";
};

struct ProcedureIdentity {
  /// Parallel to the procedure's states. Both are empty for a procedure that has only its entry.
  std::span<const StateIdentity> states{};
  std::span<const std::uint32_t> statements{};
  /// The texts of `ProcedureSummary` and `ProcedureDetails`.
  const char *es_summary = "";
  const char *es_details = "";
};

} // namespace es::detail
