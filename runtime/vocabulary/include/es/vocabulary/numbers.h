// The numeric types and small helpers of scripts.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

using SBYTE = std::int8_t;
using SWORD = std::int16_t;
using SLONG = std::int32_t;
using UBYTE = std::uint8_t;
using UWORD = std::uint16_t;
#ifdef _WIN32
using ULONG = unsigned long; // 32 bits there, and what <windows.h> declares
#else
using ULONG = std::uint32_t;
#endif
using U64 = std::uint64_t;
using INDEX = std::int32_t;
using INDEX64 = std::int64_t;
using BOOL = int;
using PIX = SLONG;
using TEX = SLONG;
using MEX = SLONG;
/// Red, green, blue and alpha, from the high byte down.
using COLOR = ULONG;
using FLOAT = float;
using DOUBLE = double;
/// Degrees.
using ANGLE = FLOAT;
/// Seconds.
using TIME = FLOAT;
using RANGE = FLOAT;
using ANIMATION = INDEX;
using ILLUMINATIONTYPE = INDEX;

#ifndef TRUE
#define TRUE 1
#endif
#ifndef FALSE
#define FALSE 0
#endif

#define ARRAYCOUNT(array) (sizeof(array) / sizeof((array)[0]))

inline constexpr COLOR C_BLACK = 0x00000000, C_WHITE = 0xFFFFFF00, C_GRAY = 0x7F7F7F00, C_RED = 0xFF000000,
                       C_GREEN = 0x00FF0000, C_BLUE = 0x0000FF00, C_CYAN = 0x00FFFF00, C_MAGENTA = 0xFF00FF00,
                       C_YELLOW = 0xFFFF0000, C_ORANGE = 0xFF7F0000, CT_OPAQUE = 0xFF, CT_TRANSPARENT = 0;

constexpr COLOR RGBAToColor(UBYTE red, UBYTE green, UBYTE blue, UBYTE alpha) {
  return COLOR{red} << 24 | COLOR{green} << 16 | COLOR{blue} << 8 | alpha;
}
constexpr COLOR RGBToColor(UBYTE red, UBYTE green, UBYTE blue) { return RGBAToColor(red, green, blue, 0); }

template <class T> constexpr T Abs(T value) { return value < T(0) ? -value : value; }
template <class T> constexpr T Sgn(T value) { return T((T(0) < value) - (value < T(0))); }
template <class T> constexpr T Min(T a, T b) { return b < a ? b : a; }
template <class T> constexpr T Max(T a, T b) { return a < b ? b : a; }
template <class T> constexpr T ClampDn(T value, T lowest) { return Max(value, lowest); }
template <class T> constexpr T ClampUp(T value, T highest) { return Min(value, highest); }
template <class T> constexpr T Clamp(T value, T lowest, T highest) {
  return Min(Max(value, lowest), highest);
}
template <class T> constexpr T Lerp(const T &from, const T &to, FLOAT ratio) {
  return T(from + (to - from) * ratio);
}

inline FLOAT Sqrt(FLOAT value) { return std::sqrt(value); }

// raylib defines it too.
#pragma push_macro("PI")
#undef PI
inline constexpr FLOAT PI = 3.14159265358979323846F;

// These take and give degrees. They are compiled once, in the library, so that every script gets the same
// bits whatever its own compiler would fold.
FLOAT Sin(ANGLE angle);
FLOAT Cos(ANGLE angle);
FLOAT Tan(ANGLE angle);
ANGLE ASin(FLOAT value);
ANGLE ACos(FLOAT value);
ANGLE ATan2(FLOAT y, FLOAT x);
/// Into [0, 360).
ANGLE WrapAngle(ANGLE angle);
/// Into [-180, 180).
ANGLE NormalizeAngle(ANGLE angle);

constexpr ANGLE AngleDeg(FLOAT degrees) { return degrees; }
constexpr ANGLE AngleRad(FLOAT radians) { return radians * (180 / PI); }
constexpr FLOAT DegAngle(ANGLE angle) { return angle; }
constexpr FLOAT RadAngle(ANGLE angle) { return angle * (PI / 180); }
#pragma pop_macro("PI")
