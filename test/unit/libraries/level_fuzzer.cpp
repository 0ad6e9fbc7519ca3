// Takes the bytes as a level, and as each XML file that the level names.
#include "library_test_scripts_entities.h"

#include <es/checksum.h>
#include <es/level/load.h>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *data, std::size_t size) {
  struct : es::Host {
    void print(std::string_view /*text*/) override {}
  } host;
  const std::string text(data, data + size);
  es::World world(library_test_scripts_entities, {.host = &host});
  es::level::install(world, {.read_file = [&](const std::string &) { return std::string(text); }});
  const std::uint32_t before = es::checksum(world);
  try {
    if (text.starts_with('<'))
      es::level::load_dictionary(world, "fuzz.xml");
    else
      es::level::load_level_file(world, "fuzz.map");
  } catch (const es::Error &error) {
    if (es::checksum(world) != before || std::strchr(error.what(), ':') == nullptr) std::abort();
    return 0;
  }
  world.tick();
  return 0;
}
