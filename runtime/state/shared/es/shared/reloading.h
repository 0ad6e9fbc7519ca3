// Carrying a world from one build of its scripts into another, within one process.
#pragma once

#include <es/saves.h>
#include <es/shared/code_change.h>

namespace es::detail {

/// `World::add`, for the first catalog.
void add_code(World &world, const CodeChange &change);
/// Saves the world and loads it with the new classes in place of the old. If it throws, the world is as it
/// was.
LoadReport change_code(World &world, const CodeChange &change, const LoadOptions &options);
/// `es::load`, with a change or without.
LoadReport load_with(World &world, std::span<const std::byte> bytes, const LoadOptions &options,
                     const CodeChange *change);

} // namespace es::detail
