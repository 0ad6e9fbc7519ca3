#pragma once

#include <optional>
#include <string>
#include <string_view>

/// Paths are UTF-8, and those that these functions make have forward slashes, on Windows too.
namespace ecc {

#ifdef _WIN32
inline constexpr bool kIsWindows = true;
#else
inline constexpr bool kIsWindows = false;
#endif

/// A path from the system or the user, with forward slashes where the system also takes others.
std::string genericPath(std::string_view path);

/// What to compare in place of a path or a part of one. On Windows it is the same in any letter case.
std::string pathKey(std::string_view path);

/// Whether it starts at a root or a drive, and so cannot be put after a folder.
bool isRooted(std::string_view path);

/// Absolute and without `.` parts. Links are not followed, so the path stays recognisable to the user.
std::string absolutePath(std::string_view path);

/// The same string for every spelling of one existing file.
std::string canonicalPath(std::string_view path);

/// The part of `path` below `folder`, which is empty if they are the same, or nothing. Links are not
/// followed.
std::optional<std::string> pathBelow(std::string_view folder, std::string_view path);

/// `folder/name`, or `name` alone if it is rooted or the folder is empty.
std::string joinPath(std::string_view folder, std::string_view name);

std::string parentPath(std::string_view path);
std::string fileName(std::string_view path);
std::string withoutExtension(std::string_view path);

/// A path as scripts write it, with each run of backslashes turned into one slash.
std::string withForwardSlashes(std::string_view path);

} // namespace ecc
