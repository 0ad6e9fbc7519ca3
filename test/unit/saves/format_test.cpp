// The bytes of a save: old versions, damage and files.
#include "fixture.h"
#include "load_fuzzer.h"
#include <es/shared/bytes.h>

#include <fstream>
#include <random>

namespace {

namespace fs = std::filesystem;

Bytes sample() {
  Stage stage;
  stage.populate();
  return es::save(stage.world);
}

Bytes with_chunk(Bytes save, std::string_view chunk) {
  const auto bytes = std::as_bytes(std::span(chunk));
  save.insert(save.end() - 4, bytes.begin(), bytes.end());
  reseal(save);
  return save;
}

TEST(Format, EveryVersionLoadsAndGoesOn) {
  for (std::uint32_t version = 1; version <= es::kSaveFormatVersion; ++version) {
    Stage original;
    original.populate();
    Stage loaded;
    EXPECT_TRUE(
        es::load_file(loaded.world, VERSIONS_DIR "/" + std::to_string(version) + ".sav").notes.empty());
    EXPECT_EQ(loaded.keeper(1).m_fnmFile, "Levels\\One.wld");
    EXPECT_EQ(loaded.keeper(1).m_strOwn, "own");
    EXPECT_EQ(loaded.run(500), original.run(500));
    EXPECT_EQ(es::save(loaded.world), es::save(original.world));
  }
}

TEST(Format, TheChecksumIsTheUsualCrc32) { EXPECT_EQ(es::detail::crc32("123456789"), 0xCBF43926); }

TEST(Format, EveryTruncationAndEveryChangedByteIsRefused) {
  const Bytes good = sample();
  Stage stage;
  stage.populate();
  for (std::size_t at = 1; at < good.size(); ++at) {
    EXPECT_FAILS(es::load(stage.world, std::span(good).first(at)), "the save is truncated");
    Bytes changed = good;
    changed[at] ^= std::byte{0x10};
    EXPECT_FAILS(es::load(stage.world, changed), at < 16 ? "save" : "its checksum is wrong");
  }
  EXPECT_FAILS(es::load(stage.world, {}), "the save is empty");
  EXPECT_EQ(es::save(stage.world), good);
}

TEST(Format, ANewerVersionIsRefused) {
  Bytes save = sample();
  save[8] = std::byte{99};
  Stage stage;
  EXPECT_FAILS(es::load(stage.world, save), "format version 99, which is newer than this program's");
}

TEST(Format, OnlyUnknownChunksInLowerCaseAreSkipped) {
  using namespace std::string_view_literals;
  Stage stage;
  es::load(stage.world, with_chunk(sample(), "note\2\0\0\0hi"sv));
  EXPECT_EQ(es::save(stage.world), sample());
  EXPECT_FAILS(es::load(stage.world, with_chunk(sample(), "NOTE\2\0\0\0hi"sv)), "to read its chunk NOTE");
  EXPECT_FAILS(es::load(stage.world, with_chunk(sample(), "TIMR\0\0\0\0"sv)), "it has two chunks TIMR");
}

TEST(Format, MutatedSavesLoadOrAreRefusedAndHarmNothing) {
  const Bytes good = sample();
  std::mt19937 random(1);
  constexpr int kRounds = 4000;
  int loaded = 0;
  for (int round = 0; round < kRounds; ++round) {
    Bytes save = good;
    for (auto edits = 1 + random() % 3; edits > 0; --edits) {
      const std::size_t at = 16 + random() % (save.size() - 24);
      const auto place = save.begin() + static_cast<std::ptrdiff_t>(at);
      switch (random() % 8) {
      case 0: save.erase(place); break;
      case 1: std::fill_n(place, 4, std::byte{0xFF}); break;
      case 2: std::copy_n(&good[random() % (good.size() - 4)], 4, place); break;
      case 3: *place = static_cast<std::byte>(random()); break;
      default: *place = static_cast<std::byte>(random() % 12);
      }
    }
    loaded += exercise_loader(save) ? 1 : 0;
  }
  // Both outcomes must be common, or the mutations never get far.
  EXPECT_GT(loaded, kRounds / 20);
  EXPECT_LT(loaded, kRounds - kRounds / 20);
}

TEST(SaveFile, ReplacesTheOldOneAndLeavesNothingElse) {
  const fs::path folder = scratch_folder();
  std::ofstream(folder / "game.sav") << "old";
  fs::create_symlink("game.sav", folder / "latest.sav");
  Stage stage;
  stage.populate();
  es::save_file(stage.world, folder / "latest.sav");
  EXPECT_TRUE(fs::is_symlink(folder / "latest.sav"));
  EXPECT_EQ(fs::file_size(folder / "game.sav"), sample().size());
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 2);
  EXPECT_FAILS(es::save_file(stage.world, folder), "cannot write the save: it is not a regular file");
}

TEST(SaveFile, AFailedSaveKeepsTheOldFile) {
  const fs::path path = scratch_folder() / "game.sav";
  std::ofstream(path) << "old";
  Stage stage;
  stage.world.create<CKeeper>()->SendEvent(CEntityEvent(77));
  EXPECT_FAILS(es::save_file(stage.world, path), "the queued event 0x0000004d: no .es file declares it");
  EXPECT_EQ(fs::file_size(path), 3);
}

} // namespace
