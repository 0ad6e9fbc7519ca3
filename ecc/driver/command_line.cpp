// The only file that includes CLI11, which is slow to compile.
#include "driver/options.h"

#include "driver/arguments.h"
#include "driver/authorship.h"
#include "driver/installation.h"
#include "driver/project_file.h"
#include "source/paths.h"

#include <CLI/CLI.hpp>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/LineIterator.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>

#include <set>
#include <sstream>
#include <thread>

namespace ecc {
namespace {

constexpr std::string_view kCommands = R"(Commands:
  ecc [options] FILE.es...          compile to C++
  ecc check [options] FILE.es...    report problems and write nothing
  ecc run [options] FILE.es...      build the files and run an entity of the last one's class
  ecc schema [options] FILE.es...   describe the classes, events and waits as JSON
  ecc compat OLD.json FILE.es...    fail if the files cannot load the saves of that schema
  ecc graph [options] FILE.es       draw the procedures of a class, or the waits of a procedure
  ecc format [options] FILE.es...   lay scripts out as .clang-format says
  ecc lsp [options]                 serve an editor over standard input and output
  ecc explain [NAME]                explain a diagnostic, or list them all
  ecc-se FILE.es [options]          the same as ecc --target=se1 --permissive, for Serious Engine builds

The classic spellings -line, -export, -cfg, -compat, -proplist and -version work too.)";

template <class Enum> using Choices = std::vector<std::pair<std::string, Enum>>;

const Choices<Dialect> &dialects() {
  static const Choices<Dialect> choices{{"classic", Dialect::Classic},
                                        {"enhanced", Dialect::Enhanced},
                                        {"se150", Dialect::Se150},
                                        {"revolution", Dialect::Revolution}};
  return choices;
}

const std::string &nameOf(Dialect dialect) {
  return std::ranges::find(dialects(), dialect, &Choices<Dialect>::value_type::second)->first;
}

template <class Enum>
void addChoice(CLI::App &app, const std::string &name, Enum &value, const Choices<Enum> &choices,
               const std::string &help) {
  std::vector<std::string> words;
  for (const auto &choice : choices) words.push_back(choice.first);
  const auto choose = [&value, choices](const std::string &word) {
    for (const auto &[spelling, meaning] : choices)
      if (spelling == word) value = meaning;
  };
  app.add_option_function<std::string>(name, choose, help)
      ->check(CLI::IsMember(words).description(""))
      ->type_name(llvm::join(words, "|"));
}

/// CLI11 takes a single dash to start a group of one-letter flags.
std::string modernSpelling(const std::string &argument) {
  if (argument == "-line") return "--no-line";
  const bool isClassic = argument == "-export" || argument == "-cfg" || argument == "-compat" ||
                         argument == "-proplist" || argument == "-version";
  return isClassic ? "-" + argument : argument;
}

bool hasEnding(std::string_view path, std::string_view ending) {
  return llvm::StringRef(path).lower().ends_with(ending);
}

class CommandLine {
public:
  /// Without a project file, it looks for one, and reads the arguments again with that.
  CommandLine(std::vector<std::string> arguments, std::string projectFile)
      : given_(arguments), arguments_(std::move(arguments)) {
    options_.projectFile = std::move(projectFile);
  }

  std::variant<Options, int> parse() {
    takeProgramAndCommand();
    if (options_.classicName && arguments_.empty()) {
      describe();
      printHelp();
      return kExitFailure;
    }
    describe();
    std::vector<std::string> reversed;
    std::transform(arguments_.rbegin(), arguments_.rend(), std::back_inserter(reversed), modernSpelling);
    try {
      if (!options_.projectFile.empty()) llvm::append_range(reversed, llvm::reverse(projectArguments()));
      app_.parse(reversed);
    } catch (const CLI::CallForHelp &) {
      printHelp();
      return 0;
    } catch (const CLI::ParseError &error) {
      // The command line alone has passed already.
      return refuse(options_.projectFile.empty() ? error.what() : options_.projectFile + ": " + error.what());
    }
    if (!options_.inputList.empty() && !readInputList())
      return refuse(fmt::format("--inputs-from: cannot read '{}'", options_.inputList));
    takePaths();
    if (options_.projectFile.empty() && !ignoresProjectFile_) {
      const std::set<std::string> found = projectFiles();
      if (found.size() > 1)
        return refuse(
            fmt::format("'{}' does not govern all the inputs; give them to separate runs", *found.rbegin()));
      if (!found.empty() && !found.begin()->empty()) return CommandLine(given_, *found.begin()).parse();
    }
    if (version_) {
      llvm::outs() << fmt::format("ecc {} ({} dialect)\n", ECC_VERSION, nameOf(options_.settings.dialect));
      return 0;
    }
    if (const std::optional<std::string> problem = finish()) return refuse(*problem);
    return std::move(options_);
  }

private:
  /// The commands are no footer of CLI11's, some versions of which would reflow the table.
  void printHelp() const {
    llvm::outs() << llvm::StringRef(app_.help()).trim('\n') << '\n';
    if (options_.command == Command::Compile) llvm::outs() << '\n' << kCommands << '\n';
  }

