// Vectors, matrices, planes, boxes, quaternions and placements.
//
// Components count from 1. +Y is up and an unturned object faces -Z. The three angles of an orientation are
// heading (about Y), pitch (about X) and banking (about Z), in degrees.
#pragma once

#include <es/vocabulary/numbers.h>

#include <limits>
#include <type_traits>

namespace es {

template <class T> struct Matrix;

template <class T> struct Vector {
  T vector[3]{};

  constexpr Vector() = default;
  /// Takes any numbers, so that `FLOAT3D{0, 1.5, n}` is not a narrowing error.
  template <class X, class Y, class Z>
  constexpr Vector(X x, Y y, Z z) : vector{static_cast<T>(x), static_cast<T>(y), static_cast<T>(z)} {}

  constexpr T &operator()(int axis) { return vector[axis - 1]; }
  constexpr const T &operator()(int axis) const { return vector[axis - 1]; }
  constexpr bool operator==(const Vector &other) const {
    return vector[0] == other(1) && vector[1] == other(2) && vector[2] == other(3);
  }

  friend constexpr Vector operator+(const Vector &a, const Vector &b) {
    return {a(1) + b(1), a(2) + b(2), a(3) + b(3)};
  }
  friend constexpr Vector operator-(const Vector &a, const Vector &b) {
    return {a(1) - b(1), a(2) - b(2), a(3) - b(3)};
  }
  friend constexpr Vector operator-(const Vector &a) { return {-a(1), -a(2), -a(3)}; }
  friend constexpr Vector operator*(const Vector &a, T factor) {
    return {a(1) * factor, a(2) * factor, a(3) * factor};
  }
  friend constexpr Vector operator*(T factor, const Vector &a) { return a * factor; }
  friend constexpr Vector operator/(const Vector &a, T divisor) {
    return {a(1) / divisor, a(2) / divisor, a(3) / divisor};
  }
  /// The dot product.
  friend constexpr T operator%(const Vector &a, const Vector &b) {
    return a(1) * b(1) + a(2) * b(2) + a(3) * b(3);
  }
  /// The cross product.
  friend constexpr Vector operator*(const Vector &a, const Vector &b) {
    return {a(2) * b(3) - a(3) * b(2), a(3) * b(1) - a(1) * b(3), a(1) * b(2) - a(2) * b(1)};
  }

  constexpr Vector &operator+=(const Vector &other) { return *this = *this + other; }
  constexpr Vector &operator-=(const Vector &other) { return *this = *this - other; }
  template <class Factor> constexpr Vector &operator*=(const Factor &factor) {
    return *this = *this * factor;
  }
  constexpr Vector &operator/=(T divisor) { return *this = *this / divisor; }

  T Length() const { return std::sqrt(*this % *this); }
  T ManhattanNorm() const { return Abs(vector[0]) + Abs(vector[1]) + Abs(vector[2]); }
  T MaxNorm() const { return Max(Max(Abs(vector[0]), Abs(vector[1])), Abs(vector[2])); }
  Vector &Normalize() { return *this /= Length(); }
  /// A vector too short to have a direction becomes zero.
  Vector &SafeNormalize() { return Length() < T(1e-6) ? *this = Vector() : Normalize(); }
  constexpr Vector &Flip() { return *this = -*this; }
};

template <class T> struct Matrix {
  T matrix[3][3]{};

  constexpr T &operator()(int row, int column) { return matrix[row - 1][column - 1]; }
  constexpr const T &operator()(int row, int column) const { return matrix[row - 1][column - 1]; }
  constexpr Vector<T> GetRow(int row) const { return {(*this)(row, 1), (*this)(row, 2), (*this)(row, 3)}; }
  constexpr Vector<T> GetColumn(int column) const {
    return {(*this)(1, column), (*this)(2, column), (*this)(3, column)};
  }
  constexpr bool operator==(const Matrix &other) const {
    return GetRow(1) == other.GetRow(1) && GetRow(2) == other.GetRow(2) && GetRow(3) == other.GetRow(3);
  }

  constexpr Matrix() = default;
  /// Every element gets the value.
  constexpr explicit Matrix(T value) : Matrix(from([value](int, int) { return value; })) {}
  /// `value` on the diagonal and zero elsewhere.
  constexpr void Diagonal(T value) {
    *this = from([value](int row, int column) { return row == column ? value : T(0); });
  }

  /// The transpose, which undoes a rotation.
  constexpr Matrix operator!() const {
    return from([this](int row, int column) { return (*this)(column, row); });
  }
  constexpr Matrix operator+(const Matrix &other) const {
    return from([&](int row, int column) { return (*this)(row, column) + other(row, column); });
  }
  constexpr Matrix operator-(const Matrix &other) const { return *this + other * T(-1); }
  constexpr Matrix operator*(T factor) const {
    return from([&](int row, int column) { return (*this)(row, column) * factor; });
  }
  constexpr Matrix operator*(const Matrix &other) const {
    return from([&](int row, int column) { return GetRow(row) % other.GetColumn(column); });
  }
  template <class Factor> constexpr Matrix &operator*=(const Factor &factor) {
    return *this = *this * factor;
  }
  /// Applies the matrix to the vector. Scripts write the vector first.
  friend constexpr Vector<T> operator*(const Vector<T> &v, const Matrix &m) {
    return {m.GetRow(1) % v, m.GetRow(2) % v, m.GetRow(3) % v};
  }

private:
  template <class Element> static constexpr Matrix from(const Element &element) {
    Matrix result;
    for (int row = 1; row <= 3; ++row)
      for (int column = 1; column <= 3; ++column) result(row, column) = element(row, column);
    return result;
  }
};

/// The points whose dot product with the normal, its base, is `pl_distance`.
template <class T> struct Plane : Vector<T> {
  T pl_distance{};

  constexpr Plane() = default;
  constexpr Plane(const Vector<T> &normal, T distance) : Vector<T>(normal), pl_distance(distance) {}
  constexpr Plane(const Vector<T> &normal, const Vector<T> &point) : Plane(normal, normal % point) {}

  constexpr const Vector<T> &Normal() const { return *this; }
  constexpr T Distance() const { return pl_distance; }
  /// Positive on the side that the normal points to.
  constexpr T PointDistance(const Vector<T> &point) const { return Normal() % point - pl_distance; }
  constexpr Vector<T> ProjectPoint(const Vector<T> &point) const {
    return point - Normal() * PointDistance(point);
  }
  constexpr Vector<T> ProjectDirection(const Vector<T> &direction) const {
    return direction - Normal() * (Normal() % direction);
  }
  constexpr Plane operator-() const { return {-Normal(), -pl_distance}; }
  constexpr bool operator==(const Plane &other) const {
    return Normal() == other.Normal() && pl_distance == other.pl_distance;
  }
};

/// An axis-aligned box. It starts empty.
template <class T> struct Box {
  Vector<T> minvect{kHuge, kHuge, kHuge};
  Vector<T> maxvect{-kHuge, -kHuge, -kHuge};

  constexpr Box() = default;
  constexpr Box(const Vector<T> &point) : minvect(point), maxvect(point) {}
  /// Any two opposite corners.
  constexpr Box(const Vector<T> &a, const Vector<T> &b) : Box(a) { *this |= Box(b); }
  constexpr Box(const Vector<T> &centre, T radius) : Box(centre) { Expand(radius); }

  constexpr const Vector<T> &Min() const { return minvect; }
  constexpr const Vector<T> &Max() const { return maxvect; }
  constexpr Vector<T> Size() const { return maxvect - minvect; }
  constexpr Vector<T> Center() const { return (minvect + maxvect) / T(2); }
  constexpr bool IsEmpty() const {
    return minvect(1) > maxvect(1) || minvect(2) > maxvect(2) || minvect(3) > maxvect(3);
  }
  constexpr bool HasContactWith(const Box &other) const { return !(*this & other).IsEmpty(); }
  constexpr void Expand(T margin) {
    minvect -= Vector<T>(margin, margin, margin);
    maxvect += Vector<T>(margin, margin, margin);
  }
  constexpr bool operator==(const Box &other) const {
    return minvect == other.minvect && maxvect == other.maxvect;
  }

  /// The smallest box around both.
  constexpr Box &operator|=(const Box &other) { return combine(other, ::Min<T>, ::Max<T>); }
  /// What both have in common.
  constexpr Box &operator&=(const Box &other) {
    // Corners that have merely crossed would still stretch a later union.
    if (combine(other, ::Max<T>, ::Min<T>).IsEmpty()) *this = Box();
    return *this;
  }
  constexpr Box operator|(const Box &other) const { return Box(*this) |= other; }
  constexpr Box operator&(const Box &other) const { return Box(*this) &= other; }
  constexpr Box &operator+=(const Vector<T> &offset) {
    minvect += offset;
    maxvect += offset;
    return *this;
  }
  constexpr Box &operator-=(const Vector<T> &offset) { return *this += -offset; }

private:
  static constexpr T kHuge = (std::numeric_limits<T>::max)();

  constexpr Box &combine(const Box &other, T (*lower)(T, T), T (*upper)(T, T)) {
    for (int axis = 1; axis <= 3; ++axis) {
      minvect(axis) = lower(minvect(axis), other.minvect(axis));
      maxvect(axis) = upper(maxvect(axis), other.maxvect(axis));
    }
    return *this;
  }
};

/// It starts as no rotation.
template <class T> struct Quaternion {
  T q_w{1}, q_x{}, q_y{}, q_z{};

  constexpr Quaternion() = default;
  constexpr Quaternion(T w, T x, T y, T z) : q_w(w), q_x(x), q_y(y), q_z(z) {}

  constexpr bool operator==(const Quaternion &) const = default;
  /// The conjugate, which undoes a rotation.
  constexpr Quaternion operator~() const { return {q_w, -q_x, -q_y, -q_z}; }
  constexpr Quaternion operator+(const Quaternion &q) const {
    return {q_w + q.q_w, q_x + q.q_x, q_y + q.q_y, q_z + q.q_z};
  }
  constexpr Quaternion operator*(T factor) const {
    return {q_w * factor, q_x * factor, q_y * factor, q_z * factor};
  }
  constexpr Quaternion operator*(const Quaternion &q) const {
    const Vector<T> v = q.axis() * q_w + axis() * q.q_w + axis() * q.axis();
    return {q_w * q.q_w - axis() % q.axis(), v(1), v(2), v(3)};
  }
  constexpr T operator%(const Quaternion &q) const { return q_w * q.q_w + axis() % q.axis(); }
  T Norm() const { return std::sqrt(*this % *this); }

  void FromEuler(const Vector<FLOAT> &angles) {
    const Vector<FLOAT> half = angles / 2;
    *this = Quaternion(Cos(half(1)), 0, Sin(half(1)), 0) * Quaternion(Cos(half(2)), Sin(half(2)), 0, 0) *
            Quaternion(Cos(half(3)), 0, 0, Sin(half(3)));
  }
  constexpr void ToMatrix(Matrix<T> &m) const {
    for (int column = 1; column <= 3; ++column) {
      const Vector<T> turned = (*this * Quaternion(0, column == 1, column == 2, column == 3) * ~*this).axis();
      for (int row = 1; row <= 3; ++row) m(row, column) = turned(row);
    }
  }

private:
  constexpr Vector<T> axis() const { return {q_x, q_y, q_z}; }
};

} // namespace es

