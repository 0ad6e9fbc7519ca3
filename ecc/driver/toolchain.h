#pragma once

#include "driver/options.h"

#include <memory>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

namespace llvm::sys {
struct ProcessInfo;
} // namespace llvm::sys

/// Building and starting the program behind `ecc run`.
namespace ecc {

/// Something is missing from the machine, or a child process died.
class ToolchainError : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// A new folder under the system's temporary one, removed with all it holds.
class ScratchFolder {
public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder &) = delete;
  ScratchFolder &operator=(const ScratchFolder &) = delete;
  ~ScratchFolder();

  const std::string &path() const { return path_; }

private:
  std::string path_;
};

struct Program {
  std::vector<std::string> sources;
  /// Where the scripts are, and with them their own headers and assets.
  std::set<std::string> scriptFolders;
  /// The class of the entity to start with.
  std::string className;
};

/// Compiles with `$CXX`, `$CXXFLAGS` and `$LDFLAGS` and links the runtime. Returns the executable's path, or
/// nothing once the compiler has printed its errors.
std::optional<std::string> buildProgram(const Program &program, const std::string &folder,
                                        const Options &options);

/// A program that runs beside ecc.
class ChildProcess {
public:
  explicit ChildProcess(const std::vector<std::string> &command);
  ChildProcess(const ChildProcess &) = delete;
  ChildProcess &operator=(const ChildProcess &) = delete;
  ~ChildProcess();

  /// Does not wait. Gives the exit code once, when the program has ended.
  std::optional<int> poll();

private:
  std::unique_ptr<llvm::sys::ProcessInfo> process_;
};

/// Runs a command to its end and returns whether it succeeded.
bool execute(const std::vector<std::string> &command);

} // namespace ecc
