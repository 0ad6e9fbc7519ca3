#include "lsp/mending.h"

#include <algorithm>

namespace ecc::lsp {
namespace {

constexpr int kMostRounds = 8;

struct Attempt {
  std::string text;
  std::unique_ptr<model::Module> module;
  std::size_t errorCount = 0;
  std::size_t firstError = 0;

  Attempt(const std::string &path, std::string source, const Settings &settings) : text(std::move(source)) {
    Diagnostics found;
    module = std::make_unique<model::Module>(std::make_unique<SourceFile>(path, text),
                                             ParseDepth::Declarations, settings, found);
    errorCount = found.errorCount();
    for (const Diagnostic *diagnostic : found.sorted()) {
      if (diagnostic->level != Level::Error) continue;
      firstError = diagnostic->span.begin;
      break;
    }
  }

  bool isBetterThan(const Attempt &other) const {
    if (module->parsed != other.module->parsed) return module->parsed;
    return errorCount != other.errorCount ? errorCount < other.errorCount : firstError > other.firstError;
  }
};

std::size_t startOfLine(std::string_view text, std::size_t offset) {
  return offset == 0 ? 0 : text.rfind('\n', offset - 1) + 1;
}

std::size_t endOfLine(std::string_view text, std::size_t offset) {
  return std::min(text.find('\n', offset), text.size());
}

std::string blanked(std::string text, std::size_t begin, std::size_t end) {
  const std::span<char> part = std::span(text).subspan(begin, end - begin);
  std::ranges::replace_if(part, [](char c) { return c != '\n'; }, ' ');
  return text;
}

/// What an error is most often due to: its own line, the one before, or an end that is not typed yet.
std::vector<std::string> remedies(const Attempt &attempt) {
  const std::string &text = attempt.text;
  const std::size_t start = startOfLine(text, std::min(attempt.firstError, text.size()));
  std::vector<std::string> texts{blanked(text, start, endOfLine(text, start))};
  if (const std::size_t earlier = text.substr(0, start).find_last_not_of(" \t\n");
      earlier != std::string::npos)
    texts.push_back(blanked(text, startOfLine(text, earlier), start));
  const auto missing = std::ranges::count(text, '{') - std::ranges::count(text, '}');
  texts.push_back(text + (text.ends_with('\n') ? "" : "\n") +
                  std::string(std::clamp<std::ptrdiff_t>(missing, 0, 64), '}') + ";");
  return texts;
}

} // namespace

std::unique_ptr<model::Module> mend(const SourceFile &file, std::pair<std::size_t, std::size_t> edited,
                                    const Settings &settings) {
  const std::string text(file.text());
  Attempt best(file.path(), text, settings);
  if (!best.module->parsed && edited.first < edited.second) {
    const std::string blank =
        blanked(text, startOfLine(text, edited.first), endOfLine(text, edited.second - 1));
    for (const std::string &candidate : {blanked(text, edited.first, edited.second), blank})
      if (Attempt attempt(file.path(), candidate, settings); attempt.module->parsed)
        return std::move(attempt.module);
  }
  for (int round = 0; round < kMostRounds && !best.module->parsed; ++round) {
    bool improved = false;
    for (std::string &candidate : remedies(best)) {
      Attempt attempt(file.path(), std::move(candidate), settings);
      if (!attempt.isBetterThan(best)) continue;
      best = std::move(attempt);
      improved = true;
    }
    if (!improved) break;
  }
  return best.module->parsed ? std::move(best.module) : nullptr;
}

} // namespace ecc::lsp
