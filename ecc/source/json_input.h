#pragma once

#include <llvm/Support/JSON.h>

#include <stdexcept>
#include <string_view>

namespace ecc {

/// JSON that is malformed, or is not what its reader expects.
class JsonError : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// Throws `JsonError`, with the line. Unlike `llvm::json::parse`, it refuses nesting that would overflow the
/// stack.
llvm::json::Value parseJson(std::string_view text);

} // namespace ecc
