#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ecc {

/// What `--file-prefix-map` asks for: other names for folders, wherever generated code names a file.
class PrefixMap {
public:
  /// Takes "OLD=NEW", and returns false for anything else. A relative OLD starts at the working folder.
  bool add(std::string_view rule);
  bool empty() const { return rules_.empty(); }

  /// The absolute form of `path`, changed by the last rule whose OLD is that path or a folder above it.
  std::string apply(std::string_view path) const;

private:
  struct Rule {
    std::string from;
    std::string to;
  };

  std::vector<Rule> rules_;
};

} // namespace ecc
