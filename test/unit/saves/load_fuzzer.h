#pragma once

#include <cstddef>
#include <span>
#include <vector>

/// Makes the length and the checksum right, so that damage gets past them to the code behind.
void reseal(std::vector<std::byte> &save);

/// Loads a resealed copy into the saved program and into a patched one, and runs what loads. Returns whether
/// the first took it. Aborts if a failed load changes a world, or a loaded one does not survive another save.
bool exercise_loader(std::span<const std::byte> input);
