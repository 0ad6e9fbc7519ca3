// Hot reload: running scripts from a library, and carrying the world into each new build of it.
#pragma once

#include <es/saves.h>

#include <memory>
#include <optional>
#include <string>

namespace es {

struct ReloadOptions {
  LoadOptions load{};
  /// How long a changed file must stay as it is before `poll` takes it, since a linker writes in steps. A
  /// file that is plainly incomplete gets fifty times as long before it counts as a failure.
  double settle_seconds = 0.2;
};

struct Reload {
  /// If not, the world and its code are as they were.
  bool succeeded = false;
  /// For a person: what happened, then the cause or each note of the report on a line of its own.
  std::string message;
  LoadReport report;
};

/// A reload is a save and a load, so find entities again by id, and classes and events by name. The statics
/// of the scripts start afresh.
///
/// The library is loaded from a copy, so that the build can replace it. The world keeps the code that it uses
/// loaded, and may outlive this object. Call the functions only while the world is not running code.
class Reloader {
public:
  /// Loads the library and adds its catalog to the world. Throws `es::Error` if it cannot.
  Reloader(World &world, std::string path, ReloadOptions options = {});
  Reloader(const Reloader &) = delete;
  Reloader &operator=(const Reloader &) = delete;
  ~Reloader();

  /// Reloads if there is a new build, and otherwise gives nothing. A build that fails to load is tried once.
  /// This is cheap enough for every frame, and throws nothing.
  std::optional<Reload> poll();
  /// Reloads now, changed or not. It throws nothing.
  Reload reload();

private:
  struct State;

  std::unique_ptr<State> state_;
};

} // namespace es
