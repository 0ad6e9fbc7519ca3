#pragma once

#include <es/shell/console.h>

namespace es::detail {

/// Returns whether the code ran without an error, and prints it if not.
bool attempt(const std::function<void()> &code);

/// Gives the console each line of standard input, until `quit` or the end. Returns false if a line that came
/// from a file or a pipe failed; a person has seen their own errors.
bool run_prompt(shell::Console &console, const World &world);

} // namespace es::detail
