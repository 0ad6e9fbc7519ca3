#include "analysis/analysis.h"
#include "driver/depfile.h"
#include "driver/output_files.h"
#include "driver/project_file.h"
#include "driver/session.h"
#include "emit/editor_view.h"
#include "model/checks.h"
#include "source/parallel.h"
#include "source/paths.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/BuryPointer.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/raw_ostream.h>

namespace ecc {
namespace {

emit::Naming namingOf(const std::string &input, const Options &options) {
  emit::Naming naming;
  naming.sourcePath = options.prefixMap.apply(input);
  naming.outputStem = naming.includeStem = withoutExtension(input);
  if (!options.includeStem.empty()) {
    naming.includeStem = options.includeStem;
    naming.outputStem = withoutExtension(options.outputFolder);
  } else if (!options.outputFolder.empty()) {
    const bool keepsFolders = !options.baseFolder.empty() || !isRooted(input);
    const std::optional<std::string> relative =
        keepsFolders ? pathBelow(options.baseFolder.empty() ? "." : options.baseFolder, input) : std::nullopt;
    naming.includeStem = withoutExtension(relative && !relative->empty() ? *relative : fileName(input));
    naming.outputStem = joinPath(options.outputFolder, naming.includeStem);
  } else if (!options.prefixMap.empty() && isRooted(input)) {
    naming.includeStem = withoutExtension(naming.sourcePath);
  }
  // The stem itself is no file, and might be the name of a folder that has a rule of its own.
  naming.shownOutputStem = withoutExtension(options.prefixMap.apply(naming.outputStem + ".cpp"));
  return naming;
}

bool canBeIncluded(const emit::Naming &naming, Target target) {
  const std::string path = target == Target::Se1 ? naming.includeStem : fileName(naming.includeStem);
  const bool inAngles = target == Target::Se1 && path.find('>') == std::string::npos;
  return path.find_first_of(inAngles ? "\n\r" : "\"\n\r") == std::string::npos;
}

bool isStream(const std::string &path) {
  bool isOther = false;
  return !llvm::sys::fs::is_other(path, isOther) && isOther;
}

/// What one input gives. Inputs are worked on side by side, and their products gathered in order, so the
/// number of jobs changes nothing but the time.
struct Product {
  Diagnostics diagnostics;
  std::string dump;
  std::vector<std::string> used;
  std::vector<std::string> missingBases;
  std::vector<emit::OutputFile> files;
  std::string propertyListPath;
  /// The entry for that list, as it reads at the top of the file and further down.
  std::string firstPropertyEntry, laterPropertyEntry;
};

class Compilation {
public:
  explicit Compilation(const Options &options) : options_(options), session_(options) {}

  int run() {
    const std::vector<const model::Module *> &inputs = session_.workspace().inputs();
    for (const model::Module *module : inputs) {
      claimed_.emplace(pathKey(canonicalPath(module->path())), module->path());
      noteDependency(module->path());
    }
    for (const std::string &path :
         {options_.configFile, options_.projectFile, options_.keptNumbersFile, options_.inputList}) {
      if (path.empty()) continue;
      claimed_.emplace(pathKey(canonicalPath(path)), path);
      if (llvm::sys::fs::exists(path)) noteDependency(path);
    }
    if (!options_.readsOnlyIds()) {
      std::vector<Product> products(inputs.size());
      forEachInParallel(inputs.size(), options_.jobs,
                        [&](std::size_t index) { produce(*inputs[index], products[index]); });
      for (std::size_t index = 0; index < inputs.size(); ++index) gather(*inputs[index], products[index]);
    }
    model::checkCollisions(inputs, session_.diagnostics());
    if (!options_.readsOnlyIds()) {
      model::checkClassNames(session_.workspace(), session_.diagnostics());
      checkTarget();
    }
    if (!session_.failed() && writes()) write();
    const int exitCode = session_.finish();
    noteMissingBases();
    return exitCode;
  }

private:
  /// Visual Studio's projects run a program named `ecc` with no options.
  void checkTarget() {
    if (options_.settings.target != Target::Native || !writes()) return;
    if (const std::string tree = findEngineTree(options_.inputs.front()); !tree.empty())
      session_.diagnostics().reportAboutFile(
          Diag::NativeInEngineTree, options_.inputs.front(),
          fmt::format("this is native code, which Serious Engine cannot build; put target = \"se1\" in '{}'",
                      joinPath(tree, kProjectFileName)));
  }

