#pragma once

#include "source/source_file.h"

#include <fmt/format.h>

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace ecc {

enum class Diag : std::uint8_t {
#define ECC_DIAGNOSTIC(enumerator, name, strict, permissive) enumerator,
#include "diagnostics/kinds.def"
};

/// `Extra` is a warning that only -Wall or its own -W flag turns on, and `OnRequest` one that -Wall does not.
enum class Level : std::uint8_t { Off, OnRequest, Extra, Warning, Error };

struct DiagnosticKind {
  Diag id;
  std::string_view name;
  Level strict;
  Level permissive;
};

std::span<const DiagnosticKind> diagnosticKinds();
const DiagnosticKind &kindOf(Diag id);
const DiagnosticKind *findKind(std::string_view name);

/// What the -W flags and --permissive ask for.
class WarningPolicy {
public:
  void setPermissive(bool permissive) { permissive_ = permissive; }
  bool permissive() const { return permissive_; }

  /// Takes the text after "-W". Returns why it is refused, or nothing.
  std::optional<std::string> apply(std::string_view flag);
  /// `Off`, `Warning` or `Error`.
  Level levelOf(Diag id) const;

private:
  bool permissive_ = false;
  bool all_ = false;
  bool allAreErrors_ = false;
  std::map<Diag, bool> enabled_;
  std::map<Diag, bool> isError_;
};

struct Note {
  Span span;
  std::string message;
};

struct Diagnostic {
  Diag id{};
  Level level = Level::Off;
  Span span;
  std::string message;
  std::vector<Note> notes;
  /// Names the file when it has no text to point into.
  std::string path;

  Diagnostic &note(Span where, std::string text) {
    notes.push_back({where, std::move(text)});
    return *this;
  }
};

/// Collects the findings of a run. The source files must outlive it.
class Diagnostics {
public:
  /// Findings kept per file and level. More are counted and not shown.
  static constexpr std::size_t kMaxShown = 200;

  explicit Diagnostics(WarningPolicy policy = {}) : policy_(std::move(policy)) {}

  /// The result is for adding notes. A repeat of the same kind at the same place is dropped.
  template <class... Args>
  Diagnostic &report(Diag id, Span span, fmt::format_string<Args...> format, Args &&...args) {
    return add(id, span, fmt::format(format, std::forward<Args>(args)...));
  }
  Diagnostic &reportAboutFile(Diag id, std::string path, std::string message);
  /// Takes on the findings of a collection with the same policy, as if they had been reported here.
  /// With `end`, only those before that offset.
  void absorb(const Diagnostics &other, std::uint32_t end = UINT32_MAX);

  bool enabled(Diag id) const { return policy_.levelOf(id) != Level::Off; }
  /// False if the kind is off, or if the file has as many findings of its level as are shown. One more then
  /// changes no outcome, so a costly search for it or for its wording can be left out.
  bool wouldShow(Diag id, const SourceFile &file) const;
  const WarningPolicy &policy() const { return policy_; }
  std::size_t errorCount() const { return errorCount_; }
  bool hasErrorsIn(const SourceFile &file) const { return counts_.contains({&file, Level::Error}); }
  std::size_t hiddenCount() const { return hiddenCount_; }

  /// Grouped by file in order of first mention, then by position.
  std::vector<const Diagnostic *> sorted() const;

private:
  Diagnostic &add(Diag id, Span span, std::string message);

  WarningPolicy policy_;
  std::deque<Diagnostic> shown_;
  Diagnostic discarded_;
  std::set<std::tuple<const SourceFile *, std::uint32_t, Diag>> seen_;
  std::map<std::pair<const SourceFile *, Level>, std::size_t> counts_;
  std::size_t errorCount_ = 0;
  std::size_t hiddenCount_ = 0;
};

/// "; did you mean 'x'?" for the candidate nearest to `name`, or nothing if none is near.
std::string didYouMean(std::string_view name, const std::vector<std::string_view> &candidates);

} // namespace ecc
