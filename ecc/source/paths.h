#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ecc {

/// Absolute and without `.` parts. Links are not followed, so the path stays recognisable to the user.
std::string absolutePath(std::string_view path);

/// The same string for every spelling of one existing file.
std::string canonicalPath(std::string_view path);

/// The part of `path` below `folder`, which is empty if they are the same, or nothing. Links are not
/// followed.
std::optional<std::string> pathBelow(std::string_view folder, std::string_view path);

/// `folder/name`, or `name` alone if it is absolute or the folder is empty.
std::string joinPath(std::string_view folder, std::string_view name);

std::string parentPath(std::string_view path);
std::string fileName(std::string_view path);
std::string withoutExtension(std::string_view path);

/// A path as scripts write it, with each run of backslashes turned into one slash.
std::string withForwardSlashes(std::string_view path);

} // namespace ecc
