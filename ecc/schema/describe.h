#pragma once

#include "graph/state_graph.h"
#include "model/surroundings.h"

#include <span>
#include <string>

/// The description that `ecc schema` writes. docs/save-format.md lists its members.
namespace ecc::schema {

/// A file that is free of errors.
struct DescribedFile {
  const model::Surroundings *surroundings = nullptr;
  graph::ClassGraph graph;
};

/// Indented JSON with a line end. Enums, events and classes each follow the order of the files.
std::string describe(std::span<const DescribedFile> files);

} // namespace ecc::schema
