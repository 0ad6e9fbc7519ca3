#pragma once

#include "diagnostics/diagnostics.h"
#include "emit/emit.h"

#include <string>
#include <vector>

namespace ecc {

/// When an existing file keeps its time, so that what depends on it is not rebuilt. It gets the new text in
/// any case.
enum class KeepTimeIf : std::uint8_t { Never, Identical, OnlyLineNumbersDiffer };

/// Files that replace their predecessors all together or not at all.
///
/// A file keeps its permissions, and a symbolic link leads to the file that is replaced. A FIFO or a device
/// is written to. A script or C++ file that no Ecc wrote is refused.
class OutputFiles {
public:
  struct Entry {
    emit::OutputFile file;
    KeepTimeIf keep;
    bool replacesInput = false;
  };

  void add(emit::OutputFile file, KeepTimeIf keep) { files_.push_back({std::move(file), keep}); }
  /// For a script that was read from that path, which is then not refused.
  void addRewritten(emit::OutputFile file) { files_.push_back({std::move(file), KeepTimeIf::Never, true}); }

  /// Writes each file under a temporary name, and renames them only once all are written.
  bool commit(Diagnostics &diagnostics) const;

private:
  std::vector<Entry> files_;
};

/// Where the chain of symbolic links that starts at `path` ends, whether or not a file is there.
std::string endOfLinks(std::string path);

/// Adds to the end of a file or a stream in a single write, so that parallel runs do not mix their texts.
std::error_code appendToFile(const std::string &path, std::string_view text);

} // namespace ecc
