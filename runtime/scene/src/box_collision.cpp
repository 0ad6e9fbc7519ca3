#include "box_collision.h"

#include <algorithm>
#include <utility>

namespace es::scene {
namespace detail {
namespace {

/// All that is further out shares the cells at the edge.
constexpr double kLastCell = 1 << 30;
/// How far a shape can reach out of its cell, in cells, with some room for rounding.
constexpr double kOverhang = 0.2501;

/// The cells of a scale are 2 to its power wide. Only even scales are used, so that a query visits few grids.
int scale_for(const DOUBLEaabbox3D &bounds) {
  int scale = 0;
  std::frexp(Max(bounds.Size().MaxNorm() * 2, 0.5), &scale);
  return scale + scale % 2;
}

std::array<std::int32_t, 3> cell_at(const DOUBLE3D &point, double width) {
  const auto index = [&](int axis) {
    return static_cast<std::int32_t>(Clamp(std::floor(point(axis) / width), -kLastCell, kLastCell));
  };
  return {index(1), index(2), index(3)};
}

bool meet(const DOUBLEaabbox3D &a, const DOUBLEaabbox3D &b) {
  for (int axis = 1; axis <= 3; ++axis)
    if (a.minvect(axis) > b.maxvect(axis) || b.minvect(axis) > a.maxvect(axis)) return false;
  return true;
}

/// The cells that may hold a shape which reaches into an area.
struct CellRange {
  CellRange(DOUBLEaabbox3D area, const DOUBLEaabbox3D &extent, double width) {
    for (int axis = 1; axis <= 3; ++axis) {
      area.minvect(axis) = Max(area.minvect(axis) - width * kOverhang, extent.minvect(axis));
      area.maxvect(axis) = Min(area.maxvect(axis) + width * kOverhang, extent.maxvect(axis));
    }
    low = cell_at(area.Min(), width);
    high = cell_at(area.Max(), width);
  }

  double length(int axis) const { return Max(1.0 + high[axis] - low[axis], 0.0); }
  double count() const { return length(0) * length(1) * length(2); }

  std::array<std::int32_t, 3> low{};
  std::array<std::int32_t, 3> high{};
};

} // namespace

struct BoxCollision::Path {
  DOUBLEaabbox3D start;
  DOUBLE3D motion;
  /// The part of the motion that is meant.
  double from = 0;
  double to = 1;

  DOUBLEaabbox3D bounds() const {
    DOUBLEaabbox3D swept = start;
    for (int axis = 1; axis <= 3; ++axis) {
      swept.minvect(axis) += motion(axis) * (motion(axis) < 0 ? to : from);
      swept.maxvect(axis) += motion(axis) * (motion(axis) < 0 ? from : to);
    }
    return swept;
  }

