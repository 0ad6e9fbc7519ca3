// The role that decides the inputs: a game on one machine, or the host of one on several.
#include "input.h"
#include "messenger.h"
#include "protocol.h"
#include "role.h"
#include "seats.h"

#include <es/saves.h>
#include <es/shared/rollback.h>

#include <algorithm>
#include <thread>
#include <utility>

namespace es::sync::detail {
namespace {

using es::detail::formatted;

std::string player_class_name(World &world, const SessionOptions &options) {
  if (options.player_class != nullptr) {
    check_player_class(*options.player_class);
    world.add(*options.player_class);
    return options.player_class->name;
  }
  std::vector<const EntityClass *> found = world.classes();
  std::erase_if(found, [](const EntityClass *type) {
    return type->is_abstract() || !type->derives_from(CPlayerEntity::es_class);
  });
  if (found.empty())
    throw Error("the world knows no class that derives from CPlayerEntity; is its catalog added?");
  if (found.size() > 1)
    throw Error(formatted("a player could be a %s or a %s; set SessionOptions::player_class", found[0]->name,
                          found[1]->name));
  return found.front()->name;
}

/// The host's view of a peer.
struct Guest {
  enum class Stage : std::uint8_t {
    Greeting,
    Loading, ///< it gets every tick, but the game does not wait for it
    Playing,
  };
  enum class Owed : std::uint8_t { Nothing, Rewind, NewWorld };

  std::uint64_t lag() const { return turns_sent - turns_taken; }

  Stage stage = Stage::Greeting;
  /// The `Start` that must come before the next `Tick`.
  Owed owed = Owed::Nothing;
  std::string title = "a peer";
  std::vector<INDEX> numbers;
  std::uint64_t turns_sent = 0;
  std::uint64_t turns_taken = 0;
  std::uint64_t acts_received = 0;
  std::uint64_t acts_used = 0;
  /// By turn, the checks that it may yet ask about.
  std::map<std::uint64_t, SharedState> open_checks;
  /// When it last had nothing to answer for.
  Milliseconds excused_at{};
  Milliseconds written_at{};
};

class Relay final : public Role {
public:
  Relay(World &world, std::unique_ptr<Transport> transport, const SessionOptions &given)
      : Role(world, given), seats_(given.max_players, player_class_name(world, given)) {
    if (transport) messenger_.emplace(std::move(transport), kLargestPeerMessage, given);
    numbers = seats_.reserve(options.players);
    for (const INDEX player : numbers) seats_.admit(player);
  }

  ~Relay() override {
    for (const auto &[link, guest] : guests_) {
      messenger_->send(link, begin_message(Message::Bye));
      messenger_->close(link);
    }
    if (messenger_) messenger_->flush();
  }

  int step(std::span<const CPlayerAction> actions) override {
    for (std::size_t index = 0; index < numbers.size(); ++index)
      seats_.act(numbers[index], actions[index], 0);
    if (messenger_) serve({});
    if (std::ranges::any_of(guests_, [&](const auto &entry) { return holds_up(entry.second); })) return 0;

    const TickInput input = seats_.next_input();
    std::exception_ptr failure = timeline.advance(input);
    seats_.commit(timeline.tick());
    SharedState state;
    try {
      if (!guests_.empty() && options.check_every != 0 && timeline.tick() % options.check_every == 0)
        state = timeline.state();
    } catch (const Error &) {
      if (!failure) failure = std::current_exception();
    }
    if (!guests_.empty()) send_tick(input, state);
    if (failure) std::rethrow_exception(failure);
    return 1;
  }

  int poll(Milliseconds wait) override {
    if (messenger_)
      serve(wait);
    else
      std::this_thread::sleep_for(wait);
    return 0;
  }

  std::size_t peer_count() const override {
    return std::ranges::count(guests_, Guest::Stage::Playing,
                              [](const auto &entry) { return entry.second.stage; });
  }

  std::int64_t rewind(std::int64_t ticks) override {
    timeline.require_untouched();
    ticks = std::min(ticks, timeline.reach());
    if (ticks == 0) return 0;
    timeline.rewind(ticks);
    seats_.rewind_to(timeline.tick());
    owe_everyone(Guest::Owed::Rewind);
    return ticks;
  }

  void resync() override {
    seats_.forget_world();
    owe_everyone(Guest::Owed::NewWorld);
    timeline.restart();
  }

