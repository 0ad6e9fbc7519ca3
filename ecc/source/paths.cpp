#include "source/paths.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace ecc {

std::string absolutePath(std::string_view path) {
  // ecc never changes its working folder.
  static const std::string workingFolder = [] {
    llvm::SmallString<256> folder;
    return llvm::sys::fs::current_path(folder) ? std::string() : std::string(folder);
  }();
  // Without one the relative path is the best there is.
  if (workingFolder.empty() && llvm::sys::path::is_relative(llvm::StringRef(path))) return std::string(path);
  llvm::SmallString<256> result{llvm::StringRef(path)};
  llvm::sys::fs::make_absolute(workingFolder, result);
  llvm::sys::path::remove_dots(result);
  return std::string(result);
}

std::string canonicalPath(std::string_view path) {
  llvm::SmallString<256> result;
  return llvm::sys::fs::real_path(llvm::StringRef(path), result) ? absolutePath(path) : std::string(result);
}

std::optional<std::string> pathBelow(std::string_view folder, std::string_view path) {
  const auto normalized = [](std::string_view text) {
    llvm::SmallString<256> result{llvm::StringRef(absolutePath(text))};
    llvm::sys::path::remove_dots(result, /*remove_dot_dot=*/true);
    return std::string(result);
  };
  std::string prefix = normalized(folder);
  const std::string whole = normalized(path);
  if (whole == prefix) return "";
  if (!prefix.ends_with('/')) prefix += '/';
  return whole.starts_with(prefix) ? std::optional(whole.substr(prefix.size())) : std::nullopt;
}

std::string joinPath(std::string_view folder, std::string_view name) {
  if (folder.empty() || llvm::sys::path::is_absolute(llvm::StringRef(name))) return std::string(name);
  llvm::SmallString<256> result{llvm::StringRef(folder)};
  llvm::sys::path::append(result, llvm::StringRef(name));
  return std::string(result);
}

std::string parentPath(std::string_view path) { return llvm::sys::path::parent_path(path).str(); }

std::string fileName(std::string_view path) { return llvm::sys::path::filename(path).str(); }

std::string withoutExtension(std::string_view path) {
  return std::string(path.substr(0, path.size() - llvm::sys::path::extension(path).size()));
}

std::string withForwardSlashes(std::string_view path) {
  std::string result;
  char previous = 0;
  for (const char c : path) {
    if (c != '\\' || previous != '\\') result += c == '\\' ? '/' : c;
    previous = c;
  }
  return result;
}

} // namespace ecc
