// Damaged saves and texts of nested values give an error or a sound world.
#include "fixture.h"

#include <es/shared/bytes.h>

#include <random>

namespace {

class Damage : public Holders {
protected:
  Damage() {
    CHolder &first = *world.spawn<CHolder>();
    first.threats = {{&first, 1.0F}, {world.spawn<CHolder>(), 2.0F}};
    es::set_text(first, property("folder"),
                 R"({title = "a", folders = [{owners = [#2], folders = [{}, {}]}, {temper = Angry}]})");
  }

  std::mt19937 random{1};
};

TEST_F(Damage, ToASave) {
  const std::vector<std::byte> sound = es::save(world);
  int loaded = 0;
  for (int round = 0; round < 5000; ++round) {
    std::vector<std::byte> save = sound;
    // Small numbers are indices that lead somewhere, such as to the container that holds them.
    for (int count = 0; count <= round % 3; ++count)
      save[16 + random() % (save.size() - 20)] =
          static_cast<std::byte>(random() % (round % 2 == 0 ? 16 : 256));
    char *bytes = reinterpret_cast<char *>(save.data());
    es::detail::store_number(bytes + save.size() - 4, es::detail::crc32({bytes, save.size() - 4}), 4);
    if (error_of([&] { es::load(world, save); }) != "no error") continue;
    ++loaded;
    es::load(world, es::save(world));
  }
  EXPECT_GT(loaded, 100);
}

TEST_F(Damage, ToAText) {
  const std::string sound = text(1, "folder");
  constexpr std::string_view kMarks = "[]{},=#\"\\ 12";
  for (int round = 0; round < 5000; ++round) {
    std::string damaged = sound;
    damaged.replace(random() % damaged.size(), random() % 8, 1, kMarks[random() % kMarks.size()]);
    const std::string before = text(2, "folder");
    if (error_of([&] { es::set_text(holder(2), property("folder"), damaged); }) != "no error") {
      ASSERT_EQ(text(2, "folder"), before) << damaged;
    }
  }
}

} // namespace
