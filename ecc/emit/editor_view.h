// Note [The editor's view]
//
// A C++ language server gets other code than the compiler does. The declarations are the same, but there are
// no tables, and each procedure is one plain function in which a wait is a call. So every name stands in it
// once, a kept local is a local, and a procedure that cannot be split, because it is half typed, still has
// its C++.
#pragma once

#include "emit/emit.h"
#include "graph/state_graph.h"

namespace ecc::emit {

/// The header that other scripts include. The module may have errors, and need not have its bodies.
OutputFile emitEditorHeader(model::Workspace &workspace, const model::Module &file);

/// The whole script as one file, with its header inside. `checkedLocals` are the names of the locals whose
/// types a save must be able to hold.
OutputFile emitEditorView(model::Workspace &workspace, const model::Module &file,
                          const std::set<TokenIndex> &checkedLocals);

/// Whether a name in such a file is one that ecc has made up.
bool isScaffolding(std::string_view name, Target target);

} // namespace ecc::emit
