#include "Button.h"
#include "SleepyGuard.h"
#include "door_entities.h"

#include <es/inspect.h>
#include <es/world.h>

#include <iostream>

int main() try {
  es::World world(door_entities);
  auto *guard = world.create<CSleepyGuard>();
  auto *door = world.create<CDoor>();
  auto *button = world.create<CButton>();
  door->m_penWatcher = guard;
  button->m_penTarget = door;
  guard->Initialize();
  door->Initialize();
  button->Initialize();

  // Three seconds, at 20 ticks a second.
  while (world.now() < 60) {
    if (world.now() == 10 || world.now() == 12) button->SendEvent(EPress());
    world.tick();
    // A waiting entity is plain data, so the host can ask what it waits for.
    if (world.now() == 15) std::cout << es::describe(*door);
  }
  return 0;
} catch (const es::Error &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
