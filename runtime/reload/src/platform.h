// What a reload needs of the system.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

namespace es::detail::platform {

/// A file's time, to a fraction of a second, its size and the like.
using FileStamp = std::array<std::uint64_t, 4>;

/// Nothing if there is no such file.
std::optional<FileStamp> stamp_of(const std::filesystem::path &path);

/// Whether a library with this start and size lacks its end, so that the loader might map it and then crash.
bool is_cut_short(std::string_view start, std::uint64_t size);
/// Resolves all symbols at once. Throws `es::Error` with the system's reason.
void *open_library(const std::filesystem::path &path);
void close_library(void *handle);
/// Null if there is none.
void *find_symbol(void *handle, const char *name);
/// Where the library or program that holds the address begins, or null.
const void *base_of(const void *address);

} // namespace es::detail::platform
