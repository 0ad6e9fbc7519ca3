#pragma once

#include "analysis/analysis.h"
#include "diagnostics/render.h"
#include "emit/editor_view.h"
#include "model/read_module.h"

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

/// Writes the C++ for an editor, as the language server does with any text. Returns whether each byte that is
/// said to be a copy is one.
inline bool hasTrueView(std::string_view bytes, Target target) {
  Settings settings;
  settings.target = target;
  settings.readsBrokenFiles = true;
  model::Workspace workspace(settings);
  Diagnostics ignored;
  const auto module = model::readModule(std::make_unique<SourceFile>("input.es", bytes),
                                        ParseDepth::Everything, settings, ignored);
  const emit::OutputFile view = emit::emitEditorView(workspace, *module, {});
  const emit::SourceMap map(*module->source, view.text, view.origins);
  return std::ranges::all_of(view.origins, [&](const emit::Origin &origin) {
    const std::optional<Span> span = map.toSource(origin.begin, origin.end);
    return !origin.isCopy || (span && module->source->text().substr(span->begin, span->end - span->begin) ==
                                          view.text.substr(origin.begin, origin.end - origin.begin));
  });
}

/// Whether the input either compiled or got an error. Nothing may be dropped in silence.
inline bool isAccountedFor(const Outcome &outcome) {
  return outcome.compiled || outcome.messages.find("error: ") != std::string::npos;
}

} // namespace ecc::test
