#include <es/reload.h>

#include "platform.h"
#include "script_library.h"

#include <es/result.h>
#include <es/shared/paths.h>
#include <es/shared/reloading.h>

#include <chrono>
#include <utility>

namespace es {

using detail::ScriptLibrary;

struct Reloader::State {
  using Clock = std::chrono::steady_clock;
  using Stamp = std::optional<detail::platform::FileStamp>;

  World &world;
  std::string path;
  ReloadOptions options;
  std::shared_ptr<const ScriptLibrary> library{};
  /// Of the latest build that was loaded or refused.
  Stamp tried{};
  Stamp seen{};
  Clock::time_point seen_since{};

  std::shared_ptr<const ScriptLibrary> open() {
    tried = seen = detail::platform::stamp_of(detail::to_path(path));
    return std::make_shared<const ScriptLibrary>(detail::to_path(path));
  }
};

Reloader::Reloader(World &world, std::string path, ReloadOptions options)
    : state_(new State{world, std::move(path), std::move(options)}) {
  const Result<> loaded = attempt([&] {
    ScriptLibrary::remove_leftovers(detail::to_path(state_->path));
    state_->library = state_->open();
    detail::add_code(world, {state_->library->catalog(), state_->library});
  });
  if (!loaded) throw Error(state_->path + ": cannot load the scripts: " + loaded.message());
}

Reloader::~Reloader() = default;

std::optional<Reload> Reloader::poll() {
  const State::Stamp stamp = detail::platform::stamp_of(detail::to_path(state_->path));
  const State::Clock::time_point now = State::Clock::now();
  if (std::exchange(state_->seen, stamp) != stamp) state_->seen_since = now;
  // A linker that fails removes the file.
  if (!stamp || stamp == state_->tried) return std::nullopt;
  // One that is slow may leave it half written for a while, which is not worth a message.
  constexpr double kPatience = 50;
  const double rested = std::chrono::duration<double>(now - state_->seen_since).count();
  const double settle = state_->options.settle_seconds;
  if (rested < settle ||
      (rested < kPatience * settle && ScriptLibrary::is_unfinished(detail::to_path(state_->path))))
    return std::nullopt;
  return reload();
}

Reload Reloader::reload() {
  const Result<LoadReport> report = attempt([&] {
    const std::shared_ptr<const ScriptLibrary> next = state_->open();
    const ScriptLibrary &old = *state_->library;
    const auto is_old = [&old](const void *address) { return old.contains(address); };
    LoadReport notes =
        detail::change_code(state_->world, {next->catalog(), next, &old, is_old}, state_->options.load);
    state_->library = next;
    return notes;
  });
  if (!report)
    return {false, state_->path + ": cannot reload, so the old code goes on: " + report.message(), {}};
  std::string message = state_->path + ": reloaded";
  for (const LoadNote &note : report->notes) message += "\n  " + note.message;
  return {true, message, *report};
}

} // namespace es
