// Loading levels and dictionaries into a world.
#pragma once

#include <es/level.h>
#include <es/world.h>

#include <functional>
#include <string>

namespace es::level {

struct Options {
  /// The folder that `es::scene::change_level` finds levels in, and that saves name their dictionary from.
  std::string root = ".";
  /// Gives a file's bytes, or throws a `std::exception` with the cause. The default reads the disk.
  std::function<std::string(const std::string &path)> read_file{};
  /// Makes a link to a name that nothing has a warning instead of an error, for entities that are named
  /// later.
  bool allow_missing_targets = false;
  /// Makes a class or a key of a level that the program lacks a warning instead of an error, and leaves it
  /// out.
  bool allow_unknown = false;
  /// Makes each of the level's own brushes an entity with a solid box.
  bool solid_brushes = false;
};

/// Prepares a world, and makes levels the source for `es::scene::change_level`. Loading a level or a
/// dictionary does this with the default options, but a world needs it before it loads a save of a level.
void install(World &world, const Options &options = {});

/// Adds the level's entities to the world, sets all their properties, and then initialises them in the order
/// of the file. Returns those that are still there, without the solid brushes.
///
/// Throws `es::Error` and leaves the world as it was if anything is wrong. The first problem is its `what()`,
/// the rest are its `others()`, and each reads `FILE:LINE: the cause`.
std::vector<CEntity *> load_level_file(World &world, const std::string &path);
/// `path` is for messages, and for finding a dictionary that the level names.
std::vector<CEntity *> load_level(World &world, std::string_view text, const std::string &path);

/// Replaces the world's definitions. It throws in the same way.
void load_dictionary(World &world, const std::string &path);

/// How many map events are waiting for their time.
std::size_t pending_count(const World &world);

} // namespace es::level
