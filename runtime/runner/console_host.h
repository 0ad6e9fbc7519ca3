#pragma once

#include <es/host.h>
#include <es/shared/paths.h>

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <functional>
#include <vector>

namespace es::detail {

/// Prints to the standard streams. An asset is any file that exists in the working folder or beside a script.
class ConsoleHost final : public Host {
public:
  /// Mutes the host for the length of a scope.
  class Silence {
  public:
    explicit Silence(ConsoleHost &host) : host_(host) { host_.muted = true; }
    Silence(const Silence &) = delete;
    Silence &operator=(const Silence &) = delete;
    ~Silence() { host_.muted = false; }

  private:
    ConsoleHost &host_;
  };

  void print(std::string_view text) override {
    while (!muted && !text.empty()) {
      if (stamp && at_line_start_) std::printf("[%lld] ", static_cast<long long>(stamp()));
      const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
      std::fwrite(line.data(), 1, line.size(), stdout);
      at_line_start_ = line.ends_with('\n');
      text.remove_prefix(line.size());
    }
    // What a script printed must not be lost if it then crashes.
    flush();
  }

  /// Returns whether all that was ever printed has arrived. The first failure is reported. It does not end
  /// the run, whose save may still be wanted.
  bool flush() {
    const bool failed = std::fflush(stdout) != 0 || std::ferror(stdout) != 0;
    if (failed && !has_reported_failure_)
      std::fprintf(stderr, "error: cannot write to standard output: %s\n", std::strerror(errno));
    has_reported_failure_ = failed;
    return !failed && std::ferror(stderr) == 0;
  }

  void warn(std::string_view message) override {
    if (!muted) Host::warn(message);
  }

  std::unique_ptr<Asset> load(ComponentKind /*kind*/, const std::string &path) override {
    std::error_code ignored;
    for (const std::filesystem::path &folder : asset_folders)
      if (std::filesystem::is_regular_file(folder / to_path(path), ignored)) return std::make_unique<Asset>();
    return nullptr;
  }

  /// If set, gives the number that starts each line.
  std::function<std::int64_t()> stamp;
  bool muted = false;
  std::vector<std::filesystem::path> asset_folders{"."};

private:
  bool at_line_start_ = true;
  bool has_reported_failure_ = false;
};

} // namespace es::detail
