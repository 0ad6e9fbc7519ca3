#include "lsp/server.h"

#include "source/paths.h"

#include <utility>

namespace ecc::lsp {
namespace {

/// An editor that shows a byte-order mark counts it as a column, and the compiler does not.
std::string withMarkAsSpace(std::string text) {
  return text.starts_with("\xEF\xBB\xBF") ? text.replace(0, 3, " ") : text;
}

std::int64_t versionIn(const json::Value &params) {
  const auto version = valueAt(params, "textDocument.version").getAsInteger();
  return version ? *version : 0;
}

const json::Object &objectAt(const json::Value &value, llvm::StringRef key) {
  static const json::Object none;
  return objectIn(value.getAsObject() != nullptr ? *value.getAsObject() : none, key);
}

std::string folderOf(const json::Value &folder) { return canonicalPath(pathOf(textAt(folder, "uri"))); }

json::Object capabilitiesToOffer(const Abilities &editor) {
  constexpr int kIncremental = 2;
  json::Object offered{
      {"positionEncoding", "utf-16"},
      {"textDocumentSync", json::Object{{"openClose", true}, {"change", kIncremental}, {"save", true}}},
      {"completionProvider", json::Object{{"triggerCharacters", json::Array{".", ">", ":", "\""}}}},
      {"signatureHelpProvider",
       json::Object{{"triggerCharacters", json::Array{"(", ","}}, {"retriggerCharacters", json::Array{")"}}}},
      {"semanticTokensProvider", json::Object{{"legend", semanticLegend()}, {"full", true}}},
      {"workspace",
       json::Object{{"workspaceFolders", json::Object{{"supported", true}, {"changeNotifications", true}}}}}};
  for (const char *plain :
       {"definitionProvider", "implementationProvider", "referencesProvider", "hoverProvider",
        "documentHighlightProvider", "documentSymbolProvider", "workspaceSymbolProvider",
        "foldingRangeProvider", "documentFormattingProvider", "renameProvider", "codeActionProvider"})
    offered[plain] = true;
  if (editor.preparesRename) offered["renameProvider"] = json::Object{{"prepareProvider", true}};
  if (editor.takesActionLiterals)
    offered["codeActionProvider"] = json::Object{{"codeActionKinds", json::Array{"quickfix"}}};
  else
    offered["executeCommandProvider"] = json::Object{{"commands", json::Array{kApplyEditCommand}}};
  return offered;
}

} // namespace

Server::Server(const Options &options, Editor &editor, Inbox &inbox)
    : editor_(editor), projects_(options),
      cpp_(editor, inbox, projects_, documents_, std::bind_front(&Server::takeCppProblems, this)) {}

void Server::notice(std::string_view method, const json::Value &params) {
  static const std::map<std::string_view, void (Server::*)(Params)> handlers{
      {"initialized", &Server::initialized},
      {"textDocument/didOpen", &Server::didOpen},
      {"textDocument/didChange", &Server::didChange},
      {"textDocument/didClose", &Server::didClose},
      {"textDocument/didSave", &Server::didChangeOnDisk},
      {"workspace/didChangeWatchedFiles", &Server::didChangeOnDisk},
      {"workspace/didChangeWorkspaceFolders", &Server::didChangeFolders}};
  caughtUp_.clear();
  subject_.clear();
  if (const auto handler = handlers.find(method); handler != handlers.end() && isInitialized_ && !isShutDown_)
    (this->*handler->second)(params);
}

void Server::answer(std::string_view method, const json::Value &params, const Reply &reply) {
  static const std::map<std::string_view, void (Server::*)(Params, const Reply &)> handlers{
      {"initialize", &Server::initialize},
      {"shutdown", &Server::shutdown},
      {"textDocument/definition", &Server::definition},
      {"textDocument/implementation", &Server::implementation},
      {"textDocument/references", &Server::references},
      {"textDocument/documentHighlight", &Server::highlights},
      {"textDocument/hover", &Server::hover},
      {"textDocument/completion", &Server::completion},
      {"textDocument/signatureHelp", &Server::signatureHelp},
      {"textDocument/documentSymbol", &Server::documentSymbols},
      {"textDocument/semanticTokens/full", &Server::colours},
      {"textDocument/foldingRange", &Server::folds},
      {"textDocument/formatting", &Server::formatting},
      {"textDocument/prepareRename", &Server::prepareRename},
      {"textDocument/rename", &Server::rename},
      {"textDocument/codeAction", &Server::codeActions},
      {"workspace/executeCommand", &Server::executeCommand},
      {"workspace/symbol", &Server::workspaceSymbols}};
  if (!isInitialized_ && method != "initialize")
    throw Refusal{Refusal::kNotInitialized, "'initialize' must come first"};
  if (isShutDown_) throw Refusal{Refusal::kInvalidRequest, "the server has been shut down"};
  const auto handler = handlers.find(method);
  if (handler == handlers.end())
    throw Refusal{Refusal::kNoSuchMethod, fmt::format("there is no method '{}'", method)};
  caughtUp_.clear();
  subject_ = method.starts_with("textDocument/") ? pathIn(params) : "";
  (this->*handler->second)(params, reply);
}

void Server::initialize(Params params, const Reply &reply) {
  if (std::exchange(isInitialized_, true))
    throw Refusal{Refusal::kInvalidRequest, "the server is initialized already"};
  editor_.abilities = Abilities(valueAt(params, "capabilities"));
  for (const json::Value &folder : listAt(params, "workspaceFolders")) projects_.addRoot(folderOf(folder));
  if (const std::string root = textAt(params, "rootUri"); !root.empty() && projects_.roots().empty())
    projects_.addRoot(canonicalPath(pathOf(root)));
  const std::string root = projects_.roots().empty() ? "" : projects_.roots().front();
  if (const std::string folder = textAt(params, "initializationOptions.buildDirectory"); !folder.empty())
    projects_.addBuildFolder(joinPath(root, folder));
  const auto programAt = [&](llvm::StringRef key) {
    const std::string program = textAt(valueAt(params, "initializationOptions"), key);
    return parentPath(program).empty() ? program : joinPath(root, program);
  };
  cpp_.setProgram(programAt("clangd"));
  clangFormat_ = programAt("clangFormat");
  if (const auto given = valueAt(params, "initializationOptions.clangdPatience").getAsInteger())
    patience_ = std::chrono::milliseconds(std::clamp<std::int64_t>(*given, 0, INT32_MAX));
  reply.send(json::Object{{"serverInfo", json::Object{{"name", "ecc"}}},
                          {"capabilities", capabilitiesToOffer(editor_.abilities)}});
}

void Server::initialized(Params /*params*/) {
  if (!editor_.abilities.watchesFilesOnRequest) return;
  json::Array watchers;
  for (const char *pattern :
       {"**/*.{es,h,hpp}", "**/ecc.toml", "**/compile_commands.json", "**/ecc-targets/**"})
    watchers.push_back(json::Object{{"globPattern", pattern}});
  editor_.request("client/registerCapability",
                  json::Object{{"registrations",
                                json::Array{json::Object{
                                    {"id", "files"},
                                    {"method", "workspace/didChangeWatchedFiles"},
                                    {"registerOptions", json::Object{{"watchers", std::move(watchers)}}}}}}});
}

void Server::shutdown(Params /*params*/, const Reply &reply) {
  isShutDown_ = true;
  cpp_.stop();
  reply.send(nullptr);
}

std::string Server::pathIn(Params params) {
  return canonicalPath(pathOf(stringIn(objectAt(params, "textDocument"), "uri")));
}

void Server::didOpen(Params params) {
  const json::Object &item = objectAt(params, "textDocument");
  Document document{stringIn(item, "uri"), withMarkAsSpace(stringIn(item, "text")), versionIn(params),
                    ++lastStamp_};
  const std::string path = pathIn(params);
  documents_[path] = std::move(document);
  projects_.forgetLayout();
  projectOf(path);
  recheck(path);
  cpp_.noteEdit(path);
}

void Server::didChange(Params params) {
  const auto found = documents_.find(pathIn(params));
  const json::Array *changes = valueAt(params, "contentChanges").getAsArray();
  if (found == documents_.end())
    throw Refusal{Refusal::kInvalidParams, "a document that is not open has changed"};
  if (changes == nullptr) throw Refusal{Refusal::kInvalidParams, "'contentChanges' must be an array"};
  std::string text = found->second.text;
  for (const json::Value &entry : *changes) {
    if (entry.getAsObject() == nullptr) throw Refusal{Refusal::kInvalidParams, "a change must be an object"};
    const json::Object *range = entry.getAsObject()->getObject("range");
    const std::size_t begin = range == nullptr ? 0 : offsetOf(text, objectIn(*range, "start"));
    const std::size_t end = range == nullptr ? text.size() : offsetOf(text, objectIn(*range, "end"));
    text.replace(std::min(begin, end), std::max(begin, end) - std::min(begin, end),
                 stringIn(*entry.getAsObject(), "text"));
  }
  found->second = {found->second.uri, withMarkAsSpace(std::move(text)), versionIn(params), ++lastStamp_};
  ++changes_;
  recheck(found->first);
  cpp_.noteEdit(found->first);
}

void Server::didClose(Params params) {
  const auto closed = documents_.extract(pathIn(params));
  if (!closed) return;
  ++changes_;
  dependencies_.erase(closed.key());
  cppProblems_.erase(closed.key());
  memos_.erase(closed.key());
  editor_.notify("textDocument/publishDiagnostics",
                 json::Object{{"uri", closed.mapped().uri}, {"diagnostics", json::Array()}});
  recheck(closed.key());
  cpp_.release(closed.key());
  // What was not saved is gone.
  cpp_.noteChangeOnDisk();
}

void Server::didChangeOnDisk(Params /*params*/) {
  projects_.forgetLayout();
  for (const auto &[path, document] : documents_) {
    projectOf(path);
    publish(path);
  }
  cpp_.noteChangeOnDisk();
}

void Server::didChangeFolders(Params params) {
  for (const json::Value &folder : listAt(params, "event.removed")) projects_.removeRoot(folderOf(folder));
  for (const json::Value &folder : listAt(params, "event.added")) projects_.addRoot(folderOf(folder));
  didChangeOnDisk(params);
}

Project &Server::projectOf(const std::string &path) {
  Project &project = projects_.of(path);
  if (caughtUp_.insert(&project).second) project.catchUp(documents_, /*looksAtDisk=*/true);
  return project;
}

const model::Module &Server::moduleAt(const std::string &path) {
  const model::Module *module = projectOf(path).workspace().load(path);
  if (module == nullptr) throw Refusal{Refusal::kFailed, path + " is not open and cannot be read"};
  return *module;
}

Server::Cursor Server::cursorIn(Params params) {
  const model::Module &module = moduleAt(subject_);
  return {subject_, projectOf(subject_), Resolver(projectOf(subject_), module),
          offsetOf(module.source->text(), objectAt(params, "position"))};
}

std::vector<std::string> Server::allFiles() {
  std::set<std::string> paths(projects_.filesInRoots().begin(), projects_.filesInRoots().end());
  for (const auto &[path, document] : documents_) {
    if (!document.isFile() && path != subject_) continue;
    paths.insert(path);
    paths.insert(dependencies_[path].begin(), dependencies_[path].end());
  }
  if (!subject_.empty()) paths.insert(subject_);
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

std::string Server::uriFor(const std::string &path) const {
  const auto open = documents_.find(path);
  return open != documents_.end() ? open->second.uri : uriOf(path);
}

json::Object Server::locationOf(Span span) const {
  return json::Object{{"uri", uriFor(canonicalPath(span.file->path()))}, {"range", rangeOf(span)}};
}

} // namespace ecc::lsp
