#pragma once

#include "driver/options.h"

#include <optional>
#include <set>
#include <string>
#include <vector>

/// Building the program behind `ecc run`.
namespace ecc {

/// Below the folder of a build, these hold a header for each of `Program::headerNames`. The first is searched
/// only for `#include "..."` and the second only after the system's folders, so that string.es does not hide
/// <string.h>. A C++ compiler would not take one folder for both.
inline constexpr const char *kQuotedHeaders = "/quoted";
inline constexpr const char *kAngledHeaders = "/angled";

struct Program {
  std::vector<std::string> sources;
  /// Where the scripts are, and with them their own headers and assets.
  std::set<std::string> scriptFolders;
  /// The usual names of the scripts' headers, such as "Door.h".
  std::set<std::string> headerNames;
  /// The class of the entity to start with.
  std::string className;
};

// These use `$CXX`, `$CXXFLAGS` and `$LDFLAGS`. Each returns the path of what it has built, or nothing once
// the compiler has printed its errors, and throws `ToolchainError` and `Interrupted`.

/// An executable with the runtime. Under `--watch`, a library for `es::Reloader` instead.
std::optional<std::string> buildProgram(const Program &program, const std::string &folder,
                                        const Options &options);
/// The executable that loads such libraries. It has all of the runtime, since an edit may call for any part.
std::optional<std::string> buildLoader(const std::string &folder, const Options &options);

} // namespace ecc