  /// That of each input, which is empty for one that has none. The language server looks for each file.
  std::set<std::string> projectFiles() const {
    if (!chosenProjectFile_.empty()) return {chosenProjectFile_};
    if (options_.command == Command::Explain || options_.command == Command::Lsp) return {};
    std::set<std::string> folders;
    for (const std::string &input : options_.inputs) folders.insert(parentPath(input));
    if (folders.empty()) folders.emplace();
    std::set<std::string> files;
    std::set<std::string> keys;
    for (const std::string &folder : folders)
      if (const std::string file = findProjectFile(folder); keys.insert(pathKey(file)).second)
        files.insert(file);
    return files;
  }

  static const CLI::Option *optionOf(const CLI::App &app, const std::string &key) {
    return app.get_option_no_throw((key.size() == 1 ? "-" : "--") + key);
  }

  /// The keys of all the commands.
  static std::vector<std::string> knownKeys() {
    std::vector<std::string> keys;
    for (const char *word : {"", "run", "schema", "compat", "graph", "format", "lsp"}) {
      CommandLine other({"ecc", word}, "");
      other.takeProgramAndCommand();
      other.describe();
      for (const CLI::Option *option : other.app_.get_options()) {
        llvm::append_range(keys, option->get_lnames());
        llvm::append_range(keys, option->get_snames());
      }
    }
    return keys;
  }

  /// The project file's keys as arguments, but for those of other commands.
  std::vector<std::string> projectArguments() {
    const std::string &path = options_.projectFile;
    std::string problem;
    const std::unique_ptr<SourceFile> file = SourceFile::read(path, problem);
    if (!file) throw CLI::ConfigError(problem);
    std::istringstream text{std::string(file->text())};
    std::vector<std::string> arguments;
    for (const CLI::ConfigItem &item : CLI::ConfigTOML().from_config(text)) {
      const std::string key = item.fullname();
      const CLI::Option *option = optionOf(app_, key);
      if (option == nullptr) {
        const std::vector<std::string> keys = knownKeys();
        if (llvm::is_contained(keys, key)) continue;
        throw CLI::ConfigError(
            fmt::format("'{}' is no option of ecc{}", key, didYouMean(key, {keys.begin(), keys.end()})));
      }
      // It is a folder for the compiler, and a file for the other commands.
      if (option->check_sname("o") && options_.command != Command::Compile) continue;
      const bool isPath =
          option->get_type_name().starts_with("DIR") || option->get_type_name().starts_with("FILE");
      for (const std::string &written : item.inputs) {
        // A program without a folder is looked for on the path.
        const bool isProgramPath =
            option->get_type_name() == "PROGRAM" && written.find_first_of("/\\") != std::string::npos;
        const std::string value = (isPath && written != "*") || isProgramPath
                                      ? joinPath(parentPath(path), withForwardSlashes(written))
                                      : written;
        arguments.push_back(key.size() == 1 ? "-" + key + value : "--" + key + "=" + value);
        projectFolders_ += option->check_sname("I") ? 1 : 0;
      }
    }
    return arguments;
  }

  void takeProgramAndCommand() {
    options_.classicName =
        llvm::StringRef(withoutExtension(fileName(arguments_.front()))).lower().starts_with("ecc-se");
    arguments_.erase(arguments_.begin());
    if (options_.classicName) {
      options_.settings.target = Target::Se1;
      options_.format = DiagnosticFormat::Msvc;
      permissive_ = true;
    }
    const Choices<Command> commands{{"check", Command::Check},     {"run", Command::Run},
                                    {"explain", Command::Explain}, {"schema", Command::Schema},
                                    {"compat", Command::Compat},   {"graph", Command::Graph},
                                    {"format", Command::Format},   {"lsp", Command::Lsp}};
    for (const auto &[word, command] : commands) {
      if (arguments_.empty() || arguments_.front() != word) continue;
      options_.command = command;
      app_.name("ecc " + word);
      arguments_.erase(arguments_.begin());
      return;
    }
  }

