#include <es/vocabulary/geometry.h>

#include <numbers>

namespace {

constexpr double kRadiansPerDegree = std::numbers::pi / 180;

ANGLE degrees(double radians) { return static_cast<ANGLE>(radians / kRadiansPerDegree); }

/// Exact at the quarter turns, so that turning by 90 degrees leaves no residue in a position.
double sine(double angle) {
  const double wrapped = std::remainder(angle, 360);
  return wrapped == 0 || std::abs(wrapped) == 180 ? 0 : std::sin(wrapped * kRadiansPerDegree);
}

FLOATmatrix3D rotation_of(const ANGLE3D &angles) {
  FLOATmatrix3D matrix;
  MakeRotationMatrix(matrix, angles);
  return matrix;
}

} // namespace

FLOAT Sin(ANGLE angle) { return static_cast<FLOAT>(sine(angle)); }
FLOAT Cos(ANGLE angle) { return static_cast<FLOAT>(sine(90.0 - angle)); }
FLOAT Tan(ANGLE angle) { return static_cast<FLOAT>(std::tan(angle * kRadiansPerDegree)); }
ANGLE ASin(FLOAT value) { return degrees(std::asin(Clamp<double>(value, -1, 1))); }
ANGLE ACos(FLOAT value) { return degrees(std::acos(Clamp<double>(value, -1, 1))); }
ANGLE ATan2(FLOAT y, FLOAT x) { return degrees(std::atan2(double{y}, double{x})); }

ANGLE WrapAngle(ANGLE angle) {
  const auto wrapped = static_cast<ANGLE>(angle - 360 * std::floor(angle / 360.0));
  return wrapped == 360 ? 0 : wrapped;
}

ANGLE NormalizeAngle(ANGLE angle) {
  const auto wrapped = static_cast<ANGLE>(std::remainder(double{angle}, 360));
  return wrapped == 180 ? -180 : wrapped;
}

void MakeRotationMatrix(FLOATmatrix3D &matrix, const ANGLE3D &angles) {
  const FLOAT sh = Sin(angles(1));
  const FLOAT ch = Cos(angles(1));
  const FLOAT sp = Sin(angles(2));
  const FLOAT cp = Cos(angles(2));
  const FLOAT sb = Sin(angles(3));
  const FLOAT cb = Cos(angles(3));
  // Banking first, then pitch, then heading.
  const FLOAT3D rows[3]{{ch * cb + sh * sp * sb, sh * sp * cb - ch * sb, sh * cp},
                        {cp * sb, cp * cb, -sp},
                        {ch * sp * sb - sh * cb, sh * sb + ch * sp * cb, ch * cp}};
  for (int row = 1; row <= 3; ++row)
    for (int column = 1; column <= 3; ++column) matrix(row, column) = rows[row - 1](column);
}

void MakeInverseRotationMatrix(FLOATmatrix3D &matrix, const ANGLE3D &angles) {
  matrix = !rotation_of(angles);
}

void DecomposeRotationMatrix(ANGLE3D &angles, const FLOATmatrix3D &matrix) {
  const FLOAT cos_pitch = std::sqrt(matrix(2, 1) * matrix(2, 1) + matrix(2, 2) * matrix(2, 2));
  const ANGLE pitch = ATan2(-matrix(2, 3), cos_pitch);
  // Straight up or down, heading and banking turn about one axis, and the heading gets all of it.
  if (cos_pitch < 1e-5F)
    angles = ANGLE3D(ATan2(-matrix(3, 1), matrix(1, 1)), pitch, 0);
  else
    angles = ANGLE3D(ATan2(matrix(1, 3), matrix(3, 3)), pitch, ATan2(matrix(2, 1), matrix(2, 2)));
}

void AnglesToDirectionVector(const ANGLE3D &angles, FLOAT3D &direction) {
  direction = -rotation_of(angles).GetColumn(3);
}

void DirectionVectorToAngles(const FLOAT3D &direction, ANGLE3D &angles) {
  const FLOAT level = std::sqrt(direction(1) * direction(1) + direction(3) * direction(3));
  angles = ANGLE3D(level == 0 ? 0 : ATan2(-direction(1), -direction(3)), ATan2(direction(2), level), 0);
}

void CPlacement3D::Translate_OwnSystem(const FLOAT3D &offset) {
  pl_PositionVector += offset * rotation_of(pl_OrientationAngle);
}

void CPlacement3D::Rotate_Airplane(const ANGLE3D &angles) {
  DecomposeRotationMatrix(pl_OrientationAngle, rotation_of(pl_OrientationAngle) * rotation_of(angles));
}

void CPlacement3D::RelativeToAbsolute(const CPlacement3D &system) {
  const FLOATmatrix3D rotation = rotation_of(system.pl_OrientationAngle);
  pl_PositionVector = pl_PositionVector * rotation + system.pl_PositionVector;
  DecomposeRotationMatrix(pl_OrientationAngle, rotation * rotation_of(pl_OrientationAngle));
}

void CPlacement3D::AbsoluteToRelative(const CPlacement3D &system) {
  const FLOATmatrix3D inverse = !rotation_of(system.pl_OrientationAngle);
  pl_PositionVector = (pl_PositionVector - system.pl_PositionVector) * inverse;
  DecomposeRotationMatrix(pl_OrientationAngle, inverse * rotation_of(pl_OrientationAngle));
}

void CPlacement3D::Lerp(const CPlacement3D &from, const CPlacement3D &to, FLOAT ratio) {
  pl_PositionVector = ::Lerp(from.pl_PositionVector, to.pl_PositionVector, ratio);
  for (int axis = 1; axis <= 3; ++axis)
    pl_OrientationAngle(axis) =
        from.pl_OrientationAngle(axis) +
        NormalizeAngle(to.pl_OrientationAngle(axis) - from.pl_OrientationAngle(axis)) * ratio;
}
