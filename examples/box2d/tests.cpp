#include "Yard.h"
#include "crates_tests_entities.h"

#include <es/saves.h>
#include <es/snapshot.h>
#include <es/testing.h>

#define CHECK(condition) ((condition) ? void() : throw es::Error("failed: " #condition))

namespace {

void a_hit_slows_the_game_for_a_while(es::test::Trial &trial) {
  Engine engine;
  engine.world().add(crates_tests_entities);
  es::test::Driver game(engine.world(), trial);
  const auto yard = game.spawn<Yard>();
  CHECK(game.run_until([&] { return yard->smashed == 1; }));
  CHECK(game.sent<Smashed>().size() == 1 && game.sent<Smashed>()[0].receiver == yard.id());
  game.run(1);
  CHECK(engine.pacer().speed() == 0.25);
  game.run_seconds(0.3);
  CHECK(engine.pacer().speed() == 1);
}

void bodies_survive_a_quickload_and_a_rollback() {
  Engine engine;
  engine.world().add(crates_tests_entities);
  es::test::Driver game(engine.world());
  game.spawn<Ground>();
  const auto shot = game.spawn<Shot>(glm::vec2(3, 12));
  game.run(30);
  const std::vector<std::byte> quick = es::save(engine.world());
  es::Snapshot snapshot;
  snapshot.take(engine.world());
  game.run(30);
  const glm::vec2 later = shot->position;

  game.spawn<Shot>(glm::vec2(-3, 12));
  snapshot.restore(engine.world());
  CHECK(engine.body_count() == 2 && shot->position != later);
  game.run(30);
  CHECK(shot->position == later);

  CHECK(game.run_until([&] { return !shot; }) && engine.body_count() == 1);
  es::load(engine.world(), quick);
  game.run(30);
  CHECK(engine.body_count() == 2 && shot->position == later);
}

} // namespace

int main() {
  int failures = 0;
  for (const es::Result<> &result : {es::test::check_with_saves(a_hit_slows_the_game_for_a_while),
                                     es::attempt([] { bodies_survive_a_quickload_and_a_rollback(); })}) {
    std::puts(result ? "passed" : result.message());
    failures += result ? 0 : 1;
  }
  return failures;
}
