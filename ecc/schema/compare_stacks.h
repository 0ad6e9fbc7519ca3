#pragma once

#include "schema/compare.h"

#include <functional>

namespace ecc::schema {

/// Why a kept local may not hold what a saved one did, or nothing. Each comes with the name of its class.
using LocalCheck = std::function<std::string(const Variable &saved, const std::string &savedScope,
                                             const Variable &local, const std::string &scope)>;

/// What would become of each stack that a save of `shipped` can hold, and of the entities that have none.
std::vector<Finding> compareStacks(const Schema &shipped, const Schema &current,
                                   const LocalCheck &checkLocal);

} // namespace ecc::schema
