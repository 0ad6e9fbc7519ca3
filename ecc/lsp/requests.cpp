// The questions that ecc answers without clangd.
#include "format/format.h"
#include "lsp/server.h"
#include "source/utf8.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace ecc::lsp {
namespace {

/// Whether the letters of the query come in this order in the name, in any case.
bool matches(std::string_view query, std::string_view name) {
  for (const char c : name)
    if (!query.empty() && llvm::toLower(c) == llvm::toLower(query.front())) query.remove_prefix(1);
  return query.empty();
}

void fitKinds(json::Array &entries, const Abilities &editor) {
  for (json::Value &entry : entries) {
    json::Object &symbol = *entry.getAsObject();
    symbol["kind"] = editor.symbolKind(*symbol.getInteger("kind"));
    if (json::Array *children = symbol.getArray("children")) fitKinds(*children, editor);
  }
}

void flatten(const json::Array &tree, const std::string &container, const std::string &uri,
             json::Array &list) {
  for (const json::Value &entry : tree) {
    list.push_back(
        json::Object{{"name", valueAt(entry, "name")},
                     {"kind", valueAt(entry, "kind")},
                     {"containerName", container},
                     {"location", json::Object{{"uri", uri}, {"range", valueAt(entry, "range")}}}});
    flatten(listAt(entry, "children"), textAt(entry, "name"), uri, list);
  }
}

/// One for each gap between two words that differs, so that the editor can keep its cursor and its marks. The
/// two texts must differ only in white space.
json::Array editsBetween(const SourceFile &before, std::string_view after) {
  const auto skipSpace = [](std::string_view text, std::size_t at) {
    return std::min(text.find_first_not_of(" \t\n\r\f\v", at), text.size());
  };
  const std::string_view text = before.text();
  json::Array edits;
  for (std::size_t from = 0, to = 0; from <= text.size() && to <= after.size(); ++from, ++to) {
    const std::size_t oldStart = std::exchange(from, skipSpace(text, from));
    const std::size_t newStart = std::exchange(to, skipSpace(after, to));
    const std::string_view gap = after.substr(newStart, to - newStart);
    if (text.substr(from, 1) != after.substr(to, 1))
      throw Refusal{Refusal::kInternalError, "the formatter has changed more than white space"};
    std::string plain(gap);
    std::erase(plain, '\r');
    if (text.substr(oldStart, from - oldStart) != plain)
      edits.push_back(json::Object{{"range", rangeOf({&before, static_cast<std::uint32_t>(oldStart),
                                                      static_cast<std::uint32_t>(from)})},
                                   {"newText", std::string(gap)}});
  }
  return edits;
}

} // namespace

void Server::documentSymbols(Params /*params*/, const Reply &reply) {
  json::Array tree = outline(moduleAt(subject_));
  fitKinds(tree, editor_.abilities);
  if (editor_.abilities.showsSymbolTree) return reply.send(std::move(tree));
  json::Array list;
  flatten(tree, "", uriFor(subject_), list);
  reply.send(std::move(list));
}

void Server::workspaceSymbols(Params params, const Reply &reply) {
  constexpr std::size_t kMostSymbols = 1000;
  const std::string query = textAt(params, "query");
  std::vector<Symbol> found;
  for (const std::string &path : allFiles())
    if (const model::Module *module = projectOf(path).workspace().load(path))
      llvm::copy_if(symbolsOf(*module), std::back_inserter(found),
                    [&](const Symbol &symbol) { return matches(query, symbol.name()); });
  // The shortest names are the closest matches.
  std::ranges::stable_sort(found, {}, [](const Symbol &symbol) { return symbol.name().size(); });
  json::Array result;
  for (const Symbol &symbol : std::span(found).first(std::min(found.size(), kMostSymbols)))
    result.push_back(json::Object{{"name", asUtf8(symbol.name())},
                                  {"kind", symbolKindOf(symbol.kind)},
                                  {"containerName", asUtf8(symbol.ownerName())},
                                  {"location", locationOf(symbol.span())}});
  fitKinds(result, editor_.abilities);
  reply.send(std::move(result));
}

void Server::implementation(Params params, const Reply &reply) {
  Cursor cursor = cursorIn(params);
  json::Array locations;
  if (const std::optional<Symbol> symbol = cursor.symbol())
    for (const Symbol &other : overridesOf(*symbol, fileSearch()))
      locations.push_back(locationOf(other.span()));
  reply.send(std::move(locations));
}

void Server::colours(Params /*params*/, const Reply &reply) {
  Resolver resolver(projectOf(subject_), moduleAt(subject_));
  reply.send(json::Object{{"data", semanticTokens(resolver)}});
}

void Server::folds(Params /*params*/, const Reply &reply) {
  reply.send(foldingRanges(moduleAt(subject_), editor_.abilities.mostFolds.value_or(SIZE_MAX)));
}

void Server::formatting(Params /*params*/, const Reply &reply) try {
  const auto document = documents_.find(subject_);
  if (document == documents_.end())
    throw Refusal{Refusal::kInvalidParams, "only an open document can be formatted"};
  Options options = projects_.toolsFor(subject_);
  if (!clangFormat_.empty()) options.clangFormat = clangFormat_;
  reply.send(
      editsBetween(*moduleAt(subject_).source, formatScript(subject_, document->second.text, options)));
} catch (const FormatError &error) {
  throw Refusal{Refusal::kFailed, error.what()};
}

} // namespace ecc::lsp
