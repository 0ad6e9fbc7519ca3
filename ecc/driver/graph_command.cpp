// `ecc graph`.
#include "driver/output_files.h"
#include "driver/process.h"
#include "driver/session.h"
#include "picture/views.h"
#include "source/paths.h"

#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/raw_ostream.h>

#include <stdexcept>

namespace ecc {
namespace {

class GraphError : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

std::string toSvg(const picture::Picture &picture) try {
  const auto dot = llvm::sys::findProgramByName("dot");
  if (!dot)
    throw GraphError("SVG needs the program 'dot' on the PATH; install Graphviz, or use --format=dot or "
                     "--format=mermaid");
  const ScratchFolder folder;
  const std::string input = folder.path() + "/picture.dot";
  if (const std::error_code error = appendToFile(input, picture::toDot(picture)))
    throw GraphError("cannot write a temporary file: " + error.message());
  const std::string output = folder.path() + "/picture.svg";
  const bool succeeded =
      ChildProcess({*dot, "-Tsvg", "-o" + output, input}, "dot", ChildProcess::Kind::Tool).succeeds();
  const auto svg = llvm::MemoryBuffer::getFile(output);
  // On a full disk the picture may be cut short.
  if (!succeeded || !svg || !(*svg)->getBuffer().contains("</svg>"))
    throw GraphError(fmt::format("'{}' could not lay out the picture", *dot));
  return (*svg)->getBuffer().str();
} catch (const ToolchainError &error) {
  throw GraphError(error.what());
}

model::FoundProcedure findNamed(const picture::Machine &machine, const std::string &name) {
  if (const model::FoundProcedure found = machine.find(name)) return found;
  std::vector<std::string_view> names;
  for (const model::Module *module : machine.surroundings().lineage())
    for (const model::Procedure &procedure : module->entityClass->procedures) names.push_back(procedure.name);
  throw GraphError(fmt::format("'{}' has no procedure '{}'{}",
                               machine.surroundings().module().entityClass->name, name,
                               didYouMean(name, names)));
}

std::string draw(const picture::Machine &machine, const GraphOptions &options) {
  picture::ProcedureFilter filter{{}, options.followsInherited};
  if (!options.from.empty()) filter.from = findNamed(machine, options.from);
  const picture::Picture drawn = options.procedure.empty()
                                     ? picture::drawProcedures(machine, filter)
                                     : picture::drawWaits(machine, findNamed(machine, options.procedure));
  if (options.format == GraphFormat::Svg) return toSvg(drawn);
  return options.format == GraphFormat::Mermaid ? picture::toMermaid(drawn) : picture::toDot(drawn);
}

/// The last input, or null if some input cannot be read or parsed. Any other mistake leaves enough to draw.
const model::Module *subjectOf(Session &session) {
  const model::Module *last = nullptr;
  for (const std::string &input : session.options().inputs) {
    last = session.workspace().findInput(input);
    if (last == nullptr || !last->parsed) return nullptr;
  }
  return last;
}

int drawClass(Session &session, const model::Module &module) {
  const GraphOptions &options = session.options().graph;
  const std::string text = draw(picture::Machine(session.workspace(), module), options);
  if (options.outputFile.empty()) {
    llvm::outs() << text;
    return 0;
  }
  for (const std::string &input : session.options().inputs)
    if (canonicalPath(input) == canonicalPath(options.outputFile))
      throw GraphError(fmt::format("the picture would overwrite '{}'", input));
  Diagnostics diagnostics;
  OutputFiles files;
  files.add({options.outputFile, text}, KeepTimeIf::Never);
  const bool written = files.commit(diagnostics);
  if (!written) llvm::errs() << render(diagnostics, session.options().format);
  return written ? 0 : kExitFailure;
}

} // namespace

int drawGraph(const Options &options) try {
  Session first(options);
  const model::Module *module = subjectOf(first);
  if (module == nullptr) return first.finish();
  if (!module->entityClass) throw GraphError(fmt::format("'{}' has no class to draw", module->path()));

  // The bases were read for their declarations alone. As inputs they have their bodies too.
  Options withBases = options;
  Diagnostics ignored;
  const model::Surroundings surroundings(first.workspace(), *module, ignored);
  for (const model::Module *ancestor : surroundings.lineage())
    withBases.inputs.insert(withBases.inputs.end() - 1, ancestor->path());
  Session second(withBases);
  module = subjectOf(second);
  return module == nullptr ? second.finish() : drawClass(second, *module);
} catch (const GraphError &error) {
  llvm::errs() << "ecc: error: " << error.what() << '\n';
  return kExitFailure;
}

} // namespace ecc
