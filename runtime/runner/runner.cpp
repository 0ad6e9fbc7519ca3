#include "runner.h"

#include "console_host.h"
#include "prompt.h"
#include "watched_run.h"

#include <es/checksum.h>
#include <es/chrome_trace.h>
#include <es/detail/watch_protocol.h>
#include <es/inspect.h>
#include <es/reload.h>
#include <es/saves.h>
#include <es/scene/host.h>
#include <es/world.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <map>
#include <optional>

namespace es::detail {
namespace {

class Runner {
public:
  Runner(const Catalog &catalog, const std::vector<std::string> &arguments, const LevelSupport &levels)
      : catalog_(catalog), levels_(levels) {
    for (const std::string &argument : arguments) {
      const std::size_t equals = argument.find('=');
      const std::string value = argument.substr(equals + 1);
      options_[argument.substr(0, equals)] = value;
      if (argument.starts_with("--assets=")) host_.asset_folders.push_back(to_path(value));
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
    add_libraries();
    if (has("--trace")) start_trace();
    if (has("--watch")) return run_watched();
    start();
    // A minute of game time, so that a script which loops for ever still ends.
    constexpr std::int64_t kDefaultTicks = 1200;
    const std::int64_t ticks = has("--ticks")     ? std::stoll(options_.at("--ticks"))
                               : has("--console") ? 0
                                                  : kDefaultTicks;
    for (std::int64_t count = 0; count < ticks && (has("--ticks") || !world_->idle()); ++count) tick();
    const bool succeeded = !has("--console") || run_console();
    finish();
    return host_.flush() && succeeded ? 0 : 1;
  }

private:
  bool has(const std::string &option) const { return options_.contains(option); }

  void add_libraries() {
    CShell &shell = shell::of(world_->script_world());
    scene::set_level_source(*world_, nullptr);
    if (levels_.install != nullptr) levels_.install(*world_, has("--allow-unknown"), has("--solid-brushes"));
    if (!has("--symbols")) return;
    world_->enter([&] {
      for (const std::string &problem : shell.LoadPersistentSymbols(options_.at("--symbols")))
        host_.warn(problem);
    });
  }

  void start() {
    if (has("--load")) return load_from(options_.at("--load"));
    if (has("--dictionary")) levels_.load_dictionary(*world_, options_.at("--dictionary"));
    if (has("--level"))
      levels_.load_level(*world_, options_.at("--level"));
    else
      world_->create(options_.at("--class"))->Initialize();
  }

  LoadOptions load_options() const {
    LoadOptions options;
    if (has("--on-lost-wait") && options_.at("--on-lost-wait") == "restart")
      options.on_lost_wait = [](CEntity &, const LostWait &) { return Recovery::RestartProcedure; };
    return options;
  }

  void load_from(const std::string &path) {
    for (const LoadNote &note : load_file(*world_, path, load_options()).notes)
      std::fprintf(stderr, "note: %s%s\n", note.message.c_str(),
                   note.count > 1 ? formatted(" (%zu times)", note.count).c_str() : "");
  }

  bool run_console() {
    shell::Console console(*world_);
    console.tick = [this] { tick(); };
    console.load_options = load_options();
    return run_prompt(console, *world_);
  }

  void tick() {
    if (has("--reload-every") && world_->now() % std::stoll(options_.at("--reload-every")) == 0) {
      // What the old entities print as they end, and the new ones as they are made, is no part of the trace.
      const ConsoleHost::Silence silence(host_);
      load(*world_, save(*world_));
    }
    world_->tick();
    if (has("--checksums"))
      std::fprintf(stderr, "tick %lld: %08x\n", static_cast<long long>(world_->now()), checksum(*world_));
  }

  /// A failing script does not end a watched run, since the next edit may mend it.
  int run_watched() {
    const std::string &folder = options_.at("--watch");
    WatchedRun watched(folder, *world_);
    // ecc renames a whole file into place, so there is nothing to wait for.
    Reloader scripts(*world_, folder + kScriptLibraryFile, {.load = load_options(), .settle_seconds = 0});
    start();
    bool succeeded = true;
    const std::int64_t ticks = has("--ticks") ? std::stoll(options_.at("--ticks")) : -1;
    for (std::int64_t count = 0; count != ticks && watched.await_tick(); ++count) {
      take_new_build(scripts, folder + kScriptLibraryFile);
      succeeded = attempt([&] { tick(); }) && succeeded;
    }
    finish();
    return host_.flush() && succeeded ? 0 : 1;
  }

  void take_new_build(Reloader &scripts, const std::string &path) {
    const ConsoleHost::Silence silence(host_);
    if (const std::optional<Reload> reload = scripts.poll())
      std::fprintf(stderr, "ecc%s\n", reload->message.substr(path.size()).c_str());
  }

  void finish() {
    if (has("--save")) save_file(*world_, options_.at("--save"));
    if (has("--symbols")) world_->enter([&] { _pShell->StorePersistentSymbols(options_.at("--symbols")); });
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
    if (has("--ticks-per-second")) result.ticks_per_second = std::stod(options_.at("--ticks-per-second"));
    return result;
  }

  void start_trace() {
    trace_file_.open(to_path(options_.at("--trace")));
    check_trace_file();
    trace_.emplace(*world_, trace_file_);
  }

  void check_trace_file() const {
    if (trace_file_.fail())
      throw Error(formatted("%s: cannot write the trace: %s", options_.at("--trace"), std::strerror(errno)));
  }

  const Catalog &catalog_;
  LevelSupport levels_;
  std::map<std::string, std::string> options_;
  ConsoleHost host_;
  std::optional<World> world_;
  std::ofstream trace_file_;
  std::optional<ChromeTrace> trace_;
};

} // namespace

int run_scripts(const Catalog &catalog, const std::vector<std::string> &arguments,
                const LevelSupport &levels) {
  int exit_code = 1;
  attempt([&] { exit_code = Runner(catalog, arguments, levels).run(); });
  return exit_code;
}

} // namespace es::detail
