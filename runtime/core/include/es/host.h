#pragma once

#include <es/asset.h>
#include <es/life_cycle.h>

#include <memory>
#include <string>
#include <string_view>

namespace es {

/// What a world needs from the program around it. The defaults suit a program without assets.
class Host {
public:
  Host() = default;
  Host(const Host &) = delete;
  Host &operator=(const Host &) = delete;
  virtual ~Host() = default;

  /// What `CPrintF` wrote, which need not be whole lines. The default writes to standard output.
  virtual void print(std::string_view text);
  /// One warning, without a line end. The default writes to standard error.
  virtual void warn(std::string_view message);
  /// Loads a file. Return null if it does not exist, or throw a `std::exception` to give another reason. The
  /// default gives an empty asset for any path.
  virtual std::unique_ptr<Asset> load(ComponentKind kind, const std::string &path);
  /// A load, a reload or a rollback is complete. The systems and then the entities hear of it next.
  virtual void on_restored(Restoration /*how*/) {}
};

} // namespace es
