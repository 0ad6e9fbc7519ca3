#include "shapes.h"

#include <limits>

namespace es::scene::detail {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

bool is_turned(const Shape &shape) { return shape.axes[0](1) != 1 || shape.axes[1](2) != 1; }

/// Two boxes overlap exactly while their shadows do on each of a few axes.
class AxisSweep {
public:
  AxisSweep(const Shape &shape, const DOUBLE3D &motion, const Shape &obstacle)
      : shape_(shape), obstacle_(obstacle), motion_(motion), offset_(shape.centre - obstacle.centre) {}

  /// Returns whether they overlap anywhere along the motion.
  bool run() {
    for (const DOUBLE3D &axis : obstacle_.axes)
      if (!add(axis)) return false;
    if ((!is_turned(shape_) && !is_turned(obstacle_)) || shape_.half_size == DOUBLE3D()) return true;
    for (const DOUBLE3D &own : shape_.axes) {
      if (!add(own)) return false;
      for (const DOUBLE3D &other : obstacle_.axes) {
        // Edges that are nearly parallel give no direction.
        constexpr double kLeastSine = 1e-4;
        const DOUBLE3D across = own * other;
        if (const double sine = across.Length(); sine > kLeastSine && !add(across / sine)) return false;
      }
    }
    return true;
  }

  Contact contact() const {
    return least_depth_ > 0 ? Contact{nullptr, 0, way_out_, least_depth_}
                            : Contact{nullptr, Max(entry_, 0.0), entry_normal_, 0};
  }

  /// How many times the motion it takes until they part.
  double exit() const { return exit_; }

private:
  /// Returns false once it is certain that they never overlap.
  bool add(const DOUBLE3D &axis) {
    const double together = reach(shape_, axis) + reach(obstacle_, axis);
    const double apart = offset_ % axis;
    const double speed = motion_ % axis;
    if (const double depth = together - std::abs(apart); depth < least_depth_) {
      least_depth_ = depth;
      way_out_ = apart < 0 ? -axis : axis;
    }
    if (speed == 0) return std::abs(apart) < together;
    const double first = (-std::copysign(together, speed) - apart) / speed;
    if (first > entry_) {
      entry_ = first;
      entry_normal_ = speed > 0 ? -axis : axis;
    }
    exit_ = Min(exit_, (std::copysign(together, speed) - apart) / speed);
    // A point that crosses a wall without thickness enters and leaves at once.
    return entry_ <= exit_ && entry_ < 1 && exit_ > 0;
  }

  const Shape &shape_;
  const Shape &obstacle_;
  DOUBLE3D motion_;
  DOUBLE3D offset_;
  double entry_ = -kInfinity;
  double exit_ = kInfinity;
  double least_depth_ = kInfinity;
  DOUBLE3D entry_normal_;
  DOUBLE3D way_out_;
};

} // namespace

Shape make_shape(const FLOATaabbox3D &box, const CPlacement3D &placement, const ANGLE3D &unturned) {
  const DOUBLE3D middle = (exact(box.Min()) + exact(box.Max())) / 2;
  Shape shape{exact(placement.pl_PositionVector), (exact(box.Max()) - exact(box.Min())) / 2};
  if (placement.pl_OrientationAngle != unturned) {
    FLOATmatrix3D rotation;
    MakeRotationMatrix(rotation, placement.pl_OrientationAngle);
    if (unturned != ANGLE3D()) {
      FLOATmatrix3D back;
      MakeInverseRotationMatrix(back, unturned);
      rotation *= back;
    }
    for (int axis = 0; axis < 3; ++axis) shape.axes[axis] = exact(rotation.GetColumn(axis + 1)).Normalize();
  }
  for (int axis = 0; axis < 3; ++axis) shape.centre += shape.axes[axis] * middle(axis + 1);
  return shape;
}

DOUBLEaabbox3D bounds_of(const Shape &shape) {
  const DOUBLE3D half =
      is_turned(shape) ? DOUBLE3D(reach(shape, {1, 0, 0}), reach(shape, {0, 1, 0}), reach(shape, {0, 0, 1}))
                       : shape.half_size;
  DOUBLEaabbox3D bounds;
  bounds.minvect = shape.centre - half;
  bounds.maxvect = shape.centre + half;
  return bounds;
}

DOUBLE3D nearest_point(const Shape &shape, const DOUBLE3D &point) {
  DOUBLE3D nearest = shape.centre;
  for (int axis = 0; axis < 3; ++axis) {
    const double half = shape.half_size(axis + 1);
    nearest += shape.axes[axis] * Clamp((point - shape.centre) % shape.axes[axis], -half, half);
  }
  return nearest;
}

std::optional<Contact> sweep_against(const Shape &shape, const DOUBLE3D &motion, const Shape &obstacle) {
  AxisSweep sweep(shape, motion, obstacle);
  return sweep.run() ? std::optional(sweep.contact()) : std::nullopt;
}

double way_out(const Shape &shape, const DOUBLE3D &direction, const Shape &obstacle) {
  AxisSweep sweep(shape, direction, obstacle);
  return sweep.run() ? sweep.exit() : 0;
}

} // namespace es::scene::detail
