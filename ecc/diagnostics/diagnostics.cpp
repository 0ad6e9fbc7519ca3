#include "diagnostics/diagnostics.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <array>
#include <bit>

namespace ecc {
namespace {

constexpr std::array kKinds{
#define ECC_DIAGNOSTIC(enumerator, name, strict, permissive)                                                 \
  DiagnosticKind{Diag::enumerator, name, Level::strict, Level::permissive},
#include "diagnostics/kinds.def"
};

bool consumePrefix(std::string_view &text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

/// A bit for each character in the name, without regard to case. Rare characters share bits.
std::uint64_t lettersOf(std::string_view name) {
  std::uint64_t letters = 0;
  for (const char c : name)
    letters |= std::uint64_t{1} << (static_cast<unsigned char>(llvm::toUpper(c)) % 64);
  return letters;
}

} // namespace

std::span<const DiagnosticKind> diagnosticKinds() { return kKinds; }

const DiagnosticKind &kindOf(Diag id) { return kKinds[static_cast<std::size_t>(id)]; }

const DiagnosticKind *findKind(std::string_view name) {
  for (const DiagnosticKind &kind : kKinds)
    if (kind.name == name) return &kind;
  return nullptr;
}

std::optional<std::string> WarningPolicy::apply(std::string_view flag) {
  std::string_view name = flag;
  const bool on = !consumePrefix(name, "no-");
  if (name == "all" || name == "error") {
    (name == "all" ? all_ : allAreErrors_) = on;
    return std::nullopt;
  }
  const bool aboutError = consumePrefix(name, "error=");
  const DiagnosticKind *kind = findKind(name);
  if (kind == nullptr) {
    std::vector<std::string_view> names;
    names.reserve(kKinds.size());
    for (const DiagnosticKind &known : kKinds) names.push_back(known.name);
    return fmt::format("-W{}: there is no diagnostic '{}'{}", flag, name, didYouMean(name, names));
  }
  if (!on && kind->permissive == Level::Error)
    return fmt::format("-W{}: '{}' is always an error, since no right output exists", flag, name);
  if (aboutError) isError_[kind->id] = on;
  if (!aboutError || on) enabled_[kind->id] = on;
  return std::nullopt;
}

Level WarningPolicy::levelOf(Diag id) const {
  const Level level = permissive_ ? kindOf(id).permissive : kindOf(id).strict;
  const auto enabled = enabled_.find(id);
  const bool isOffByDefault = level == Level::OnRequest || (level == Level::Extra && !all_);
  if (enabled != enabled_.end() ? !enabled->second : isOffByDefault) return Level::Off;
  const auto isError = isError_.find(id);
  if (isError != isError_.end()) return isError->second ? Level::Error : Level::Warning;
  return level == Level::Error || allAreErrors_ ? Level::Error : Level::Warning;
}

Diagnostic &Diagnostics::add(Diag id, Span span, std::string message) {
  discarded_.notes.clear();
  const Level level = policy_.levelOf(id);
  if (level == Level::Off) return discarded_;
  // A repeat still counts, because phases watch the count to learn whether they failed.
  if (level == Level::Error) ++errorCount_;
  std::size_t &count = counts_[{span.file, level}];
  if (count >= kMaxShown) {
    ++hiddenCount_;
    return discarded_;
  }
  if (span.file != nullptr && !seen_.emplace(span.file, span.begin, id).second) return discarded_;
  ++count;
  return shown_.emplace_back(Diagnostic{id, level, span, std::move(message), {}, {}});
}

bool Diagnostics::wouldShow(Diag id, const SourceFile &file) const {
  const auto count = counts_.find({&file, policy_.levelOf(id)});
  return enabled(id) && (count == counts_.end() || count->second < kMaxShown);
}

Diagnostic &Diagnostics::reportAboutFile(Diag id, std::string path, std::string message) {
  Diagnostic &diagnostic = add(id, {}, std::move(message));
  diagnostic.path = std::move(path);
  return diagnostic;
}

void Diagnostics::absorb(const Diagnostics &other, std::uint32_t end) {
  const std::size_t errors = errorCount_ + other.errorCount_;
  for (const Diagnostic &diagnostic : other.shown_)
    if (diagnostic.span.begin < end) add(diagnostic.id, diagnostic.span, {}) = diagnostic;
  if (end == UINT32_MAX) errorCount_ = errors;
  hiddenCount_ += other.hiddenCount_;
}

std::vector<const Diagnostic *> Diagnostics::sorted() const {
  std::map<const SourceFile *, std::size_t> fileOrder;
  std::multimap<std::pair<std::size_t, std::uint32_t>, const Diagnostic *> byPlace;
  for (const Diagnostic &diagnostic : shown_) {
    const std::size_t file = fileOrder.emplace(diagnostic.span.file, fileOrder.size()).first->second;
    byPlace.emplace(std::pair(file, diagnostic.span.begin), &diagnostic);
  }
  std::vector<const Diagnostic *> result;
  result.reserve(byPlace.size());
  for (const auto &[place, diagnostic] : byPlace) result.push_back(diagnostic);
  return result;
}

std::string didYouMean(std::string_view name, const std::vector<std::string_view> &candidates) {
  // The distance costs the product of the lengths, and nobody mistypes a name this long by hand.
  constexpr std::size_t kLongestName = 100;
  if (name.size() > kLongestName) return {};
  const std::string lower = llvm::StringRef(name).lower();
  const std::uint64_t letters = lettersOf(name);
  unsigned best = std::max(name.size() < 4 ? 1U : 2U, static_cast<unsigned>(name.size() / 3)) + 1;
  std::string_view nearest;
  for (const std::string_view candidate : candidates) {
    // Each character that one has and the other lacks takes an edit, which rules most candidates out cheaply.
    if (candidate.size() >= name.size() + best || name.size() >= candidate.size() + best || candidate == name)
      continue;
    const std::uint64_t others = lettersOf(candidate);
    if (std::max(std::popcount(letters & ~others), std::popcount(others & ~letters)) >=
        static_cast<int>(best))
      continue;
    const unsigned distance =
        llvm::StringRef(lower).edit_distance(llvm::StringRef(candidate).lower(), true, best);
    if (distance < best) {
      best = distance;
      nearest = candidate;
    }
  }
  return nearest.empty() ? std::string() : fmt::format("; did you mean '{}'?", nearest);
}

} // namespace ecc
