#include "diagnostics/manual.h"
#include "driver/session.h"

#include <llvm/Support/raw_ostream.h>

namespace ecc {
namespace {

std::string_view levelName(Level level) {
  if (level == Level::Error) return "error";
  if (level == Level::OnRequest) return "warning with its own -W";
  return level == Level::Warning ? "warning" : "warning with -Wall";
}

std::string summary(const DiagnosticKind &kind) {
  if (kind.strict == kind.permissive) return std::string(levelName(kind.strict));
  return fmt::format("{}; under --permissive, {}", levelName(kind.strict), levelName(kind.permissive));
}

} // namespace

int explain(const Options &options) {
  std::vector<std::string_view> names;
  for (const DiagnosticKind &kind : diagnosticKinds()) {
    names.push_back(kind.name);
    if (options.inputs.empty()) llvm::outs() << fmt::format("{:<24}{}\n", kind.name, summary(kind));
  }
  for (const std::string &name : options.inputs) {
    const DiagnosticKind *kind = findKind(name);
    if (kind == nullptr) {
      llvm::errs() << fmt::format(
          "ecc: error: there is no diagnostic '{}'{}\nRun 'ecc explain' for the list.\n", name,
          didYouMean(name, names));
      return kExitUsage;
    }
    llvm::outs() << fmt::format("{} ({})\n{}", kind->name, summary(*kind), manualEntry(kind->name));
  }
  return 0;
}

} // namespace ecc