  bool drop(INDEX player, const std::string &reason) override {
    const auto found = std::ranges::find_if(
        guests_, [&](const auto &entry) { return std::ranges::count(entry.second.numbers, player) != 0; });
    if (found == guests_.end()) return false;
    dismiss(found->first, reason.empty() ? "no reason was given" : reason);
    messenger_->flush();
    return true;
  }

private:
  bool is_far_behind(const Guest &guest) const {
    return std::cmp_greater_equal(guest.lag(), options.max_lag);
  }
  bool holds_up(const Guest &guest) const {
    return guest.stage == Guest::Stage::Playing && is_far_behind(guest);
  }

  void owe_everyone(Guest::Owed start) {
    for (auto &[link, guest] : guests_)
      if (guest.stage != Guest::Stage::Greeting) guest.owed = std::max(guest.owed, start);
  }

  void notify(const std::string &text) const {
    if (options.on_notice) options.on_notice(text);
  }

  void serve(Milliseconds wait) {
    wait = std::min(wait, kHeartbeat);
    for (int count = 0; count < kMostMessagesAtOnce; ++count) {
      const std::optional<Messenger::Item> item = messenger_->next(std::exchange(wait, {}));
      if (!item) break;
      try {
        take(*item);
      } catch (const Malformed &problem) {
        dismiss(item->link, std::string("a message is malformed: ") + problem.what());
      }
    }
    send_starts();
    watch_clock();
    messenger_->flush();
  }

  void take(const Messenger::Item &item) {
    using Kind = Messenger::Item::Kind;
    if (item.kind == Kind::Opened) guests_[item.link].excused_at = messenger_->now();
    if (!guests_.contains(item.link)) return;
    if (item.kind == Kind::Closed) notify(forget(item.link) + " left");
    if (item.kind == Kind::Oversized) dismiss(item.link, item.text);
    if (item.kind != Kind::Message) return;

    Guest &guest = guests_.at(item.link);
    ByteReader in(item.text);
    const auto type = static_cast<Message>(in.u8());
    if (guest.stage == Guest::Stage::Greeting) {
      if (type != Message::Hello || in.raw(kProtocolMark.size()) != kProtocolMark)
        throw Malformed("the first is no greeting");
      return take_hello(item.link, guest, in);
    }
    if (type != Message::Progress && type != Message::Act && type != Message::Mismatch)
      throw Malformed(formatted("its type, %d, is not expected", static_cast<int>(type)));
    const std::uint64_t turns = in.at_most(guest.turns_sent, "the number of turns taken");
    if (turns == 0 || turns < guest.turns_taken) throw Malformed("it answers a turn that is not open");
    std::vector<CPlayerAction> actions(type == Message::Act ? guest.numbers.size() : 0);
    for (CPlayerAction &action : actions) action = read_action(in);
    in.expect_end();

    if (type == Message::Mismatch) return take_mismatch(item.link, guest, turns);
    take_progress(guest, turns);
    if (type == Message::Act) ++guest.acts_received;
    for (std::size_t index = 0; index < actions.size(); ++index)
      seats_.act(guest.numbers[index], actions[index], guest.lag());
  }

  void take_hello(LinkId link, Guest &guest, ByteReader &in) {
    if (const std::uint32_t version = in.u32(); version != kProtocolVersion)
      return dismiss(link, formatted("the peer speaks version %u of the protocol, and the host version %u",
                                     version, kProtocolVersion));
    std::vector<std::string> names(in.at_most(kMostLocalPlayers, "the number of players"));
    for (std::string &name : names) check_name(name = in.blob());
    in.expect_end();
    guest.title = names.empty() ? "a spectator" : "";
    for (const std::string &name : names) guest.title += (guest.title.empty() ? "'" : " and '") + name + "'";
    if (names.size() > seats_.free_count()) return dismiss(link, "the game is full");
    guest.numbers = seats_.reserve(names);
    guest.stage = Guest::Stage::Loading;
    guest.owed = Guest::Owed::NewWorld;
  }

  void take_progress(Guest &guest, std::uint64_t turns) {
    if (std::exchange(guest.turns_taken, turns) != turns) guest.excused_at = messenger_->now();
    guest.open_checks.erase(guest.open_checks.begin(), guest.open_checks.upper_bound(turns));
    if (std::exchange(guest.stage, Guest::Stage::Playing) == Guest::Stage::Playing) return;
    for (const INDEX player : guest.numbers) seats_.admit(player);
    notify(guest.title + " joined");
  }

