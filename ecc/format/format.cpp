#include "format/format.h"

#include "format/encoding.h"
#include "format/layout.h"

namespace ecc {
namespace {

constexpr std::size_t kMostRounds = 8;

std::string firstError(const Diagnostics &diagnostics, const SourceFile &file) {
  for (const Diagnostic *found : diagnostics.sorted()) {
    if (found->level != Level::Error) continue;
    const Position position = file.position(found->span.begin);
    return fmt::format("{}:{}:{}: {}", file.path(), position.line, position.column, found->message);
  }
  return file.path() + ": it does not parse";
}

/// Checks what would be written, and not the steps that led to it.
void verify(const format::Script &before, const SourceFile &result) {
  Diagnostics diagnostics;
  const format::Script after(result, diagnostics);
  if (!after.parsed())
    throw FormatError("the new layout would not parse, so it is not used: " +
                      firstError(diagnostics, result));
  if (const format::Piece *piece = firstDifference(before, after))
    throw FormatError(placeOf(before, *piece) +
                      ": the new layout would change the meaning of this; put it between "
                      "'// clang-format off' and '// clang-format on'");
}

} // namespace

std::string formatScript(const std::string &path, std::string_view text, const Options &options) {
  const SourceFile original(path, text);
  Diagnostics diagnostics;
  const format::Script script(original, diagnostics);
  if (!script.parsed()) throw FormatError(firstError(diagnostics, original));
  const format::ClangFormat clangFormat(format::findClangFormat(options.clangFormat), path);
  if (clangFormat.style().isDisabled) return std::string(text);

  // clang-format's result depends a little on the layout that it is given, so it may change its own. Where it
  // goes round in a circle, each start leads to the least text of that circle.
  std::vector<std::string> rounds{std::string(text)};
  while (rounds.size() <= kMostRounds) {
    const SourceFile file(path, rounds.back());
    std::string next =
        format::encodedLike(rounds.back(), layOut(format::Script(file, diagnostics), clangFormat));
    if (const auto same = std::ranges::find(rounds, next); same != rounds.end())
      return *std::min_element(same, rounds.end());
    verify(script, SourceFile(path, next));
    rounds.push_back(std::move(next));
  }
  throw FormatError(
      fmt::format("{}: clang-format still changes the layout after {} rounds", path, kMostRounds));
}

} // namespace ecc
