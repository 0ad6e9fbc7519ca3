#include "load_fuzzer.h"

#include "../../../runtime/shared/include/es/shared/bytes.h"
#include "Crate.h"
#include "Heir.h"
#include "Keeper.h"
#include "Tagged.h"

#include <es/saves.h>

namespace {

class QuietHost : public es::Host {
public:
  void print(std::string_view /*text*/) override {}
  void warn(std::string_view /*message*/) override {}
};

void require(bool condition, const char *what) {
  if (condition) return;
  std::fprintf(stderr, "%s\n", what);
  std::abort();
}

bool exercise(const es::EntityClass &type, std::span<const std::byte> save) {
  QuietHost host;
  es::World world({.host = &host});
  world.add(CCrate::es_class);
  world.add(Tagged::es_trait);
  world.create(type)->Initialize();
  const std::vector<std::byte> before = es::save(world);
  try {
    es::load(world, save, {[](CEntity &, const es::LostWait &) { return es::Recovery::RestartProcedure; }});
  } catch (const es::Error &) {
    require(es::save(world) == before, "a failed load changed the world");
    return false;
  }
  // One more round lets go of destroyed entities that only an unsaved member held.
  es::load(world, es::save(world));
  const std::vector<std::byte> settled = es::save(world);
  es::load(world, settled);
  require(es::save(world).size() <= settled.size(), "a world grew by being saved and loaded");
  try {
    for (int tick = 0; tick < 3; ++tick) world.tick();
  } catch (const es::Error &) { // NOLINT(bugprone-empty-catch): a script may well fail on such values.
  }
  return true;
}

} // namespace

void reseal(std::vector<std::byte> &save) {
  constexpr std::size_t kLengthOffset = 12;
  if (save.size() < kLengthOffset + 8) return;
  const auto put = [&](std::size_t at, std::size_t number) {
    for (std::size_t byte = 0; byte < 4; ++byte)
      save[at + byte] = static_cast<std::byte>(number >> (8 * byte));
  };
  put(kLengthOffset, save.size());
  put(save.size() - 4, es::detail::crc32({reinterpret_cast<const char *>(save.data()), save.size() - 4}));
}

bool exercise_loader(std::span<const std::byte> input) {
  std::vector<std::byte> save(input.begin(), input.end());
  reseal(save);
  exercise(CHeir::es_class, save);
  return exercise(CKeeper::es_class, save);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *data, std::size_t size) {
  exercise_loader(std::as_bytes(std::span(data, size)));
  return 0;
}
