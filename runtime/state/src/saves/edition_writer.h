#pragma once

#include "encoding/container.h"
#include "world/registry.h"

#include <es/detail/state_stack.h>

#include <unordered_set>

namespace es::detail {

/// Writes what a later edition needs to know of the program that makes a save: the chunks PROC, `fact`,
/// `line`, `comp` and `flag`.
class EditionWriter {
public:
  EditionWriter(SaveWriter &file, const Registry &registry) : file_(file), registry_(registry) {}

  /// Each describes it unless that has been done. A class comes with its bases, and with the free procedures
  /// that it leads to.
  std::uint32_t index_of(const Procedure &procedure);
  void add(const EntityClass &type);
  void add(const TraitType &type) { add_flags(type.name, type.properties); }

private:
  void add_free_callees(const Procedure &procedure);
  void add_flags(const char *owner, std::span<const Property> properties);

  SaveWriter &file_;
  const Registry &registry_;
  std::unordered_map<const Procedure *, std::uint32_t> procedures_;
  std::unordered_set<const EntityClass *> classes_;
};

} // namespace es::detail
