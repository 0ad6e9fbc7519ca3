#pragma once

#include <es/saves.h>
#include <es/shell.h>

#include <functional>

namespace es::shell {

/// What a person types at a running world: the commands that `help` lists, and statements of its shell.
/// Answers go to the world's host, as `CPrintF` does.
class Console {
public:
  /// The world must outlive the console.
  explicit Console(World &world);

  /// Returns false for `quit`. A line that is refused throws `es::Error` with the column and changes nothing.
  /// Errors of scripts come through too.
  bool execute(std::string_view line);

  /// The commands and symbols that start with the prefix.
  std::vector<std::string> complete(std::string_view prefix) const;

  /// Replace this if a tick is more than `World::tick`.
  std::function<void()> tick;
  LoadOptions load_options;

private:
  World &world_;
};

} // namespace es::shell
