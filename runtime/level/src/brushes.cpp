#include "brushes.h"

#include "key_values.h"
#include <es/shared/numbers.h>
#include <es/shared/text.h>

#include <span>

namespace es::level::detail {
namespace {

using Polygon = std::vector<DOUBLE3D>;

/// A face starts as a square that reaches this far, and a brush with a corner anywhere near that is open.
constexpr double kFar = 1 << 25;

Polygon square_on(const DOUBLEplane3D &plane) {
  const DOUBLE3D &normal = plane.Normal();
  const DOUBLE3D across =
      (normal * (Abs(normal(1)) < 0.5 ? DOUBLE3D(1, 0, 0) : DOUBLE3D(0, 1, 0))).Normalize() * kFar;
  const DOUBLE3D along = normal * across;
  const DOUBLE3D centre = normal * plane.Distance();
  return {centre + across + along, centre + across - along, centre - across - along, centre - across + along};
}

/// Leaves what is behind the plane or on it.
void clip(Polygon &polygon, const DOUBLEplane3D &plane) {
  constexpr double kThickness = 1e-6;
  const auto is_outside = [&](const DOUBLE3D &point) { return plane.PointDistance(point) > kThickness; };
  if (std::ranges::none_of(polygon, is_outside)) return;
  Polygon kept;
  for (std::size_t index = 0; index < polygon.size(); ++index) {
    const DOUBLE3D &from = polygon[index];
    const DOUBLE3D &to = polygon[(index + 1) % polygon.size()];
    if (!is_outside(from)) kept.push_back(from);
    if (is_outside(from) == is_outside(to)) continue;
    const double part = plane.PointDistance(from) / (plane.PointDistance(from) - plane.PointDistance(to));
    kept.push_back(from + (to - from) * Clamp(part, 0.0, 1.0));
  }
  polygon = std::move(kept);
}

/// Takes off what clipping has left in the last digits.
DOUBLE3D snapped(DOUBLE3D point) {
  constexpr double kSteps = 1 << 16;
  for (double &part : point.vector) part = std::round(part * kSteps) / kSteps;
  return point;
}

Brush::Role role_of(std::string_view texture, std::span<const double> numbers) {
  const std::string name = es::detail::to_lower(texture.substr(texture.find_last_of("/\\") + 1));
  if (name == "origin") return Brush::Role::Pivot;
  constexpr std::string_view kPassable[]{"hint", "hintskip", "trigger", "areaportal"};
  // Quake 2 has three more numbers after the 5 or the 11 that place a texture, and the first is the contents.
  constexpr std::int64_t kLavaSlimeWaterAndMist = 8 | 16 | 32 | 64;
  const double contents = numbers.size() == 8 || numbers.size() == 14 ? numbers[numbers.size() - 3] : 0;
  const bool is_liquid = name.starts_with('*') || name.starts_with('!') ||
                         (std::llround(contents) & kLavaSlimeWaterAndMist) != 0;
  return is_liquid || std::ranges::count(kPassable, name) != 0 ? Brush::Role::Passable : Brush::Role::Solid;
}

class BrushReader {
public:
  explicit BrushReader(std::string_view text) : rest_(text) {}

  /// Returns the flaw, if there is one.
  std::string read() {
    const std::string_view form = is_next('(') ? "" : word("{");
    const bool is_patch = form.starts_with("patchDef");
    if (!form.empty() && !is_patch && !form.starts_with("brushDef"))
      return "is a " + shown(form) + ", which has no bounds here";
    brush.is_relative = form == "brushDef3";
    const bool is_read = (form.empty() || take('{')) && (is_patch ? read_patch() : read_faces(!form.empty()));
    if (!is_read) return "cannot be read from " + shown(rest_.substr(0, rest_.find('\n')));
    if (planes_.size() > kMostFaces) return "has more than " + std::to_string(kMostFaces) + " faces";
    measure();
    if (brush.bounds.IsEmpty()) return "encloses no space";
    return Max(brush.bounds.Min().MaxNorm(), brush.bounds.Max().MaxNorm()) > kFar / 4 ? "is not closed" : "";
  }

  Brush brush;

private:
  /// Returns whether there is more.
  bool skip_space() {
    while (starts_comment(rest_ = es::detail::trimmed(rest_)))
      rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
    return !rest_.empty();
  }

