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

// Around what `export` keeps visible in a library whose other symbols are hidden.
#if defined(__GNUC__) && !defined(_WIN32)
#define ES_DETAIL_BEGIN_EXPORT _Pragma("GCC visibility push(default)")
#define ES_DETAIL_END_EXPORT _Pragma("GCC visibility pop")
#else
#define ES_DETAIL_BEGIN_EXPORT
#define ES_DETAIL_END_EXPORT
#endif
