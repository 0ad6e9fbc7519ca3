#include "trial.h"

namespace es::test {

using detail::formatted;

void Trial::note(World &world, std::string events) {
  const std::size_t index = moments.size();
  moments.push_back({world.now(), state_hash(world), std::move(events)});
  if (parting || expected_ == nullptr || index >= expected_->size() || (*expected_)[index] == moments.back())
    return;
  parting = index;
  fields = state_fields(world);
}

Result<> check_with_saves(const std::function<void(Trial &)> &test) {
  Trial plain(/*with_saves=*/false);
  if (Result<> outcome = attempt([&] { test(plain); }); !outcome) return outcome;
  if (plain.moments.empty()) return Error("the test ran no tick through a Driver that has its Trial");

  Trial saving(/*with_saves=*/true, &plain.moments);
  const Result<> outcome = attempt([&] { test(saving); });
  if (!saving.parting) {
    if (!outcome) return Error(formatted("with saves, the test fails: %s", outcome.message()));
    if (saving.moments.size() == plain.moments.size()) return {};
    return Error(formatted("with saves, the test runs %zu ticks instead of %zu", saving.moments.size(),
                           plain.moments.size()));
  }

  // Keeping the fields of every tick of the first run would take far more memory than this takes time.
  const std::size_t index = *saving.parting;
  Trial again(/*with_saves=*/false, &saving.moments);
  static_cast<void>(attempt([&] { test(again); }));
  if (again.parting != index || again.moments[index] != plain.moments[index])
    return Error("two runs of the test differ even without saves; it may depend on a static or a clock");
  const std::string when =
      formatted("with saves, in tick %lld: ", static_cast<long long>(plain.moments[index].tick));
  if (const auto difference = first_difference(again.fields, saving.fields))
    return Error(when + difference->message());
  std::string events =
      "the events are\n" + saving.moments[index].events + "and should be\n" + plain.moments[index].events;
  events.pop_back();
  return Error(when + events);
}

} // namespace es::test
