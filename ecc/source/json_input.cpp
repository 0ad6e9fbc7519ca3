#include "source/json_input.h"

#include <fmt/format.h>

namespace ecc {
namespace {

void limitDepth(std::string_view text) {
  constexpr int kDeepest = 100;
  int depth = 0;
  bool inString = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') inString = !inString;
    if (inString) {
      if (c == '\\') ++at;
    } else if (c == ']' || c == '}') {
      --depth;
    } else if ((c == '[' || c == '{') && ++depth > kDeepest) {
      throw JsonError(fmt::format("it is not JSON: it is nested too deeply on line {}",
                                  1 + llvm::StringRef(text).take_front(at).count('\n')));
    }
  }
}

} // namespace

llvm::json::Value parseJson(std::string_view text) {
  limitDepth(text);
  llvm::Expected<llvm::json::Value> value = llvm::json::parse(llvm::StringRef(text));
  if (value) return std::move(*value);
  // LLVM gives the place only as text: "[line:column, byte=offset]: Problem".
  const std::string message = llvm::toString(value.takeError());
  const auto [place, problem] = llvm::StringRef(message).split("]: ");
  throw JsonError(fmt::format("it is not JSON: {}{} on line {}", problem.take_front().lower(),
                              problem.substr(1).str(), place.substr(1).split(':').first.str()));
}

} // namespace ecc
