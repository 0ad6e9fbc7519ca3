#pragma once

#include "driver/build_record.h"
#include "driver/process.h"

namespace ecc {

/// The words of a command line, as the system's shell would split it. Null has none.
std::vector<std::string> splitCommandLine(const char *text);

/// A command, with the variables of the environment that change what a C++ compiler or a linker does.
std::vector<std::string> withEnvironment(std::vector<std::string> command);
/// The programs of a command, and the other files that it names.
std::vector<std::string> filesNamedBy(std::span<const std::string> command);
/// The source and the headers that the last `CppCompilation` of this output has read.
std::vector<std::string> filesReadFor(const std::string &output);

/// One run of the C++ compiler, which is left out if nothing that the last one has read has changed.
class CppCompilation {
public:
  /// `command` lacks only the options that name outputs. `precompiled` is a header that it loads, if any.
  CppCompilation(std::vector<std::string> command, std::string output, std::string precompiled = {});

  bool isCurrent() const { return record_.isCurrent(); }
  void start();
  /// Waits for the end, and throws as `ChildProcess::succeeds` does. A run that had something to say is not
  /// recorded, so that the next says it again.
  bool succeeds(bool printsMessages);

private:
  /// Nothing if the result depends on more than files.
  std::optional<std::vector<std::string>> inputs() const;

  std::vector<std::string> command_;
  std::string precompiled_;
  BuildRecord record_;
  std::optional<ChildProcess> process_;
};

} // namespace ecc
