#pragma once

#include "model/module.h"

namespace ecc::model {

/// Works out ids and types and reports what is wrong within the class alone.
Class buildClass(const Module &module, const syntax::Class &written, const Settings &settings,
                 Diagnostics &diagnostics);

/// Reports a name that is declared twice in one C++ scope.
class UniqueNames {
public:
  UniqueNames(const Tokens &tokens, Diagnostics &diagnostics) : tokens_(tokens), diagnostics_(diagnostics) {}

  void add(TokenIndex name, std::string_view what, Diag id = Diag::DuplicateName) {
    const auto [first, isNew] = seen_.emplace(tokens_.text(name), name);
    if (!isNew)
      diagnostics_.report(id, tokens_.span(name), "duplicate {} '{}'", what, tokens_.text(name))
          .note(tokens_.span(first->second), "the name is first declared here");
  }

private:
  const Tokens &tokens_;
  Diagnostics &diagnostics_;
  std::unordered_map<std::string_view, TokenIndex> seen_;
};

/// What `features` can name.
const std::vector<std::string_view> &knownFeatures();

} // namespace ecc::model
