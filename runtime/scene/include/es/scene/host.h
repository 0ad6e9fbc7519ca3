// What a program does with a scene. Scripts need none of it.
#pragma once

#include <es/scene/collision.h>
#include <es/world.h>

#include <functional>

namespace es::scene {

/// Replaces the built-in geometry. `make` is called again after each load and each restored snapshot, and all
/// entities are then placed anew.
void set_collision(World &world, std::function<std::unique_ptr<Collision>()> make);

/// `World::render`, during which `GetLerpedPlacement` gives the point at `ratio` between the tick before and
/// this one. At other times it gives the present placement.
void render(World &world, FLOAT ratio, const std::function<void()> &draw);

/// `GetLerpedPlacement`, but an entity that cannot move itself is also smooth while its parent carries it.
CPlacement3D lerped_placement(const CEntity &entity);

/// Reads the level of a name and returns what creates its entities. If it throws, the old level stays.
using LevelSource = std::function<std::function<void()>(const std::string &name)>;

/// Says where `change_level` gets its levels. Without a source the next level is empty. A world needs this
/// call before it loads a save that was made while a change was under way.
void set_level_source(World &world, LevelSource source);

namespace detail {
/// How many cells and boxes the built-in geometry has looked at since it was last made.
std::uint64_t work_done(CWorld &world);
} // namespace detail

} // namespace es::scene
