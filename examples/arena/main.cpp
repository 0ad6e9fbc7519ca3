// Sets up a game as the command line asks. All that happens in it is in scripts/ and data/.
#include "arena_entities.h"
#include "bot.h"
#include "game.h"

#include "Player.h"

#include <es/level/load.h>
#include <es/sync/enet.h>

#include <charconv>
#include <map>

using namespace es::sync;

namespace {

constexpr const char *kUsage = R"(usage: arena [OPTION]...
  --host PORT     let a second player join, on this machine
  --join PORT     be that player
  --replay FILE   show a demo
  --record FILE   write a demo at the end
  --level FILE    play another level
  --bot TICKS     let the computer play, and without a display stop at this tick
Without a display and without --bot, it replays data/arena.demo.
)";

using Options = std::map<std::string, std::string>;

int number(const Options &options, const std::string &name) {
  const std::string &text = options.at(name);
  int value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || value < 0)
    throw es::Error(name + " takes a whole number, not '" + text + "'");
  return value;
}

void start(Game &game, const Options &options) {
  constexpr int kTenSeconds = 200;
  SessionOptions settings{.players = {"Blue"}, .rewind_ticks = kTenSeconds};
  settings.on_notice = [&game](const std::string &line) { game.print(line + "\n"); };
  if (options.contains("--replay")) {
    game.session = Session::replay(game.world, Demo::load_file(options.at("--replay")), settings);
  } else if (options.contains("--join")) {
    game.session = Session::join(game.world, EnetTransport::connect(number(options, "--join")),
                                 {.players = {"Mint"}, .predict_ticks = 4});
  } else {
    es::level::load_level_file(game.world,
                               options.contains("--level") ? options.at("--level") : ARENA_DATA "/arena.map");
    game.is_in_charge = true;
    std::unique_ptr<EnetTransport> transport =
        options.contains("--host") ? EnetTransport::listen(number(options, "--host")) : nullptr;
    if (transport) game.print("listening on port " + std::to_string(transport->port()) + "\n");
    game.session = transport ? Session::host(game.world, std::move(transport), settings)
                             : Session::local(game.world, settings);
  }
  constexpr int kTicksBetweenChecks = 50;
  if (options.contains("--record")) game.session->record(kTicksBetweenChecks);
}

/// As fast as it can. A host waits for its second player.
void play_unseen(Game &game, const Options &options) {
  constexpr std::chrono::milliseconds kPause(5);
  Session &session = *game.session;
  while (options.contains("--host") && session.peer_count() == 0) session.poll(kPause);
  const bool has_end = game.is_in_charge && game.is_played_by_bot;
  while (session.running() && (!has_end || session.tick() < number(options, "--bot")))
    if (session.step(bot_action(game.world, session.player())) == 0) session.poll(kPause);
}

void run(Options options) {
  Game game;
  game.world.add(arena_entities);
  es::level::install(game.world, {.root = ARENA_DATA});
  game.is_played_by_bot = options.contains("--bot");
  start(game, options);
#ifdef ARENA_HAS_WINDOW
  const bool was_shown = play_in_window(game);
#else
  const bool was_shown = false;
#endif
  if (!was_shown && !game.is_played_by_bot && !options.contains("--replay")) {
    if (!options.empty()) throw es::Error("there is no display; add --bot to play without one");
    std::cerr << "There is no display, so this is the recorded demo.\n";
    game.is_in_charge = false;
    start(game, options = {{"--replay", ARENA_DATA "/arena.demo"}});
  }
  if (!was_shown) play_unseen(game, options);
  if (options.contains("--record")) game.session->demo().save_file(options.at("--record"));
  for (const CPlayerEntity *player : players(game.world))
    std::cout << player->GetName() << ": " << dynamic_cast<const CPlayer &>(*player).m_ctKills << " kills\n";
  std::cout << "tick " << game.world.now() << ", checksum " << es::checksum(game.world) << '\n';
}

} // namespace

int main(int argc, char **argv) try {
  Options options;
  for (int at = 1; at < argc; at += 2) {
    if (at + 1 == argc || std::strstr(kUsage, ("  " + std::string(argv[at]) + " ").c_str()) == nullptr) {
      std::cerr << kUsage;
      return 2;
    }
    options[argv[at]] = argv[at + 1];
  }
  run(options);
} catch (const es::Error &error) {
  std::cerr << "error: " << error.what() << '\n';
  for (const std::string &other : error.others()) std::cerr << "error: " << other << '\n';
  return 1;
}
