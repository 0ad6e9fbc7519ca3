// The role whose inputs come from a host.
#include "input.h"
#include "messenger.h"
#include "protocol.h"
#include "role.h"

#include <algorithm>
#include <utility>

namespace es::sync::detail {
namespace {

class Peer final : public Role {
public:
  Peer(World &world, std::unique_ptr<Transport> transport, const SessionOptions &given)
      : Role(world, given), messenger_(std::move(transport), given.max_message_bytes, given) {}

  ~Peer() override { hang_up(); }

  int step(std::span<const CPlayerAction> actions) override { return serve({}, actions); }
  int poll(Milliseconds wait) override { return is_over_ ? 0 : serve(wait, std::nullopt); }
  bool running() const override { return !is_over_; }
  bool ready() const override { return turns_ > 0; }

private:
  using Actions = std::span<const CPlayerAction>;

  int serve(Milliseconds wait, std::optional<Actions> actions) {
    const std::uint64_t turns_before = turns_;
    ticks_run_ = 0;
    try {
      listen(std::min(wait, kHeartbeat));
    } catch (const Malformed &problem) {
      end();
      throw Error(std::string("a message from the host is malformed: ") + problem.what());
    } catch (...) {
      end();
      throw;
    }
    if (ready() && !is_over_ && !differing_ && (actions || turns_ != turns_before)) {
      report(actions);
      predict();
    }
    messenger_.flush();
    if (script_failure_) std::rethrow_exception(std::exchange(script_failure_, nullptr));
    return ticks_run_;
  }

  /// Whatever this throws ends the session.
  void listen(Milliseconds wait) {
    using Kind = Messenger::Item::Kind;
    for (int count = 0; count < kMostMessagesAtOnce && !is_over_ && !script_failure_; ++count) {
      const std::optional<Messenger::Item> item = messenger_.next(std::exchange(wait, {}));
      if (!item) break;
      if (link_ && item->link != *link_) continue;
      heard_at_ = messenger_.now();
      switch (item->kind) {
      case Kind::Opened: greet(item->link); break;
      case Kind::Message: take(ByteReader(item->text)); break;
      case Kind::Closed: fail(link_ ? "the link to the host was lost" : "the host cannot be reached");
      case Kind::Oversized: fail("the host sent too much: " + item->text + "; see max_message_bytes");
      }
    }
    if (!is_over_ && messenger_.now() - heard_at_ >= options.timeout)
      fail("the host did not answer for " + std::to_string(options.timeout.count()) + " ms");
  }

  void greet(LinkId link) {
    link_ = link;
    ByteWriter message = begin_message(Message::Hello);
    message.raw(kProtocolMark);
    message.u32(kProtocolVersion);
    message.varint(options.players.size());
    for (const std::string &name : options.players) message.blob(name);
    messenger_.send(link, message);
  }

  void take(ByteReader in) {
    const auto type = static_cast<Message>(in.u8());
    if (type == Message::Alive) return;
    if (type == Message::Bye) {
      if (!in.done() || differing_) fail("the host dropped this peer: " + printable(in.rest()));
      return end();
    }
    if (differing_) {
      if (type != Message::State) return;
      const std::vector<StateField> expected = StateImage().with_changes(in.rest()).fields();
      throw Desync("the host", timeline.tick(), last_agreed_,
                   first_difference(expected, differing_->image.fields()));
    }
    if (type != Message::Start && (type != Message::Tick || !ready()))
      throw Malformed("its type, " + std::to_string(static_cast<int>(type)) + ", is not expected");
    const std::uint64_t unused = acts_sent_ - in.at_most(acts_sent_, "the number of actions used");
    while (unused_acts_.size() > unused) unused_acts_.pop_front();
    if (type == Message::Start)
      take_start(in);
    else
      take_tick(in);
  }

  void take_start(ByteReader &in) {
    const bool is_rewind = in.u8() != 0;
    const std::string_view given = in.blob();
    if (given.size() != options.players.size()) throw Malformed("it has the wrong number of players");
    std::vector<INDEX> own;
    for (ByteReader list(given); !list.done();) own.push_back(list.u8());
    const std::uint64_t expected = in.u64();
    es::detail::SystemRoll systems;
    for (std::uint64_t left = in.varint(); left > 0; --left) {
      const std::string name(in.blob());
      systems[name] = in.u8() != 0;
    }
    try {
      timeline.load(as_bytes(in.rest()), is_rewind, &systems);
    } catch (const Error &error) {
      fail("the host's world cannot be loaded: " + printable(error.what()));
    }
    ++turns_;
    numbers = std::move(own);
    last_agreed_.reset();
    verify(std::make_shared<CheckedState>(timeline.world()), expected);
  }

  void take_tick(ByteReader &in) {
    TickInput input = read_input(in);
    const bool is_checked = !in.done();
    const std::uint64_t expected = is_checked ? in.u64() : 0;
    in.expect_end();
    script_failure_ = timeline.advance(input);
    ++turns_;
    ++ticks_run_;
    last_actions_ = std::move(input.actions);
    if (is_checked) verify(timeline.state(), expected);
  }

  void verify(SharedState state, std::uint64_t expected) {
    if (state->hash == expected) {
      last_agreed_ = timeline.tick();
      return;
    }
    differing_ = std::move(state);
    ByteWriter message = begin_message(Message::Mismatch);
    message.varint(turns_);
    messenger_.send(*link_, message);
  }

  void report(std::optional<Actions> actions) {
    ByteWriter message = begin_message(actions ? Message::Act : Message::Progress);
    message.varint(turns_);
    if (actions) {
      for (const CPlayerAction &action : *actions) write_action(message, action);
      ++acts_sent_;
      unused_acts_.emplace_back(actions->begin(), actions->end());
      if (std::ssize(unused_acts_) > options.predict_ticks) unused_acts_.pop_front();
    }
    messenger_.send(*link_, message);
  }

  /// Runs a tick for each action that the host has yet to use, and guesses that the others go on as they
  /// were.
  void predict() {
    timeline.drop_guesses();
    TickInput input{.actions = last_actions_};
    for (const std::vector<CPlayerAction> &own : unused_acts_) {
      for (TickInput::Action &entry : input.actions)
        if (const auto found = std::ranges::find(numbers, entry.player); found != numbers.end())
          entry.action = own[found - numbers.begin()];
      timeline.guess(input);
    }
  }

  /// If the worlds differ, that is the cause of whatever else has happened.
  [[noreturn]] void fail(const std::string &reason) const {
    if (differing_) throw Desync("the host", timeline.tick(), last_agreed_, std::nullopt);
    throw Error(reason);
  }

  void hang_up() {
    if (link_) messenger_.close(*link_);
    messenger_.flush();
  }

  void end() {
    is_over_ = true;
    hang_up();
    timeline.drop_guesses();
  }

  Messenger messenger_;
  std::optional<LinkId> link_;
  Milliseconds heard_at_{};
  bool is_over_ = false;
  std::uint64_t turns_ = 0;
  int ticks_run_ = 0;
  std::exception_ptr script_failure_;

  std::optional<std::int64_t> last_agreed_;
  /// The state that failed its check, while the host's is on its way.
  SharedState differing_;

  std::uint64_t acts_sent_ = 0;
  /// The newest, up to `predict_ticks`.
  std::deque<std::vector<CPlayerAction>> unused_acts_;
  std::vector<TickInput::Action> last_actions_;
};

} // namespace

std::unique_ptr<Role> make_peer(World &world, std::unique_ptr<Transport> transport,
                                const SessionOptions &options) {
  return std::make_unique<Peer>(world, std::move(transport), options);
}

} // namespace es::sync::detail
