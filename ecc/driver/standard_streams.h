#pragma once

namespace ecc {

/// Call first. Makes a write to a closed stream, or past a limit on the size of files, an ordinary error.
void prepareStandardStreams();

/// Whether standard error is a terminal that takes escape codes, unless the environment asks for no colour. A
/// console of Windows is asked to take them.
bool wantsColour();

/// Call last. Returns whether all that was printed has arrived, and says why not if it can.
bool finishStandardStreams();

} // namespace ecc
