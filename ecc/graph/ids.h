#pragma once

#include <cstdint>

/// Indices into the lists of a `graph::Procedure`.
namespace ecc::graph {

using BlockId = std::uint32_t;
using LabelId = std::uint32_t;
using CleanupId = std::uint32_t;
using LocalId = std::uint32_t;
using DeclarationId = std::uint32_t;
using TransferId = std::uint32_t;
using WaitId = std::uint32_t;
using StateId = std::uint32_t;
inline constexpr std::uint32_t kNone = ~std::uint32_t{0};

} // namespace ecc::graph
