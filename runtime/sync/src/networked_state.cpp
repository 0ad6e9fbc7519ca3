#include "networked_state.h"

#include <chrono>

namespace es::sync {

NetworkedState::NetworkedState() : data_(std::make_shared<Data>()) {}

NetworkedState::NetworkedState(World &world) {
  const std::chrono::nanoseconds clock = std::chrono::steady_clock::now().time_since_epoch();
  data_ = std::make_shared<Data>(Data{.tick = world.now(),
                                      .image = detail::StateImage::networked_part_of(world),
                                      .stamp = static_cast<std::uint64_t>(clock.count())});
}

std::int64_t NetworkedState::tick() const { return data_->tick; }

std::vector<std::byte> NetworkedState::changes_since(const NetworkedState &earlier) const {
  detail::ByteWriter out;
  out.varint(earlier.tick() + 1);
  out.u64(earlier.data_->hash);
  out.varint(tick() + 1);
  out.u64(data_->hash);
  out.varint(data_->stamp);
  out.raw(data_->image.changes_since(earlier.data_->image));
  return detail::kUpdateEnvelope.seal(out.bytes());
}

} // namespace es::sync
