#include "emit/source_map.h"

#include "source/utf8.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <set>

namespace ecc::emit {
namespace {

/// Takes the next word, or the next line end, from the front. It is empty at the end.
std::string_view takeWord(std::string_view &text) {
  while (!text.empty() && !isNameCharacter(text.front()) && text.front() != '\n') text.remove_prefix(1);
  const std::string_view word = text.substr(
      0, text.starts_with('\n')
             ? 1
             : static_cast<std::size_t>(std::ranges::find_if_not(text, isNameCharacter) - text.begin()));
  text.remove_prefix(word.size());
  return word;
}

std::uint32_t offsetIn(std::string_view whole, std::string_view part) {
  return static_cast<std::uint32_t>(part.data() - whole.data());
}

} // namespace

SourceMap::SourceMap(const SourceFile &source, std::string_view output, std::span<const Origin> origins)
    : source_(source) {
  for (const Origin &origin : origins) {
    if (origin.isCopy) {
      pieces_.push_back(
          {origin.begin, origin.end, origin.source, origin.source + origin.end - origin.begin, true});
    } else {
      generated_.push_back(origin);
      matchWords(output, origin);
    }
  }
}

void SourceMap::matchWords(std::string_view output, const Origin &origin) {
  // So that the time stays linear when a whole script is one line.
  constexpr std::uint32_t kReach = 400;
  const std::string_view text = source_.text();
  const auto lineAround = [&](std::size_t offset) {
    const std::string_view before =
        text.substr(0, offset).substr(offset - std::min<std::size_t>(offset, kReach));
    const std::string_view after = text.substr(offset, kReach);
    const std::size_t back = before.size() - (before.rfind('\n') + 1);
    return text.substr(offset - back, back + std::min(after.find('\n'), after.size()));
  };
  std::uint32_t anchor = origin.source;
  std::string_view line = lineAround(anchor);
  std::set<std::uint32_t> taken;
  std::string_view rest = output.substr(origin.begin, origin.end - origin.begin);
  for (std::string_view word = takeWord(rest); !word.empty(); word = takeWord(rest)) {
    if (word == "\n") {
      anchor = std::min(offsetIn(text, line) + static_cast<std::uint32_t>(line.size()) + 1,
                        static_cast<std::uint32_t>(text.size()));
      line = lineAround(anchor);
      continue;
    }
    const std::string_view wanted = word.substr(word.starts_with(kStandInPrefix) ? kStandInPrefix.size() : 0);
    const auto distance = [&](std::uint32_t at) { return std::max(at, anchor) - std::min(at, anchor); };
    std::optional<std::uint32_t> nearest;
    for (std::string_view others = line, other = takeWord(others); !other.empty(); other = takeWord(others)) {
      const std::uint32_t at = offsetIn(text, other);
      if (other == wanted && !taken.contains(at) && (!nearest || distance(at) < distance(*nearest)))
        nearest = at;
    }
    if (!nearest) continue;
    taken.insert(*nearest);
    const std::uint32_t begin = offsetIn(output, word);
    pieces_.push_back({begin, begin + static_cast<std::uint32_t>(word.size()), *nearest,
                       *nearest + static_cast<std::uint32_t>(wanted.size()), false});
  }
}

std::optional<std::uint32_t> SourceMap::toOutput(std::uint32_t offset) const {
  const std::string_view text = source_.text();
  const bool isOnWord = offset < text.size() && isNameCharacter(text[offset]);
  // A place between two pieces belongs to the one that has the word there, and else to what has been typed.
  const std::uint32_t byte = isOnWord || offset == 0 ? offset : offset - 1;
  const Piece *best = nullptr;
  for (const Piece &piece : pieces_)
    if (piece.sourceBegin <= byte && byte < piece.sourceEnd && (best == nullptr || piece.isCopy))
      best = &piece;
  if (best == nullptr) return std::nullopt;
  return best->end - (best->sourceEnd - offset);
}

const SourceMap::Piece *SourceMap::pieceAt(std::uint32_t outputOffset) const {
  const auto found =
      llvm::partition_point(pieces_, [&](const Piece &piece) { return piece.end <= outputOffset; });
  return found != pieces_.end() && found->begin <= outputOffset ? &*found : nullptr;
}

std::optional<Span> SourceMap::toSource(std::uint32_t begin, std::uint32_t end) const {
  const Piece *first = pieceAt(begin);
  if (first == nullptr && begin == end && begin > 0) first = pieceAt(begin - 1);
  const Piece *last = begin < end ? pieceAt(end - 1) : first;
  if (first == nullptr || last == nullptr) return std::nullopt;
  const auto sourceOf = [](const Piece &piece, std::uint32_t offset) {
    return piece.sourceEnd - std::min(piece.end - offset, piece.sourceEnd - piece.sourceBegin);
  };
  const Span span{&source_, sourceOf(*first, begin), sourceOf(*last, std::max(begin, end))};
  return span.begin <= span.end ? std::optional(span) : std::nullopt;
}

std::optional<std::uint32_t> SourceMap::causeOf(std::uint32_t outputOffset) const {
  const auto found =
      llvm::partition_point(generated_, [&](const Origin &origin) { return origin.end <= outputOffset; });
  return found != generated_.end() && found->begin <= outputOffset ? std::optional(found->source)
                                                                   : std::nullopt;
}

} // namespace ecc::emit
