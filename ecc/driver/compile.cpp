#include "driver/analysis.h"
#include "driver/output_files.h"
#include "driver/session.h"
#include "model/checks.h"
#include "source/paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>

namespace ecc {
namespace {

/// The part of `path` below `folder`, or nothing if it is not below it.
std::string pathBelow(const std::string &folder, const std::string &path) {
  const auto normalized = [](const std::string &text) {
    llvm::SmallString<256> result{llvm::StringRef(absolutePath(text))};
    llvm::sys::path::remove_dots(result, /*remove_dot_dot=*/true);
    return std::string(result);
  };
  std::string prefix = normalized(folder);
  if (!prefix.ends_with('/')) prefix += '/';
  const std::string whole = normalized(path);
  return whole.starts_with(prefix) ? whole.substr(prefix.size()) : "";
}

emit::Naming namingOf(const std::string &input, const Options &options) {
  emit::Naming naming;
  naming.sourcePath = absolutePath(input);
  naming.outputStem = naming.includeStem = withoutExtension(input);
  if (options.outputFolder.empty()) return naming;
  const bool keepsFolders = !options.baseFolder.empty() || llvm::sys::path::is_relative(input);
  const std::string relative =
      keepsFolders ? pathBelow(options.baseFolder.empty() ? "." : options.baseFolder, input) : "";
  naming.includeStem = withoutExtension(relative.empty() ? fileName(input) : relative);
  naming.outputStem = joinPath(options.outputFolder, naming.includeStem);
  return naming;
}

class Compilation {
public:
  explicit Compilation(const Options &options) : options_(options), session_(options) {}

  int run() {
    const std::vector<const model::Module *> &inputs = session_.workspace().inputs();
    for (const model::Module *module : inputs) {
      claimed_.emplace(canonicalPath(module->path()), module->path());
      read_.insert(absolutePath(module->path()));
    }
    for (const model::Module *module : inputs) process(*module);
    model::checkCollisions(inputs, session_.diagnostics());
    if (!session_.failed() && writes()) write();
    return session_.finish();
  }

private:
  bool writes() const { return options_.command == Command::Compile && options_.dump == Dump::None; }

  void process(const model::Module &module) {
    if (options_.dump == Dump::Tokens) llvm::outs() << dump(module.tokens);
    // Each input of a catalog has a compilation of its own, which reports the rest.
    if (!module.parsed || options_.dump == Dump::Tokens || !options_.catalog.empty()) return;
    if (options_.dump == Dump::Syntax) {
      llvm::outs() << syntax::dump(module.tree, module.tokens);
      return;
    }
    const Analysis analysis(session_.workspace(), module, session_.diagnostics());
    if (options_.dump == Dump::Model) llvm::outs() << model::dump(module);
    if (options_.dump == Dump::States) llvm::outs() << graph::dump(analysis.graph, module.tokens);
    if (session_.failed() || !writes()) return;

    for (const model::Module *used : analysis.surroundings.reachable())
      read_.insert(absolutePath(used->path()));
    const emit::Naming naming = namingOf(module.path(), options_);
    const bool isSe1 = options_.settings.target == Target::Se1;
    if ((isSe1 ? naming.includeStem : fileName(naming.includeStem))
            .find_first_of(isSe1 && naming.includeStem.find('>') == std::string::npos ? "\n\r" : "\"\n\r") !=
        std::string::npos)
      session_.diagnostics().reportAboutFile(Diag::UnwritableOutput, module.path(),
                                             "no #include can name a header with this path; rename the file");
    for (emit::OutputFile &file : analysis.generate(naming)) {
      // A build tool compares the time of the .cpp with that of the .es, so the .cpp is always written.
      const bool isHeader = file.path.ends_with(".h");
      if (!isHeader) targets_.push_back(file.path);
      const KeepIf headerRule = isSe1 ? KeepIf::OnlyLineDirectivesDiffer : KeepIf::Identical;
      add(std::move(file), isHeader ? headerRule : KeepIf::Never, module.path());
    }
    if (!options_.propertyList.empty() && isSe1 && options_.settings.dialect == Dialect::Enhanced)
      addPropertyList(analysis, naming);
  }

  void add(emit::OutputFile file, KeepIf keep, const std::string &origin) {
    const auto [owner, isNew] = claimed_.emplace(canonicalPath(file.path), origin);
    if (!isNew)
      session_.diagnostics().reportAboutFile(
          Diag::UnwritableOutput, origin,
          fmt::format("the output '{}' would overwrite {}'{}'", file.path,
                      canonicalPath(owner->second) == owner->first ? "the input " : "that of ",
                      owner->second));
    outputs_.add(std::move(file), keep);
  }

  void addPropertyList(const Analysis &analysis, const emit::Naming &naming) {
    const std::string path = options_.propertyList == "*"
                                 ? joinPath(parentPath(naming.outputStem), "_DefinePropertyRefLists.inl")
                                 : options_.propertyList;
    std::uint64_t size = 0;
    const bool isFirst =
        (llvm::sys::fs::file_size(path, size) || size == 0) && !propertyLists_.contains(path);
    propertyLists_[path] += emit::emitPropertyList({analysis.surroundings, analysis.graph, naming}, isFirst);
  }

  /// Parallel builds append to one list, so it is added to in a single write rather than replaced.
  void appendPropertyList(const std::string &path, const std::string &text) {
    std::error_code error;
    llvm::raw_fd_ostream stream(path, error, llvm::sys::fs::OF_Append);
    if (!error) {
      stream.SetUnbuffered();
      stream << text;
      error = stream.error();
    }
    stream.clear_error();
    if (error)
      session_.diagnostics().reportAboutFile(Diag::UnwritableOutput, path,
                                             "cannot write the file: " + error.message());
  }

  void write() {
    if (!options_.catalog.empty()) {
      for (emit::OutputFile &file : emit::emitCatalog(session_.workspace().inputs(), options_.catalog,
                                                      joinPath(options_.outputFolder, options_.catalog))) {
        targets_.push_back(file.path);
        add(std::move(file), KeepIf::Identical, "--catalog");
      }
    }
    if (!options_.configFile.empty() && llvm::sys::fs::exists(options_.configFile))
      read_.insert(absolutePath(options_.configFile));
    if (!options_.depfile.empty())
      add({options_.depfile, makeRule(targets_, {read_.begin(), read_.end()})}, KeepIf::Never, "--depfile");
    if (session_.failed() || !outputs_.commit(session_.diagnostics())) return;
    for (const auto &[path, text] : propertyLists_) appendPropertyList(path, text);
  }

  const Options &options_;
  Session session_;
  OutputFiles outputs_;
  /// From the canonical path of each input and output to the input that it belongs to.
  std::map<std::string, std::string> claimed_;
  std::vector<std::string> targets_;
  std::set<std::string> read_;
  std::map<std::string, std::string> propertyLists_;
};

} // namespace

int compile(const Options &options) { return Compilation(options).run(); }

} // namespace ecc
