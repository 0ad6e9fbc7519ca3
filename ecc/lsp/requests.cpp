// The server's answers to questions about code.
#include "lsp/server.h"
#include "source/paths.h"
#include "source/utf8.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <utility>

namespace ecc::lsp {
namespace {

bool isBuiltIn(const SourceFile &file) { return file.path().starts_with('<'); }

/// Whether the letters of the query come in this order in the name, in any case.
bool matches(std::string_view query, std::string_view name) {
  for (const char c : name)
    if (!query.empty() && llvm::toLower(c) == llvm::toLower(query.front())) query.remove_prefix(1);
  return query.empty();
}

} // namespace

const model::Module &Server::moduleAt(const std::string &path) {
  const model::Module *module = projectOf(path).workspace().load(path);
  if (module == nullptr) throw Refusal{Refusal::kFailed, path + " is not open and cannot be read"};
  return *module;
}

Server::Cursor Server::cursorIn(Params params) {
  const std::string path = pathIn(params);
  const model::Module &module = moduleAt(path);
  return {projectOf(path), Resolver(projectOf(path), module),
          offsetOf(module.source->text(), objectIn(params, "position"))};
}

std::vector<std::string> Server::allFiles() {
  std::set<std::string> paths(projects_.filesInRoots().begin(), projects_.filesInRoots().end());
  for (const auto &[path, document] : documents_) {
    paths.insert(path);
    paths.insert(dependencies_[path].begin(), dependencies_[path].end());
  }
  return {paths.begin(), paths.end()};
}

FileSearch Server::fileSearch() {
  return [this](std::string_view text, const std::function<void(Resolver &)> &visit) {
    for (const std::string &path : allFiles()) {
      const model::Module *module = projectOf(path).workspace().load(path);
      if (module == nullptr || module->source->text().find(text) == std::string_view::npos) continue;
      Resolver resolver(projectOf(path), *module);
      visit(resolver);
    }
  };
}

std::string Server::uriFor(const SourceFile &file) const {
  const std::string path = canonicalPath(file.path());
  const auto open = documents_.find(path);
  return open != documents_.end() ? open->second.uri : uriOf(path);
}

json::Object Server::locationOf(Span span) const {
  return json::Object{{"uri", uriFor(*span.file)}, {"range", rangeOf(span)}};
}

json::Value Server::definition(Params params) {
  Cursor cursor = cursorIn(params);
  std::optional<Symbol> symbol = cursor.symbol();
  if (symbol && isBuiltIn(*symbol->module->source)) {
    // The engine and the runtime each have these events in a file too.
    const bool isSe1 = cursor.project.settings().target == Target::Se1;
    const model::Module *source = cursor.project.workspace().findUsed(
        cursor.resolver.module(), isSe1 ? "Engine/Classes/BaseEvents" : "es/builtins");
    const Symbol builtIn = *std::exchange(symbol, std::nullopt);
    for (const Symbol &declared : source == nullptr ? std::vector<Symbol>() : symbolsOf(*source))
      if (declared.name() == builtIn.name() && declared.ownerName() == builtIn.ownerName()) symbol = declared;
  }
  return symbol ? json::Array{locationOf(symbol->span())} : json::Array();
}

json::Value Server::references(Params params) {
  Cursor cursor = cursorIn(params);
  const std::optional<Symbol> symbol = cursor.symbol();
  json::Array locations;
  if (!symbol) return locations;
  const json::Object *context = params.getObject("context");
  const bool wantsDeclaration = context != nullptr && context->getBoolean("includeDeclaration") == true;
  const std::string name = symbol->kind == Symbol::Kind::File
                               ? withoutExtension(fileName(symbol->module->path()))
                               : std::string(symbol->name());
  const std::string declaringFile = canonicalPath(symbol->module->path());
  fileSearch()(name, [&](Resolver &file) {
    for (const Span span : file.referencesTo(*symbol))
      if (wantsDeclaration || span.begin != symbol->span().begin ||
          canonicalPath(span.file->path()) != declaringFile)
        locations.push_back(locationOf(span));
  });
  return locations;
}

json::Value Server::hover(Params params) {
  Cursor cursor = cursorIn(params);
  const std::optional<Symbol> symbol = cursor.symbol();
  if (!symbol) return nullptr;
  return json::Object{
      {"contents",
       json::Object{{"kind", "markdown"}, {"value", describeSymbol(cursor.project, *symbol, fileSearch())}}},
      {"range", rangeOf(cursor.resolver.wordAt(cursor.offset))}};
}

json::Value Server::completion(Params params) {
  Cursor cursor = cursorIn(params);
  return complete(cursor.project, cursor.resolver, cursor.offset, allFiles());
}

json::Value Server::documentSymbols(Params params) { return outline(moduleAt(pathIn(params))); }

json::Value Server::workspaceSymbols(Params params) {
  constexpr std::size_t kMostSymbols = 1000;
  const std::string query = stringIn(params, "query");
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
  return result;
}

json::Value Server::prepareRename(Params params) {
  Cursor cursor = cursorIn(params);
  const std::optional<Symbol> symbol = cursor.symbol();
  checkRenamable(symbol);
  Span word = cursor.resolver.wordAt(cursor.offset);
  word.begin = word.end - static_cast<std::uint32_t>(symbol->name().size());
  return rangeOf(word);
}

json::Value Server::rename(Params params) {
  Cursor cursor = cursorIn(params);
  const std::optional<Symbol> symbol = cursor.symbol();
  checkRenamable(symbol);
  const std::string newName = stringIn(params, "newName");
  json::Object changes;
  for (const Span span : placesToRename(*symbol, newName, fileSearch()))
    changes.try_emplace(uriFor(*span.file), json::Array())
        .first->second.getAsArray()
        ->push_back(json::Object{{"range", rangeOf(span)}, {"newText", newName}});
  return json::Object{{"changes", std::move(changes)}};
}

json::Value Server::codeActions(Params params) {
  const std::string path = pathIn(params);
  json::Array actions;
  if (!documents_.contains(path)) return actions;
  Project &project = projectOf(path);
  Diagnostics diagnostics(project.warnings());
  const std::unique_ptr<model::Module> module = check(path, project, diagnostics);
  const std::uint32_t firstLine = countIn(objectIn(objectIn(params, "range"), "start"), "line") + 1;
  const std::uint32_t lastLine = countIn(objectIn(objectIn(params, "range"), "end"), "line") + 1;
  for (const Diagnostic *diagnostic : diagnostics.sorted()) {
    if (diagnostic->span.file != module->source) continue;
    const std::uint32_t line = module->source->position(diagnostic->span.begin).line;
    const std::optional<QuickFix> fix =
        line < firstLine || line > lastLine ? std::nullopt : quickFixFor(*diagnostic, *module, fileSearch());
    if (!fix) continue;
    json::Array edits{json::Object{{"range", rangeOf(fix->span)}, {"newText", asUtf8(fix->text)}}};
    actions.push_back(json::Object{
        {"title", asUtf8(fix->title)},
        {"kind", "quickfix"},
        {"isPreferred", true},
        {"diagnostics", json::Array{toProtocol(*diagnostic)}},
        {"edit", json::Object{{"changes", json::Object{{documents_.at(path).uri, std::move(edits)}}}}}});
  }
  return actions;
}

} // namespace ecc::lsp
