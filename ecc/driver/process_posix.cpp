// LLVM's calls for processes can neither signal one nor give it a process group, so these are POSIX's.
#include "driver/process.h"

#include "driver/signals.h"

#include <fmt/format.h>

#include <chrono>
#include <cstring>
#include <thread>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

namespace ecc {

/// A child inherits an end only as one of its standard streams.
struct ChildProcess::Pipe {
  Pipe() {
    int ends[2];
    if (pipe(ends) != 0) throw ToolchainError(fmt::format("cannot make a pipe: {}", std::strerror(errno)));
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    reader.reset(fdopen(ends[0], "rb"));
    writer.reset(fdopen(ends[1], "wb"));
  }

  File reader, writer;
};

ChildProcess::ChildProcess(std::vector<std::string> command, std::string role, Kind kind,
                           const std::string &errorFile)
    : role_(std::move(role)), kind_(kind) {
  File childsInput, childsOutput;
  if (kind == Kind::Piped) {
    std::signal(SIGPIPE, SIG_IGN);
    Pipe to, from;
    childsInput = std::move(to.reader);
    input_ = std::move(to.writer);
    output_ = std::move(from.reader);
    childsOutput = std::move(from.writer);
  } else {
    deferInterruptions();
  }
  std::vector<char *> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string &word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  // The child would go on ignoring it, if ecc does.
  sigset_t restored;
  sigemptyset(&restored);
  sigaddset(&restored, SIGPIPE);
  posix_spawnattr_setsigdefault(&attributes, &restored);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
  if (kind != Kind::Foreground) {
    // A terminal may stop a process of another group that prints, unless that blocks SIGTTOU.
    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGTTOU);
    posix_spawnattr_setsigmask(&attributes, &blocked);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (kind == Kind::Piped) {
    posix_spawn_file_actions_adddup2(&actions, fileno(childsInput.get()), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(childsOutput.get()), STDOUT_FILENO);
  }
  if (kind == Kind::SilentTool)
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  if (kind == Kind::SilentTool || kind == Kind::Piped)
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  if (!errorFile.empty())
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, errorFile.c_str(), O_WRONLY | O_CREAT | O_TRUNC,
                                     0600);
  const int error = posix_spawn(&id_, arguments.front(), &actions, &attributes, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (error != 0)
    throw ToolchainError(fmt::format("cannot start '{}': {}", command.front(), std::strerror(error)));
}

ChildProcess::~ChildProcess() {
  if (hasEnded()) return;
  // SIGTERM first, on which a compiler removes its own temporary files.
  const pid_t receivers = kind_ == Kind::Foreground ? id_ : -id_;
  ::kill(receivers, SIGTERM);
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(1);
  while (!hasEnded() && std::chrono::steady_clock::now() < deadline)
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  if (kind_ != Kind::Foreground || !status_) ::kill(receivers, SIGKILL);
  if (!status_) waitpid(id_, nullptr, 0);
}

void ChildProcess::kill() {
  if (!status_) ::kill(kind_ == Kind::Foreground ? id_ : -id_, SIGKILL);
}

bool ChildProcess::hasEnded() {
  if (int status = 0; !status_ && waitpid(id_, &status, WNOHANG) == id_) status_ = status;
  return status_.has_value();
}

std::optional<int> ChildProcess::poll() {
  if (!hasEnded()) return std::nullopt;
  if (WIFSIGNALED(*status_))
    throw ToolchainError(fmt::format("{} ended abnormally: {}", role_, strsignal(WTERMSIG(*status_))));
  return WEXITSTATUS(*status_);
}

} // namespace ecc