  void noteMissingBases() const {
    if (missingBases_.empty() || options_.format == DiagnosticFormat::Json) return;
    llvm::errs() << fmt::format("ecc: note: no source was found for {}, so jumps, calls and overrides that "
                                "may lead there were not checked; "
                                "name the files too, or their folder with -I\n",
                                llvm::join(missingBases_, ", "));
  }

  bool writes() const { return options_.command == Command::Compile && options_.dump == Dump::None; }

  /// Runs on any thread, so it changes nothing but `product`.
  void produce(const model::Module &module, Product &product) {
    product.diagnostics = Diagnostics(options_.warnings);
    if (options_.dump == Dump::Tokens) product.dump = dump(module.tokens);
    if (!module.parsed || options_.dump == Dump::Tokens) return;
    if (options_.dump == Dump::Syntax) {
      product.dump = syntax::dump(module.tree, module.tokens);
      return;
    }
    if (options_.dump == Dump::View)
      product.dump = emit::emitEditorView(session_.workspace(), module, {}).text;
    const Analysis analysis(session_.workspace(), module, product.diagnostics);
    for (const ClassAnalysis &part : analysis.parts) {
      if (options_.dump == Dump::Model) product.dump += model::dump(part.surroundings.module());
      if (options_.dump == Dump::States) product.dump += graph::dump(part.graph, module.tokens);
      if (const std::string_view base = part.surroundings.missedBase();
          !base.empty() && options_.command == Command::Check)
        product.missingBases.emplace_back(base);
    }
    if (session_.failed() || product.diagnostics.errorCount() > 0 || !writes()) return;

    const Settings &settings = options_.settings;
    const emit::Naming naming = namingOf(module.path(), options_);
    if (!canBeIncluded(naming, settings.target))
      product.diagnostics.reportAboutFile(Diag::UnwritableOutput, module.path(),
                                          "no #include can name a header with this path; rename the file");
    checkForShadowingHeader(module, naming, product.diagnostics);
    if (!options_.depfile.empty()) product.used = analysis.filesRead();
    product.files = analysis.generate(naming);
    if (options_.propertyList.empty() || settings.target != Target::Se1 ||
        settings.dialect != Dialect::Enhanced)
      return;
    product.propertyListPath = options_.propertyList == "*"
                                   ? joinPath(parentPath(naming.outputStem), "_DefinePropertyRefLists.inl")
                                   : options_.propertyList;
    const emit::Unit unit{analysis.parts.back().surroundings, analysis.parts.back().graph, naming};
    product.firstPropertyEntry = emit::emitPropertyList(unit, /*preamble=*/true);
    product.laterPropertyEntry = emit::emitPropertyList(unit, /*preamble=*/false);
  }

  /// `#include "X.h"` looks beside the including file first, where an earlier run by hand may have left one.
  static void checkForShadowingHeader(const model::Module &module, const emit::Naming &naming,
                                      Diagnostics &diagnostics) {
    const std::string beside = withoutExtension(module.path()) + ".h";
    const std::string output = naming.outputStem + ".h";
    if (beside == output || !llvm::sys::fs::exists(beside) || canonicalPath(beside) == canonicalPath(output))
      return;
    std::string problem;
    const std::unique_ptr<SourceFile> old = SourceFile::read(beside, problem);
    if (old && old->text().starts_with("// Generated by ecc"))
      diagnostics.reportAboutFile(
          Diag::ShadowedHeader, module.path(),
          fmt::format("'{}' is from an earlier run, and may be included in place of '{}'; delete it", beside,
                      output));
  }

  void gather(const model::Module &module, Product &product) {
    llvm::outs() << product.dump;
    session_.diagnostics().absorb(product.diagnostics);
    missingBases_.insert(product.missingBases.begin(), product.missingBases.end());
    for (const std::string &used : product.used) noteDependency(used);
    for (emit::OutputFile &file : product.files) {
      const bool isHeader = file.path.ends_with(".h");
      if (!isHeader) targets_.push_back(file.path);
      add(std::move(file), isHeader ? headerRule() : implementationRule(), module.path());
    }
    const std::string &path = product.propertyListPath;
    if (path.empty()) return;
    std::uint64_t size = 0;
    const bool isFirst =
        (llvm::sys::fs::file_size(path, size) || size == 0) && !propertyLists_.contains(path);
    propertyLists_[path] += isFirst ? product.firstPropertyEntry : product.laterPropertyEntry;
  }

