// Takes the paths of the three editions. GoogleTest is left out, so that this builds wherever the runtime
// does.
#include "Machine.h"
#include "reload_tests_entities.h"

#include <es/properties.h>
#include <es/reload.h>
#include <es/result.h>
#include <es/shell.h>
#include <es/snapshot.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#define CHECK(condition) check(static_cast<bool>(condition), #condition, __LINE__)

namespace {

namespace fs = std::filesystem;

int libraries = 0;

void check(bool holds, const char *text, int line) {
  if (holds) return;
  std::fprintf(stderr, "main.cpp:%d: %s\n", line, text);
  std::fflush(stdout);
  std::_Exit(1);
}

bool has(const std::string &text, const char *part) {
  if (text.find(part) != std::string::npos) return true;
  std::fprintf(stderr, "the text is: %s\n", text.c_str());
  return false;
}

std::string read(const char *path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

std::size_t bytes_in_use() {
#ifdef __GLIBC__
  return mallinfo2().uordblks;
#else
  return 0;
#endif
}

struct Game {
  explicit Game(const std::string &bytes) {
    fs::remove_all(folder);
    fs::create_directory(folder);
    world.set_context(&probe);
    CHECK(has(es::attempt([&] { scripts.emplace(world, path); }).message(), "cannot load the scripts"));
    install(bytes);
    scripts.emplace(world, path, es::ReloadOptions{.settle_seconds = 0});
    world.create("Counter")->Initialize();
  }

  /// In place, as a linker does.
  void install(const std::string &bytes) {
    std::ofstream(path, std::ios::binary) << bytes;
    fs::last_write_time(path, fs::last_write_time(path) + std::chrono::seconds(2 * ++builds));
  }
  es::Reload take(const std::string &bytes) {
    install(bytes);
    const std::optional<es::Reload> outcome = scripts->poll();
    CHECK(outcome);
    CHECK(!scripts->poll());
    return outcome.value_or(es::Reload());
  }
  /// The local and the property must both have counted every tick.
  void expect_tick(const std::string &word, INDEX edition) {
    world.tick();
    const std::string count = " " + std::to_string(world.now());
    CHECK(has(probe.said, (word + count + count).c_str()));
    world.enter([&] { CHECK(_pShell->GetINDEX("edition") == edition); });
    CHECK(errors.empty());
  }
  std::ptrdiff_t file_count() const { return std::distance(fs::directory_iterator(folder), {}); }

  fs::path folder = "reloaded";
  std::string path = "reloaded/scripts.module";
  int builds = 0;
  Probe probe;
  std::vector<std::string> errors;
  es::World world{reload_tests_entities,
                  {.on_error = [this](const es::Error &error) { errors.emplace_back(error.what()); }}};
  std::optional<es::Reloader> scripts;
};

void carries_the_world_on(const std::string &first, const std::string &second) {
  Game game(first);
  CHECK(!game.scripts->poll());
  game.expect_tick("first", 1);
  const auto pace = [&]() -> const es::Property & { return *es::find_property(*game.world.find(1), "pace"); };
  es::set(*game.world.find(1), pace(), 2.0F);
  game.world.enter([] { _pShell->SetFLOAT("volume", 5); });
  es::Snapshot snapshot;
  snapshot.take(game.world);

  const es::Reload reload = game.take(second);
  CHECK(has(reload.message, "reloaded\n") && has(reload.message, "note") && reload.succeeded);
  game.expect_tick("second", 2);
  CHECK(game.probe.reloads == 1 && libraries == 1);
  CHECK(es::get<float>(*game.world.find(1), pace()) == 2);
  game.world.enter([] { CHECK(_pShell->GetFLOAT("volume") == 5); });
  CHECK(!es::attempt([&] { snapshot.restore(game.world); }));
}

void keeps_the_old_code(const std::string &first, const std::string &unfit) {
  Game game(first);
  game.expect_tick("first", 1);
  const CEntity *before = game.world.find(1);
  CHECK(has(game.take(unfit).message, "cannot reload, so the old code goes on: "));
  for (const std::string &broken : {std::string(), std::string(5000, 'x'), first.substr(0, 3000)})
    CHECK(!game.take(broken).succeeded);
  fs::remove(game.path);
  CHECK(!game.scripts->poll());
  game.world.enter([&] { CHECK(!game.scripts->reload().succeeded); });
  game.expect_tick("first", 1);
  CHECK(game.world.find(1) == before && game.probe.reloads == 0 && libraries == 1 && game.file_count() == 1);
  CHECK(game.take(first).succeeded);
  game.expect_tick("first", 1);
}

void waits_for_a_slow_linker(const std::string &first) {
  Game game(first);
  es::World world(reload_tests_entities);
  es::Reloader patient(world, game.path, {.settle_seconds = 1e6});
  game.install(first);
  CHECK(!patient.poll() && !patient.poll());
  CHECK(patient.reload().succeeded);
}

void survives_script_errors(const std::string &first) {
  Game game(first);
  game.world.find(1)->SendEvent(Poke());
  game.world.tick();
  CHECK(game.errors.size() == 2 && game.probe.guards == 0);
  CHECK(has(game.errors[0], "Counter #1, in Main: a null es::Ref was used"));
  CHECK(has(game.errors[1], "Counter #1, in Fuse: the fuse has blown"));
  game.errors.clear();
  game.expect_tick("first", 1);
}

void code_stays_while_it_is_needed(const std::string &first, const std::string &second) {
  CEntityPointer kept;
  {
    Game game(first);
    kept = game.world.find(1);
    CHECK(game.take(second).succeeded && libraries == 2);
    kept = game.world.find(1);
    CHECK(libraries == 1);
    game.scripts.reset();
    game.expect_tick("second", 2);
  }
  CHECK((kept->GetFlags() & ENF_DELETED) != 0);
}

void a_hundred_reloads_leak_nothing(const std::string &first, const std::string &second) {
  Game game(first);
  const auto reload = [&](int times) {
    for (int turn = 0; turn < times; ++turn) {
      CHECK(game.take(turn % 2 == 0 ? second : first).succeeded);
      game.expect_tick(turn % 2 == 0 ? "second" : "first", 2 - (turn % 2));
    }
    return static_cast<std::ptrdiff_t>(bytes_in_use());
  };
  // The least that can leak is 32 bytes a time.
  const std::ptrdiff_t before = reload(10);
  const std::ptrdiff_t growth = reload(100) - before;
  std::printf("100 reloads took %td more bytes\n", growth);
  CHECK(growth < 1600 && libraries == 1 && game.file_count() == 2);
}

} // namespace

void count_libraries(int change) { libraries += change; }

int main(int argc, char **argv) {
  CHECK(argc == 4);
  const std::string first = read(argv[1]);
  const std::string second = read(argv[2]);
  carries_the_world_on(first, second);
  keeps_the_old_code(first, read(argv[3]));
  waits_for_a_slow_linker(first);
  survives_script_errors(first);
  code_stays_while_it_is_needed(first, second);
  a_hundred_reloads_leak_nothing(first, second);
  CHECK(libraries == 0);
  std::puts("all reloads went well");
}
