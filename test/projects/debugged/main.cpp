#include "Fight.h"

#include <es/world.h>

int main() {
  es::World world;
  const es::Ref<game::Director> director = world.spawn<game::Director>();
  while (!world.idle()) world.tick();
}
