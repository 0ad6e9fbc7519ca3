#pragma once

#include "traits/trait_store.h"

#include <array>
#include <bit>
#include <memory>
#include <vector>

namespace es::detail {

struct Task;

/// The children of an entity, in the order they were attached. Removing one takes constant time: it leaves a
/// gap, which is closed when all are next asked for.
class ChildList {
public:
  bool empty() const { return list_.empty(); }
  std::span<CEntity *const> all() const {
    if (gaps_ > 0) close_gaps();
    return std::span(list_).subspan(first_);
  }

  void add(CEntity &child);
  void remove(const CEntity &child);
  /// The children are not told.
  void clear() {
    list_.clear();
    first_ = gaps_ = 0;
  }

private:
  void close_gaps() const;

  /// The one at `first_` and the last are not null.
  mutable std::vector<CEntity *> list_;
  mutable std::uint32_t first_ = 0;
  /// The nulls between those two.
  mutable std::uint32_t gaps_ = 0;
};

/// Whether it is as a new one, and so is left out of saves and images.
bool is_blank(const CModelObject &model);

/// By its bits, since -0 equals 0 and must come back all the same.
inline bool is_origin(const CPlacement3D &placement) {
  return std::bit_cast<std::array<std::uint32_t, 6>>(placement) == std::array<std::uint32_t, 6>{};
}

/// What an entity has only if it is away from the origin, or has a model, relatives or traits.
struct Body {
  struct Extras {
    CModelObject model;
    CEntity *parent = nullptr;
    /// To the parent.
    CPlacement3D relative;
    /// For the parent's `ChildList`.
    std::uint32_t index_in_parent = 0;
    ChildList children;
    /// In the order of inclusion.
    std::vector<AttachedTrait> traits;
    /// That of the first strand.
    Task *tasks = nullptr;
  };

  CPlacement3D placement;
  std::unique_ptr<Extras> extras;
};

} // namespace es::detail
