#pragma once

#include "graph/state_graph.h"
#include "model/release.h"
#include "schema/compare.h"

/// The schema of the se1 target, which goes by the engine's rules. docs/moving-from-ecc.md lists them.
namespace ecc::schema {

/// Adds a file that is free of errors.
void addToRelease(release::Release &release, const model::Module &module, const graph::ClassGraph &graph);

/// Indented JSON with a line end.
std::string writeRelease(const release::Release &release);
/// Gives nothing for a schema of the native target. Throws `JsonError`.
std::optional<release::Release> readRelease(std::string_view text);

/// What would happen to saves made by `shipped` if `current` loaded them. A finding's owner is a file's name.
std::vector<Finding> compareReleases(const release::Release &shipped, const release::Release &current);

} // namespace ecc::schema
