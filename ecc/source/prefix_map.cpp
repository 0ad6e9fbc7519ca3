#include "source/prefix_map.h"

#include "source/paths.h"

#include <llvm/ADT/STLExtras.h>

#include <filesystem>

namespace ecc {
namespace {

/// Unlike `canonicalPath`, this also follows the links above a file that is still to be written.
std::string withoutLinks(std::string_view path) {
  std::error_code error;
  const std::filesystem::path real = std::filesystem::weakly_canonical(absolutePath(path), error);
  return error ? std::string(path) : genericPath(real.string());
}

} // namespace

bool PrefixMap::add(std::string_view rule) {
  const std::size_t equals = rule.rfind('=');
  if (equals == std::string_view::npos || equals == 0) return false;
  rules_.push_back({std::string(rule.substr(0, equals)), std::string(rule.substr(equals + 1))});
  return true;
}

std::string PrefixMap::apply(std::string_view path) const {
  for (const Rule &rule : llvm::reverse(rules_)) {
    std::optional<std::string> rest = pathBelow(rule.from, path);
    if (!rest) rest = pathBelow(withoutLinks(rule.from), withoutLinks(path));
    if (rest) return rest->empty() ? rule.to : joinPath(rule.to, *rest);
  }
  return absolutePath(path);
}

} // namespace ecc
