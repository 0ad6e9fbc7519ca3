#pragma once

#include "emit/writer.h"
#include "graph/state_graph.h"
#include "model/surroundings.h"

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace ecc::emit {

/// How the output names itself and its neighbours.
struct Naming {
  /// The outputs' path without an extension.
  std::string outputStem;
  /// The same as an `#include` spells it.
  std::string includeStem;
  /// The .es file as `#line` and the runtime's messages name it.
  std::string sourcePath;
  /// What the header includes for each `uses` line. Empty means the text as written, plus ".h".
  std::vector<std::string> usedHeaders;
  /// The outputs' path as `#line` names it. Empty means the absolute form of `outputStem`.
  std::string shownOutputStem = {};
  /// See Note [The editor's view] in editor_view.h.
  bool isForEditor = false;
};

/// Everything that an emitter reads.
struct Unit {
  const model::Surroundings &surroundings;
  const graph::ClassGraph &graph;
  const Naming &naming;

  const model::Module &module() const { return surroundings.module(); }
  const Tokens &tokens() const { return module().tokens; }
  const Settings &settings() const { return surroundings.settings(); }
};

/// `X.cpp`, `X.h` and `X_tables.h`, for Serious Engine 1.
std::vector<OutputFile> emitSe1(const Unit &unit);

/// Only its `X.h`.
OutputFile se1Header(const Unit &unit);

/// The entry for a `-proplist` file, in the enhanced dialect. `preamble` is for the first entry of a file.
std::string emitPropertyList(const Unit &unit, bool preamble);

/// `X.cpp` and `X.h`, for ecc's runtime. There is a unit for each of `Module::parts`.
std::vector<OutputFile> emitNative(std::span<const Unit> units);

/// The two sets of the runtime's headers that a native `X.cpp` may start with, and a build may precompile.
inline constexpr std::string_view kClassicStart = "classic", kModernStart = "modern";
std::string_view startOf(const model::Module &file);
/// What is precompiled for one of them.
std::string textOfStart(std::string_view start);
/// `stem_classic.cpp` and `stem_modern.cpp`, with that text, or without if none of the modules starts so.
std::vector<OutputFile> emitStarts(std::span<const model::Module *const> modules, const std::string &stem);

/// `stem.cpp` and `stem.h`, which define and declare an `es::Catalog` of the modules under the C++ name
/// `name`.
std::vector<OutputFile> emitCatalog(std::span<const model::Module *const> modules, const std::string &name,
                                    const std::string &stem);

} // namespace ecc::emit
