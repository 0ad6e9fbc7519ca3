#include "lsp/cpp_problems.h"

#include "lsp/cpp_answers.h"

#include <llvm/ADT/STLExtras.h>

namespace ecc::lsp {
namespace {

std::string wordingOf(llvm::StringRef message) {
  for (const char *ending : {" (fix available)", " (fixes available)"}) message.consume_back(ending);
  // ecc's own assertions say all in their texts.
  if (const auto [requirement, text] = message.split(" failed due to requirement '").second.split('\'');
      requirement.contains("es_detail::") || requirement.contains("es::detail::"))
    return text.ltrim(": ").trim('"').str();
  return inScriptWords(message.str());
}

/// A problem in generated text is put on the word for which that was written.
std::optional<Span> placeOf(const CppView &view, const json::Value &range) {
  const Span generated = spanOf(view.cpp, range);
  if (const std::optional<Span> exact = view.map.toSource(generated.begin, generated.end)) return exact;
  const std::optional<Span> start = view.map.toSource(generated.begin, generated.begin + 1);
  const std::optional<std::uint32_t> cause = start ? start->begin : view.map.causeOf(generated.begin);
  if (!cause) return std::nullopt;
  const std::string_view rest = view.source().text().substr(*cause);
  const auto length =
      static_cast<std::uint32_t>(std::ranges::find_if_not(rest, isNameCharacter) - rest.begin());
  return Span{&view.source(), *cause, *cause + length};
}

std::optional<QuickFix> fixOf(const CppView &view, const json::Value &diagnostic) {
  for (const json::Value &action : listAt(diagnostic, "codeActions")) {
    const json::Object *changes = valueAt(action, "edit.changes").getAsObject();
    const json::Array &edits =
        listAt(changes != nullptr && changes->size() == 1 ? changes->begin()->second : action, "");
    const std::optional<Span> span =
        edits.size() == 1 ? sourceOf(view, valueAt(edits.front(), "range")) : std::nullopt;
    if (span)
      return QuickFix{inScriptWords(textAt(action, "title")), *span,
                      inScriptWords(textAt(edits.front(), "newText"))};
  }
  return std::nullopt;
}

} // namespace

CppProblems::CppProblems(const CppView &view, const json::Array &diagnostics, const Locate &locate)
    : script_(view.script) {
  // What the C++ compiler makes of a script with syntax errors only follows from those.
  if (!view.isWellFormed) return;
  for (const json::Value &diagnostic : diagnostics) {
    const bool lacksHeader = textAt(diagnostic, "code").starts_with("pp_file_not_found");
    std::optional<Span> span = placeOf(view, valueAt(diagnostic, "range"));
    if (lacksHeader && !span) span = Span{&view.source(), 0, 0};
    if (!span || textAt(diagnostic, "source") != "clang") continue;
    json::Array related;
    for (const json::Value &note : listAt(diagnostic, "relatedInformation"))
      if (json::Value location = locate(valueAt(note, "location")); !location.getAsNull())
        related.push_back(json::Object{{"location", std::move(location)},
                                       {"message", inScriptWords(textAt(note, "message"))}});
    Problem problem{*span,
                    json::Object{{"severity", valueAt(diagnostic, "severity")},
                                 {"code", textAt(diagnostic, "code")},
                                 {"source", "clang"},
                                 {"message", wordingOf(textAt(diagnostic, "message"))},
                                 {"relatedInformation", std::move(related)}},
                    fixOf(view, diagnostic)};
    // What clang dislikes in a header may well suit the compiler of the build.
    if (!lacksHeader && textAt(diagnostic, "message").starts_with("In included file"))
      problem.details["severity"] = 2;
    if (lacksHeader) {
      // All else would be about the names that it declares.
      problems_ = {std::move(problem)};
      return;
    }
    // The head of a function is in the view twice.
    const auto isRepeat = [&](const Problem &earlier) {
      return earlier.span.begin == span->begin &&
             earlier.details.getString("code") == problem.details.getString("code");
    };
    if (llvm::none_of(problems_, isRepeat)) problems_.push_back(std::move(problem));
  }
}

std::vector<CppProblems::Problem> CppProblems::in(const SourceFile &now) const {
  if (empty()) return {};
  const std::string_view old = script_->source->text(), text = now.text();
  const auto sameStart = static_cast<std::size_t>(std::ranges::mismatch(old, text).in1 - old.begin());
  const std::string_view oldRest = old.substr(sameStart), rest = text.substr(sameStart);
  const auto sameEnd = static_cast<std::size_t>(
      std::mismatch(oldRest.rbegin(), oldRest.rend(), rest.rbegin(), rest.rend()).first - oldRest.rbegin());
  const auto follow = [&](Span &span) {
    const bool isBefore = span.end < sameStart || old == text;
    const auto shift = static_cast<std::uint32_t>(isBefore ? 0 : text.size() - old.size());
    const bool isAfter = span.begin > old.size() - sameEnd;
    span = {&now, span.begin + shift, span.end + shift};
    return isBefore || isAfter;
  };
  std::vector<Problem> moved;
  for (Problem problem : problems_) {
    if (problem.fix && !follow(problem.fix->span)) problem.fix.reset();
    if (follow(problem.span)) moved.push_back(std::move(problem));
  }
  return moved;
}

} // namespace ecc::lsp
