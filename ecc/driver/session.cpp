#include "driver/session.h"

#include "driver/standard_streams.h"
#include "schema/se1_release.h"
#include "source/json_input.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/raw_ostream.h>

namespace ecc {

Session::Session(const Options &options)
    : options_(options), settings_(options.settings), diagnostics_(options.warnings), workspace_(settings_) {
  if (!options.configFile.empty()) readConfiguration();
  if (!options.keptNumbersFile.empty()) readKeptNumbers();
  if (options.readsOnlyIds())
    readIds();
  else
    workspace_.addInputs(options.inputs, ParseDepth::Everything, options.jobs, diagnostics_);
}

/// What is wrong within a file is told only if its ids cannot be had.
void Session::readIds() {
  Diagnostics found(options_.warnings);
  workspace_.addInputs(options_.inputs, ParseDepth::Declarations, options_.jobs, found);
  const bool hasAllIds = llvm::none_of(found.sorted(), [](const Diagnostic *diagnostic) {
    return diagnostic->id == Diag::UnreadableFile || diagnostic->id == Diag::BadId;
  });
  if (!hasAllIds ||
      !llvm::all_of(workspace_.inputs(), [](const model::Module *input) { return input->parsed; }))
    diagnostics_.absorb(found);
}

void Session::readConfiguration() {
  std::string problem;
  configuration_ = SourceFile::read(options_.configFile, problem);
  if (configuration_)
    settings_.types.configure(*configuration_, diagnostics_);
  else
    diagnostics_.reportAboutFile(Diag::BadConfig, options_.configFile,
                                 "cannot read the configuration: " + problem);
}

void Session::readKeptNumbers() {
  std::string problem;
  try {
    if (const std::unique_ptr<SourceFile> file = SourceFile::read(options_.keptNumbersFile, problem))
      if (std::optional<release::Release> shipped = schema::readRelease(file->text()))
        settings_.shipped = std::make_shared<release::Release>(std::move(*shipped));
  } catch (const JsonError &error) {
    problem = error.what();
  }
  if (problem.empty()) problem = "it was not written by 'ecc schema --target=se1'";
  if (!settings_.shipped)
    diagnostics_.reportAboutFile(Diag::UnreadableFile, options_.keptNumbersFile,
                                 "cannot read the numbers to keep: " + problem);
}

int Session::finish() {
  llvm::outs().flush();
  llvm::errs() << render(diagnostics_, options_.format, wantsColour());
  return failed() ? kExitFailure : 0;
}

} // namespace ecc
