#pragma once

#include "lsp/cpp_view.h"
#include "lsp/features.h"

namespace ecc::lsp {

/// What clangd has found wrong in one text of a script. It stays in view while later texts are being checked.
class CppProblems {
public:
  struct Problem {
    Span span;
    /// The diagnostic, without its range.
    json::Object details;
    std::optional<QuickFix> fix;
  };
  /// Gives the editor's form of one of clangd's locations, or null if it is in scaffolding.
  using Locate = std::function<json::Value(const json::Value &)>;

  CppProblems() = default;
  CppProblems(const CppView &view, const json::Array &diagnostics, const Locate &locate);

  bool empty() const { return problems_.empty(); }
  /// Their places in a later text. Those in the part that has changed are left out.
  std::vector<Problem> in(const SourceFile &now) const;

private:
  std::shared_ptr<const model::FileText> script_;
  std::vector<Problem> problems_;
};

} // namespace ecc::lsp
