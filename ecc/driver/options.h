#pragma once

#include "diagnostics/diagnostics.h"
#include "diagnostics/render.h"
#include "model/settings.h"
#include "source/prefix_map.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace ecc {

enum class Command : std::uint8_t { Compile, Check, Run, Explain, Schema, Compat, Graph, Format, Lsp };

/// The phase whose result `--dump` prints in place of compiling.
enum class Dump : std::uint8_t { None, Tokens, Syntax, Model, States, View };

struct RunOptions {
  /// Arguments for the program that is built, which checks their meaning.
  std::vector<std::string> programArguments;
  bool release = false;
  bool watch = false;

  /// Of an option such as "--level", if it is among them.
  std::optional<std::string> valueOf(std::string_view option) const {
    for (const std::string &argument : programArguments)
      if (argument.substr(0, argument.find('=')) == option)
        return argument.substr(std::min(option.size() + 1, argument.size()));
    return std::nullopt;
  }
  bool has(std::string_view option) const { return valueOf(option).has_value(); }
};

enum class SchemaFormat : std::uint8_t { Json, Fgd };

enum class GraphFormat : std::uint8_t { Dot, Mermaid, Svg };

struct GraphOptions {
  GraphFormat format = GraphFormat::Dot;
  std::string outputFile;
  /// Draw only this class, instead of all those of the file.
  std::string className;
  /// Draw the waits of this procedure, instead of the procedures of the class.
  std::string procedure;
  /// Draw only the procedures that this one leads to.
  std::string from;
  bool followsInherited = true;
};

enum class FormatAction : std::uint8_t { Print, Rewrite, Check };

struct Options {
  Command command = Command::Compile;
  std::vector<std::string> inputs;
  /// The file that named some of the inputs, if any.
  std::string inputList;
  unsigned jobs = 1;
  Settings settings;
  WarningPolicy warnings;
  DiagnosticFormat format = DiagnosticFormat::Clang;
  Dump dump = Dump::None;
  std::string outputFolder;
  /// Outputs keep the part of each input's path that lies below this.
  std::string baseFolder;
  std::string depfile;
  /// Written on success, in place of touching outputs that have not changed.
  std::string stampFile;
  PrefixMap prefixMap;
  std::string configFile;
  /// The se1 schema whose numbers are to be kept, if any.
  std::string keptNumbersFile;
  /// The ecc.toml that these options were read with, if any.
  std::string projectFile;
  /// What the only input's header is included as. `outputFolder` then names its .cpp instead.
  std::string includeStem;
  std::string propertyList;
  /// Write only the catalog of this name, instead of each input's code.
  std::string catalog;
  /// With the catalog, write the sources that CMake precompiles for the inputs.
  bool writesStarts = false;
  /// Only compare the ids of the inputs.
  bool idsOnly = false;
  /// For `ecc schema`, the file to write, if any. For `ecc compat`, the shipped one to read.
  std::string schemaFile;
  SchemaFormat schemaFormat = SchemaFormat::Json;
  /// `ecc compat` also fails where a save would load but lose a value.
  bool strict = false;
  /// For `ecc lsp`, which otherwise works the target out for each file.
  bool targetGiven = false;
  /// The program was started as `ecc-se`.
  bool classicName = false;
  FormatAction formatAction = FormatAction::Print;
  /// The names or the paths of these programs. For one that is empty, the usual names are tried.
  std::string clangFormat, clangd;
  RunOptions run;
  GraphOptions graph;

  /// Each input then has a compilation of its own, which reports all else.
  bool readsOnlyIds() const { return idsOnly || !catalog.empty(); }
};

inline constexpr int kExitFailure = 1;
inline constexpr int kExitUsage = 2;

/// Returns the options, or the exit code once it has printed the help, the version or what is wrong.
std::variant<Options, int> parseCommandLine(std::vector<std::string> arguments);

} // namespace ecc
