// A place for runners, and what they do there.
#pragma once

#include "Runner.h"
#include "Wall.h"

#include <es/world.h>

inline CWall &add_wall(es::World &world, const FLOAT3D &low, const FLOAT3D &high) {
  auto &wall = *world.create<CWall>();
  wall.m_boxSize = {low, high};
  wall.Initialize();
  return wall;
}

/// A closed yard with a step and a slanted wall.
inline void build_track(es::World &world) {
  add_wall(world, {-9, -1, -9}, {9, 0, 9});
  for (const int edge : {-9, 8}) {
    add_wall(world, {edge, 0, -9}, {edge + 1, 9, 9});
    add_wall(world, {-9, 0, edge}, {9, 9, edge + 1});
  }
  add_wall(world, {-8, 0, -8}, {-3, 0.5, -3});
  add_wall(world, {-3, 0, -0.5}, {3, 3, 0.5}).SetPlacement({{4, 0, 5}, {33, 0, 0}});
}

/// Looks random, and is the same on every machine.
inline CPlayerAction action_for(int player, std::int64_t tick) {
  const auto noise = static_cast<ULONG>((tick / 7 + 1) * 2'654'435'761 + std::int64_t{player} * 40'503) >> 8;
  CPlayerAction action;
  action.pa_vTranslation = FLOAT3D(static_cast<INDEX>(noise % 7) - 3, noise % 11 == 0 ? 9 : 0, -6);
  action.pa_aRotation = ANGLE3D(static_cast<INDEX>(noise % 301) - 150, 0, 0);
  action.pa_ulButtons = noise >> 4 & 1;
  return action;
}
