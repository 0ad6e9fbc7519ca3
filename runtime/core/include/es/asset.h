#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace es {

namespace detail {
class Core;
class Stock;
} // namespace detail

enum class ComponentKind : std::uint8_t { Model, Texture, Sound, Class, Animation, Other };

/// One animation of an asset.
struct Animation {
  std::string_view name;
  std::int32_t first_frame = 0;
  std::int32_t frame_count = 1;
  double seconds_per_frame = 0.05;
};

/// A loaded file. The host derives from it to attach its own data, and the world's stock owns it.
class Asset {
public:
  Asset() = default;
  Asset(const Asset &) = delete;
  Asset &operator=(const Asset &) = delete;
  virtual ~Asset() = default;

  virtual std::int32_t animation_count() const { return 0; }
  /// Only called with an index below the count.
  virtual Animation animation(std::int32_t /*index*/) const { return {}; }
  /// How long a sound plays, in seconds.
  virtual double duration() const { return 0; }

  ComponentKind kind() const { return kind_; }
  /// As the first script to ask for it wrote it, with forward slashes.
  const std::string &path() const { return path_; }
  std::int32_t use_count() const { return uses_; }

private:
  friend class AssetPointer;
  friend class detail::Stock;

  std::string path_;
  detail::Core *core_ = nullptr;
  std::int32_t uses_ = 0;
  ComponentKind kind_ = ComponentKind::Other;
};

/// Counts as a use of an asset, which a purge then leaves alone. It may outlive the world.
class AssetPointer {
public:
  AssetPointer(Asset *asset = nullptr) : asset_(asset) {
    if (asset_ != nullptr) ++asset_->uses_;
  }
  AssetPointer(const AssetPointer &other) : AssetPointer(other.asset_) {}
  AssetPointer &operator=(AssetPointer other) noexcept {
    std::swap(asset_, other.asset_);
    return *this;
  }
  ~AssetPointer() {
    if (asset_ != nullptr && --asset_->uses_ == 0 && asset_->core_ == nullptr) delete asset_;
  }

  Asset *get() const { return asset_; }
  Asset *operator->() const { return asset_; }
  explicit operator bool() const { return asset_ != nullptr; }

  /// The clock of the world that loaded the asset, in seconds, or 0 without one.
  double now() const;

private:
  Asset *asset_;
};

} // namespace es
