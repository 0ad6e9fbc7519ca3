#pragma once

#include "schema/schema.h"

namespace ecc::schema {

struct Finding {
  /// Some saves would be refused. Otherwise they load, but lose a value or restart a procedure.
  bool breaksSaves = false;
  /// The class, event, struct or enum of the current schema that it is about, and a line in its file. Empty
  /// and 0 for one that is gone.
  std::string owner;
  std::int64_t line = 0;
  std::string message;
  std::string remedy;
};

/// What would happen to saves made by `shipped` if `current` loaded them.
std::vector<Finding> compare(const Schema &shipped, const Schema &current);

} // namespace ecc::schema
