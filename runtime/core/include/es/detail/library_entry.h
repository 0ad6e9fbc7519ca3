// What `es::Reloader` looks for in a library of scripts. A catalog that is compiled with ES_RELOADABLE has
// it.
#pragma once

#include <es/catalog.h>

namespace es::detail {

/// Differs between two copies of the runtime in one process.
const void *runtime_identity();

struct LibraryEntry {
  const Catalog *catalog;
  const void *runtime;
  /// The address of `library_mark`.
  const void *mark;
};

/// Unless g++ is given -fno-gnu-unique, a later library uses the inline variables of the first, such as this.
inline char library_mark = 0;

} // namespace es::detail

#ifdef _WIN32
#define ES_DETAIL_EXPORTED __declspec(dllexport)
#else
#define ES_DETAIL_EXPORTED __attribute__((visibility("default")))
#endif

extern "C" ES_DETAIL_EXPORTED void es_library_entry(es::detail::LibraryEntry *entry);
