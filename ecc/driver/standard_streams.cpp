#include "driver/standard_streams.h"

#include <llvm/Support/raw_ostream.h>

#include <csignal>
#include <cstdio>

#include <fcntl.h>
#include <unistd.h>

namespace ecc {

void prepareStandardStreams() {
  // The next file to be opened, here or in a child process, would take a closed stream's number and get its
  // text. The stand-in is opened the wrong way round, so that using it still fails.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    if (fcntl(stream, F_GETFD) == -1) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  // Unlike SIG_IGN, a handler is not passed on to child processes.
  if (std::signal(SIGXFSZ, [](int) {}) == SIG_IGN) std::signal(SIGXFSZ, SIG_IGN);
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