  bool is_next(char mark) { return skip_space() && rest_.front() == mark; }

  bool take(char mark) {
    if (!is_next(mark)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  /// Up to a space or one of `ends`, and without any quotes around it.
  std::string_view word(std::string_view ends = "") {
    const bool is_quoted = take('"');
    const auto is_end = [&](char c) {
      return is_quoted ? c == '"'
                       : es::detail::kSpaces.find(c) != std::string_view::npos ||
                             ends.find(c) != std::string_view::npos;
    };
    const std::string_view result(rest_.begin(), std::ranges::find_if(rest_, is_end));
    rest_.remove_prefix(result.size());
    if (is_quoted) take('"');
    return result;
  }

  /// Takes all that come next into `numbers_`.
  void append_numbers() {
    constexpr std::size_t kMostInARow = 32;
    while (skip_space() && numbers_.size() < kMostInARow) {
      double number = 0;
      const char *start = rest_.data() + (rest_.starts_with('+') ? 1 : 0);
      const auto [end, error] = es::detail::read_number(start, rest_.data() + rest_.size(), number);
      if (error != std::errc() || !(Abs(number) < 1e15)) return;
      numbers_.push_back(number);
      rest_.remove_prefix(end - rest_.data());
    }
  }

  /// Three numbers or more, in parentheses.
  bool read_row(DOUBLE3D &first) {
    numbers_.clear();
    if (!take('(')) return false;
    append_numbers();
    if (numbers_.size() < 3) return false;
    first = {numbers_[0], numbers_[1], numbers_[2]};
    return take(')');
  }

  /// An equation, or three points that go clockwise as seen from outside.
  bool read_plane() {
    DOUBLE3D points[3];
    if (!read_row(points[0])) return false;
    const bool is_equation = numbers_.size() == 4;
    if (!is_equation && (!read_row(points[1]) || !read_row(points[2]))) return false;
    const DOUBLE3D normal = is_equation ? points[0] : (points[0] - points[1]) * (points[2] - points[1]);
    const double distance = is_equation ? -numbers_[3] : normal % points[1];
    // Points in a line make no face, and editors leave such a one out.
    if (const double length = normal.Length(); length > 1e-12)
      planes_.emplace_back(normal / length, distance / length);
    return true;
  }

  bool read_faces(bool has_texture_matrix) {
    while (skip_space() && !is_next('}') && planes_.size() <= kMostFaces) {
      DOUBLE3D unused;
      if (!read_plane() ||
          (has_texture_matrix && !(take('(') && read_row(unused) && read_row(unused) && take(')'))))
        return false;
      const std::string_view texture = word();
      numbers_.clear();
      for (append_numbers(); take('[') || take(']');) append_numbers();
      brush.role = std::max(brush.role, role_of(texture, numbers_));
      while (skip_space() && !is_next('(') && !is_next('}')) word("(");
    }
    return true;
  }

  bool read_patch() {
    brush.fills_bounds = false;
    brush.role = role_of(word(), {});
    DOUBLE3D point;
    if (!read_row(point) || !take('(')) return false;
    while (take('(')) {
      while (!take(')')) {
        if (!read_row(point)) return false;
        brush.bounds |= point;
      }
    }
    return take(')');
  }

  /// The points of a face only lie on its plane, so the corners are where the planes meet.
  void measure() {
    for (const DOUBLEplane3D &face : planes_) {
      Polygon polygon = square_on(face);
      for (const DOUBLEplane3D &other : planes_)
        if (&other != &face) clip(polygon, other);
      for (const DOUBLE3D &corner : polygon) brush.bounds |= snapped(corner);
      if (!polygon.empty() && face.Normal().MaxNorm() < 1 - 1e-9) brush.fills_bounds = false;
    }
  }

  std::string_view rest_;
  std::vector<double> numbers_;
  std::vector<DOUBLEplane3D> planes_;
};

} // namespace

std::optional<Brush> read_brush(std::string_view text, std::string &flaw) {
  BrushReader reader(text);
  flaw = reader.read();
  return flaw.empty() ? std::optional(reader.brush) : std::nullopt;
}

} // namespace es::level::detail
