#pragma once

namespace es {

struct Module;

/// The .es files of one CMake target, as `add_entity_sources()` lists them. Naming it in the host is what
/// pulls their code out of a static library.
struct Catalog {
  /// Ends with a null pointer.
  const Module *const *modules;
};

} // namespace es
