// The broad phase. A shape is in one cell, by its centre, of the grid whose cells are at least twice its
// size. So a floor costs no more than a bullet, and the scale of the world does not matter.
#include "shapes.h"

#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>

namespace es::scene {
namespace {

using Cell = std::array<std::int32_t, 3>;

struct CellHash {
  std::size_t operator()(const Cell &cell) const {
    return static_cast<std::size_t>(cell[0]) * 73'856'093 + static_cast<std::size_t>(cell[1]) * 19'349'663 +
           static_cast<std::size_t>(cell[2]);
  }
};

/// It lies in its cell's own array, so that a query follows no pointer for each neighbour.
struct Entry {
  DOUBLEaabbox3D bounds;
  CEntity *entity = nullptr;
  Shape shape;
};

struct Grid {
  std::unordered_map<Cell, std::vector<Entry>, CellHash> cells;
};

struct Home {
  int scale = 0;
  Cell cell{};
  std::vector<Entry> *entries = nullptr;
};

/// The cells of a scale are 2 to its power wide. Only even scales are used, so that a query visits few grids.
int scale_for(const DOUBLEaabbox3D &bounds) {
  int scale = 0;
  std::frexp(Max(bounds.Size().MaxNorm() * 2, 0.5), &scale);
  return scale + scale % 2;
}

Cell cell_at(const DOUBLE3D &point, double width) {
  constexpr double kLastCell = 1 << 30;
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

class BoxCollision final : public Collision {
public:
  void place(CEntity &entity, const Shape &shape) override {
    const DOUBLEaabbox3D bounds = detail::bounds_of(shape);
    const int scale = scale_for(bounds);
    const Cell cell = cell_at(shape.centre, std::ldexp(1, scale));
    Home &home = homes_[&entity];
    if (home.entries != nullptr && home.scale == scale && home.cell == cell) {
      *std::ranges::find(*home.entries, &entity, &Entry::entity) = {bounds, &entity, shape};
      return;
    }
    if (home.entries != nullptr) unlink(entity, home);
    home = {scale, cell, &grids_[scale].cells[cell]};
    home.entries->push_back({bounds, &entity, shape});
  }

  void remove(const CEntity &entity) override { unlink(entity, homes_.extract(&entity).mapped()); }

  void sweep(const Shape &shape, const DOUBLE3D &motion, std::vector<Contact> &contacts) const override {
    DOUBLEaabbox3D swept = detail::bounds_of(shape);
    for (int axis = 1; axis <= 3; ++axis)
      (motion(axis) < 0 ? swept.minvect : swept.maxvect)(axis) += motion(axis);
    const auto test = [&](const std::vector<Entry> &entries) {
      for (const Entry &entry : entries) {
        if (!meet(swept, entry.bounds)) continue;
        if (const std::optional<Contact> contact = detail::sweep_against(shape, motion, entry.shape))
          contacts.emplace_back(*contact).entity = entry.entity;
      }
    };
    for (const auto &[scale, grid] : grids_) visit(grid, std::ldexp(1, scale), swept, test);
  }

private:
  template <class Test>
  static void visit(const Grid &grid, double width, DOUBLEaabbox3D area, const Test &test) {
    area.Expand(width / 4);
    const Cell low = cell_at(area.Min(), width);
    const Cell high = cell_at(area.Max(), width);
    double count = 1;
    for (int axis = 0; axis < 3; ++axis) count *= 1.0 + high[axis] - low[axis];
    if (count > static_cast<double>(grid.cells.size())) {
      for (const auto &[cell, entries] : grid.cells) test(entries);
      return;
    }
    for (std::int32_t x = low[0]; x <= high[0]; ++x)
      for (std::int32_t y = low[1]; y <= high[1]; ++y)
        for (std::int32_t z = low[2]; z <= high[2]; ++z)
          if (const auto found = grid.cells.find({x, y, z}); found != grid.cells.end()) test(found->second);
  }

  void unlink(const CEntity &entity, const Home &home) {
    *std::ranges::find(*home.entries, &entity, &Entry::entity) = home.entries->back();
    home.entries->pop_back();
    if (!home.entries->empty()) return;
    Grid &grid = grids_.at(home.scale);
    grid.cells.erase(home.cell);
    if (grid.cells.empty()) grids_.erase(home.scale);
  }

  std::unordered_map<const CEntity *, Home> homes_;
  std::map<int, Grid> grids_;
};

} // namespace

std::unique_ptr<Collision> make_box_collision() { return std::make_unique<BoxCollision>(); }

} // namespace es::scene
