#include "lsp/cpp_answers.h"

#include "emit/editor_view.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace ecc::lsp {
namespace {

void eraseAll(std::string &text, std::string_view part) {
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at))
    text.erase(at, part.size());
}

bool mentionsScaffolding(const CppView &view, std::string_view text) {
  while (!text.empty()) {
    const std::string_view word(text.begin(), std::ranges::find_if_not(text, isNameCharacter));
    if (emit::isScaffolding(word, view.target)) return true;
    text.remove_prefix(std::min(word.size() + 1, text.size()));
  }
  return false;
}

void putInScriptWords(json::Value &value) {
  if (const auto text = value.getAsString()) value = inScriptWords(text->str());
  if (json::Array *list = value.getAsArray()) llvm::for_each(*list, putInScriptWords);
  if (json::Object *object = value.getAsObject())
    for (auto &member : *object) putInScriptWords(member.second);
}

} // namespace

std::string inScriptWords(std::string text) {
  // Markdown has a backslash before each underscore.
  for (const std::string_view part : {emit::kStandInPrefix, std::string_view("es\\_do\\_")})
    eraseAll(text, part);
  for (const std::string_view part :
       {"es_given_", "es\\_given\\_", "es_library::", " __attribute__((unused))"})
    eraseAll(text, part);
  return text;
}

std::optional<Span> sourceOf(const CppView &view, const json::Value &range) {
  if (range.getAsObject() == nullptr) return std::nullopt;
  const Span generated = spanOf(view.cpp, range);
  return view.map.toSource(generated.begin, generated.end);
}

json::Value translateHover(const json::Value &hover, const CppView &view, const std::string &hiddenFolder) {
  std::string whole = textAt(hover, "contents.value");
  // How a handler gets its event is of no interest.
  if (const std::size_t binding = whole.find(" = es_event_of<"); binding != std::string::npos)
    whole.erase(binding, whole.find("()", binding) + 2 - binding);
  whole = inScriptWords(whole);
  std::vector<llvm::StringRef> lines;
  for (const llvm::StringRef line : llvm::split(whole, '\n')) {
    if (!line.contains(hiddenFolder) && !mentionsScaffolding(view, line))
      lines.push_back(line);
    else if (lines.empty())
      return nullptr;
  }
  if (whole.empty()) return nullptr;
  json::Object result{{"contents", json::Object{{"kind", textAt(hover, "contents.kind")},
                                                {"value", llvm::join(lines, "\n")}}}};
  if (const std::optional<Span> span = sourceOf(view, valueAt(hover, "range")))
    result["range"] = rangeOf(*span);
  return result;
}

json::Value translateSignatures(const json::Value &help, const CppView &view) {
  json::Array signatures;
  for (json::Value signature : listAt(help, "signatures")) {
    putInScriptWords(signature);
    if (!mentionsScaffolding(view, textAt(signature, "label"))) signatures.push_back(std::move(signature));
  }
  if (signatures.empty()) return nullptr;
  // clangd puts the best first.
  return json::Object{{"signatures", std::move(signatures)},
                      {"activeSignature", 0},
                      {"activeParameter", valueAt(help, "activeParameter")}};
}

void addCompletions(const json::Value &list, const CppView &view, const json::Value &typed,
                    json::Array &items) {
  std::set<std::string> ownNames;
  for (const json::Value &item : items) ownNames.insert(textAt(item, "label"));
  for (const json::Value &item : listAt(list, "items")) {
    const std::string text = textAt(item, "textEdit.newText");
    const std::string label = llvm::StringRef(textAt(item, "label")).trim().str();
    if (text.empty() || ownNames.contains(text) || mentionsScaffolding(view, text)) continue;
    const std::optional<Span> replaced = sourceOf(view, valueAt(item, "textEdit.range"));
    json::Object entry{
        {"label", inScriptWords(label)},
        {"filterText", textAt(item, "filterText")},
        {"sortText", "z" + textAt(item, "sortText")},
        {"textEdit", json::Object{{"range", replaced ? rangeOf(*replaced) : typed}, {"newText", text}}}};
    if (mentionsScaffolding(view, inScriptWords(label))) entry["label"] = text;
    for (const char *key : {"kind", "detail", "documentation", "deprecated"})
      if (const json::Value &value = valueAt(item, key);
          !value.getAsNull() && !mentionsScaffolding(view, textAt(value, "")))
        entry[key] = value;
    items.push_back(std::move(entry));
  }
}

} // namespace ecc::lsp
