#pragma once

#include "source/source_file.h"

#include <filesystem>
#include <memory>
#include <set>
#include <vector>

namespace ecc::test {

/// The scripts of the lit tests, valid or not, in the order of their paths.
inline std::vector<std::unique_ptr<SourceFile>> readLitScripts() {
  std::set<std::filesystem::path> paths;
  for (const auto &entry : std::filesystem::recursive_directory_iterator(LIT_DIR))
    if (entry.path().extension() == ".es") paths.insert(entry.path());
  std::vector<std::unique_ptr<SourceFile>> files;
  std::string problem;
  files.reserve(paths.size());
  for (const std::filesystem::path &path : paths) files.push_back(SourceFile::read(path.string(), problem));
  return files;
}

} // namespace ecc::test
