#pragma once

#include "driver/options.h"
#include "model/workspace.h"

#include <memory>

namespace ecc {

/// The files and findings of one command. Making it reads the configuration and every input.
class Session {
public:
  explicit Session(const Options &options);

  const Options &options() const { return options_; }
  model::Workspace &workspace() { return workspace_; }
  Diagnostics &diagnostics() { return diagnostics_; }
  bool failed() const { return diagnostics_.errorCount() > 0; }

  /// Prints the diagnostics and returns the exit code that they call for.
  int finish();

private:
  void readConfiguration();
  void readKeptNumbers();
  void readIds();

  const Options &options_;
  Settings settings_;
  std::unique_ptr<SourceFile> configuration_;
  Diagnostics diagnostics_;
  model::Workspace workspace_;
};

/// The commands. Each returns the exit code.
int compile(const Options &options);
int run(const Options &options);
int explain(const Options &options);
int writeSchema(const Options &options);
int checkCompatibility(const Options &options);
int drawGraph(const Options &options);

} // namespace ecc
