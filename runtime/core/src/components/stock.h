#pragma once

#include <es/host.h>

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace es::detail {

/// The assets of a world. Each file is loaded once and stays until a purge finds it unused.
class Stock {
public:
  explicit Stock(Core &core) : core_(core) {}
  Stock(const Stock &) = delete;
  Stock &operator=(const Stock &) = delete;
  ~Stock() { close(); }

  /// Paths match without regard to case or the kind of slash. Returns null and sets `problem` on failure.
  AssetPointer obtain(ComponentKind kind, std::string_view path, std::string &problem);
  bool has(ComponentKind kind, std::string_view path) const;
  void purge();
  /// Frees what is unused. The rest then belongs to its last `AssetPointer`.
  void close();
  std::vector<const Asset *> all() const;

private:
  using Key = std::pair<ComponentKind, std::string>;

  Core &core_;
  std::map<Key, std::unique_ptr<Asset>> assets_;
};

} // namespace es::detail