  void describe() {
    app_.option_defaults()->take_last();
    // On Windows, CLI11 would take a path such as /Game/Door.es for an option.
    app_.allow_windows_style_options(false);
    app_.add_flag("--version", version_, "Print the version");
    if (options_.command == Command::Explain) {
      app_.add_option("name", options_.inputs, "A diagnostic, as named in brackets after its message")
          ->type_name("")
          ->take_all();
      return;
    }
    if (options_.command == Command::Compat) {
      app_.add_option("schema", options_.schemaFile, "What 'ecc schema' wrote for the shipped version")
          ->type_name("");
      app_.add_flag("--strict", options_.strict,
                    "Also fail if a save would lose a value or restart a procedure");
    }
    if (options_.command == Command::Schema) {
      app_.add_option("-o", options_.schemaFile, "Write this file instead of printing")->type_name("FILE");
      addChoice<SchemaFormat>(app_, "--format", options_.schemaFormat,
                              {{"json", SchemaFormat::Json}, {"fgd", SchemaFormat::Fgd}},
                              "fgd is for level editors such as TrenchBroom");
    }
    if (options_.command == Command::Lsp)
      app_.add_flag("--stdio")->description("Some editors pass this; there is no other transport");
    else
      app_.add_option("files", options_.inputs, "The .es files")->type_name("")->take_all();
    if (options_.command == Command::Graph) describeGraph();
    if (options_.command == Command::Format) describeFormat();
    if (options_.command == Command::Format || options_.command == Command::Lsp)
      app_.add_option("--clang-format", options_.clangFormat, "Default: clang-format, or else clang-format-N")
          ->type_name("PROGRAM");
    if (options_.command == Command::Lsp)
      app_.add_option("--clangd", options_.clangd, "Default: clangd, or else clangd-N; 'off' for none")
          ->type_name("PROGRAM");
    describeLanguage();
    if (options_.command == Command::Run) describeRun();
    if (options_.command == Command::Compile) describeOutput();
    // The classic compiler ignores options that it does not know, and build scripts rely on that.
    app_.allow_extras(options_.classicName);
  }

  void describeLanguage() {
    const bool compiles = options_.command == Command::Compile || options_.command == Command::Check;
    if (options_.command != Command::Run)
      addChoice<Target>(app_, "--target", options_.settings.target,
                        {{"native", Target::Native}, {"se1", Target::Se1}}, "The runtime to generate for");
    if (compiles) {
      describeInputs();
      addChoice(app_, "--dialect", options_.settings.dialect, dialects(), "The flavour of se1 output");
      addChoice<Dump>(app_, "--dump", options_.dump,
                      {{"tokens", Dump::Tokens},
                       {"syntax", Dump::Syntax},
                       {"model", Dump::Model},
                       {"states", Dump::States},
                       {"view", Dump::View}},
                      "Print a phase's result and write no files");
    }
    app_.add_option("-I,--include", options_.settings.includeFolders,
                    "Look here for the files that 'uses' names")
        ->type_name("DIR")
        ->allow_extra_args(false)
        ->take_all();
    app_.add_option("-W,--warn", warningFlags_,
                    "-Wall, -Werror, -WNAME, -Wno-NAME, -Werror=NAME or -Wno-error=NAME")
        ->type_name("")
        ->allow_extra_args(false)
        ->take_all();
    app_.add_flag("--permissive", permissive_, "Turn the errors that shipped games contain into warnings");
    addChoice<DiagnosticFormat>(app_, "--diagnostics-format", options_.format,
                                {{"clang", DiagnosticFormat::Clang},
                                 {"msvc", DiagnosticFormat::Msvc},
                                 {"json", DiagnosticFormat::Json}},
                                "How diagnostics are printed");
    app_.add_option("--cfg", options_.configFile, "Read more property types and component kinds")
        ->type_name("FILE");
    if (compiles || options_.command == Command::Schema || options_.command == Command::Compat)
      app_.add_option("--keep-numbers", options_.keptNumbersFile,
                      "se1: keep the event codes and state numbers of this schema")
          ->type_name("FILE");
    app_.add_option("--config", chosenProjectFile_, "Take options from this file, not the nearest ecc.toml")
        ->type_name("FILE");
    app_.add_flag("--no-config", ignoresProjectFile_, "Read no ecc.toml");
  }

