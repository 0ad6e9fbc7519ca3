// Whole files. The functions throw `es::Error` with the cause alone, for the caller to add the name.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace es::detail {

/// A file of more than `most` bytes is refused, and is not read if its size is known.
std::string read_whole_file(const std::string &path, std::uint64_t most);
/// Fewer bytes if the file ends first.
std::string read_file_start(const std::string &path, std::uint64_t size);

/// What a text file says, whichever editor saved it: UTF-8 in place of UTF-16, no byte-order mark, and "\n"
/// for every kind of line end.
std::string plain_text(std::string_view bytes);

/// Writes under another name and then renames, so that a failure leaves the old file as it was. It removes
/// what a writer of the same file left when it was killed.
void replace_file(const std::string &path, std::string_view bytes);

} // namespace es::detail
