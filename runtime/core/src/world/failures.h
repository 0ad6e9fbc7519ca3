#pragma once

#include <es/entity.h>
#include <es/error.h>

#include <exception>

namespace es::detail {

/// What the runtime throws inside scripts. At the host's edge it becomes an `es::Error` with the place added.
class Fault : public std::runtime_error {
public:
  /// `line` is 0 where the running state's line is the best there is.
  explicit Fault(const std::string &message, std::uint32_t line = 0)
      : std::runtime_error(message), line_(line) {}
  std::uint32_t line() const { return line_; }

private:
  std::uint32_t line_;
};

/// Turns what scripts throw into errors for the host, with the place that each came from.
class Failures {
public:
  /// Remembers where the exception being handled came from, unless code further in has done so.
  void locate(const CEntity &entity, const State *state);
  void locate(const CEntity &entity, const TraitType &trait);
  /// The exception being handled, for the host.
  Error current();

  /// Keeps the exception being handled, or a message, until the tick or drain is over.
  void record();
  void record(std::string message) { recorded_.push_back(std::move(message)); }
  void throw_recorded() {
    if (!recorded_.empty()) throw take_recorded();
  }

  /// Keeps the text that `ThrowF_t` throws a pointer to, until the next one.
  char *hold_text(std::string text) { return (thrown_text_ = std::move(text)).data(); }

private:
  Error take_recorded();

  std::exception_ptr located_;
  std::string location_;
  std::vector<std::string> recorded_;
  std::string thrown_text_;
};

} // namespace es::detail