  void take_mismatch(LinkId link, const Guest &guest, std::uint64_t turns) {
    if (const auto check = guest.open_checks.find(turns); check != guest.open_checks.end()) {
      ByteWriter message = begin_message(Message::State);
      message.raw(check->second->image.changes_since({}));
      messenger_->send(link, message);
    }
    dismiss(link, "its world differs from the host's");
  }

  void send_turn(LinkId link, Guest &guest, Message type, const ByteWriter &parts, const SharedState &state) {
    // The oldest are kept, since the first check that fails is the only one that is asked about.
    constexpr std::size_t kMostOpenChecks = 64;
    ByteWriter message = begin_message(type);
    message.varint(guest.acts_used);
    message.raw(parts.bytes());
    messenger_->send(link, message);
    guest.written_at = messenger_->now();
    if (guest.stage == Guest::Stage::Playing && !is_far_behind(guest)) guest.excused_at = guest.written_at;
    ++guest.turns_sent;
    if (state && guest.open_checks.size() < kMostOpenChecks)
      guest.open_checks.emplace(guest.turns_sent, state);
  }

  void send_tick(const TickInput &input, const SharedState &state) {
    ByteWriter parts;
    write_input(parts, input);
    if (state) parts.u64(state->hash);
    for (auto &[link, guest] : guests_) {
      guest.acts_used = guest.acts_received;
      if (guest.stage != Guest::Stage::Greeting) send_turn(link, guest, Message::Tick, parts, state);
    }
    messenger_->flush();
  }

  void send_starts() {
    std::vector<LinkId> due;
    // One that holds the game up can wait too, or a long rewind would pile up saves for it.
    for (const auto &[link, guest] : guests_)
      if (guest.owed != Guest::Owed::Nothing && !holds_up(guest)) due.push_back(link);
    if (due.empty()) return;
    std::vector<std::byte> bytes;
    SharedState state;
    try {
      bytes = save(timeline.world());
      state = std::make_shared<CheckedState>(timeline.world());
    } catch (const Error &error) {
      for (const LinkId link : due) dismiss(link, error.what());
      return;
    }
    const es::detail::SystemRoll systems = es::detail::system_roll(timeline.world().script_world());
    for (const LinkId link : due) {
      Guest &guest = guests_.at(link);
      ByteWriter parts;
      parts.u8(std::exchange(guest.owed, Guest::Owed::Nothing) == Guest::Owed::Rewind ? 1 : 0);
      parts.blob(std::string(guest.numbers.begin(), guest.numbers.end()));
      parts.u64(state->hash);
      parts.varint(systems.size());
      for (const auto &[name, runs] : systems) {
        parts.blob(name);
        parts.u8(runs ? 1 : 0);
      }
      parts.raw(as_text(bytes));
      send_turn(link, guest, Message::Start, parts, state);
    }
  }

  void watch_clock() {
    const Milliseconds now = messenger_->now();
    std::vector<std::pair<LinkId, std::string>> late;
    for (auto &[link, guest] : guests_) {
      const bool is_loading = guest.stage == Guest::Stage::Loading;
      const Milliseconds limit = is_loading ? options.join_timeout : options.timeout;
      const bool is_awaited = guest.stage != Guest::Stage::Playing || holds_up(guest);
      if (is_awaited && now - guest.excused_at >= limit) {
        late.emplace_back(link, (is_loading ? "it did not load the world in " : "it did not answer for ") +
                                    std::to_string(limit.count()) + " ms");
      } else if (guest.stage != Guest::Stage::Greeting && now - guest.written_at >= kHeartbeat) {
        messenger_->send(link, begin_message(Message::Alive));
        guest.written_at = now;
      }
    }
    for (const auto &[link, reason] : late) dismiss(link, reason);
  }

  /// Returns the guest's title.
  std::string forget(LinkId link) {
    const auto node = guests_.extract(link);
    for (const INDEX player : node.mapped().numbers) seats_.release(player);
    return node.mapped().title;
  }

  void dismiss(LinkId link, const std::string &reason) {
    ByteWriter message = begin_message(Message::Bye);
    message.raw(reason);
    messenger_->send(link, message);
    messenger_->close(link);
    notify(forget(link) + " was dropped: " + reason);
  }

  Seats seats_;
  std::optional<Messenger> messenger_;
  std::map<LinkId, Guest> guests_;
};

} // namespace

std::unique_ptr<Role> make_relay(World &world, std::unique_ptr<Transport> transport,
                                 const SessionOptions &options) {
  return std::make_unique<Relay>(world, std::move(transport), options);
}

} // namespace es::sync::detail
