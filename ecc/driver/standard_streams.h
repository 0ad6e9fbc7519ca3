#pragma once

namespace ecc {

/// Call first. Makes a write to a closed stream, or past a limit on the size of files, an ordinary error.
void prepareStandardStreams();

/// Whether standard error is a terminal that takes escape codes. A console of Windows is asked to.
bool errorsGoToTerminal();
/// The same, unless the environment asks for no colour.
bool wantsColour();

/// Call last. Returns whether all that was printed has arrived, and says why not if it can.
bool finishStandardStreams();

} // namespace ecc
