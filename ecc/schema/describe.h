#pragma once

#include "graph/state_graph.h"
#include "schema/json.h"

/// The description that `ecc schema` writes. docs/saves.md lists its members.
namespace ecc::schema {

/// Collects files into one description, in the order they are added.
class Description {
public:
  /// The file must be free of errors.
  void add(const model::Module &module, const graph::ClassGraph &graph);
  json::Value finish();

private:
  json::Array enums_;
  json::Array events_;
  json::Array classes_;
};

} // namespace ecc::schema
