#pragma once

#include "diagnostics/diagnostics.h"
#include "syntax/tree.h"

namespace ecc::model {

/// A struct or a C++ enum of the file whose members ecc could list, so that it is a value.
struct DescribedType {
  struct Member {
    TokenIndex name = kNoToken;
    /// Of a struct's member: its type, with any bounds.
    std::string type;
    /// The string tokens of `[[was]]`.
    std::vector<TokenIndex> formerNames;
    /// Of an enumerator: what follows its `=`.
    TokenRange value;
    /// From the type, or the name of an enumerator, to the end of any value.
    TokenRange declaration;
  };

  bool isEnum = false;
  std::string qualifiedName;
  TokenIndex name = kNoToken;
  /// With those of the bases first.
  std::vector<Member> members;
  /// As written, those bases that the file does not describe. Only C++ knows their members.
  std::vector<std::string> foreignBases;
  /// The start of the outermost declaration that holds it.
  TokenIndex declaration = kNoToken;
};

/// Inner types come before the ones around them. A struct with anything that could hide a member is left out,
/// and then needs `ES_FIELDS`. Records repairs that take `[[was]]` out of the text.
std::vector<DescribedType> describeTypes(Tokens &tokens, const syntax::File &file);

} // namespace ecc::model
