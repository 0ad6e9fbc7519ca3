#include "driver/standard_streams.h"

#include <llvm/Support/raw_ostream.h>

#include <csignal>
#include <cstdio>

#include <fcntl.h>
#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

namespace ecc {

#ifdef _WIN32

void prepareStandardStreams() {
  // The language server counts bytes, and what is printed is the same on every system.
  for (std::FILE *stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
}

static bool errorsGoToTerminal() {
  const HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
  DWORD mode = 0;
  return GetConsoleMode(console, &mode) && SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

#else

static bool errorsGoToTerminal() { return isatty(STDERR_FILENO) != 0; }

void prepareStandardStreams() {
  // The next file to be opened, here or in a child process, would take a closed stream's number and get its
  // text. The stand-in is opened the wrong way round, so that using it still fails.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    if (fcntl(stream, F_GETFD) == -1) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  // Unlike SIG_IGN, a handler is not passed on to child processes.
  if (std::signal(SIGXFSZ, [](int) {}) == SIG_IGN) std::signal(SIGXFSZ, SIG_IGN);
}

#endif

// LLVM's own test would bring in terminfo, which a static binary cannot count on.
bool wantsColour() {
  const char *terminal = std::getenv("TERM");
  return errorsGoToTerminal() && std::getenv("NO_COLOR") == nullptr &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

bool finishStandardStreams() {
  llvm::outs().flush();
  // The language server prints through C's stream, which keeps no reason.
  const bool outputFailed = llvm::outs().has_error() || std::ferror(stdout) != 0;
  if (outputFailed)
    llvm::errs() << "ecc: error: cannot write to standard output"
                 << (llvm::outs().has_error() ? ": " + llvm::outs().error().message() : "") << '\n';
  const bool failed = outputFailed || llvm::errs().has_error();
  // LLVM aborts at exit over an error that is still set.
  llvm::outs().clear_error();
  llvm::errs().clear_error();
  return !failed;
}

} // namespace ecc
