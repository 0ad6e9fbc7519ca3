// The checks of test/tools/random_values.py. Values are made and compared by plain C++, so that a mistake in
// the runtime's description of a type cannot hide itself.
#pragma once

#include "boxed.h"

#include <es/checksum.h>
#include <es/saves.h>
#include <es/snapshot.h>
#include <es/sync/mirror.h>

#include <random>
#include <tuple>

enum class Temper : std::uint8_t { Calm, Angry = 200 };
ES_ENUM(Temper, Calm, Angry)

enum class Unnamed : std::int16_t {};

struct Coin {
  std::string face;

  auto parts() { return std::tie(face); }
};

template <> struct es::ValueTraits<Coin> {
  static constexpr const char *name = "Coin";
  static std::string print(const Coin &coin) { return "<" + coin.face + ">"; }
  static bool parse(std::string_view text, Coin &coin) {
    if (text.size() < 2) return false;
    coin.face = text.substr(1, text.size() - 2);
    return true;
  }
};

template <class T>
concept Reference = std::is_same_v<T, CEntityPointer> || std::is_same_v<T, es::Ref<CEntity>>;

/// The same seed gives the same value, with `targets` for its references.
class Filler {
public:
  Filler(unsigned seed, std::span<CEntity *const> targets) : random_(seed), targets_(targets) {}

  template <class T> void fill(T &value) {
    if constexpr (std::is_same_v<T, bool>) {
      value = random_() % 2 == 0;
    } else if constexpr (std::is_same_v<T, Temper>) {
      value = random_() % 2 == 0 ? Temper::Calm : Temper::Angry;
    } else if constexpr (std::is_floating_point_v<T>) {
      value = static_cast<T>(static_cast<int>(random_())) / 7;
    } else if constexpr (std::is_scalar_v<T>) {
      value = static_cast<T>(random_());
    } else if constexpr (std::is_same_v<T, std::string> || std::is_same_v<T, CTString>) {
      constexpr std::string_view kLetters("ab \"\\,[]{}=#\n\xff\0", std::is_same_v<T, CTString> ? 14 : 15);
      std::string text(random_() % 6, ' ');
      for (char &letter : text) letter = kLetters[random_() % kLetters.size()];
      value = T(text);
    } else if constexpr (std::is_same_v<T, FLOAT3D>) {
      for (int axis = 1; axis <= 3; ++axis) fill(value(axis));
    } else if constexpr (Reference<T>) {
      const std::size_t index = random_() % (targets_.size() + 1);
      value = index == targets_.size() ? nullptr : targets_[index];
    } else if constexpr (requires { value.parts(); }) {
      std::apply([&](auto &...parts) { (fill(parts), ...); }, value.parts());
    } else if constexpr (requires { value.first; }) {
      fill(value.first);
      fill(value.second);
    } else if constexpr (requires { value.has_value(); }) {
      value.reset();
      if (random_() % 3 != 0) fill(value.emplace());
    } else if constexpr (requires { value.clear(); }) {
      value.clear();
      ++depth_;
      for (auto left = depth_ > 4 ? 0 : random_() % 4; left > 0; --left) add_to(value);
      --depth_;
    } else {
      for (auto &element : value) fill(element);
    }
  }

private:
  template <class T> void add_to(T &container) {
    if constexpr (requires { typename T::mapped_type; }) {
      std::pair<typename T::key_type, typename T::mapped_type> pair;
      fill(pair);
      container.insert(pair);
    } else {
      typename T::value_type element{};
      fill(element);
      container.insert(container.end(), element);
    }
  }

  std::mt19937_64 random_;
  std::span<CEntity *const> targets_;
  int depth_ = 0;
};

