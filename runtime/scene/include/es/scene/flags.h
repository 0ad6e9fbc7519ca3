// Physics flags and collision flags. docs/scene.md says what each does.
#pragma once

#include <es/vocabulary/numbers.h>

inline namespace es_library {

inline constexpr ULONG EPF_ORIENTEDBYGRAVITY = 1U << 0, EPF_TRANSLATEDBYGRAVITY = 1U << 1,
                       EPF_PUSHABLE = 1U << 2, EPF_STICKYFEET = 1U << 3, EPF_RT_SYNCHRONIZED = 1U << 4,
                       EPF_ABSOLUTETRANSLATE = 1U << 5, EPF_NOACCELERATION = 1U << 6, EPF_HASLUNGS = 1U << 7,
                       EPF_HASGILLS = 1U << 8, EPF_MOVABLE = 1U << 9, EPF_NOIMPACT = 1U << 10,
                       EPF_CANFADESPINNING = 1U << 15;

/// The responses are values of one field, not bits.
inline constexpr ULONG EPF_ONBLOCK_MASK = 7U << 29, EPF_ONBLOCK_STOP = 0U << 29, EPF_ONBLOCK_SLIDE = 1U << 29,
                       EPF_ONBLOCK_CLIMBORSLIDE = 2U << 29, EPF_ONBLOCK_BOUNCE = 3U << 29,
                       EPF_ONBLOCK_PUSH = 4U << 29, EPF_ONBLOCK_STOPEXACT = 5U << 29;

/// Where each group of ten bits starts.
inline constexpr int ECB_IS = 0, ECB_TEST = 10, ECB_PASS = 20;
inline constexpr ULONG ECF_ISMASK = 0x3FFU << ECB_IS, ECF_TESTMASK = 0x3FFU << ECB_TEST,
                       ECF_PASSMASK = 0x3FFU << ECB_PASS, ECF_IGNOREBRUSHES = 1U << 30,
                       ECF_IGNOREMODELS = 1U << 31;

} // namespace es_library

namespace es::scene {

/// All ten bits of a group.
inline constexpr ULONG kEverything = ECF_ISMASK;

/// The game decides what each of the ten bits stands for.
constexpr ULONG collision_flags(ULONG is, ULONG tests = kEverything, ULONG passes = 0) {
  return (is & kEverything) << ECB_IS | (tests & kEverything) << ECB_TEST |
         (passes & kEverything) << ECB_PASS;
}

/// What an entity has until it sets others.
inline constexpr ULONG kSolid = collision_flags(1);

} // namespace es::scene
