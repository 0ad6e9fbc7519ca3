#pragma once

#include "model/module.h"

namespace ecc::lsp {

/// The declarations of a file that does not parse, read from a copy in which the lines at fault are blank.
/// Every offset is as in the file. Null if no few lines are to blame.
///
/// `edited` is the range of bytes that has changed since the file last parsed, which is tried first.
std::unique_ptr<model::Module> mend(const SourceFile &file, std::pair<std::size_t, std::size_t> edited,
                                    const Settings &settings);

} // namespace ecc::lsp
