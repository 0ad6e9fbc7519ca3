#include "lsp/server.h"

#include "analysis/analysis.h"
#include "lsp/serve_editor.h"
#include "model/checks.h"
#include "model/read_module.h"
#include "source/json_input.h"
#include "source/paths.h"
#include "source/utf8.h"

#include <utility>

namespace ecc::lsp {

std::optional<int> Server::take(std::string_view body) {
  json::Value id = nullptr;
  bool wantsReply = true;
  const auto fail = [&](int code, const std::string &message) {
    if (wantsReply)
      writeMessage(
          output_,
          json::Object{{"id", id}, {"error", json::Object{{"code", code}, {"message", asUtf8(message)}}}});
    else
      std::fprintf(stderr, "ecc lsp: %s\n", message.c_str());
  };
  try {
    const json::Value message = parseJson(body);
    const json::Object none;
    const json::Object *object = message.getAsObject();
    const json::Value *given = object == nullptr ? nullptr : object->get("id");
    if (given != nullptr && (given->getAsString() || given->getAsNumber())) id = *given;
    const auto method = (object != nullptr ? *object : none).getString("method");
    if (!method && given != nullptr && (object->get("result") != nullptr || object->get("error") != nullptr))
      return std::nullopt;
    if (!method) throw Refusal{Refusal::kInvalidRequest, "a message must be an object with a 'method'"};
    if (*method == "exit") return isShutDown_ ? 0 : 1;
    wantsReply = given != nullptr;
    const json::Object *params = object->getObject("params");
    caughtUp_.clear();
    json::Value result = serve(*method, params != nullptr ? *params : none, wantsReply);
    if (wantsReply) writeMessage(output_, json::Object{{"id", id}, {"result", std::move(result)}});
  } catch (const JsonError &error) {
    fail(Refusal::kParseError, error.what());
  } catch (const Refusal &refusal) {
    fail(refusal.code, refusal.message);
  } catch (const std::exception &error) {
    fail(Refusal::kInternalError, error.what());
  }
  return std::nullopt;
}

json::Value Server::serve(std::string_view method, Params params, bool isRequest) {
  static const std::map<std::string_view, json::Value (Server::*)(Params)> handlers{
      {"initialize", &Server::initialize},
      {"shutdown", &Server::shutdown},
      {"textDocument/didOpen", &Server::didOpen},
      {"textDocument/didChange", &Server::didChange},
      {"textDocument/didClose", &Server::didClose},
      {"textDocument/didSave", &Server::didChangeOnDisk},
      {"workspace/didChangeWatchedFiles", &Server::didChangeOnDisk},
      {"textDocument/definition", &Server::definition},
      {"textDocument/references", &Server::references},
      {"textDocument/hover", &Server::hover},
      {"textDocument/completion", &Server::completion},
      {"textDocument/documentSymbol", &Server::documentSymbols},
      {"workspace/symbol", &Server::workspaceSymbols},
      {"textDocument/prepareRename", &Server::prepareRename},
      {"textDocument/rename", &Server::rename},
      {"textDocument/codeAction", &Server::codeActions}};
  if (!isInitialized_ && method != "initialize")
    throw Refusal{Refusal::kNotInitialized, "'initialize' must come first"};
  if (isShutDown_) throw Refusal{Refusal::kInvalidRequest, "the server has been shut down"};
  const auto handler = handlers.find(method);
  if (handler != handlers.end()) return (this->*handler->second)(params);
  if (isRequest) throw Refusal{Refusal::kNoSuchMethod, fmt::format("there is no method '{}'", method)};
  return nullptr;
}

json::Value Server::initialize(Params params) {
  if (std::exchange(isInitialized_, true))
    throw Refusal{Refusal::kInvalidRequest, "the server is initialized already"};
  std::vector<std::string> roots;
  if (const json::Array *folders = params.getArray("workspaceFolders"))
    for (const json::Value &folder : *folders)
      if (folder.getAsObject() != nullptr && folder.getAsObject()->getString("uri"))
        roots.push_back(pathOf(*folder.getAsObject()->getString("uri")));
  if (const auto root = params.getString("rootUri"); root && roots.empty()) roots.push_back(pathOf(*root));
  for (const std::string &root : roots) projects_.addRoot(canonicalPath(root));
  if (const json::Object *options = params.getObject("initializationOptions"))
    if (const auto folder = options->getString("buildDirectory"); folder && !folder->empty())
      projects_.addBuildFolder(joinPath(roots.empty() ? "" : roots.front(), *folder));
  constexpr int kIncremental = 2;
  return json::Object{
      {"serverInfo", json::Object{{"name", "ecc"}}},
      {"capabilities",
       json::Object{
           {"positionEncoding", "utf-16"},
           {"textDocumentSync", json::Object{{"openClose", true}, {"change", kIncremental}, {"save", true}}},
           {"definitionProvider", true},
           {"referencesProvider", true},
           {"hoverProvider", true},
           {"completionProvider", json::Object{{"triggerCharacters", json::Array{".", ">", ":", "\""}}}},
           {"documentSymbolProvider", true},
           {"workspaceSymbolProvider", true},
           {"renameProvider", json::Object{{"prepareProvider", true}}},
           {"codeActionProvider", json::Object{{"codeActionKinds", json::Array{"quickfix"}}}}}}};
}

json::Value Server::shutdown(Params /*params*/) {
  isShutDown_ = true;
  return nullptr;
}

std::string Server::pathIn(Params params) {
  return canonicalPath(pathOf(stringIn(objectIn(params, "textDocument"), "uri")));
}

namespace {

/// An editor that shows a byte-order mark counts it as a column, and the compiler does not.
std::string withMarkAsSpace(std::string text) {
  return text.starts_with("\xEF\xBB\xBF") ? text.replace(0, 3, " ") : text;
}

std::int64_t versionOf(const json::Object &document) {
  const auto version = document.getInteger("version");
  return version ? *version : 0;
}

} // namespace

json::Value Server::didOpen(Params params) {
  const json::Object &item = objectIn(params, "textDocument");
  Document document{stringIn(item, "uri"), withMarkAsSpace(stringIn(item, "text")), versionOf(item),
                    ++lastStamp_};
  const std::string path = pathIn(params);
  documents_[path] = std::move(document);
  projects_.forgetLayout();
  projectOf(path);
  recheck(path);
  return nullptr;
}

json::Value Server::didChange(Params params) {
  const auto found = documents_.find(pathIn(params));
  const json::Array *changes = params.getArray("contentChanges");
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
  found->second = {found->second.uri, withMarkAsSpace(std::move(text)),
                   versionOf(objectIn(params, "textDocument")), ++lastStamp_};
  recheck(found->first);
  return nullptr;
}

json::Value Server::didClose(Params params) {
  const auto closed = documents_.extract(pathIn(params));
  if (!closed) return nullptr;
  dependencies_.erase(closed.key());
  writeMessage(output_, json::Object{{"method", "textDocument/publishDiagnostics"},
                                     {"params", json::Object{{"uri", closed.mapped().uri},
                                                             {"diagnostics", json::Array()}}}});
  recheck(closed.key());
  return nullptr;
}

json::Value Server::didChangeOnDisk(Params /*params*/) {
  projects_.forgetLayout();
  for (const auto &[path, document] : documents_) {
    projectOf(path);
    publish(path);
  }
  return nullptr;
}

void Server::recheck(const std::string &path) {
  if (documents_.contains(path)) publish(path);
  for (const auto &[other, document] : documents_)
    if (other != path && dependencies_[other].contains(path)) publish(other);
}

std::unique_ptr<model::Module> Server::check(const std::string &path, Project &project,
                                             Diagnostics &diagnostics) {
  auto module = model::readModule(std::make_unique<SourceFile>(path, documents_.at(path).text),
                                  ParseDepth::Everything, project.settings(), diagnostics);
  if (!module->parsed) return module;
  const Analysis analysis(project.workspace(), *module, diagnostics);
  std::vector<const model::Module *> others;
  for (const std::string &file : project.programFiles())
    if (const model::Module *other = file == path ? nullptr : project.workspace().load(file))
      others.push_back(other);
  std::set<std::string> &dependencies =
      dependencies_[path] = {project.programFiles().begin(), project.programFiles().end()};
  for (const model::Module *used : analysis.parts.back().surroundings.reachable())
    dependencies.insert(canonicalPath(used->path()));
  others.push_back(module.get());
  model::checkCollisions(others, diagnostics);
  return module;
}

json::Object Server::toProtocol(const Diagnostic &diagnostic) const {
  json::Array related;
  std::string message = diagnostic.message;
  for (const Note &note : diagnostic.notes)
    if (note.span.file != nullptr && !note.span.file->path().starts_with('<'))
      related.push_back(json::Object{{"location", locationOf(note.span)}, {"message", asUtf8(note.message)}});
    else
      message += "\n" + note.message;
  return json::Object{{"range", rangeOf(diagnostic.span)},
                      {"severity", diagnostic.level == Level::Error ? 1 : 2},
                      {"code", std::string(kindOf(diagnostic.id).name)},
                      {"source", "ecc"},
                      {"message", asUtf8(message)},
                      {"relatedInformation", std::move(related)}};
}

void Server::publish(const std::string &path) {
  const Document &document = documents_.at(path);
  Project &project = projects_.of(path);
  // Typing must not wait for the disk each time, nor for a second reading of the very file that is checked.
  project.catchUp(documents_, /*looksAtDisk=*/false, path);
  Diagnostics diagnostics(project.warnings());
  std::unique_ptr<model::Module> module = check(path, project, diagnostics);
  json::Array list;
  for (const Diagnostic *diagnostic : diagnostics.sorted())
    if (diagnostic->span.file == module->source) list.push_back(toProtocol(*diagnostic));
  writeMessage(output_, json::Object{{"method", "textDocument/publishDiagnostics"},
                                     {"params", json::Object{{"uri", document.uri},
                                                             {"version", document.version},
                                                             {"diagnostics", std::move(list)}}}});
  project.adopt(path, document, std::move(module));
}

Project &Server::projectOf(const std::string &path) {
  Project &project = projects_.of(path);
  if (caughtUp_.insert(&project).second) project.catchUp(documents_, /*looksAtDisk=*/true);
  return project;
}

} // namespace ecc::lsp

int ecc::serveEditor(const Options &options) {
  lsp::Server server(options, stdout);
  while (const std::optional<std::string> body = lsp::readMessage(stdin))
    if (const std::optional<int> exitCode = server.take(*body)) return *exitCode;
  return kExitFailure;
}
