#pragma once

#include "diagnostics/diagnostics.h"
#include "emit/emit.h"

#include <string>
#include <vector>

namespace ecc {

/// When an existing file is left untouched, so that what depends on it is not rebuilt.
enum class KeepIf : std::uint8_t { Never, Identical, OnlyLineNumbersDiffer };

/// Files that replace their predecessors all together or not at all.
class OutputFiles {
public:
  void add(emit::OutputFile file, KeepIf keep) { files_.push_back({std::move(file), keep}); }

  /// Writes each file under a temporary name, and renames them only once all are written.
  bool commit(Diagnostics &diagnostics) const;

private:
  struct Entry {
    emit::OutputFile file;
    KeepIf keep;
  };

  std::vector<Entry> files_;
};

/// A Make rule, in the dialect that Make, Ninja and CMake all read.
std::string makeRule(const std::vector<std::string> &targets, const std::vector<std::string> &prerequisites);

} // namespace ecc
