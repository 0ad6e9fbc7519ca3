#pragma once

#include "emit/writer.h"
#include "model/module.h"

namespace ecc::lsp {

/// C++ that was written for one text of a script, which it keeps alive. See Note [The editor's view].
struct CppView {
  CppView(const model::Module &module, const emit::OutputFile &output, Target writtenFor);

  const SourceFile &source() const { return *script->source; }

  std::shared_ptr<const model::FileText> script;
  /// Its path is beside the script, but it is not on disk there.
  SourceFile cpp;
  emit::SourceMap map;
  /// Of the script's syntax, as ecc sees it.
  bool isWellFormed;
  Target target;
};

/// Whether a file starts as those do that ecc or the classic compiler writes.
bool isGeneratedCpp(std::string_view text);

} // namespace ecc::lsp
