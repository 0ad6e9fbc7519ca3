#pragma once

#include "model/cpp_names.h"

#include <memory>
#include <vector>

namespace ecc::model {

/// One way in which the preprocessor can leave a piece of a script. It is only looked at, never written out.
struct Expansion {
  std::unique_ptr<SourceFile> text;
  Tokens tokens;
  /// For each token, the one in the script that it is, or else the name of the macro that brought it.
  std::vector<TokenIndex> origins;
};

/// Expands the macros that ecc knows of, to learn which names a piece of C++ declares and uses.
class MacroExpander {
public:
  MacroExpander(const Tokens &tokens, const CppNames &names) : tokens_(tokens), names_(names) {}

  /// One expansion for each branch of an `#if` in the code and each definition of a macro. There is none if
  /// the code can stand for itself, or if expanding would cost too much.
  std::vector<Expansion> expand(TokenRange code);

private:
  class Run;

  /// Whether the name is a macro that can bring or take away a name.
  bool matters(std::string_view name);

  const Tokens &tokens_;
  const CppNames &names_;
  std::unordered_map<std::string_view, bool> matters_;
  /// In tokens. It is shared by all calls, so that the time stays linear in the size of a file.
  std::int64_t budget_ = 1'000'000;
};

} // namespace ecc::model
