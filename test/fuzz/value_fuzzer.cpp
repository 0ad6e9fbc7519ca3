// Takes the bytes as a save, as a mirror's update or as the text of a property, all full of nested values.
// What is refused must change nothing, and what is accepted must survive a save, a snapshot and its own text.
//
// docs/values.md states the limits of length and nesting. With libFuzzer's own limits of time and memory,
// they are what keeps a short input from unfolding into a huge value.
#include "Menagerie.h"

#include <es/properties.h>
#include <es/saves.h>
#include <es/shared/bytes.h>
#include <es/snapshot.h>
#include <es/sync/mirror.h>

#include <filesystem>
#include <fstream>

namespace {

/// The first byte of an input. Any other is the number of a property.
constexpr char kSave = 'S';
constexpr char kUpdate = 'U';

void require(bool condition, const char *what) {
  if (condition) return;
  std::fprintf(stderr, "%s\n", what);
  std::abort();
}

template <class Code> bool succeeds(const Code &code) {
  try {
    code();
    return true;
  } catch (const es::Error &) {
    return false;
  }
}

struct Zoo {
  Zoo() {
    world.add(zoo::Keeper::es_class);
    keeper = world.spawn<zoo::Keeper>(world.spawn<zoo::Keeper>());
  }

  es::World world;
  /// Until a load.
  zoo::Keeper *keeper = nullptr;
};

void check_round_trips(es::World &world) {
  // Once more than is needed, which lets go of destroyed entities that nothing holds now.
  es::load(world, es::save(world));
  const auto hash = es::state_hash(world);
  es::Snapshot snapshot;
  snapshot.take(world);
  snapshot.restore(world);
  require(es::state_hash(world) == hash, "a snapshot changed a value");
  es::load(world, es::save(world));
  require(es::state_hash(world) == hash, "a save changed a value");
}

/// Makes the length and the checksum right, so that damage gets past them.
std::string resealed(std::string save) {
  constexpr std::size_t kLengthOffset = 12;
  if (save.size() < kLengthOffset + 8) return save;
  es::detail::store_number(&save[kLengthOffset], save.size(), 4);
  es::detail::store_number(&save[save.size() - 4], es::detail::crc32({save.data(), save.size() - 4}), 4);
  return save;
}

void take_save(const std::string &save) {
  Zoo zoo;
  const auto before = es::state_hash(zoo.world);
  if (succeeds([&] { es::load(zoo.world, std::as_bytes(std::span(save))); }))
    return check_round_trips(zoo.world);
  require(es::state_hash(zoo.world) == before, "a refused save changed the world");
}

void take_update(std::string_view update) {
  es::World world;
  world.add(zoo::Keeper::es_class);
  es::sync::Mirror mirror(world);
  if (!succeeds([&] { mirror.apply(std::as_bytes(std::span(update))); }))
    return require(world.entities().empty(), "a refused update made an entity");
  mirror.interpolate(0.5F);
}

void take_text(const es::Property &property, std::string_view text) {
  Zoo zoo;
  const std::string before = es::get_text(*zoo.keeper, property);
  if (!succeeds([&] { es::set_text(*zoo.keeper, property, text); }))
    return require(es::get_text(*zoo.keeper, property) == before, "a refused text changed the value");
  const std::string printed = es::get_text(*zoo.keeper, property);
  es::set_text(*zoo.keeper, property, printed);
  require(es::get_text(*zoo.keeper, property) == printed, "a value's own text changed it");
  check_round_trips(zoo.world);
}

std::vector<std::string> sound_inputs() {
  Zoo zoo;
  const auto tagged = [](char kind, const std::vector<std::byte> &bytes) {
    return kind + std::string(reinterpret_cast<const char *>(bytes.data()), bytes.size());
  };
  std::vector<std::string> inputs{tagged(kSave, es::save(zoo.world)),
                                  tagged(kUpdate, es::sync::NetworkedState(zoo.world).changes_since())};
  char number = 0;
  for (const es::Property &property : zoo::Keeper::es_class.properties)
    inputs.push_back(number++ + es::get_text(*zoo.keeper, property));
  // As deep as a value may be.
  std::string deep = "{}";
  for (int level = 0; level < 63; ++level) deep = "{inner = [" + deep + "]}";
  es::set_text(*zoo.keeper, zoo::Keeper::es_class.properties.front(), deep);
  inputs.push_back('\0' + deep);
  inputs.push_back(tagged(kSave, es::save(zoo.world)));
  return inputs;
}

} // namespace

/// Writes the first inputs, so that they always fit the script and the formats.
extern "C" int LLVMFuzzerInitialize(int * /*count*/, char *** /*arguments*/) {
  std::filesystem::create_directories("value_corpus");
  int number = 0;
  for (const std::string &input : sound_inputs())
    std::ofstream("value_corpus/sound" + std::to_string(number++), std::ios::binary) << input;
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *data, std::size_t size) {
  if (size == 0) return 0;
  const std::string rest(data + 1, data + size);
  const std::span<const es::Property> properties = zoo::Keeper::es_class.properties;
  if (data[0] == kSave)
    take_save(resealed(rest));
  else if (data[0] == kUpdate)
    take_update(rest);
  else
    take_text(properties[data[0] % properties.size()], rest);
  return 0;
}
