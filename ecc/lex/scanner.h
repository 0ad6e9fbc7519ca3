#pragma once

#include "diagnostics/diagnostics.h"
#include "lex/tokens.h"

#include <cstdint>
#include <vector>

namespace ecc {

/// The most tokens in one file.
inline constexpr std::size_t kMaxTokens = 16'000'000;

/// Splits a file into C++ tokens and pairs its brackets and conditionals. After an error the result is still
/// well formed: a `{` has been given its `}`, and any other bracket without a partner has become an
/// `Operator`.
Tokens lex(const SourceFile &file, Diagnostics &diagnostics);

/// Splits bytes `[begin, end)`, the inside of a C++ block or of a directive, without pairing or judging
/// anything.
Tokens scanCpp(const SourceFile &file, std::uint32_t begin, std::uint32_t end);

} // namespace ecc
