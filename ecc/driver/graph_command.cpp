// `ecc graph`.
#include "driver/output_files.h"
#include "driver/process.h"
#include "driver/session.h"
#include "picture/views.h"
#include "source/paths.h"
#include "source/utf8.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/raw_ostream.h>

#include <deque>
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

using Machines = std::deque<picture::Machine>;

const model::Class &classOf(const picture::Machine &machine) {
  return *machine.surroundings().module().entityClass;
}

/// The classes and free procedures of the file, or the one that was asked for. A trait has nothing to draw.
std::vector<const model::Module *> partsToDraw(const model::Module &file, const std::string &name) {
  std::vector<const model::Module *> parts = file.parts();
  if (parts.size() > 1 &&
      !llvm::all_of(parts, [](const model::Module *part) { return part->entityClass->isTrait(); }))
    std::erase_if(parts, [](const model::Module *part) { return part->entityClass->isTrait(); });
  if (name.empty()) return parts;
  std::vector<std::string_view> names;
  std::vector<const model::Module *> named;
  for (const model::Module *part : parts) {
    const std::string &qualifiedName = part->entityClass->qualifiedName;
    if (qualifiedName == name) return {part};
    if (syntax::rankOf(qualifiedName, name, "") > 0) named.push_back(part);
    names.push_back(part->entityClass->name);
  }
  if (named.empty())
    throw GraphError(fmt::format("'{}' has no class '{}'{}", file.path(), name, didYouMean(name, names)));
  if (named.size() > 1)
    throw GraphError(fmt::format("'{}' could mean '{}' or '{}'", name, named[0]->entityClass->qualifiedName,
                                 named[1]->entityClass->qualifiedName));
  return named;
}

/// The last class that declares such a procedure, or else the last that inherits one.
const picture::Machine &machineWith(const Machines &machines, const std::string &name) {
  for (const bool mustBeOwn : {true, false})
    for (const picture::Machine &machine : llvm::reverse(machines))
      if (const model::FoundProcedure found = machine.find(name);
          found && (!mustBeOwn || machine.isOwn(found)))
        return machine;
  std::vector<std::string_view> names;
  for (const picture::Machine &machine : machines)
    for (const model::Module *module : machine.surroundings().lineage())
      for (const model::Procedure &procedure : module->entityClass->procedures)
        names.push_back(procedure.name);
  throw GraphError(fmt::format("'{}' has no procedure '{}'{}",
                               machines.size() == 1 ? classOf(machines.back()).qualifiedName
                                                    : machines.back().surroundings().module().path(),
                               name, didYouMean(name, names)));
}

picture::Picture pictureOf(const Machines &machines, const GraphOptions &options) {
  if (!options.procedure.empty()) {
    const picture::Machine &machine = machineWith(machines, options.procedure);
    return picture::drawWaits(machine, machine.find(options.procedure));
  }
  if (!options.from.empty()) {
    const picture::Machine &machine = machineWith(machines, options.from);
    return picture::drawProcedures(machine, {machine.find(options.from), options.followsInherited});
  }
  const picture::ProcedureFilter everything{{}, options.followsInherited};
  if (machines.size() == 1) return picture::drawProcedures(machines.back(), everything);
  picture::Picture whole;
  whole.title = asUtf8(fileName(machines.back().surroundings().module().path()));
  for (const picture::Machine &machine : machines)
    whole.include(picture::drawProcedures(machine, everything));
  return whole;
}

std::string draw(model::Workspace &workspace, const model::Module &file, const GraphOptions &options) {
  Machines machines;
  for (const model::Module *part : partsToDraw(file, options.className))
    machines.emplace_back(workspace, *part);
  const picture::Picture drawn = pictureOf(machines, options);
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

int drawFile(Session &session, const model::Module &module) {
  const GraphOptions &options = session.options().graph;
  const std::string text = draw(session.workspace(), module, options);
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

  // The bases and the free procedures were read for their declarations alone. As inputs they have their
  // bodies too.
  Options withBases = options;
  Diagnostics ignored;
  const auto add = [&](const model::Module &other) {
    withBases.inputs.insert(withBases.inputs.end() - 1, other.path());
  };
  const auto hasFreeProcedure = [](const model::Module &file) {
    return llvm::any_of(file.tree.classes, std::mem_fn(&syntax::Class::isFreeProcedure));
  };
  for (const model::Module *part : module->parts()) {
    const model::Surroundings surroundings(first.workspace(), *part, ignored);
    for (const model::Module *ancestor : surroundings.lineage()) add(*ancestor);
    for (const model::Module *used : surroundings.reachable())
      if (part == module && hasFreeProcedure(*used)) add(*used);
  }
  Session second(withBases);
  module = subjectOf(second);
  return module == nullptr ? second.finish() : drawFile(second, *module);
} catch (const GraphError &error) {
  llvm::errs() << "ecc: error: " << error.what() << '\n';
  return kExitFailure;
}

} // namespace ecc
