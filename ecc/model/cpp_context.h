#pragma once

#include "model/module.h"

#include <memory>
#include <string>
#include <vector>

namespace ecc::model {

/// The C++ names that a script's procedures can see: those of its own blocks, and of the headers that they
/// include, as far as those are found beside the including file or in a folder of `-I`.
///
/// ecc takes only hints from here. What it concludes from them, the output checks.
struct CppContext {
  CppNames names;
  /// In the order they were read.
  std::vector<std::unique_ptr<SourceFile>> headers;
  /// Every header that is not the system's or the runtime's has been read.
  bool isComplete = true;
  /// One of the includes is the header of a script.
  bool includesScript = false;
};

/// With `readsHeaders` off, only the script itself is looked at.
CppContext readCppContext(const Module &module, const Settings &settings, bool readsHeaders);

/// Only what `includes` bring to the script that `tokens` are of.
CppContext readIncludes(const Tokens &tokens, std::vector<Include> includes, const Settings &settings);

} // namespace ecc::model