using FLOAT3D = es::Vector<FLOAT>;
using ANGLE3D = es::Vector<ANGLE>;
using FLOATmatrix3D = es::Matrix<FLOAT>;
using FLOATplane3D = es::Plane<FLOAT>;
using FLOATaabbox3D = es::Box<FLOAT>;
using FLOATquat3D = es::Quaternion<FLOAT>;
using DOUBLE3D = es::Vector<DOUBLE>;
using DOUBLEmatrix3D = es::Matrix<DOUBLE>;
using DOUBLEplane3D = es::Plane<DOUBLE>;
using DOUBLEaabbox3D = es::Box<DOUBLE>;
using DOUBLEquat3D = es::Quaternion<DOUBLE>;

void MakeRotationMatrix(FLOATmatrix3D &matrix, const ANGLE3D &angles);
void MakeInverseRotationMatrix(FLOATmatrix3D &matrix, const ANGLE3D &angles);
void DecomposeRotationMatrix(ANGLE3D &angles, const FLOATmatrix3D &matrix);
void AnglesToDirectionVector(const ANGLE3D &angles, FLOAT3D &direction);
/// The banking is zero.
void DirectionVectorToAngles(const FLOAT3D &direction, ANGLE3D &angles);

class CPlacement3D {
public:
  FLOAT3D pl_PositionVector;
  ANGLE3D pl_OrientationAngle;

