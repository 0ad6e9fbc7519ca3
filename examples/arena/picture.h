#pragma once

#include "game.h"

#include <SDL.h>

inline constexpr int kWidth = 1148, kHeight = 760;

/// The point of the floor under a pixel.
FLOAT3D floor_at(int x, int y);

/// `ratio` is how far the moment lies between the last tick but one and the last.
void draw(SDL_Renderer *renderer, Game &game, FLOAT ratio);
