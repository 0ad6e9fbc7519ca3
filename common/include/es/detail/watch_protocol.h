// How `ecc run --watch` and its programs pass a world on. They share a folder, named by `--watch=`.
//
// Once ecc has built a new program, it creates the request file. The running program removes it, saves, and
// exits with `kExitHandedOver`. The next one finds the save and goes on from it, or exits with
// `kExitLoadRefused`, and then ecc starts the old one again. The stop file ends the run as its last tick
// would.
#pragma once

namespace es::detail {

inline constexpr const char *kHandoverRequestFile = "/handover";
inline constexpr const char *kStopRequestFile = "/stop";
inline constexpr int kExitHandedOver = 75;
inline constexpr int kExitLoadRefused = 76;

} // namespace es::detail
