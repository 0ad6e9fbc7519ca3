#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace es {

/// The one exception that reaches a host. After it the world is still whole and can go on.
///
/// A fault in a script reads `door.es:12: CDoor #3, in Open: the cause`.
class Error : public std::runtime_error {
public:
  explicit Error(const std::string &message, std::vector<std::string> others = {})
      : std::runtime_error(message), others_(std::move(others)) {}

  /// What else went wrong later in the same tick.
  const std::vector<std::string> &others() const { return others_; }

private:
  std::vector<std::string> others_;
};

} // namespace es
