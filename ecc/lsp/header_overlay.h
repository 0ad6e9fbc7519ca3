#pragma once

#include "driver/process.h"
#include "lsp/cpp_view.h"
#include "lsp/project.h"

namespace ecc::lsp {

/// Makes clangd see an up-to-date header beside each script, whether or not a build has written one. They are
/// in a temporary folder, which clang lays over the real ones.
class HeaderOverlay {
public:
  /// Brings a script's header in line with this module. Returns whether a header that was there has changed.
  bool update(Project &project, const model::Module &module);
  /// Forgets the headers of scripts that are gone.
  void dropRemoved(const Documents &documents);
  /// The file for `-ivfsoverlay`. It has a new name whenever its list has changed.
  const std::string &listFile();

  /// The header that clangd knows by this path, or null.
  const CppView *find(const std::string &path) const;
  const std::string &folder() const { return folder_.path(); }

private:
  struct Header {
    /// Null if a file that is not ecc's has its name.
    std::unique_ptr<CppView> view;
    std::string file;
  };

  void write(const std::string &path, std::string_view text);

  ScratchFolder folder_;
  /// By the script's path.
  std::map<std::string, Header> headers_;
  std::string listFile_;
  unsigned writes_ = 0;
};

} // namespace ecc::lsp