  void describeInputs() {
    app_.add_option("--inputs-from", options_.inputList,
                    "Also take the .es files that this lists, one to a line")
        ->type_name("FILE");
    const auto setJobs = [this](const std::string &text) {
      if (!llvm::to_integer(text, options_.jobs, 10))
        throw CLI::ValidationError("-j", "'" + text + "' is not a whole number of 0 or more");
      if (options_.jobs == 0) options_.jobs = std::max(1U, std::thread::hardware_concurrency());
    };
    app_.add_option_function<std::string>("-j,--jobs", setJobs,
                                          "Work on N files at once; 0 means one for each core")
        ->type_name("N");
  }

  void describeOutput() {
    app_.add_option("-o,--output", options_.outputFolder, "Write here instead of beside each input")
        ->type_name("DIR");
    app_.add_option("-n", options_.includeStem, "se1: the header is <STEM.h>, and -o names the .cpp")
        ->type_name("STEM");
    app_.add_option("--base", options_.baseFolder, "With -o, keep the folders below this one")
        ->type_name("DIR");
    app_.add_option("--depfile", options_.depfile, "Write a Make rule that lists the files read")
        ->type_name("FILE");
    app_.add_option("--stamp-file", options_.stampFile,
                    "Write this on success, and touch no output that is unchanged")
        ->type_name("FILE");
    app_.add_option("--file-prefix-map", prefixRules_, "In the output, call the folder OLD by the name NEW")
        ->type_name("OLD=NEW")
        ->allow_extra_args(false)
        ->take_all();
    app_.add_flag("--ids-only", options_.idsOnly, "Only report ids and event codes that collide");
    app_.add_option("--catalog", options_.catalog,
                    "Write only NAME.h and NAME.cpp, which list the inputs for es::World")
        ->type_name("NAME");
    // Only for add_entity_sources(), and so not in the help.
    app_.add_flag("--detail-starts", options_.writesStarts)->group("");
    app_.add_flag_callback(
        "--no-line", [this] { options_.settings.lineDirectives = false; }, "Leave out #line directives");
    app_.add_flag("--export", options_.settings.exportClass, "Treat each class as 'class export'");
    app_.add_flag("--compat", options_.settings.compat,
                  "se1, enhanced: leave out the extra include and tables");
    app_.add_option("--proplist", options_.propertyList,
                    "se1, enhanced: append property references; * is _DefinePropertyRefLists.inl")
        ->type_name("FILE");
  }

  void describeFormat() {
    app_.add_flag_callback(
        "-i,--in-place", [this] { options_.formatAction = FormatAction::Rewrite; },
        "Rewrite the files instead of printing");
    app_.add_flag_callback(
            "--check", [this] { options_.formatAction = FormatAction::Check; },
            "Only fail if a file would change")
        ->excludes("-i");
    describeInputs();
  }

  void describeGraph() {
    GraphOptions &graph = options_.graph;
    addChoice<GraphFormat>(
        app_, "--format", graph.format,
        {{"dot", GraphFormat::Dot}, {"mermaid", GraphFormat::Mermaid}, {"svg", GraphFormat::Svg}},
        "Default: by the ending of -o (.svg, .mmd), or else dot");
    app_.add_option("-o", graph.outputFile, "Write this file instead of printing")->type_name("FILE");
    app_.add_option("--class", graph.className, "Draw only this class of the file")->type_name("NAME");
    app_.add_option("--procedure", graph.procedure, "Draw the waits of this procedure")->type_name("NAME");
    app_.add_option("--from", graph.from, "Draw only the procedures that this one leads to")
        ->type_name("NAME")
        ->excludes("--procedure");
    app_.add_flag_callback(
            "--own", [&graph] { graph.followsInherited = false; },
            "Do not go on through inherited procedures")
        ->excludes("--procedure");
  }

