// LLVM's calls for processes have neither pipes nor a way to end what a process has started.
#include "driver/process.h"

#include "driver/signals.h"

#include <fmt/format.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Program.h>

#include <algorithm>
#include <array>
#include <system_error>

#include <fcntl.h>
#include <io.h>
#include <windows.h>

namespace ecc {
namespace {

/// An exit code of the form 0xC....... is that of an exception, such as an access violation.
bool isCrash(DWORD code) { return code >> 28 == 0xC; }

[[noreturn]] void fail(const std::string &what) {
  const std::error_code error(static_cast<int>(GetLastError()), std::system_category());
  throw ToolchainError(what + ": " + error.message());
}

HANDLE handleOf(std::FILE *file) { return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(file))); }

/// What a new process starts with. It inherits its standard streams and nothing else, not even the pipes that
/// another thread is giving to another process.
class Startup {
public:
  explicit Startup(const std::array<HANDLE, 3> &streams) {
    info_.StartupInfo.cb = sizeof info_;
    info_.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
    info_.StartupInfo.hStdInput = inherited(streams[0]);
    info_.StartupInfo.hStdOutput = inherited(streams[1]);
    info_.StartupInfo.hStdError = inherited(streams[2]);
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    attributes_.resize(size);
    info_.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes_.data());
    InitializeProcThreadAttributeList(info_.lpAttributeList, 1, 0, &size);
    if (inherits())
      UpdateProcThreadAttribute(info_.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, copies_.data(),
                                copies_.size() * sizeof(HANDLE), nullptr, nullptr);
  }
  Startup(const Startup &) = delete;
  Startup &operator=(const Startup &) = delete;
  ~Startup() {
    DeleteProcThreadAttributeList(info_.lpAttributeList);
    std::ranges::for_each(copies_, CloseHandle);
  }

  bool inherits() const { return !copies_.empty(); }
  STARTUPINFOW *info() { return &info_.StartupInfo; }

private:
  /// Null if ecc itself lacks the stream.
  HANDLE inherited(HANDLE stream) {
    const HANDLE self = GetCurrentProcess();
    HANDLE copy = nullptr;
    if (stream != INVALID_HANDLE_VALUE &&
        DuplicateHandle(self, stream, self, &copy, 0, TRUE, DUPLICATE_SAME_ACCESS))
      copies_.push_back(copy);
    return copy;
  }

  STARTUPINFOEXW info_{};
  std::vector<char> attributes_;
  std::vector<HANDLE> copies_;
};

} // namespace

struct ChildProcess::Pipe {
  Pipe() {
    int ends[2];
    if (_pipe(ends, 1 << 16, _O_BINARY | _O_NOINHERIT) != 0) fail("cannot make a pipe");
    reader.reset(_fdopen(ends[0], "rb"));
    writer.reset(_fdopen(ends[1], "wb"));
  }

  File reader, writer;
};

void ChildProcess::HandleCloser::operator()(void *handle) const { CloseHandle(handle); }

ChildProcess::ChildProcess(std::vector<std::string> command, std::string role, Kind kind,
                           const std::string &errorFile)
    : role_(std::move(role)), kind_(kind), job_(CreateJobObjectW(nullptr, nullptr)) {
  const std::string cannotStart = fmt::format("cannot start '{}'", command.front());
  // So the job also ends if ecc is killed.
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  const File nowhere(std::fopen("NUL", "wb"));
  if (!nowhere ||
      !SetInformationJobObject(job_.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits))
    fail(cannotStart);

  std::array streams{handleOf(stdin), handleOf(stdout), handleOf(stderr)};
  File childsInput, childsOutput;
  if (kind == Kind::Piped) {
    Pipe to, from;
    childsInput = std::move(to.reader);
    input_ = std::move(to.writer);
    output_ = std::move(from.reader);
    childsOutput = std::move(from.writer);
    streams = {handleOf(childsInput.get()), handleOf(childsOutput.get()), handleOf(nowhere.get())};
  } else {
    deferInterruptions();
  }
  if (kind == Kind::SilentTool) streams[1] = streams[2] = handleOf(nowhere.get());
  File errors;
  if (std::wstring path; !errorFile.empty()) {
    if (llvm::ConvertUTF8toWide(errorFile, path)) errors.reset(_wfopen(path.c_str(), L"wb"));
    if (!errors) fail(cannotStart);
    streams[2] = handleOf(errors.get());
  }

  std::wstring program;
  auto line =
      llvm::sys::flattenWindowsCommandLine(std::vector<llvm::StringRef>(command.begin(), command.end()));
  if (!line || !llvm::ConvertUTF8toWide(command.front(), program))
    throw ToolchainError(cannotStart + ": its command line is not UTF-8");
  // An editor gives ecc no console, and a tool of the language server must not open one.
  const DWORD flags =
      EXTENDED_STARTUPINFO_PRESENT | CREATE_SUSPENDED | (kind == Kind::Piped ? CREATE_NO_WINDOW : 0);
  Startup startup(streams);
  PROCESS_INFORMATION started{};
  if (!CreateProcessW(program.c_str(), line->data(), nullptr, nullptr, startup.inherits(), flags, nullptr,
                      nullptr, startup.info(), &started))
    fail(cannotStart);
  process_.reset(started.hProcess);
  const Handle thread(started.hThread);
  AssignProcessToJobObject(job_.get(), process_.get());
  ResumeThread(thread.get());
}

ChildProcess::~ChildProcess() {
  if (hasEnded()) return;
  kill();
  WaitForSingleObject(process_.get(), INFINITE);
}

void ChildProcess::kill() {
  TerminateJobObject(job_.get(), STATUS_CONTROL_C_EXIT);
  // A job that ecc itself is in may have forbidden ours.
  TerminateProcess(process_.get(), STATUS_CONTROL_C_EXIT);
}

bool ChildProcess::hasEnded() {
  if (DWORD code = 0; !status_ && WaitForSingleObject(process_.get(), 0) == WAIT_OBJECT_0 &&
                      GetExitCodeProcess(process_.get(), &code))
    status_ = static_cast<int>(code);
  return status_.has_value();
}

std::optional<int> ChildProcess::poll() {
  if (!hasEnded()) return std::nullopt;
  if (const auto code = static_cast<DWORD>(*status_); isCrash(code))
    throw ToolchainError(fmt::format("{} ended abnormally: status 0x{:X}", role_, code));
  return status_;
}

} // namespace ecc
