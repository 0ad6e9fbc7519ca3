#include "engine.h"
#include "terminal.h"

#include <es/reload.h>
#include <es/result.h>

#include <chrono>
#include <thread>

namespace {

void play_frame(Engine &engine, char key, double seconds) {
  if (key == 's') {
    es::save_file(engine.world(), "quick.sav");
    engine.message = "saved";
  } else if (key == 'l') {
    es::load_file(engine.world(), "quick.sav");
    engine.message = "loaded, with " + std::to_string(engine.body_count()) + " bodies";
  }
  for (int due = engine.pacer().advance(seconds); due > 0; --due) engine.world().tick();
}

} // namespace

int main() try {
  using Clock = std::chrono::steady_clock;
  Engine engine;
  es::Reloader scripts(engine.world(), SCRIPTS, {.settle_seconds = 0.02});
  engine.world().create("Yard")->Initialize();

  Terminal terminal;
  Clock::time_point last = Clock::now();
  for (char key = 0; key != 'q'; key = Terminal::key()) {
    const Clock::time_point now = Clock::now();
    const double seconds = std::chrono::duration<double>(now - std::exchange(last, now)).count();
    // A script's error does not end the game, since the next build may mend it.
    if (const es::Result<> frame = es::attempt([&] { play_frame(engine, key, seconds); }); !frame)
      engine.message = frame.message();
    if (const std::optional<es::Reload> reload = scripts.poll()) engine.message = reload->message;
    terminal.draw(engine.sprites(), engine.message);
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
} catch (const es::Error &error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