  /// Returns the problem, if there is one.
  std::optional<std::string> inferGraphFormat() {
    const std::string &file = options_.graph.outputFile;
    if (hasEnding(file, ".svg")) options_.graph.format = GraphFormat::Svg;
    if (hasEnding(file, ".mmd")) options_.graph.format = GraphFormat::Mermaid;
    for (const char *ending : {".png", ".jpg", ".jpeg", ".gif", ".pdf"})
      if (hasEnding(file, ending))
        return fmt::format("-o: ecc draws .svg, .dot and .mmd files; for {}, pipe its output into 'dot -T{}'",
                           ending, ending + 1);
    return std::nullopt;
  }

  /// Returns the problem if a run would write over a script, C++, a level or a dictionary.
  std::optional<std::string> checkRunOutputs() const {
    const RunOptions &run = options_.run;
    std::vector<std::string> inputs = options_.inputs;
    for (const char *option : {"--level", "--dictionary"})
      if (const auto path = run.valueOf(option)) inputs.push_back(*path);
    // The shell's symbols are declarations, which a project may well keep in a file named like a header.
    for (const char *option : {"--save", "--trace", "--symbols"}) {
      const std::optional<std::string> path = run.valueOf(option);
      const auto isSame = [&](const std::string &input) {
        return canonicalPath(input) == canonicalPath(*path);
      };
      const bool isCpp = path && option != std::string_view("--symbols") && isNamedAsSource(*path);
      if (path && (hasEnding(*path, ".es") || isCpp || llvm::any_of(inputs, isSame)))
        return fmt::format("{} would overwrite '{}'; give it a file of its own", option, *path);
    }
    return std::nullopt;
  }

  /// An option of `ecc run` that the built program takes as it is.
  CLI::Option *forward(const std::string &name, const std::string &type, const std::string &help) {
    const auto pass = [this, name](const std::string &value) {
      options_.run.programArguments.push_back(name + "=" + value);
    };
    return app_.add_option_function<std::string>(name, pass, help)->type_name(type);
  }

  CLI::Option *forwardFlag(const std::string &name, const std::string &help) {
    return app_.add_flag_callback(
        name, [this, name] { options_.run.programArguments.push_back(name + "="); }, help);
  }

  void describeRun() {
    const CLI::Validator count(
        [](const std::string &text) {
          std::int64_t value = 0;
          return llvm::to_integer(text, value, 10) && value >= 0
                     ? ""
                     : "'" + text + "' is not a whole number of 0 or more";
        },
        "");
    forward("--ticks", "N", "Run this many ticks (default: until nothing is due, at most 1200)")
        ->check(count);
    forward("--ticks-per-second", "N", "The world's tick rate (default: 20)")
        ->check(CLI::PositiveNumber.description(""));
    forwardFlag("--stamp", "Start each printed line with [tick]");
    app_.add_flag("--release", options_.run.release, "Optimise the C++");
    forward("--budget", "N", "Stop a runaway loop or event storm after this many steps")->check(count);
    forward("--precache", "none|smart|all|paranoia", "When components are loaded")
        ->check(CLI::IsMember({"none", "smart", "all", "paranoia"}).description(""));
    forward("--trace", "FILE", "Write Chrome trace events, for Perfetto");
    forwardFlag("--stacks", "At the end, print what each entity waits for");
    forward("--save", "FILE", "Save the world after the last tick");
    forward("--load", "FILE", "Go on from a save instead of creating an entity");
    forward("--reload-every", "N", "Every N ticks, save and go on in a world loaded from that")
        ->check(count)
        ->check(CLI::Validator(
            [](const std::string &text) {
              return text.find_first_not_of("-0") == std::string::npos ? "it must be 1 or more" : "";
            },
            ""));
    forward("--on-lost-wait", "refuse|restart", "What a load does if a saved wait is gone")
        ->check(CLI::IsMember({"refuse", "restart"}).description(""));
    app_.add_flag("--watch", options_.run.watch, "Run in real time, and carry the world into changed scripts")
        ->excludes("--trace");
    forward("--level", "FILE", "Create a level's entities instead of the single one")->excludes("--load");
    forward("--dictionary", "FILE", "Read entity definitions first")->excludes("--load");
    forwardFlag("--allow-unknown", "Only warn of a level's unknown classes and keys");
    forwardFlag("--solid-brushes", "Make a level's own brushes solid boxes");
    forwardFlag("--console", "Then take commands and shell statements from standard input")
        ->excludes("--watch");
    forward("--symbols", "FILE",
            "Read the shell's persistent symbols at the start, and write them at the end");
    forwardFlag("--checksums", "Print the world's checksum after each tick");
  }

