#pragma once

#include <es/checksum.h>
#include <es/testing.h>

namespace es::test {

class Trial {
public:
  /// The world after a tick.
  struct Moment {
    std::int64_t tick = 0;
    std::uint64_t hash = 0;
    std::string events;

    bool operator==(const Moment &) const = default;
  };

  /// It keeps the fields of the first moment that is not as in `expected`.
  explicit Trial(bool with_saves, const std::vector<Moment> *expected = nullptr)
      : saves(with_saves), expected_(expected) {}

  void note(World &world, std::string events);

  const bool saves;
  std::vector<Moment> moments;
  /// The index of that moment, and its fields.
  std::optional<std::size_t> parting;
  std::vector<StateField> fields;

private:
  const std::vector<Moment> *expected_;
};

} // namespace es::test
