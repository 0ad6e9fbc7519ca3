// The built-in geometry. A shape is in one cell, by its centre, of the grid whose cells are at least twice
// its size. So a floor costs no more than a bullet, and the scale of the world does not matter.
#pragma once

#include "rules.h"

#include <array>
#include <functional>
#include <map>
#include <unordered_map>

namespace es::scene::detail {

/// Which shapes a query is after. It is asked once for all those of one sort in a cell, so a crowd that is of
/// no interest costs nothing.
struct Wanted {
  /// The collision flags of the mover that must be able to meet them.
  std::optional<ULONG> met_by{};
  bool only_movers = false;

  bool accepts(const Sort &sort) const {
    return (!met_by || may_meet(*met_by, sort)) && (!only_movers || sort.is_mover);
  }
};

class BoxCollision final : public Collision {
public:
  void place(CEntity &entity, const Shape &shape) override { place(entity, shape, {}); }
  void place(CEntity &entity, const Shape &shape, const Sort &sort);
  void remove(const CEntity &entity) override;
  void sweep(const Shape &shape, const DOUBLE3D &motion, std::vector<Contact> &contacts) const override {
    sweep(shape, motion, contacts, {});
  }
  void sweep(const Shape &shape, const DOUBLE3D &motion, std::vector<Contact> &contacts,
             const Wanted &wanted) const;
  /// The first contact of a sweep that counts. It looks at most twice as far as that is.
  std::optional<Contact> first_contact(const Shape &shape, const DOUBLE3D &motion,
                                       const std::function<bool(const Contact &)> &counts) const;

  /// How many cells and shapes all queries have looked at.
  std::uint64_t work() const { return work_; }

private:
  using Cell = std::array<std::int32_t, 3>;

  struct CellHash {
    std::size_t operator()(const Cell &cell) const;
  };

  /// It lies in its cell's own array, so that a query follows no pointer for each neighbour.
  struct Entry {
    DOUBLEaabbox3D bounds;
    CEntity *entity = nullptr;
    Shape shape;
  };

  struct Group {
    Sort sort;
    std::vector<Entry> entries;
  };

  struct Grid {
    std::unordered_map<Cell, std::vector<Group>, CellHash> cells;
    double width = 0;
    /// Around every shape that it has held.
    DOUBLEaabbox3D extent;
  };

  struct Home {
    int scale = 0;
    Cell cell{};
    Sort sort;
    std::vector<Group> *groups = nullptr;
    /// Among the entries of its group.
    std::size_t index = 0;
  };

  /// A box that moves in a straight line.
  struct Path;

  void unlink(const Home &home);
  template <class Take> void for_each_near(const Path &path, const Wanted &wanted, const Take &take) const;
  template <class Take> void for_each_cell(const Grid &grid, const Path &path, const Take &take) const;

  std::unordered_map<const CEntity *, Home> homes_;
  std::map<int, Grid> grids_;
  mutable std::uint64_t work_ = 0;
};

/// The order of contacts: by fraction, and then by id.
inline bool comes_before(const Contact &a, const Contact &b) {
  return a.fraction != b.fraction ? a.fraction < b.fraction : a.entity->en_ulID < b.entity->en_ulID;
}

} // namespace es::scene::detail
