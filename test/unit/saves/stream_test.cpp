#include "fixture.h"

#include <fstream>

namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

TEST(Stream, WritesLittleEndian) {
  CTMemoryStream stream;
  stream << UWORD{0x0102} << INDEX{-2} << 1.0F << "hi" << true;
  EXPECT_EQ(stream.view(), "\2\1\xFE\xFF\xFF\xFF\0\0\x80\x3F\2\0\0\0hi\1"sv);
}

TEST(Stream, ReadsBackWhatItWrote) {
  const CPlacement3D placement(FLOAT3D(1, 2, 3), ANGLE3D(4, 5, 6));
  CTMemoryStream stream;
  stream << placement << CTFileName("a\\b") << PHASE_BUSY << 0.1;
  stream.SetPos_t(0);
  CPlacement3D place;
  CTFileName name;
  Phase phase{};
  DOUBLE number = 0;
  stream >> place >> name >> phase >> number;
  EXPECT_EQ(place, placement);
  EXPECT_EQ(name, "a\\b");
  EXPECT_EQ(phase, PHASE_BUSY);
  EXPECT_EQ(number, 0.1);
  EXPECT_TRUE(stream.AtEOF());
}

TEST(Stream, SeeksAndOverwrites) {
  CTMemoryStream stream("abcdef");
  stream.Seek_t(-2, CTStream::SD_END);
  stream.PutString_t("XYZ");
  stream.Seek_t(-6, CTStream::SD_CUR);
  stream.PutString_t("_");
  EXPECT_EQ(stream.view(), "a_cdXYZ");
  EXPECT_EQ(stream.GetPos_t(), 2);
  EXPECT_FAILS(stream.SetPos_t(8), "cannot go to position 8 of a memory stream, which has 7 bytes");
  EXPECT_FAILS(stream.SetPos_t(-1), "cannot go to position -1");
}

TEST(Stream, ChecksChunkIds) {
  CTMemoryStream stream("AB  WXYZ!");
  EXPECT_EQ(stream.PeekID_t(), CChunkID("AB"));
  stream.ExpectID_t("AB");
  EXPECT_FAILS(stream.ExpectID_t("ABCD"),
               "expected the chunk 'ABCD' at position 4 of a memory stream, but found 'WXYZ'");
  EXPECT_EQ(stream.PeekID_t(), CChunkID());
}

TEST(Stream, ReadsLinesWithEitherEnding) {
  CTMemoryStream stream;
  stream.PutLine_t("one");
  stream.FPrintF_t("%s %d\r\n\nlast", CTString("two"), 2);
  stream.SetPos_t(0);
  CTString line;
  for (const char *expected : {"one", "two 2", "", "last"}) {
    stream.GetLine_t(line);
    EXPECT_EQ(line, expected);
  }
  EXPECT_FAILS(stream.GetLine_t(line), "cannot read a line at the end");
}

TEST(Stream, RefusesLengthsAndEntitiesThatAreNotThere) {
  CTString text;
  CTMemoryStream stream("\xFF\xFF\xFF\xFF\x09\0\0\0"sv);
  EXPECT_FAILS(stream >> text, "cannot read 4294967295 bytes at position 4");
  CEntityPointer entity;
  es::World world;
  EXPECT_FAILS(world.enter([&] { stream >> entity; }), "names entity #9, which does not exist");
}

class FileStream : public testing::Test {
protected:
  void SetUp() override { fs::create_directories(root / "Data"); }

  fs::path folder = scratch_folder();
  fs::path root = folder / "root";
  es::World world{es::WorldOptions{.file_root = root}};
};

TEST_F(FileStream, AppearsWholeWhenClosed) {
  world.enter([] {
    {
      CTFileStream file;
      file.Create_t("Data\\score.bin");
      file << INDEX{42};
      EXPECT_FALSE(FileExists("Data/score.bin"));
    }
    CTFileStream file;
    file.Open_t("Data/../Data/score.bin");
    INDEX score = 0;
    file >> score;
    EXPECT_EQ(score, 42);
    EXPECT_FAILS(file << score, "it is not open for writing");
    EXPECT_FAILS(file.Open_t("missing"), "cannot open \"missing\": No such file");
    EXPECT_FAILS(file.Create_t("Nowhere/new"), "its folder does not exist");
  });
}

TEST_F(FileStream, KeepsTheOldFileIfTheWriterThrows) {
  std::ofstream(root / "notes") << "old";
  const auto write_half = [] {
    CTFileStream file;
    file.Create_t("notes");
    file.PutString_t("half of the new");
    ThrowF_t("interrupted");
  };
  EXPECT_FAILS(world.enter(write_half), "interrupted");
  EXPECT_EQ(fs::file_size(root / "notes"), 3);
}

TEST_F(FileStream, StaysBelowTheRoot) {
  std::ofstream(folder / "outside") << "private";
  fs::create_directory(folder / "root2");
  fs::create_directory_symlink(folder, root / "link");
  world.enter([&] {
    for (const std::string &path : {std::string("../outside"), std::string("Data\\..\\..\\root2\\new"),
                                    std::string("link/outside"), (folder / "outside").string()}) {
      CTFileStream file;
      EXPECT_FAILS(file.Open_t(path.c_str()), "it is outside the root folder");
      EXPECT_FAILS(file.Create_t(path.c_str()), "it is outside the root folder");
      EXPECT_FALSE(FileExists(path.c_str()));
    }
  });
  es::World without_root;
  EXPECT_FAILS(without_root.enter([] { CTFileStream().Open_t("any"); }), "the host has set no root folder");
}

} // namespace
