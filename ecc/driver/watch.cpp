#include "driver/process.h"
#include "driver/run.h"
#include "driver/signals.h"
#include "driver/toolchain.h"
#include <es/detail/watch_protocol.h>

#include <llvm/Support/raw_ostream.h>

#include <chrono>
#include <filesystem>
#include <fstream>
#include <map>
#include <thread>

namespace ecc {
namespace {

/// Tells when any of a set of files is written, replaced or removed.
class FileWatcher {
public:
  void add(const std::string &path) { stamps_.emplace(path, stampOf(path)); }

  /// True once the files have changed and then stayed as they are from one call to the next, since an editor
  /// may save in several steps.
  bool hasSettledChange() {
    bool changed = false;
    for (auto &[path, stamp] : stamps_) {
      const Stamp now = stampOf(path);
      changed |= std::exchange(stamp, now) != now;
    }
    return std::exchange(unsettled_, changed) && !changed;
  }

private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

  static Stamp stampOf(const std::string &path) {
    std::error_code ignored;
    return {std::filesystem::last_write_time(path, ignored), std::filesystem::file_size(path, ignored)};
  }

  std::map<std::string, Stamp> stamps_;
  bool unsettled_ = false;
};

class Watch {
public:
  explicit Watch(const Options &options) : options_(options), toolchain_(options) {
    for (const std::string &input : options.inputs) files_.add(input);
  }

  int run() {
    std::optional<std::vector<std::string>> command = build();
    const std::optional<std::string> loader = command ? toolchain_.buildLoader() : std::nullopt;
    if (!command || !loader) return kExitFailure;
    command->front() = *loader;
    command->push_back("--watch=" + shared_.path());
    ChildProcess program(*command, "the program", ChildProcess::Kind::Foreground);
    for (;;) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
      if (const std::optional<int> exitCode = program.poll()) {
        forgetInterruption();
        return *exitCode == 0 ? 0 : kExitFailure;
      } else if (isInterrupted()) {
        askToStop();
      } else if (files_.hasSettledChange()) {
        rebuild();
      }
    }
  }

private:
  /// Puts the scripts' library where the program looks for it. Returns nothing after an error.
  std::optional<std::vector<std::string>> build() {
    auto command = buildCommand(options_, toolchain_, [this](const std::string &path) { files_.add(path); });
    std::error_code problem;
    const std::string library = shared_.path() + es::detail::kScriptLibraryFile;
    // The cache may be on another disk, and the program must never see half a file.
    if (command && std::filesystem::copy_file(command->front(), library + ".new", problem))
      std::filesystem::rename(library + ".new", library, problem);
    if (problem) throw ToolchainError("cannot write to the temporary folder " + shared_.path());
    return command;
  }

  /// The program stops between two ticks, and then saves. One that hangs in a script never gets there.
  void askToStop() {
    const auto now = std::chrono::steady_clock::now();
    if (!stopDeadline_) stopDeadline_ = now + std::chrono::seconds(3);
    if (!std::ofstream(shared_.path() + es::detail::kStopRequestFile))
      throw ToolchainError("cannot write to the temporary folder " + shared_.path());
    if (now < *stopDeadline_) return;
    llvm::errs() << "ecc: error: the program did not stop when asked, so it is killed\n";
    throw Interrupted();
  }

  void rebuild() try {
    llvm::errs() << "ecc: a script changed; building\n";
    if (!build()) llvm::errs() << "ecc: the build failed; the old code goes on\n";
  } catch (const Interrupted &) {
    llvm::errs() << "ecc: the build was interrupted\n";
  }

  const Options &options_;
  Toolchain toolchain_;
  const ScratchFolder shared_;
  FileWatcher files_;
  std::optional<std::chrono::steady_clock::time_point> stopDeadline_;
};

} // namespace

int watch(const Options &options) { return Watch(options).run(); }

} // namespace ecc
