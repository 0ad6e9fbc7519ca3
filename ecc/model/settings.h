#pragma once

#include "model/type_table.h"

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace ecc {

namespace release {
struct Release;
}

enum class Target : std::uint8_t { Native, Se1 };

/// The flavour of se1 output. The input language is the same for all.
enum class Dialect : std::uint8_t { Classic, Enhanced, Se150, Revolution };

/// What decides the meaning and the shape of the output, apart from the input itself.
struct Settings {
  Target target = Target::Native;
  Dialect dialect = Dialect::Classic;
  TypeTable types;
  std::vector<std::string> includeFolders;
  /// Where the scripts of the runtime's libraries are. On the native target it is searched last.
  std::string runtimeFolder;
  /// On se1, the release whose numbers are to be kept, or null.
  std::shared_ptr<const release::Release> shipped;
  bool lineDirectives = true;
  /// A file with syntax errors has the declarations that can be made out. For the language server; nothing
  /// but its view may be generated from them.
  bool readsBrokenFiles = false;
  /// Treat every class as `class export`.
  bool exportClass = false;
  /// In the enhanced dialect, leave out the extra include and tables.
  bool compat = false;
};

} // namespace ecc
