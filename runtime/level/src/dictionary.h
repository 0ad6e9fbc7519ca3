#pragma once

#include "recipe.h"

#include <es/level/load.h>

#include <memory>

namespace es::level::detail {

struct Dictionary {
  /// From `Options::root`, as saves name it.
  std::string path;
  /// By their names in lower case.
  std::map<std::string, Recipe> definitions;

  /// Null if there is none.
  const Recipe *find(std::string_view name) const;
  std::vector<std::string> names() const;
};

/// The bytes of a file, or nothing once the problem is reported. `asker` is where the file is named.
std::optional<std::string> read_bytes(const Options &options, const std::string &path, std::size_t most,
                                      const Place &asker, Problems &problems);

/// The path of a file that `from` names.
std::string beside(const std::string &from, std::string_view name);

/// Reads all that it can. A definition with a mistake is there too, unless its class is not known.
std::shared_ptr<const Dictionary> read_dictionary(World &world, const Options &options,
                                                  const std::string &path, const Place &asker,
                                                  Problems &problems);

} // namespace es::level::detail
