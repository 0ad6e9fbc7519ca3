#include "world/failures.h"

#include <utility>

namespace es::detail {

void Failures::locate(const CEntity &entity, const State *state) {
  if (located_ == std::current_exception()) return;
  located_ = std::current_exception();
  const std::string who = formatted("%s #%u", entity.GetClass().name, entity.en_ulID);
  if (state == nullptr) {
    const Module *module = entity.GetClass().module;
    location_ = module == nullptr ? who + ": " : formatted("%s: %s: ", module->source, who);
    return;
  }
  std::uint32_t line = state->line;
  try {
    throw;
  } catch (const Fault &fault) {
    if (fault.line() != 0) line = fault.line();
  } catch (...) { // NOLINT(bugprone-empty-catch): nothing else knows a better line.
  }
  location_ = formatted("%s:%u: %s, in %s: ", state->procedure->owner->module->source, line, who,
                        state->procedure->name);
}

void Failures::locate(const CEntity &entity, const TraitType &trait) {
  if (std::exchange(located_, std::current_exception()) != std::current_exception())
    location_ = formatted("%s: %s #%u, in %s: ", trait.module->source, entity.GetClass().name, entity.en_ulID,
                          trait.name);
}

Error Failures::current() {
  const std::string place = std::exchange(located_, nullptr) == std::current_exception() ? location_ : "";
  try {
    throw;
  } catch (const Error &error) {
    return Error(place + error.what(), error.others());
  } catch (const std::exception &error) {
    return Error(place + error.what());
  } catch (const char *text) {
    return Error(place + CTString(text).c_str());
  } catch (...) {
    return Error(place + "an exception of an unknown type");
  }
}

void Failures::record() {
  // A crowd with one bug would otherwise fill memory with the same message.
  constexpr std::size_t kMostFailures = 100;
  const Error error = current();
  if (recorded_.size() < kMostFailures) record(error.what());
}

Error Failures::take_recorded() {
  const std::vector<std::string> all = std::exchange(recorded_, {});
  return Error(all.front(), {all.begin() + 1, all.end()});
}

} // namespace es::detail