  /// The part in which the box is between two planes across an axis, along which it must move.
  Path between(int axis, double low, double high) const {
    const double first = (low - start.maxvect(axis)) / motion(axis);
    const double second = (high - start.minvect(axis)) / motion(axis);
    return {start, motion, Max(from, Min(first, second)), Min(to, Max(first, second))};
  }
};

std::size_t BoxCollision::CellHash::operator()(const Cell &cell) const {
  return static_cast<std::size_t>(cell[0]) * 73'856'093 + static_cast<std::size_t>(cell[1]) * 19'349'663 +
         static_cast<std::size_t>(cell[2]);
}

void BoxCollision::place(CEntity &entity, const Shape &shape, const Sort &sort) {
  const DOUBLEaabbox3D bounds = bounds_of(shape);
  const int scale = scale_for(bounds);
  const double width = std::ldexp(1, scale);
  const Cell cell = cell_at(shape.centre, width);
  Home &home = homes_[&entity];
  const bool stays = home.groups != nullptr && home.scale == scale && home.cell == cell && home.sort == sort;
  if (!stays && home.groups != nullptr) unlink(home);
  Grid &grid = grids_[scale];
  grid.width = width;
  grid.extent |= bounds;
  if (!stays) home = {scale, cell, sort, &grid.cells[cell]};
  auto group = std::ranges::find(*home.groups, sort, &Group::sort);
  if (group == home.groups->end()) group = home.groups->insert(group, {sort, {}});
  if (!stays) {
    home.index = group->entries.size();
    group->entries.emplace_back();
  }
  group->entries[home.index] = {bounds, &entity, shape};
}

void BoxCollision::remove(const CEntity &entity) {
  unlink(homes_.at(&entity));
  homes_.erase(&entity);
}

void BoxCollision::unlink(const Home &home) {
  const auto group = std::ranges::find(*home.groups, home.sort, &Group::sort);
  group->entries[home.index] = group->entries.back();
  homes_.at(group->entries.back().entity).index = home.index;
  group->entries.pop_back();
  if (group->entries.empty()) home.groups->erase(group);
  if (!home.groups->empty()) return;
  Grid &grid = grids_.at(home.scale);
  grid.cells.erase(home.cell);
  if (grid.cells.empty()) grids_.erase(home.scale);
}

template <class Take>
void BoxCollision::for_each_cell(const Grid &grid, const Path &path, const Take &take) const {
  const auto visit = [&](const CellRange &range) {
    ++work_;
    for (std::int32_t x = range.low[0]; x <= range.high[0]; ++x)
      for (std::int32_t y = range.low[1]; y <= range.high[1]; ++y)
        for (std::int32_t z = range.low[2]; z <= range.high[2]; ++z, ++work_)
          if (const auto found = grid.cells.find({x, y, z}); found != grid.cells.end()) take(found->second);
  };
  const CellRange all(path.bounds(), grid.extent, grid.width);
  // A long path is followed one layer of cells at a time, since the box around it is mostly empty.
  int along = 0;
  for (const int axis : {1, 2})
    if (Abs(path.motion.vector[axis]) > Abs(path.motion.vector[along])) along = axis;
  const double side = path.start.Size().MaxNorm() / grid.width + 3;
  const bool is_at_edge = all.low[along] == -kLastCell || all.high[along] == kLastCell;
  const double in_layers =
      path.motion.vector[along] == 0 || is_at_edge ? all.count() : all.length(along) * side * side;

  if (Min(all.count(), in_layers) > static_cast<double>(grid.cells.size())) {
    for (const auto &[cell, groups] : grid.cells) take(groups);
  } else if (all.count() <= in_layers) {
    visit(all);
  } else {
    for (std::int32_t layer = all.low[along]; layer <= all.high[along]; ++layer) {
      const Path part =
          path.between(along + 1, (layer - kOverhang) * grid.width, (layer + 1 + kOverhang) * grid.width);
      CellRange range(part.bounds(), grid.extent, grid.width);
      range.low[along] = range.high[along] = layer;
      visit(range);
    }
  }
}

template <class Take>
void BoxCollision::for_each_near(const Path &path, const Wanted &wanted, const Take &take) const {
  const DOUBLEaabbox3D swept = path.bounds();
  for (const auto &[scale, grid] : grids_) {
    if (!meet(swept, grid.extent)) continue;
    for_each_cell(grid, path, [&](const std::vector<Group> &groups) {
      for (const Group &group : groups) {
        ++work_;
        if (!wanted.accepts(group.sort)) continue;
        work_ += group.entries.size();
        for (const Entry &entry : group.entries)
          if (meet(swept, entry.bounds)) take(entry);
      }
    });
  }
}

void BoxCollision::sweep(const Shape &shape, const DOUBLE3D &motion, std::vector<Contact> &contacts,
                         const Wanted &wanted) const {
  for_each_near({bounds_of(shape), motion}, wanted, [&](const Entry &entry) {
    if (const std::optional<Contact> contact = sweep_against(shape, motion, entry.shape))
      contacts.emplace_back(*contact).entity = entry.entity;
  });
}

std::optional<Contact> BoxCollision::first_contact(const Shape &shape, const DOUBLE3D &motion,
                                                   const std::function<bool(const Contact &)> &counts) const {
  std::optional<Contact> first;
  if (grids_.empty()) return first;
  const double finest = grids_.begin()->second.width;
  Path path{bounds_of(shape), motion, 0, finest / Max(motion.MaxNorm(), finest)};
  for (; path.from < 1 && (!first || first->fraction >= path.from);
       path.from = std::exchange(path.to, Min(2 * path.to, 1.0))) {
    for_each_near(path, {}, [&](const Entry &entry) {
      std::optional<Contact> contact = sweep_against(shape, motion, entry.shape);
      if (!contact) return;
      contact->entity = entry.entity;
      if ((!first || comes_before(*contact, *first)) && counts(*contact)) first = contact;
    });
  }
  return first;
}

} // namespace detail

std::unique_ptr<Collision> make_box_collision() { return std::make_unique<detail::BoxCollision>(); }

} // namespace es::scene
