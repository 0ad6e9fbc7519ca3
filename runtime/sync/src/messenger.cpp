#include "messenger.h"

#include <utility>

namespace es::sync::detail {
namespace {

constexpr std::size_t kLengthSize = 4;

} // namespace

Messenger::Messenger(std::unique_ptr<Transport> transport, std::size_t largest_message,
                     const SessionOptions &options)
    : transport_(std::move(transport)), largest_message_(largest_message), last_look_(transport_->now()) {
  transport_->set_timeout(std::max(options.timeout, options.join_timeout));
}

std::optional<Messenger::Item> Messenger::take_message() {
  const auto found = inboxes_.find(latest_);
  if (found == inboxes_.end()) return std::nullopt;
  Inbox &inbox = found->second;
  const std::string_view unread = std::string_view(inbox.bytes).substr(inbox.taken);
  if (unread.size() >= kLengthSize) {
    const std::size_t size = ByteReader(unread).u32();
    if (size > largest_message_)
      return Item{Item::Kind::Oversized, latest_,
                  "a message has " + std::to_string(size) + " bytes, and can have at most " +
                      std::to_string(largest_message_)};
    if (unread.size() - kLengthSize >= size) {
      inbox.taken += kLengthSize + size;
      return Item{Item::Kind::Message, latest_, std::string(unread.substr(kLengthSize, size))};
    }
  }
  inbox.bytes.erase(0, std::exchange(inbox.taken, 0));
  return std::nullopt;
}

std::optional<Messenger::Item> Messenger::next(std::chrono::milliseconds wait) {
  // Pieces that never make a message must not keep the caller for ever.
  constexpr int kMostEvents = 65536;
  using Kind = Transport::Event::Kind;
  for (int count = 0;; ++count) {
    if (std::optional<Item> item = take_message()) return item;
    if (count == kMostEvents) return std::nullopt;
    const std::optional<Transport::Event> event = transport_->receive(std::exchange(wait, {}));
    if (!event) return std::nullopt;
    if (event->kind == Kind::Opened) {
      if (inboxes_.try_emplace(event->link).second) return Item{Item::Kind::Opened, event->link};
    } else if (event->kind == Kind::Closed) {
      // A link that could not be made closes without having opened.
      inboxes_.erase(event->link);
      return Item{Item::Kind::Closed, event->link};
    } else if (const auto inbox = inboxes_.find(event->link); inbox != inboxes_.end()) {
      inbox->second.bytes += as_text(event->bytes);
      latest_ = event->link;
    }
  }
}

void Messenger::send(LinkId link, const ByteWriter &message) {
  ByteWriter framed;
  framed.u32(message.bytes().size());
  framed.raw(message.bytes());
  transport_->send(link, as_bytes(framed.bytes()));
}

void Messenger::close(LinkId link) {
  if (inboxes_.erase(link) != 0) transport_->close(link);
}

std::chrono::milliseconds Messenger::now() {
  constexpr std::chrono::steady_clock::duration kLongestGap = std::chrono::seconds(1);
  const auto time = transport_->now();
  listened_ += std::min(time - std::exchange(last_look_, time), kLongestGap);
  return std::chrono::duration_cast<std::chrono::milliseconds>(listened_);
}

} // namespace es::sync::detail
