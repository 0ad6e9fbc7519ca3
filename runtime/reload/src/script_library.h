#pragma once

#include <es/catalog.h>

#include <filesystem>

namespace es::detail {

/// One build of a library of scripts, loaded from a copy that lasts as long as this object.
class ScriptLibrary {
public:
  /// Throws `es::Error` with the cause alone.
  explicit ScriptLibrary(const std::filesystem::path &path);
  ScriptLibrary(const ScriptLibrary &) = delete;
  ScriptLibrary &operator=(const ScriptLibrary &) = delete;
  ~ScriptLibrary() { close(); }

  const Catalog &catalog() const { return *catalog_; }
  /// Whether the address is of its code or its static data.
  bool contains(const void *address) const;

  /// Whether a linker may still be writing the file.
  static bool is_unfinished(const std::filesystem::path &path);
  /// Removes the copies that a program has left behind when it was killed.
  static void remove_leftovers(const std::filesystem::path &path);

private:
  void find_catalog();
  void close();

  std::filesystem::path copy_;
  void *handle_ = nullptr;
  const void *base_ = nullptr;
  const Catalog *catalog_ = nullptr;
};

} // namespace es::detail
