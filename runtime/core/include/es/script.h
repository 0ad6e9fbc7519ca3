// Everything that a script can use. Generated code includes this.
#pragma once

#include <es/context.h>
#include <es/detail/procedure_words.h>
#include <es/detail/tables.h>
#include <es/detail/value_checks.h>
#include <es/entity.h>
#include <es/vocabulary/animation.h>
#include <es/vocabulary/console.h>
#include <es/vocabulary/geometry.h>
#include <es/vocabulary/list.h>
#include <es/vocabulary/stream.h>
#include <es/vocabulary/string.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace es::detail {
/// Changes whenever code from an older ecc can no longer use this runtime.
inline constexpr int kGeneratedCodeVersion = 4;
} // namespace es::detail

// Generated code repeats local types and constants in places that may not use them, and cannot know whether a
// method of a script overrides one of its base. A label that names a wait is the target of no goto.
#if defined(__clang__)
#define ES_DETAIL_COMPILER_WARNINGS                                                                          \
  _Pragma("clang diagnostic ignored \"-Winconsistent-missing-override\"")                                    \
      _Pragma("clang diagnostic ignored \"-Wsuggest-destructor-override\"")                                  \
          _Pragma("clang diagnostic ignored \"-Winconsistent-missing-destructor-override\"")
#else
#define ES_DETAIL_COMPILER_WARNINGS
#endif
#if defined(__GNUC__)
#define ES_DETAIL_BEGIN_GENERATED                                                                            \
  _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wunused-local-typedefs\"")               \
      _Pragma("GCC diagnostic ignored \"-Wunused-variable\"") _Pragma("GCC diagnostic ignored \"-Wshadow\"") \
          _Pragma("GCC diagnostic ignored \"-Wimplicit-fallthrough\"")                                       \
              _Pragma("GCC diagnostic ignored \"-Wunused-label\"")                                           \
                  _Pragma("GCC diagnostic ignored \"-Wsuggest-override\"") ES_DETAIL_COMPILER_WARNINGS
#define ES_DETAIL_END_GENERATED _Pragma("GCC diagnostic pop")
#else
#define ES_DETAIL_BEGIN_GENERATED
#define ES_DETAIL_END_GENERATED
#endif

// A procedure starts by calling a function that does nothing and has its name, for a debugger to stop at. The
// procedure's own function cannot have that name, where it would hide the script's other uses of it.
#if defined(__GNUC__) && !(defined(NDEBUG) && defined(__OPTIMIZE__))
#define ES_DETAIL_MARKS_ENTRIES
#define ES_DETAIL_ENTRY_MARK __attribute__((__always_inline__)) static inline void
#define ES_DETAIL_ENTRY_MARK_BODY __asm__ __volatile__("nop");
#endif

// Note [Names of the libraries]
//
// A script that does not use a library may give its names to something else, in a program that links the
// library. So the linker knows what a library declares outside the namespace `es` by another name: through
// this tag, or through an inline namespace. A class that programs declare ahead, as they do `CMovableEntity`,
// cannot have either, and then ecc tags the script's namesake. `Registry` keeps the two apart in saves.
#if defined(__GNUC__)
#define ES_DETAIL_LINK_TAG(tag) [[gnu::abi_tag(tag)]]
#else
#define ES_DETAIL_LINK_TAG(tag)
#endif

// Last, because it is itself generated code.
#include <es/builtins.h>
