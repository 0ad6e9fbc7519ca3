// `ecc schema` and `ecc compat`.
#include "analysis/analysis.h"
#include "driver/output_files.h"
#include "driver/session.h"
#include "model/checks.h"
#include "schema/compare.h"
#include "schema/describe.h"
#include "schema/fgd.h"
#include "schema/se1_release.h"
#include "source/json_input.h"
#include "source/paths.h"

#include <llvm/Support/raw_ostream.h>

namespace ecc {
namespace {

/// Meaningless if the session has failed.
std::string describeInputs(Session &session, bool asNative = false) {
  std::deque<Analysis> analyses;
  const std::vector<const model::Module *> &inputs = session.workspace().inputs();
  for (const model::Module *module : inputs)
    if (module->parsed) analyses.emplace_back(session.workspace(), *module, session.diagnostics());
  model::checkCollisions(inputs, session.diagnostics());
  if (session.failed()) return {};
  const Settings &settings = session.workspace().settings();
  if (settings.target == Target::Se1 && session.options().schemaFormat == SchemaFormat::Json && !asNative) {
    release::Release release;
    if (settings.shipped) release.taken = settings.shipped->taken;
    for (const Analysis &file : analyses)
      schema::addToRelease(release, file.parts.back().surroundings.module(), file.parts.back().graph);
    return schema::writeRelease(release);
  }
  std::vector<schema::DescribedFile> files;
  std::vector<const model::Surroundings *> surroundings;
  for (Analysis &file : analyses)
    for (ClassAnalysis &analysis : file.parts) {
      files.push_back({&analysis.surroundings, std::move(analysis.graph)});
      surroundings.push_back(&analysis.surroundings);
    }
  return session.options().schemaFormat == SchemaFormat::Fgd ? schema::writeFgd(surroundings)
                                                             : schema::describe(files);
}

std::optional<schema::Schema> readShipped(const std::string &path, std::string &problem) {
  const std::unique_ptr<SourceFile> file = SourceFile::read(path, problem);
  if (!file) return std::nullopt;
  try {
    return schema::readSchema(file->text());
  } catch (const JsonError &error) {
    problem = error.what();
    return std::nullopt;
  }
}

/// The path of the input that declares each class, event and enum.
std::map<std::string, std::string, std::less<>> declaringFiles(const model::Workspace &workspace) {
  std::map<std::string, std::string, std::less<>> paths;
  for (const model::Module *module : workspace.inputs()) {
    for (const syntax::Enum &enumeration : module->tree.enums)
      paths[syntax::qualified(enumeration.scope, module->tokens.text(enumeration.name))] = module->path();
    for (const model::Event &event : module->events) paths[event.qualifiedName()] = module->path();
    for (const model::DescribedType &type : module->types) paths[type.qualifiedName] = module->path();
    for (const model::Module *part : module->parts())
      if (part->entityClass) paths[part->entityClass->qualifiedName] = module->path();
  }
  return paths;
}

/// Returns the exit code. `paths` has the file of each finding's owner.
int printFindings(const std::vector<schema::Finding> &findings,
                  const std::map<std::string, std::string, std::less<>> &paths, const Options &options) {
  bool fails = false;
  for (const schema::Finding &finding : findings) {
    const auto path = paths.find(finding.owner);
    const std::string place =
        path == paths.end() ? options.schemaFile : fmt::format("{}:{}", path->second, finding.line);
    const bool isError = finding.breaksSaves || options.strict;
    llvm::errs() << fmt::format("{0}: {1}: {2}\n{0}: note: {3}\n", place, isError ? "error" : "warning",
                                finding.message, finding.remedy);
    fails |= isError;
  }
  return fails ? kExitFailure : 0;
}

/// Nothing if the file cannot be read or is no schema of se1. Throws `JsonError`.
std::optional<release::Release> readRelease(const std::string &path) {
  std::string ignored;
  const std::unique_ptr<SourceFile> file = SourceFile::read(path, ignored);
  return file ? schema::readRelease(file->text()) : std::nullopt;
}

int checkRelease(const release::Release &shipped, Options options) {
  options.settings.target = Target::Se1;
  // The comparison says the same.
  options.warnings.apply("no-lost-state");
  Session session(options);
  release::Release current;
  std::map<std::string, std::string, std::less<>> paths;
  for (const model::Module *module : session.workspace().inputs()) {
    if (!module->parsed) continue;
    const Analysis analysis(session.workspace(), *module, session.diagnostics());
    if (!session.failed()) schema::addToRelease(current, *module, analysis.parts.back().graph);
    paths[fileName(module->path())] = module->path();
  }
  return session.finish() != 0 ? kExitFailure
                               : printFindings(schema::compareReleases(shipped, current), paths, options);
}

} // namespace

int writeSchema(const Options &options) {
  Session session(options);
  const std::string text = describeInputs(session);
  for (const std::string &input : options.inputs)
    if (!options.schemaFile.empty() && canonicalPath(input) == canonicalPath(options.schemaFile))
      session.diagnostics().reportAboutFile(Diag::UnwritableOutput, input,
                                            "the schema would overwrite this input");
  if (session.failed()) return session.finish();
  if (options.schemaFile.empty()) {
    llvm::outs() << text;
  } else {
    OutputFiles files;
    files.add({options.schemaFile, text}, KeepTimeIf::Never);
    files.commit(session.diagnostics());
  }
  return session.finish();
}

int checkCompatibility(const Options &options) {
  try {
    if (const std::optional<release::Release> shipped = readRelease(options.schemaFile))
      return checkRelease(*shipped, options);
  } catch (const JsonError &error) {
    llvm::errs() << options.schemaFile << ": error: cannot read the schema: " << error.what() << '\n';
    return kExitFailure;
  }
  std::string problem;
  const std::optional<schema::Schema> shipped = readShipped(options.schemaFile, problem);
  if (!shipped) {
    llvm::errs() << options.schemaFile << ": error: cannot read the schema: " << problem << '\n';
    return kExitFailure;
  }
  if (options.settings.target == Target::Se1)
    llvm::errs()
        << options.schemaFile
        << ": warning: this schema is of the native target, so the engine's rules are not checked; write it "
           "from the shipped sources with 'ecc schema --target=se1'\n";
  std::optional<schema::Schema> current;
  std::map<std::string, std::string, std::less<>> paths;
  if (options.inputs.size() == 1 && options.inputs.front().ends_with(".json")) {
    current = readShipped(options.inputs.front(), problem);
    if (!current)
      llvm::errs() << options.inputs.front() << ": error: cannot read the schema: " << problem << '\n';
  } else {
    Session session(options);
    const std::string description = describeInputs(session, /*asNative=*/true);
    if (session.finish() == 0) current = schema::readSchema(description);
    paths = declaringFiles(session.workspace());
  }
  if (!current) return kExitFailure;
  return printFindings(schema::compare(*shipped, *current), paths, options);
}

} // namespace ecc
