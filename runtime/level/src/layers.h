#pragma once

#include "key_values.h"

namespace es::level::detail {

/// Removes what is on a TrenchBroom layer that is marked to be left out of exports, also by way of groups.
/// The worldspawn stands for the default layer, and loses only its brushes.
void drop_omitted_layers(std::vector<Block> &blocks);

} // namespace es::level::detail
