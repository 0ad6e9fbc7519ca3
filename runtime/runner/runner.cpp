#include "runner.h"

#include "console_host.h"

#include <es/chrome_trace.h>
#include <es/inspect.h>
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
  Runner(const Catalog &catalog, const std::vector<std::string> &arguments) : catalog_(catalog) {
    for (const std::string &argument : arguments) {
      const std::size_t equals = argument.find('=');
      const std::string value = argument.substr(equals + 1);
      options_[argument.substr(0, equals)] = value;
      if (argument.starts_with("--assets=")) host_.asset_folders.emplace_back(value);
    }
    if (has("--stamp")) host_.stamp = [this] { return world_->now(); };
  }
  Runner(const Runner &) = delete;
  Runner &operator=(const Runner &) = delete;

  /// The trace ends with the last tick, not with what destructors print.
  ~Runner() { host_.muted = true; }

  void run() {
    world_.emplace(catalog_, world_options());
    if (has("--trace")) start_trace();
    world_->create(options_.at("--class"))->Initialize();
    // A minute of game time, so that a script which loops for ever still ends.
    constexpr std::int64_t kDefaultTicks = 1200;
    const std::int64_t ticks = has("--ticks") ? std::stoll(options_.at("--ticks")) : kDefaultTicks;
    for (std::int64_t count = 0; count < ticks && (has("--ticks") || !world_->idle()); ++count)
      world_->tick();
    if (has("--stacks"))
      for (const CEntity *entity : world_->entities()) std::fputs(describe(*entity).c_str(), stderr);
    trace_.reset();
    check_trace_file();
  }

private:
  bool has(const std::string &option) const { return options_.contains(option); }

  WorldOptions world_options() {
    const std::map<std::string, PrecachePolicy> policies{{"none", PrecachePolicy::None},
                                                         {"smart", PrecachePolicy::Smart},
                                                         {"all", PrecachePolicy::All},
                                                         {"paranoia", PrecachePolicy::Paranoia}};
    WorldOptions result;
    result.host = &host_;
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
  try {
    Runner(catalog, arguments).run();
    return 0;
  } catch (const Error &error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    for (const std::string &other : error.others()) std::fprintf(stderr, "error: %s\n", other.c_str());
    return 1;
  }
}

} // namespace es::detail