  /// A build tool compares the time of the .es with that of the stamp, or else with that of the .cpp.
  KeepTimeIf implementationRule() const {
    return options_.stampFile.empty() ? KeepTimeIf::Never : KeepTimeIf::Identical;
  }

  /// An se1 header holds lines that move with any edit above them, and what includes it need not be rebuilt
  /// for that. Whoever maps prefixes wants the same objects from the same input, whatever was there before.
  KeepTimeIf headerRule() const {
    const bool mayLag = options_.settings.target == Target::Se1 && options_.prefixMap.empty();
    return mayLag ? KeepTimeIf::OnlyLineNumbersDiffer : KeepTimeIf::Identical;
  }

  /// As `canonicalPath`, also for a file that is still to be written, and asking about each folder once.
  std::string canonicalOutput(const std::string &output) {
    const std::string path = endOfLinks(output);
    const auto [folder, isNew] = canonicalFolders_.try_emplace(parentPath(path));
    if (isNew) folder->second = canonicalPath(folder->first.empty() ? "." : folder->first);
    return joinPath(folder->second, fileName(path));
  }

  void add(emit::OutputFile file, KeepTimeIf keep, const std::string &origin) {
    const auto [owner, isNew] = claimed_.emplace(pathKey(canonicalOutput(file.path)), origin);
    // Several outputs may go to /dev/null.
    if (!isNew && !isStream(file.path))
      session_.diagnostics().reportAboutFile(
          Diag::UnwritableOutput, origin,
          fmt::format("the output '{}' would overwrite {}'{}'", file.path,
                      pathKey(canonicalPath(owner->second)) == owner->first ? "the input " : "that of ",
                      owner->second));
    outputs_.add(std::move(file), keep);
  }

  /// With a prefix map, what was named by a relative path stays relative, for a build on another machine.
  void noteDependency(const std::string &path) {
    if (!options_.depfile.empty())
      dependencies_.insert(options_.prefixMap.empty() ? absolutePath(path) : path);
  }

  void write() {
    if (!options_.catalog.empty()) {
      const std::string stem = joinPath(options_.outputFolder, options_.catalog);
      std::vector<emit::OutputFile> files =
          emit::emitCatalog(session_.workspace().inputs(), options_.catalog, stem);
      if (options_.writesStarts)
        llvm::append_range(files, emit::emitStarts(session_.workspace().inputs(), stem));
      for (emit::OutputFile &file : files) {
        targets_.push_back(file.path);
        add(std::move(file), KeepTimeIf::Identical, "--catalog");
      }
    }
    if (!options_.stampFile.empty()) targets_ = {options_.stampFile};
    if (!options_.depfile.empty())
      add({options_.depfile, depfileText(targets_, dependencies_)}, KeepTimeIf::Never, "--depfile");
    // Last, so that it is older than none of the others and is there only if they all are.
    if (!options_.stampFile.empty()) add({options_.stampFile, ""}, KeepTimeIf::Never, "--stamp-file");
    if (session_.failed() || !outputs_.commit(session_.diagnostics())) return;
    // Parallel builds share one list, so it is added to rather than replaced.
    for (const auto &[path, text] : propertyLists_)
      if (const std::error_code error = appendToFile(path, text))
        session_.diagnostics().reportAboutFile(Diag::UnwritableOutput, path,
                                               "cannot write the file: " + error.message());
  }

  const Options &options_;
  Session session_;
  OutputFiles outputs_;
  /// From the canonical path of each input and output to the input that it belongs to.
  std::map<std::string, std::string> claimed_;
  std::map<std::string, std::string> canonicalFolders_;
  std::vector<std::string> targets_;
  std::set<std::string> dependencies_;
  std::set<std::string> missingBases_;
  std::map<std::string, std::string> propertyLists_;
};

} // namespace

int compile(const Options &options) {
  auto compilation = std::make_unique<Compilation>(options);
  const int exitCode = compilation->run();
  // The process is about to end, and taking every file apart first would add a tenth to its time.
  llvm::BuryPointer(std::move(compilation));
  return exitCode;
}

} // namespace ecc
