#include <es/shared/reloading.h>

#include "entities/entity_access.h"

#include <es/detail/library_entry.h>

#include <cstring>

namespace es::detail {
namespace {

/// Every ABI that ecc runs on starts a polymorphic object with the address of its virtual table.
const void *virtual_table_of(const System &system) {
  const void *table = nullptr;
  std::memcpy(static_cast<void *>(&table), static_cast<const void *>(&system), sizeof table);
  return table;
}

} // namespace

const void *runtime_identity() { return static_cast<const void *>(&current_world); }

void add_code(World &world, const CodeChange &change) {
  world.add(change.catalog);
  EntityAccess::core(world).libraries.push_back(change.library);
}

LoadReport change_code(World &world, const CodeChange &change, const LoadOptions &options) {
  Core &core = EntityAccess::core(world);
  core.require_host("reload");
  core.systems.for_all([&](const System &system) {
    if (change.is_old(virtual_table_of(system)))
      throw Error(
          formatted("the system '%s' has its code in the scripts' library, so that cannot be unloaded; "
                    "define the system in the program",
                    std::string(system.name())));
  });
  const std::vector<std::byte> bytes = save(world);
  std::vector<std::function<void()>> undoings;
  try {
    core.systems.for_all([&](System &system) { undoings.push_back(system.release_code(change.is_old)); });
    return load_with(world, bytes, options, &change);
  } catch (...) {
    for (const std::function<void()> &undo : undoings)
      if (undo) undo();
    throw;
  }
}

} // namespace es::detail
