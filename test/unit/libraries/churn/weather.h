#pragma once

#include <es/system.h>

/// It has no state of its own, but draws a random number in each tick once it is there.
class Weather final : public es::System {
public:
  static constexpr std::string_view kName = "weather";

  std::string_view name() const override { return kName; }
  std::unique_ptr<System> make_fresh() const override { return std::make_unique<Weather>(); }
  void run(es::Phase phase) override {
    if (phase == es::Phase::End && !entities().empty()) entities().front()->IRnd();
  }
};
