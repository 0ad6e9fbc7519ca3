// What `ecc run --watch` and its program find in the folder that `--watch=` names.
#pragma once

namespace es::detail {

/// ecc puts each new build of the scripts here, and the program reloads it.
inline constexpr const char *kScriptLibraryFile = "/scripts.so";
/// Ends the run as its last tick would.
inline constexpr const char *kStopRequestFile = "/stop";

} // namespace es::detail
