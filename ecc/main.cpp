#include "driver/arguments.h"
#include "driver/session.h"
#include "driver/signals.h"
#include "driver/standard_streams.h"
#include "format/format.h"
#include "lsp/serve_editor.h"

#include <llvm/Support/raw_ostream.h>

#include <exception>

namespace {

int runCommand(int argc, char **argv) try {
  const auto parsed = ecc::parseCommandLine(ecc::programArguments(argc, argv));
  if (const int *exitCode = std::get_if<int>(&parsed)) return *exitCode;
  const auto &options = std::get<ecc::Options>(parsed);
  switch (options.command) {
  case ecc::Command::Run: return ecc::run(options);
  case ecc::Command::Explain: return ecc::explain(options);
  case ecc::Command::Schema: return ecc::writeSchema(options);
  case ecc::Command::Compat: return ecc::checkCompatibility(options);
  case ecc::Command::Graph: return ecc::drawGraph(options);
  case ecc::Command::Format: return ecc::formatFiles(options);
  case ecc::Command::Lsp: return ecc::serveEditor(options);
  default: return ecc::compile(options);
  }
} catch (const ecc::Interrupted &) {
  return ecc::kExitFailure;
} catch (const std::exception &error) {
  llvm::errs() << "ecc: internal error: " << error.what() << '\n';
  return ecc::kExitFailure;
}

} // namespace

int main(int argc, char **argv) {
  ecc::prepareStandardStreams();
  const int exitCode = runCommand(argc, argv);
  const bool printedAll = ecc::finishStandardStreams();
  ecc::endIfInterrupted();
  return exitCode == 0 && !printedAll ? ecc::kExitFailure : exitCode;
}
