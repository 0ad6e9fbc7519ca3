#include "input.h"
#include "role.h"

namespace es::sync {
namespace {

using es::detail::formatted;

void require_at_least(std::int64_t value, std::int64_t least, const char *name) {
  if (value < least)
    throw Error(name + (" must be at least " + std::to_string(least) + ", not " + std::to_string(value)));
}

SessionOptions checked(const SessionOptions &options) {
  if (options.players.size() > kMostLocalPlayers)
    throw Error(formatted("one machine can have at most %zu players", kMostLocalPlayers));
  for (const std::string &name : options.players) detail::check_name(name);
  require_at_least(options.max_players, std::ssize(options.players), "max_players");
  if (options.max_players > kMostPlayers)
    throw Error(formatted("max_players can be at most %d", kMostPlayers));
  require_at_least(options.max_lag, 1, "max_lag");
  require_at_least(options.check_every, 0, "check_every");
  require_at_least(options.rewind_ticks, 0, "rewind_ticks");
  require_at_least(options.predict_ticks, 0, "predict_ticks");
  require_at_least(options.timeout.count(), 1, "timeout");
  require_at_least(options.join_timeout.count(), 1, "join_timeout");
  return options;
}

std::unique_ptr<Transport> checked(std::unique_ptr<Transport> transport) {
  if (!transport) throw Error("the transport is null");
  return transport;
}

std::string describe_desync(std::string_view source, std::int64_t tick,
                            std::optional<std::int64_t> last_agreed,
                            const std::optional<StateDifference> &difference) {
  std::string text = "the world differs from " + std::string(source) + " at tick " + std::to_string(tick);
  if (!last_agreed)
    text += ", its start";
  else if (*last_agreed != tick - 1)
    text += ", and last agreed at tick " + std::to_string(*last_agreed);
  return difference ? text + ": " + detail::printable(difference->message()) : text;
}

} // namespace

Desync::Desync(std::string_view source, std::int64_t tick, std::optional<std::int64_t> last_agreed,
               std::optional<StateDifference> difference)
    : Error(describe_desync(source, tick, last_agreed, difference)), tick_(tick), last_agreed_(last_agreed),
      difference_(std::move(difference)) {}

Session Session::local(World &world, const SessionOptions &options) {
  return Session(detail::make_relay(world, nullptr, checked(options)));
}

Session Session::host(World &world, std::unique_ptr<Transport> transport, const SessionOptions &options) {
  return Session(detail::make_relay(world, checked(std::move(transport)), checked(options)));
}

Session Session::join(World &world, std::unique_ptr<Transport> transport, const SessionOptions &options) {
  return Session(detail::make_peer(world, checked(std::move(transport)), checked(options)));
}

Session Session::replay(World &world, const Demo &demo, const SessionOptions &options) {
  return Session(detail::make_playback(world, demo, checked(options)));
}

Session::Session(std::unique_ptr<detail::Role> role) : role_(std::move(role)) {}
Session::Session(Session &&) noexcept = default;
Session &Session::operator=(Session &&) noexcept = default;
Session::~Session() = default;

int Session::step(std::span<const CPlayerAction> actions) {
  if (!running()) return 0;
  std::vector<CPlayerAction> own(actions.begin(), actions.end());
  own.resize(role_->options.players.size());
  for (const CPlayerAction &action : own) detail::check_action(action);
  if (ready()) role_->timeline.require_untouched();
  return role_->step(own);
}

int Session::poll(std::chrono::milliseconds wait) {
  if (running() && ready()) role_->timeline.require_untouched();
  return role_->poll(std::max(wait, {}));
}

bool Session::running() const { return role_->running(); }

bool Session::ready() const { return role_->ready(); }

std::int64_t Session::tick() const { return role_->timeline.tick(); }

CPlayerEntity *Session::player(std::size_t index) const {
  return index < role_->numbers.size() ? find_player(role_->timeline.world(), role_->numbers[index])
                                       : nullptr;
}

std::size_t Session::peer_count() const { return role_->peer_count(); }

void Session::record(int check_every) { record(DemoKind::Full, check_every); }

void Session::record(DemoKind kind, int check_every) {
  require_at_least(check_every, 0, "check_every");
  if (ready()) role_->timeline.require_untouched();
  role_->timeline.record({check_every, kind}, ready());
}

Demo Session::demo() const { return role_->timeline.demo(); }

std::int64_t Session::rewind(std::int64_t ticks) {
  require_at_least(ticks, 0, "the ticks to rewind");
  return role_->rewind(ticks);
}

void Session::resync() { role_->resync(); }

bool Session::drop(INDEX player, const std::string &reason) { return role_->drop(player, reason); }

} // namespace es::sync
