#pragma once

#include "model/module.h"
#include "model/release.h"

namespace ecc::model {

/// What the `[[...]]` on a declaration or before a wait say.
struct AttributeSet {
  /// The string tokens of `was("Old", ...)`.
  std::vector<TokenIndex> formerNames;
  bool transient = false;
  bool networked = false;
  bool restartable = false;
};

/// Skips whatever `checkAttributes` rejects.
AttributeSet readAttributes(const Tokens &tokens, const syntax::Attributes &attributes);

/// The names of `was`, without their quotes.
std::vector<std::string> formerNames(const Module &module, const syntax::Attributes &attributes);

/// Those of a local, a parameter, an event member, an input or an output, given the token of its name.
std::vector<std::string> formerNamesAt(const Module &module, TokenIndex name);

/// How a release knows the declaration of a name.
release::Named namedAs(const Module &module, TokenIndex name, const syntax::Attributes &attributes);

/// Whether the attribute is on the procedure or on its class.
bool isRestartable(const Module &module, const Procedure &procedure);

/// Whether a marker before a statement is ecc's own, rather than one for C++ such as `[[likely]]`.
bool isOwnMarker(const Tokens &tokens, const syntax::Statement &statement);

/// Reports attributes that are unknown, malformed or misplaced, and former names that could mean two things.
/// It also repairs away each `[[was]]` that would reach C++.
void checkAttributes(const Module &module, Diagnostics &diagnostics);

} // namespace ecc::model
