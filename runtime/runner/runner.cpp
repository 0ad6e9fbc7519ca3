#include "runner.h"

#include "console_host.h"
#include "watched_run.h"

#include <es/chrome_trace.h>
#include <es/inspect.h>
#include <es/saves.h>
#include <es/world.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <map>
#include <optional>

namespace es::detail {
namespace {

/// Returns whether the code ran without an error, and prints it if not.
template <class Code> bool attempt(const Code &code) {
  try {
    code();
    return true;
  } catch (const Error &error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    for (const std::string &other : error.others()) std::fprintf(stderr, "error: %s\n", other.c_str());
    return false;
  }
}

class Runner {
public:
  Runner(const Catalog &catalog, const std::vector<std::string> &arguments) : catalog_(catalog) {
    for (const std::string &argument : arguments) {
      const std::size_t equals = argument.find('=');
      const std::string value = argument.substr(equals + 1);
      options_[argument.substr(0, equals)] = value;
      if (argument.starts_with("--assets=")) host_.asset_folders.emplace_back(value);
    }
    // The scripts' clock, which during a load is already the saved one.
    if (has("--stamp")) host_.stamp = &CTimer::TickCount;
  }
  Runner(const Runner &) = delete;
  Runner &operator=(const Runner &) = delete;

  /// The trace ends with the last tick, not with what destructors print.
  ~Runner() { host_.muted = true; }

  /// Returns the exit code.
  int run() {
    world_.emplace(catalog_, world_options());
    if (has("--trace")) start_trace();
    if (has("--watch")) return run_watched();
    start();
    // A minute of game time, so that a script which loops for ever still ends.
    constexpr std::int64_t kDefaultTicks = 1200;
    const std::int64_t ticks = has("--ticks") ? std::stoll(options_.at("--ticks")) : kDefaultTicks;
    for (std::int64_t count = 0; count < ticks && (has("--ticks") || !world_->idle()); ++count) tick();
    finish();
    return 0;
  }

private:
  bool has(const std::string &option) const { return options_.contains(option); }

  void start() {
    if (has("--load"))
      load_from(options_.at("--load"));
    else
      world_->create(options_.at("--class"))->Initialize();
  }

  void load_from(const std::string &path) {
    LoadOptions options;
    if (has("--on-lost-wait") && options_.at("--on-lost-wait") == "restart")
      options.on_lost_wait = [](CEntity &, const LostWait &) { return Recovery::RestartProcedure; };
    for (const LoadNote &note : load_file(*world_, path, options).notes)
      std::fprintf(stderr, "note: %s%s\n", note.message.c_str(),
                   note.count > 1 ? formatted(" (%zu times)", note.count).c_str() : "");
  }

  void tick() {
    if (has("--reload-every") && world_->now() % std::stoll(options_.at("--reload-every")) == 0) {
      // What the old entities print as they end, and the new ones as they are made, is no part of the trace.
      const ConsoleHost::Silence silence(host_);
      load(*world_, save(*world_));
    }
    world_->tick();
  }

  /// A failing script does not end a watched run, since the next edit may mend it.
  int run_watched() {
    WatchedRun watched(options_.at("--watch"), *world_);
    if (!watched.is_continued()) {
      start();
      if (has("--ticks")) watched.end_after(std::stoll(options_.at("--ticks")));
    } else if (!attempt([&] { load_from(watched.save_path()); })) {
      return kExitLoadRefused;
    }
    while (watched.await_tick()) {
      if (watched.take_handover_request() && attempt([&] { watched.hand_over(); })) return kExitHandedOver;
      if (!attempt([&] { tick(); })) watched.note_failure();
    }
    finish();
    return watched.has_failed() ? 1 : 0;
  }

  void finish() {
    if (has("--save")) save_file(*world_, options_.at("--save"));
    if (has("--stacks"))
      for (const CEntity *entity : world_->entities()) std::fputs(describe(*entity).c_str(), stderr);
    trace_.reset();
    check_trace_file();
  }

  WorldOptions world_options() {
    const std::map<std::string, PrecachePolicy> policies{{"none", PrecachePolicy::None},
                                                         {"smart", PrecachePolicy::Smart},
                                                         {"all", PrecachePolicy::All},
                                                         {"paranoia", PrecachePolicy::Paranoia}};
    WorldOptions result;
    result.host = &host_;
    result.file_root = ".";
    if (has("--precache")) result.precache = policies.at(options_.at("--precache"));
    if (has("--budget")) result.budget = std::stoll(options_.at("--budget"));
    return result;
  }

  void start_trace() {
    trace_file_.open(options_.at("--trace"));
    check_trace_file();
    trace_.emplace(*world_, trace_file_);
  }

  void check_trace_file() const {
    if (trace_file_.fail())
      throw Error(formatted("%s: cannot write the trace: %s", options_.at("--trace"), std::strerror(errno)));
  }

  const Catalog &catalog_;
  std::map<std::string, std::string> options_;
  ConsoleHost host_;
  std::optional<World> world_;
  std::ofstream trace_file_;
  std::optional<ChromeTrace> trace_;
};

} // namespace

int run_scripts(const Catalog &catalog, const std::vector<std::string> &arguments) {
  int exit_code = 1;
  attempt([&] { exit_code = Runner(catalog, arguments).run(); });
  return exit_code;
}

} // namespace es::detail
