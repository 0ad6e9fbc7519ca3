#include "diagnostics/manual.h"

#include "EmbeddedText.h"

#include <fmt/format.h>

namespace ecc {

std::string_view manualEntry(std::string_view name) {
  const std::string heading = fmt::format("\n### {}\n", name);
  const std::size_t at = kDiagnosticsManual.find(heading);
  if (at == std::string_view::npos) return {};
  const std::string_view rest = kDiagnosticsManual.substr(at + heading.size());
  return rest.substr(0, rest.find("\n##"));
}

} // namespace ecc