template <class T> bool same(const T &a, const T &b) {
  if constexpr (Reference<T>) {
    return static_cast<CEntity *>(a) == static_cast<CEntity *>(b);
  } else if constexpr (std::is_scalar_v<T> || std::is_same_v<T, FLOAT3D>) {
    return a == b;
  } else if constexpr (std::is_same_v<T, CTString>) {
    return a.view() == b.view();
  } else if constexpr (requires(T value) { value.parts(); }) {
    return std::apply(
        [&](auto &...left) {
          return std::apply([&](auto &...right) { return (same(left, right) && ...); },
                            const_cast<T &>(b).parts());
        },
        const_cast<T &>(a).parts());
  } else if constexpr (requires { a.first; }) {
    return same(a.first, b.first) && same(a.second, b.second);
  } else if constexpr (requires { a.has_value(); }) {
    return a.has_value() == b.has_value() && (!a.has_value() || same(*a, *b));
  } else {
    return std::equal(std::begin(a), std::end(a), std::begin(b), std::end(b),
                      [](const auto &left, const auto &right) { return same(left, right); });
  }
}

inline int failures = 0;

/// The entities of a world, of which the first holds the value.
using Group = std::vector<CEntity *>;

/// All that depends on the type.
struct Subject {
  const es::EntityClass *type;
  void (*fill)(const Group &group, unsigned seed);
  bool (*holds)(const Group &group, unsigned seed);
};

inline void require(bool condition, const char *step) {
  if (!condition) throw std::runtime_error(step);
}

inline void check_value(const Subject &subject, unsigned seed) {
  es::World world;
  const Group group{world.create(*subject.type), world.create(*subject.type), world.create(*subject.type)};
  const es::Property &property = subject.type->properties[0];
  subject.fill(group, seed);
  const std::string text = es::get_text(*group[0], property);
  const std::uint64_t hash = es::state_hash(world);
  const std::vector<es::StateField> fields = es::state_fields(world);

  es::World loaded;
  loaded.add(*subject.type);
  require(es::load(loaded, es::save(world)).notes.empty(), "the report of a load");
  require(subject.holds(loaded.entities(), seed) && es::state_hash(loaded) == hash, "a save");

  es::Snapshot snapshot;
  snapshot.take(world);
  subject.fill(group, ~seed);
  const bool is_same = subject.holds(group, seed);
  require(is_same == (es::state_hash(world) == hash), "the hash");
  require(is_same != es::first_difference(fields, es::state_fields(world)).has_value(),
          "the first difference");

  es::World client;
  client.add(*subject.type);
  es::sync::Mirror mirror(client);
  const es::sync::NetworkedState earlier(world);
  mirror.apply(earlier.changes_since());
  snapshot.restore(world);
  require(subject.holds(group, seed), "a snapshot");
  world.tick();
  mirror.apply(es::sync::NetworkedState(world).changes_since(earlier));
  mirror.interpolate(1);
  require(subject.holds(client.entities(), seed), "a mirror");

  subject.fill(group, ~seed);
  es::set_text(*group[0], property, text);
  require(subject.holds(group, seed), "the text form");

  require(subject.holds(world.copy(group, es::CopyKind::Exact), seed), "a copy");
  for (CEntity *entity : world.entities()) entity->Destroy();
  world.tick();
  for (ULONG id = 1; id <= 6; ++id) require(world.find(id) == nullptr, "Destroy");
}

template <class T> void check(const char *name, unsigned first_seed) {
  static_assert(es::detail::is_value<T>);
  const Subject subject{&Boxed<T>::es_class,
                        [](const Group &group, unsigned seed) {
                          Filler(seed, group).fill(static_cast<Boxed<T> *>(group[0])->value);
                        },
                        [](const Group &group, unsigned seed) {
                          T expected{};
                          Filler(seed, group).fill(expected);
                          return same(expected, static_cast<Boxed<T> *>(group[0])->value);
                        }};
  for (unsigned seed = first_seed; seed < first_seed + 20; ++seed) {
    try {
      check_value(subject, seed);
    } catch (const std::exception &problem) {
      std::printf("%s fails with the seed %u: %s\n", name, seed, problem.what());
      ++failures;
      return;
    }
  }
}
