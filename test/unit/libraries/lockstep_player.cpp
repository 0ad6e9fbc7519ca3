// One process of the lockstep test, on loopback, and the recorder of the demo that compares compilers.
//
//   lockstep_player host TICKS | join PORT NAME | record FILE | replay FILE
#include "library_test_scripts_entities.h"
#include "track.h"

#include <es/sync/enet.h>
#include <es/sync/session.h>

#include <array>
#include <iostream>

using namespace es::sync;
using namespace std::chrono_literals;

namespace {

/// The first peer plays from the start, and the second from when the host has run half of its ticks.
void host(es::World &world, std::int64_t ticks) {
  std::unique_ptr<EnetTransport> transport = EnetTransport::listen(0);
  std::cout << transport->address() << ' ' << transport->port() << std::endl;
  Session session = Session::host(world, std::move(transport), {.players = {"host"}, .timeout = 60s});
  while (world.now() < ticks) {
    const std::size_t wanted = world.now() < ticks / 2 ? 1 : 2;
    if (world.now() == ticks / 2 && session.peer_count() < wanted) std::cout << "halfway" << std::endl;
    while (session.peer_count() < wanted && world.now() % (ticks / 2) == 0) session.poll(10ms);
    if (session.step(action_for(0, world.now())) == 0) session.poll(10ms);
  }
}

void join(es::World &world, int port, const std::string &name) {
  Session session = Session::join(world, EnetTransport::connect(port), {.players = {name}, .timeout = 60s});
  while (session.running())
    if (session.poll(10ms) > 0) session.step(action_for(static_cast<int>(name.size()), world.now()));
}

void record(es::World &world, const std::string &path) {
  Session session = Session::local(world, {.players = {"one", "two", "three"}});
  session.record(50);
  for (int tick = 0; tick < 2000; ++tick)
    session.step(std::array{action_for(0, tick), action_for(1, tick), action_for(2, tick)});
  session.demo().save_file(path);
}

} // namespace

int main(int argc, char **argv) try {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  const std::string &role = arguments.at(0);
  es::World world(library_test_scripts_entities);
  if (role == "host" || role == "record") build_track(world);
  if (role == "host") host(world, std::stoll(arguments.at(1)));
  if (role == "join") join(world, std::stoi(arguments.at(1)), arguments.at(2));
  if (role == "record") record(world, arguments.at(1));
  if (role == "replay")
    for (Session session = Session::replay(world, Demo::load_file(arguments.at(1))); session.running();)
      session.step();
  std::cout << "tick " << world.now() << ", " << players(world).size() << " players, checksum "
            << es::checksum(world) << '\n';
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
