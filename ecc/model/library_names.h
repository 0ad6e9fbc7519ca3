#pragma once

#include "model/module.h"

#include <span>
#include <string_view>
#include <vector>

/// The names that the optional libraries of the native runtime offer to scripts without a `uses` line.
namespace ecc::model {

struct LibraryName {
  std::string_view name;
  /// What a `uses` line for it would say.
  std::string_view file;
  /// Whether the file's header needs it, which no edit of a procedure's body can change.
  bool inHeader = true;
};

/// The classes and traits come first.
std::span<const LibraryName> libraryNames();

/// The file of a library's class or trait, or nothing.
std::string_view libraryFileOfClass(std::string_view name);

/// Each such name that the file mentions, once.
std::vector<LibraryName> mentionedLibraryNames(const Module &module);

/// Whether the file is a script of one of the libraries.
bool isLibraryScript(const Module &module);

/// The classes of the libraries that the linker knows by their plain names. See Note [Names of the
/// libraries].
std::span<const std::string_view> untaggedLibraryClasses();

/// The types that a file declares, which `libraryNames` may bring into a script.
std::span<const std::string_view> typesOfLibraryFile(std::string_view file);

/// Whether a `uses` line names a part of the runtime.
inline bool isOfRuntime(std::string_view use) { return use.starts_with("es/"); }

} // namespace ecc::model
