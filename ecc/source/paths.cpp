#include "source/paths.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Unicode.h>

#include <algorithm>

namespace ecc {

std::string genericPath(std::string_view path) { return llvm::sys::path::convert_to_slash(path); }

std::string pathKey(std::string_view path) {
  std::string key = genericPath(path);
  if (llvm::SmallVector<llvm::UTF16> units; kIsWindows && llvm::convertUTF8ToUTF16String(key, units)) {
    for (llvm::UTF16 &unit : units) unit = static_cast<llvm::UTF16>(llvm::sys::unicode::foldCharSimple(unit));
    key.clear();
    llvm::convertUTF16ToUTF8String(units, key);
  }
  return key;
}

bool isRooted(std::string_view path) { return llvm::sys::path::is_absolute_gnu(llvm::StringRef(path)); }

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
  return genericPath(result.str());
}

std::string canonicalPath(std::string_view path) {
  llvm::SmallString<256> result;
  return llvm::sys::fs::real_path(llvm::StringRef(path), result) ? absolutePath(path)
                                                                 : genericPath(result.str());
}

std::optional<std::string> pathBelow(std::string_view folder, std::string_view path) {
  const auto normalized = [](std::string_view text) {
    llvm::SmallString<256> result{llvm::StringRef(absolutePath(text))};
    llvm::sys::path::remove_dots(result, /*remove_dot_dot=*/true);
    return genericPath(result.str());
  };
  std::string prefix = pathKey(normalized(folder));
  const std::string whole = normalized(path);
  const std::string key = pathKey(whole);
  if (key == prefix) return "";
  if (!prefix.ends_with('/')) prefix += '/';
  if (!key.starts_with(prefix)) return std::nullopt;
  // A key has the slashes of its path, but need not have the length.
  std::size_t start = 0;
  for (auto slashes = std::ranges::count(prefix, '/'); slashes > 0; --slashes)
    start = whole.find('/', start) + 1;
  return whole.substr(start);
}

std::string joinPath(std::string_view folder, std::string_view name) {
  if (folder.empty() || isRooted(name)) return genericPath(name);
  llvm::SmallString<256> result{llvm::StringRef(folder)};
  llvm::sys::path::append(result, llvm::StringRef(name));
  return genericPath(result.str());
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
