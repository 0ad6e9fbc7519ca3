#include "driver/process.h"
#include "driver/run.h"
#include "driver/signals.h"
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
  explicit Watch(const Options &options) : options_(options) {
    for (const std::string &input : options.inputs) files_.add(input);
  }

  int run() {
    current_ = build();
    if (!current_) return kExitFailure;
    start();
    for (;;) {
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
      if (const std::optional<int> exitCode = program_->poll()) {
        if (startSuccessor(*exitCode)) continue;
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
  struct Build {
    ScratchFolder folder;
    std::vector<std::string> command;
  };

  /// Null after an error.
  std::unique_ptr<Build> build() {
    auto result = std::make_unique<Build>();
    auto command =
        buildCommand(options_, result->folder.path(), [this](const std::string &path) { files_.add(path); });
    if (!command) return nullptr;
    result->command = std::move(*command);
    result->command.push_back("--watch=" + shared_.path());
    return result;
  }

  void start() { program_.emplace(current_->command, "the program", ChildProcess::Kind::Foreground); }

  /// The program stops between two ticks, and then saves. One that hangs in a script never gets there.
  void askToStop() {
    const auto now = std::chrono::steady_clock::now();
    if (!stopDeadline_) stopDeadline_ = now + std::chrono::seconds(3);
    request(es::detail::kStopRequestFile);
    if (now < *stopDeadline_) return;
    llvm::errs() << "ecc: error: the program did not stop when asked, so it is killed\n";
    throw Interrupted();
  }

  void rebuild() try {
    llvm::errs() << "ecc: a script changed; building\n";
    std::unique_ptr<Build> built = build();
    if (!built) {
      llvm::errs() << "ecc: the build failed; the old code goes on\n";
      return;
    }
    next_ = std::move(built);
    request(es::detail::kHandoverRequestFile);
  } catch (const Interrupted &) {
    llvm::errs() << "ecc: the build was interrupted\n";
  }

  void request(const char *file) const {
    if (!std::ofstream(shared_.path() + file))
      throw ToolchainError("cannot write to the temporary folder " + shared_.path());
  }

  /// Returns false if the run is over.
  bool startSuccessor(int exitCode) {
    if (exitCode == es::detail::kExitHandedOver) {
      llvm::errs() << "ecc: carrying the world into the new code\n";
      previous_ = next_ ? std::exchange(current_, std::move(next_)) : nullptr;
    } else if (exitCode == es::detail::kExitLoadRefused && previous_) {
      llvm::errs() << "ecc: the new code cannot load the world; the old code goes on\n";
      current_ = std::move(previous_);
    } else {
      return false;
    }
    start();
    return true;
  }

  const Options &options_;
  const ScratchFolder shared_;
  FileWatcher files_;
  /// The build that made the latest save, the one that is running, and one that waits to take over.
  std::unique_ptr<Build> previous_;
  std::unique_ptr<Build> current_;
  std::unique_ptr<Build> next_;
  std::optional<ChildProcess> program_;
  std::optional<std::chrono::steady_clock::time_point> stopDeadline_;
};

} // namespace

int watch(const Options &options) { return Watch(options).run(); }

} // namespace ecc
