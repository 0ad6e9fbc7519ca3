#pragma once

#include "analysis/analysis.h"
#include "diagnostics/render.h"

#include <string_view>

namespace ecc::test {

struct Outcome {
  bool compiled = false;
  std::string messages;
  std::vector<emit::OutputFile> files;
};

/// Takes bytes through every phase, in memory.
inline Outcome compileText(std::string_view bytes, Target target, bool permissive) {
  Settings settings;
  settings.target = target;
  WarningPolicy policy;
  policy.setPermissive(permissive);
  policy.apply("all");
  Diagnostics diagnostics(policy);
  model::Workspace workspace(settings);
  const model::Module &module =
      workspace.addInput(std::make_unique<SourceFile>("input.es", bytes), diagnostics);
  Outcome outcome;
  if (module.parsed) {
    const Analysis analysis(workspace, module, diagnostics);
    outcome.compiled = diagnostics.errorCount() == 0;
    if (outcome.compiled) outcome.files = analysis.generate({"input", "input", "input.es", {}});
  }
  outcome.messages = render(diagnostics, DiagnosticFormat::Clang);
  return outcome;
}

/// Whether the input either compiled or got an error. Nothing may be dropped in silence.
inline bool isAccountedFor(const Outcome &outcome) {
  return outcome.compiled || outcome.messages.find("error: ") != std::string::npos;
}

} // namespace ecc::test
