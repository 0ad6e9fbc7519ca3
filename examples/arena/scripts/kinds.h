// What the bits of the collision flags stand for in this game.
#pragma once

#include <es/scene/flags.h>

inline constexpr ULONG IS_WALL = 1, IS_PLAYER = 2, IS_ENEMY = 4, IS_BULLET = 8, IS_ITEM = 16;

inline constexpr ULONG ECF_PLAYER = es::scene::collision_flags(IS_PLAYER);
inline constexpr ULONG ECF_ENEMY = es::scene::collision_flags(IS_ENEMY);
inline constexpr ULONG ECF_ITEM = es::scene::collision_flags(IS_ITEM, IS_PLAYER, IS_PLAYER);
