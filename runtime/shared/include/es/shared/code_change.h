#pragma once

#include <es/catalog.h>

#include <functional>
#include <memory>

namespace es::detail {

/// One build of a library of scripts takes the place of another.
struct CodeChange {
  const Catalog &catalog;
  /// The world holds this for as long as it needs the catalog's code.
  std::shared_ptr<const void> library;
  /// What an earlier change gave as its `library`, and whether an address lies in that.
  const void *old_library = nullptr;
  std::function<bool(const void *)> is_old{};
};

} // namespace es::detail