  std::optional<std::string> finish() {
    std::vector<std::string> extras = app_.remaining();
    // Without -o it is some other option that starts so, such as -nologo.
    if (options_.classicName && !options_.includeStem.empty() && !options_.outputFolder.ends_with(".cpp"))
      extras.push_back("-n" + std::exchange(options_.includeStem, {}));
    for (const std::string &extra : extras)
      llvm::errs() << "ecc: Warning: ignoring the unknown option '" << extra << "'\n";
    options_.warnings.setPermissive(permissive_);
    for (const std::string &flag : warningFlags_)
      if (auto problem = options_.warnings.apply(flag)) return problem;
    for (const std::string &rule : prefixRules_)
      if (!options_.prefixMap.add(rule)) return fmt::format("--file-prefix-map: '{}' is not OLD=NEW", rule);
    // The command line's folders are searched first.
    std::vector<std::string> &folders = options_.settings.includeFolders;
    std::rotate(folders.begin(), folders.begin() + projectFolders_, folders.end());
    options_.settings.runtimeFolder = installedPath("include");
    if (options_.command == Command::Graph && app_.count("--format") == 0)
      if (auto problem = inferGraphFormat()) return problem;
    if (auto problem = checkRunOutputs()) return problem;
    if (hasEnding(options_.propertyList, ".es"))
      return fmt::format("--proplist would add to the script '{}'; give it a file of its own",
                         options_.propertyList);
    if (options_.command == Command::Lsp) options_.targetGiven = app_.count("--target") > 0;
    if (options_.command == Command::Explain || options_.command == Command::Lsp) return std::nullopt;
    if (options_.inputs.empty()) return "no input files";
    if (!options_.keptNumbersFile.empty() && options_.settings.target != Target::Se1 &&
        options_.command != Command::Compat)
      return "--keep-numbers is for the se1 target; native saves do not hold such numbers";
    if (!options_.includeStem.empty() &&
        (options_.inputs.size() > 1 || options_.settings.target != Target::Se1 ||
         !options_.outputFolder.ends_with(".cpp")))
      return "-n is for one input on the se1 target, with an -o that ends in .cpp";
    const std::string &catalog = options_.catalog;
    if (!catalog.empty() && (llvm::isDigit(catalog.front()) ||
                             !llvm::all_of(catalog, [](char c) { return llvm::isAlnum(c) || c == '_'; })))
      return fmt::format("--catalog: '{}' is not a C++ identifier", catalog);
    return std::nullopt;
  }

  bool readInputList() {
    const auto list = llvm::MemoryBuffer::getFile(options_.inputList);
    if (!list) return false;
    for (llvm::line_iterator line(**list); !line.is_at_end(); ++line) options_.inputs.push_back(line->str());
    return true;
  }

  /// These reach the output, which must not depend on the slashes that were typed.
  void takePaths() {
    std::vector<std::string> inputs;
    for (const std::string &input : options_.inputs)
      for (const std::string &match : expandWildcards(input)) inputs.push_back(genericPath(match));
    options_.inputs = std::move(inputs);
    options_.includeStem = genericPath(options_.includeStem);
    options_.outputFolder = genericPath(options_.outputFolder);
  }

  int refuse(const std::string &problem) const {
    llvm::errs() << fmt::format("ecc: error: {}\nRun '{} --help' for the options.\n", problem,
                                app_.get_name());
    return options_.classicName ? kExitFailure : kExitUsage;
  }

  const std::vector<std::string> given_;
  std::vector<std::string> arguments_;
  CLI::App app_{"Compiles entity scripts (.es) to C++.", "ecc"};
  Options options_;
  std::vector<std::string> warningFlags_;
  std::vector<std::string> prefixRules_;
  std::string chosenProjectFile_;
  /// How many of the include folders the project file gave.
  std::ptrdiff_t projectFolders_ = 0;
  bool ignoresProjectFile_ = false;
  bool permissive_ = false;
  bool version_ = false;
};

} // namespace

std::variant<Options, int> parseCommandLine(std::vector<std::string> arguments) {
  return CommandLine(std::move(arguments), "").parse();
}

} // namespace ecc