  constexpr CPlacement3D() = default;
  constexpr CPlacement3D(const FLOAT3D &position, const ANGLE3D &orientation)
      : pl_PositionVector(position), pl_OrientationAngle(orientation) {}
  constexpr bool operator==(const CPlacement3D &) const = default;

  void Translate_AbsoluteSystem(const FLOAT3D &offset) { pl_PositionVector += offset; }
  void Translate_OwnSystem(const FLOAT3D &offset);
  /// Adds to the three angles.
  void Rotate_HPB(const ANGLE3D &angles) { pl_OrientationAngle += angles; }
  /// Turns about the object's own axes.
  void Rotate_Airplane(const ANGLE3D &angles);
  void GetDirectionVector(FLOAT3D &direction) const {
    AnglesToDirectionVector(pl_OrientationAngle, direction);
  }

  /// Takes this as relative to `system` and makes it absolute.
  void RelativeToAbsolute(const CPlacement3D &system);
  void AbsoluteToRelative(const CPlacement3D &system);
  /// Becomes the placement at `ratio` between two others. Each angle goes the short way round.
  void Lerp(const CPlacement3D &from, const CPlacement3D &to, FLOAT ratio);
};

namespace es::detail {

/// The number type that a geometric type is a plain run of.
template <class T> struct ScalarOf {};
template <class T> struct ScalarOf<Vector<T>> : std::type_identity<T> {};
template <class T> struct ScalarOf<Matrix<T>> : std::type_identity<T> {};
template <class T> struct ScalarOf<Plane<T>> : std::type_identity<T> {};
template <class T> struct ScalarOf<Box<T>> : std::type_identity<T> {};
template <class T> struct ScalarOf<Quaternion<T>> : std::type_identity<T> {};
template <> struct ScalarOf<CPlacement3D> : std::type_identity<FLOAT> {};

} // namespace es::detail
