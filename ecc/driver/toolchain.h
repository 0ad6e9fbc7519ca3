#pragma once

#include "driver/build_cache.h"
#include "driver/options.h"

#include <optional>
#include <set>
#include <span>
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
  struct Source {
    std::string path;
    /// What `emit::startOf` says, or empty for a file that is no script's.
    std::string_view start;
  };

  std::vector<Source> sources;
  /// Where the scripts are, and with them their own headers and assets.
  std::set<std::string> scriptFolders;
  /// The usual names of the scripts' headers, such as "Door.h".
  std::set<std::string> headerNames;
  /// The class of the entity to start with.
  std::string className;
};

/// It uses `$CXX`, `$CXXFLAGS` and `$LDFLAGS`, and builds only what is not in the cache. Its functions throw
/// `ToolchainError` and `Interrupted`.
class Toolchain {
public:
  explicit Toolchain(const Options &options);

  /// Where the sources go.
  const std::string &folder() const { return cache_.programFolder(); }

  // Each of these returns the path of what it has built, or nothing once the errors are printed.

  /// An executable with the runtime. Under `--watch`, a library for `es::Reloader` instead.
  std::optional<std::string> buildProgram(const Program &program);
  /// The executable that loads such libraries. It has all of the runtime, since an edit may call for any
  /// part.
  std::optional<std::string> buildLoader();

private:
  /// Not before C++ is compiled, so that a script's own errors show without a C++ compiler.
  void findCommands();
  /// Returns the header to include, which has its precompiled form beside it, or nothing.
  std::string precompile(std::string_view start) const;
  bool compile(const Program &program) const;
  /// What the objects have included shows which libraries are used.
  std::optional<std::string> linkWithRuntime(std::vector<std::string> command,
                                             std::span<const std::string> objects) const;

  const Options &options_;
  std::vector<std::string> compiler_;
  /// With all options but the include folders.
  std::vector<std::string> scriptCommand_;
  BuildCache cache_;
};

} // namespace ecc
