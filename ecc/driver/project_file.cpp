#include "driver/project_file.h"

#include "driver/installation.h"
#include "source/paths.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace ecc {
namespace {

std::string nearestFolderWith(std::string_view start, std::string_view name) {
  llvm::SmallString<256> folder(absolutePath(start.empty() ? "." : start));
  llvm::sys::path::remove_dots(folder, /*remove_dot_dot=*/true);
  for (std::string at = genericPath(folder.str()); !at.empty(); at = parentPath(at))
    if (llvm::sys::fs::is_regular_file(joinPath(at, name))) return at;
  return "";
}

} // namespace

std::string findProjectFile(std::string_view folder) {
  if (const std::string found = nearestFolderWith(folder, kProjectFileName); !found.empty())
    return joinPath(found, kProjectFileName);
  const std::string beside = joinPath(programFolder(), kProjectFileName);
  return llvm::sys::fs::is_regular_file(beside) ? beside : "";
}

std::string findEngineTree(std::string_view script) {
  // The second is how SE1-ModSDK brings in the headers.
  for (const char *sign : {"Engine/Engine.h", "Includes/Properties/TSE107.props"})
    // Windows would also find the engine/engine.h of any other game.
    if (std::string found = nearestFolderWith(parentPath(script), sign);
        !found.empty() && (!kIsWindows || canonicalPath(joinPath(found, sign)).ends_with(sign)))
      return found;
  return "";
}

} // namespace ecc
