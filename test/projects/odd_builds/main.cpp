#include "Flag.h"
#include "Mill.h"
#include "Vent.h"
#include "app_entities.h"
#include "hidden_entities.h"

#include <es/properties.h>
#include <es/world.h>

// The other libraries come after ours here, and before them in macros.cpp.
#include <X11/Xlib.h>
#define PI 3.14159265358979323846f

int main() {
  es::World world(app_entities, {.precache = es::PrecachePolicy::Off});
  world.add(hidden_entities);
  const es::Ref<Flag> flag = world.spawn<Flag>("Flag");
  world.spawn<Vent>();
  world.spawn<Mill>();
  for (const char *name : {"Dial", "Cheats"}) world.create(name)->Initialize();
  world.tick();
  std::printf("%g\n", es::get<float>(*flag, *es::find_property(*flag, "height")));
}
