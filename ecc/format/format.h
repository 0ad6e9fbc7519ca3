#pragma once

#include "driver/options.h"

#include <stdexcept>
#include <string>
#include <string_view>

namespace ecc {

/// A script cannot be formatted. The message is whole, and names the file or the program at fault.
class FormatError : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// The script laid out in the style of the `.clang-format` that governs `path`, which need not exist. Only
/// white space differs from `text`, whose encoding and line ends are kept, and formatting the result changes
/// nothing. It waits for `options.clangFormat`, and may be called on any thread.
///
/// Throws `FormatError` if the script does not parse, or if clang-format is missing or fails.
std::string formatScript(const std::string &path, std::string_view text, const Options &options);

/// `ecc format`. Returns the exit code.
int formatFiles(const Options &options);

} // namespace ecc
