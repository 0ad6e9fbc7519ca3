#include "components/stock.h"

#include "entities/entity_access.h"
#include <es/shared/text.h>

#include <cstdio>

namespace es {

void Host::print(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stdout); }

void Host::warn(std::string_view message) {
  std::fprintf(stderr, "warning: %.*s\n", static_cast<int>(message.size()), message.data());
}

std::unique_ptr<Asset> Host::load(ComponentKind /*kind*/, const std::string & /*path*/) {
  return std::make_unique<Asset>();
}

double AssetPointer::now() const {
  return asset_ == nullptr || asset_->core_ == nullptr ? 0 : asset_->core_->seconds();
}

namespace detail {

AssetPointer Stock::obtain(ComponentKind kind, std::string_view path, std::string &problem) {
  std::string spelled = with_forward_slashes(path);
  Key key{kind, to_lower(spelled)};
  if (const auto found = assets_.find(key); found != assets_.end()) return found->second.get();

  std::unique_ptr<Asset> asset;
  try {
    asset = core_.host().load(kind, spelled);
    if (!asset) problem = "there is no such file";
  } catch (const std::exception &error) {
    problem = error.what();
  }
  if (!asset) return nullptr;
  asset->path_ = std::move(spelled);
  asset->kind_ = kind;
  asset->core_ = &core_;
  return assets_.emplace(std::move(key), std::move(asset)).first->second.get();
}

bool Stock::has(ComponentKind kind, std::string_view path) const {
  return assets_.contains({kind, to_lower(with_forward_slashes(path))});
}

void Stock::purge() {
  // An asset of the host's may hold others, which become unused when it goes.
  while (std::erase_if(assets_, [](const auto &entry) { return entry.second->uses_ == 0; }) > 0) {
  }
}

void Stock::close() {
  purge();
  for (auto &[key, asset] : assets_) asset.release()->core_ = nullptr;
  assets_.clear();
}

std::vector<const Asset *> Stock::all() const {
  std::vector<const Asset *> result;
  result.reserve(assets_.size());
  for (const auto &[key, asset] : assets_) result.push_back(asset.get());
  return result;
}

} // namespace detail
} // namespace es
