#pragma once

#include <cstdio>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include <sys/types.h>

/// Other programs, and a folder for them to work in. Neither outlives its object, even if ecc is interrupted.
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

class ChildProcess {
public:
  enum class Kind : unsigned char {
    /// Shares the terminal with ecc, and so can read from it.
    Foreground,
    /// Is ended together with the processes that it has started, as a C++ compiler does.
    Tool,
    /// The same, and what it prints is dropped.
    SilentTool,
    /// A tool that reads from `input` and prints to `output`, and whose standard error is dropped. It leaves
    /// interruptions as they are, so one may end ecc at once. The tool then finds the end of its input.
    Piped
  };

  /// `command` starts with a path. `role` is for messages: "the linker". With `errorFile`, standard error
  /// goes there.
  ChildProcess(std::vector<std::string> command, std::string role, Kind kind,
               const std::string &errorFile = {});
  ChildProcess(const ChildProcess &) = delete;
  ChildProcess &operator=(const ChildProcess &) = delete;
  /// Ends the process if it still runs.
  ~ChildProcess();

  /// The exit code, once the process has ended. Throws `ToolchainError` if a signal or a crash ended it.
  std::optional<int> poll();

  /// Waits for the end, and defers interruptions to do so. Throws as `poll` does, or `Interrupted`.
  bool succeeds();

  /// The binary pipes of a `Piped` process. Once it has ended, writing fails and reading finds the end.
  std::FILE *input() const { return input_.get(); }
  std::FILE *output() const { return output_.get(); }

  /// Ends the process at once, so that a thread that is blocked on one of its pipes returns.
  void kill();

private:
  struct FileCloser {
    void operator()(std::FILE *file) const { std::fclose(file); }
  };
  using File = std::unique_ptr<std::FILE, FileCloser>;
  struct Pipe;

  bool hasEnded();

  std::string role_;
  Kind kind_;
  File input_, output_;
#ifdef _WIN32
  struct HandleCloser {
    void operator()(void *handle) const;
  };
  using Handle = std::unique_ptr<void, HandleCloser>;
  /// The job holds the process and those that it starts.
  Handle job_, process_;
#else
  pid_t id_ = 0;
#endif
  /// As the system gives it.
  std::optional<int> status_;
};

} // namespace ecc
