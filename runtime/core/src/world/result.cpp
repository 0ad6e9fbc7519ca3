#include <es/result.h>

namespace es::detail {

std::optional<Error> catch_error(void (*code)(const void *), const void *data) {
  try {
    code(data);
    return std::nullopt;
  } catch (const Error &error) {
    return error;
  } catch (const std::exception &error) {
    return Error(error.what());
  } catch (const char *text) { // NOLINT(misc-throw-by-value-catch-by-reference): `ThrowF_t` throws one.
    return Error(text);
  }
}

void throw_error(const Error &error) { throw error; }

} // namespace es::detail
