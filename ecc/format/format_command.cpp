#include "driver/output_files.h"
#include "driver/session.h"
#include "driver/signals.h"
#include "format/clang_format.h"
#include "format/format.h"
#include "format/script.h"
#include "source/parallel.h"

#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>

namespace ecc {
namespace {

struct FormatJob {
  std::string before;
  /// Null if it cannot be read. The diagnostics point into it.
  std::unique_ptr<SourceFile> file;
  Diagnostics diagnostics;
  /// Nothing if the job has failed.
  std::optional<std::string> after;
  /// The cause, where that is no diagnostic.
  std::string problem;

  void run(const std::string &path, const Options &options) try {
    std::string reason;
    const std::unique_ptr<llvm::MemoryBuffer> bytes = readSourceBytes(path, reason);
    if (!bytes) {
      diagnostics.reportAboutFile(Diag::UnreadableFile, path, "cannot read the file: " + reason);
      return;
    }
    before = bytes->getBuffer();
    file = std::make_unique<SourceFile>(path, before);
    if (format::Script(*file, diagnostics).parsed()) after = formatScript(path, before, options);
    // At once, since the file may be edited while the others are formatted.
    if (options.formatAction != FormatAction::Rewrite || !after || *after == before) return;
    OutputFiles files;
    files.addRewritten({path, *after});
    if (!files.commit(diagnostics)) after.reset();
  } catch (const FormatError &error) {
    problem = error.what();
  }
};

void reportDifference(const SourceFile &before, const SourceFile &after, Diagnostics &diagnostics) {
  const auto offset = static_cast<std::uint32_t>(std::ranges::mismatch(before.text(), after.text()).in1 -
                                                 before.text().begin());
  diagnostics.report(Diag::Unformatted, {&before, offset, offset},
                     "the layout differs from here on; 'ecc format -i' rewrites it");
}

} // namespace

int formatFiles(const Options &options) try {
  // The session reports, and reads nothing.
  Options shared = options;
  shared.inputs.clear();
  shared.clangFormat = format::findClangFormat(options.clangFormat);
  std::vector<FormatJob> jobs(options.inputs.size());
  Session session(shared);

  deferInterruptions();
  forEachInParallel(jobs.size(), options.jobs, [&](std::size_t index) {
    if (!isInterrupted()) jobs[index].run(options.inputs[index], shared);
  });
  if (isInterrupted()) throw Interrupted();

  bool succeeded = true;
  for (const FormatJob &job : jobs) {
    if (!job.after) {
      succeeded = false;
      session.diagnostics().absorb(job.diagnostics);
      if (!job.problem.empty()) llvm::errs() << "ecc: error: " << job.problem << '\n';
    } else if (options.formatAction == FormatAction::Print) {
      llvm::outs() << *job.after;
    } else if (options.formatAction == FormatAction::Check && *job.after != job.before) {
      reportDifference(*job.file, SourceFile("", *job.after), session.diagnostics());
    }
  }
  const int exitCode = session.finish();
  return succeeded ? exitCode : kExitFailure;
} catch (const FormatError &error) {
  llvm::errs() << "ecc: error: " << error.what() << '\n';
  return kExitFailure;
}

} // namespace ecc
