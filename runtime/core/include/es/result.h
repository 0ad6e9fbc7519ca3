// Failures as values, for a host that is built without exceptions.
#pragma once

#include <es/error.h>

#include <optional>
#include <type_traits>
#include <utility>

namespace es {
namespace detail {

/// It is in the runtime, which always has exceptions.
std::optional<Error> catch_error(void (*code)(const void *), const void *data);

template <class Code> std::optional<Error> catch_error(const Code &code) {
  return catch_error([](const void *data) { (*static_cast<const Code *>(data))(); }, &code);
}

[[noreturn]] void throw_error(const Error &error);

} // namespace detail

/// A value, or the error that kept a call from giving one.
template <class T = void> class Result;

template <> class [[nodiscard]] Result<void> {
public:
  Result() = default;
  Result(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return !error_; }
  /// Null after a success.
  const Error *error() const { return error_ ? &*error_ : nullptr; }
  /// Empty after a success.
  const char *message() const { return error_ ? error_->what() : ""; }

private:
  std::optional<Error> error_;
};

template <class T> class [[nodiscard]] Result : public Result<void> {
public:
  Result(Error error) : Result<void>(std::move(error)) {}
  Result(T value) : value_(std::move(value)) {}

  /// These throw the error if there is one, so test first.
  T &operator*() { return value_of(*this); }
  const T &operator*() const { return value_of(*this); }
  T *operator->() { return &**this; }
  const T *operator->() const { return &**this; }

private:
  template <class Self> static auto &value_of(Self &self) {
    if (!self.value_) detail::throw_error(*self.error());
    return *self.value_;
  }

  std::optional<T> value_;
};

/// Calls `code`, and gives what it returns or what it throws. Where exceptions are off, a failure skips the
/// destructors of the locals and temporaries of `code`, so make those outside it.
template <class Code> auto attempt(const Code &code) {
  using T = std::remove_cvref_t<decltype(code())>;
  if constexpr (std::is_void_v<T>) {
    const std::optional<Error> error = detail::catch_error(code);
    return error ? Result<T>(*error) : Result<T>();
  } else {
    std::optional<T> value;
    const std::optional<Error> error = detail::catch_error([&] { value.emplace(code()); });
    return error ? Result<T>(*error) : Result<T>(std::move(*value));
  }
}

} // namespace es
