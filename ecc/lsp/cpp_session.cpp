#include "lsp/cpp_session.h"

#include "analysis/analysis.h"
#include "driver/llvm_tools.h"
#include "emit/editor_view.h"
#include "lsp/places.h"
#include "model/read_module.h"
#include "source/json_input.h"
#include "source/paths.h"
#include "source/utf8.h"

#include <llvm/ADT/STLExtras.h>

namespace ecc::lsp {
namespace {

constexpr std::chrono::milliseconds kTypingPause(150);

json::Object capabilitiesFor(const Abilities &editor) {
  const auto format = [](bool isMarkdown) { return json::Array{isMarkdown ? "markdown" : "plaintext"}; };
  return json::Object{
      {"textDocument",
       json::Object{
           {"hover", json::Object{{"contentFormat", format(editor.showsMarkdownHover)}}},
           {"completion",
            json::Object{
                {"completionItem",
                 json::Object{{"documentationFormat", format(editor.showsMarkdownCompletion)}}},
                {"completionItemKind", json::Object{{"valueSet", json::Array(editor.completionKinds)}}}}},
           {"signatureHelp",
            json::Object{{"signatureInformation",
                          json::Object{{"documentationFormat", format(editor.showsMarkdownSignature)}}}}},
           {"publishDiagnostics", json::Object{{"relatedInformation", true}, {"codeActionsInline", true}}}}}};
}

std::set<TokenIndex> checkedLocalsOf(Project &project, const model::Module &module) {
  std::set<TokenIndex> names;
  if (!module.parsed || project.settings().target != Target::Native) return names;
  Diagnostics ignored(project.warnings());
  const Analysis analysis(project.workspace(), module, ignored);
  for (const ClassAnalysis &part : analysis.parts)
    for (const graph::Procedure &procedure : part.graph)
      for (const graph::Local &local : procedure.locals)
        if (local.checksType) names.insert(local.token);
  return names;
}

json::Object documentOf(const CppView &view) { return json::Object{{"uri", uriOf(view.cpp.path())}}; }

} // namespace

bool CppSession::start(const std::string &script) {
  if (hasStopped_ || clangd_) return !hasStopped_;
  const std::string program = program_.empty() ? projects_.toolsFor(script).clangd : program_;
  if (program == "off") return false;
  clangd_ = std::make_shared<Clangd>(findLlvmTool("clangd", program), inbox_);
  headers_.emplace();
  // clangd takes no other message before it has dealt with this one.
  clangd_->request("initialize", json::Object{{"capabilities", capabilitiesFor(editor_.abilities)}},
                   std::nullopt, [](const json::Value &, bool) {});
  clangd_->notify("initialized", json::Object());
  return true;
}

void CppSession::stop() {
  hasStopped_ = true;
  stale_.clear();
  views_.clear();
  if (const std::shared_ptr<Clangd> ending = std::exchange(clangd_, nullptr)) ending->giveUp();
}

void CppSession::fail(const std::string &problem) {
  if (hasStopped_) return;
  editor_.warn(problem + ". The C++ in scripts gets no help until the server is started again.");
  stop();
  for (const auto &[script, document] : documents_) sink_(script, nullptr, {}, false);
}

void CppSession::noteEdit(const std::string &script) {
  if (hasStopped_) return;
  stale_.insert(script);
  pauseEnd_ = Clock::now() + kTypingPause;
}

void CppSession::noteChangeOnDisk() {
  covered_.clear();
  if (headers_) headers_->dropRemoved(documents_);
  for (const auto &[script, open] : views_) noteEdit(script);
}

void CppSession::release(const std::string &script) {
  if (documents_.contains(script)) return;
  stale_.erase(script);
  if (const auto open = views_.extract(script))
    clangd_->notify("textDocument/didClose", json::Object{{"textDocument", documentOf(*open.mapped().view)}});
}

void CppSession::updateHeaders(Project &project, const model::Module &module, const CppCommand &command) {
  Diagnostics ignored;
  std::vector<const model::Module *> scripts =
      model::Surroundings(project.workspace(), module, ignored).reachable();
  scripts.push_back(&module);
  // A header that is written by hand may include that of any script.
  if (covered_.insert(&project).second) {
    std::vector<std::string> paths = project.programFiles();
    llvm::copy_if(projects_.filesInRoots(), std::back_inserter(paths), [&](const std::string &path) {
      return llvm::any_of(command.includeFolders,
                          [&](const std::string &folder) { return path.starts_with(folder); });
    });
    for (const std::string &path : paths) scripts.push_back(project.workspace().load(path));
    for (const std::string &folder : command.includeFolders)
      llvm::append_range(scripts, project.workspace().inputsAndScriptsIn(joinPath(folder, "Engine/Classes")));
  }
  bool hasChanged = false;
  for (const model::Module *script : scripts)
    if (script != nullptr && !model::isLibraryScript(*script) && !script->path().ends_with("es/builtins.es"))
      hasChanged |= headers_->update(project, *script);
  if (!hasChanged) return;
  for (const auto &[other, open] : views_)
    if (other != module.path()) stale_.insert(other);
}

void CppSession::send(const std::string &script) {
  Project &project = projects_.of(script);
  project.catchUp(documents_, /*looksAtDisk=*/false);
  const model::Module *known = project.workspace().load(script);
  if (known == nullptr) return;
  Diagnostics ignored;
  const std::unique_ptr<model::Module> module =
      model::readModule(std::make_unique<SourceFile>(script, known->source->text()), ParseDepth::Everything,
                        project.settings(), ignored);
  const CppCommand command = commands_.find(script, project, projects_.buildFoldersOf(script));
  updateHeaders(project, *module, command);

  OpenView &open = views_[script];
  const bool isNew = open.view == nullptr;
  open.view = std::make_shared<CppView>(
      *module, emit::emitEditorView(project.workspace(), *module, checkedLocalsOf(project, *module)),
      project.settings().target);
  open.version = ++lastVersion_;
  open.isGuess = command.isGuess && project.settings().target == Target::Se1;
  std::vector<std::string> arguments = command.arguments;
  for (const std::string &folder : command.includeFolders) arguments.push_back("-I" + folder);
  // A warning that only clang gives does not stop a build with another compiler.
  llvm::append_range(arguments, std::array<std::string, 8>{
                                    "-Wno-error", "-Wno-unknown-warning-option", "-ferror-limit=0", "-Xclang",
                                    "-ivfsoverlay", "-Xclang", headers_->listFile(), open.view->cpp.path()});
  if (std::exchange(open.command, arguments) != arguments) {
    json::Object entry{{"workingDirectory", asUtf8(command.folder)},
                       {"compilationCommand", json::Array(llvm::map_range(arguments, asUtf8))}};
    json::Object changes{{asUtf8(open.view->cpp.path()), std::move(entry)}};
    clangd_->notify(
        "workspace/didChangeConfiguration",
        json::Object{{"settings", json::Object{{"compilationDatabaseChanges", std::move(changes)}}}});
  }
  json::Object document = documentOf(*open.view);
  document["version"] = open.version;
  // clangd would not parse the same text again, though a header that it includes has changed.
  const std::string text = fmt::format("{}// {}\n", open.view->cpp.text(), open.version);
  if (isNew) {
    document["languageId"] = "cpp";
    document["text"] = text;
    return clangd_->notify("textDocument/didOpen", json::Object{{"textDocument", std::move(document)}});
  }
  clangd_->notify("textDocument/didChange",
                  json::Object{{"textDocument", std::move(document)},
                               {"contentChanges", json::Array{json::Object{{"text", text}}}}});
}

std::shared_ptr<const CppView> CppSession::upToDateView(const std::string &script) try {
  const auto document = documents_.find(script);
  const bool isStale = stale_.erase(script) > 0;
  if ((document != documents_.end() && !document->second.isFile()) || !start(script)) return nullptr;
  if (isStale || !views_.contains(script)) send(script);
  const auto open = views_.find(script);
  return open == views_.end() ? nullptr : open->second.view;
} catch (const ToolchainError &error) {
  fail(error.what());
  return nullptr;
}

void CppSession::ask(Question question, const Reply &reply, std::function<void(const Answer &)> take) {
  // Any of them may have a header that this one includes.
  while (!stale_.empty()) upToDateView(std::string(*stale_.begin()));
  const std::shared_ptr<const CppView> view = upToDateView(question.script);
  const std::optional<std::uint32_t> place = view ? view->map.toOutput(question.offset) : std::nullopt;
  if (!place) return take({nullptr, nullptr, false});
  question.params["textDocument"] = documentOf(*view);
  question.params["position"] = std::move(rangeOf({&view->cpp, *place, *place})["start"]);
  clangd_->request(
      question.method, std::move(question.params), question.patience,
      [this, view, reply, take = std::move(take)](const json::Value &result, bool isHeard) {
        reply.guard([&] { take({result, view.get(), !isHeard && !hasStopped_}); });
      },
      [reply] { return !reply.isSent(); });
}

const CppView *CppSession::findView(const std::string &path) const {
  const auto open = path.ends_with(".es.cpp") ? views_.find(withoutExtension(path)) : views_.end();
  return open != views_.end() ? open->second.view.get() : headers_ ? headers_->find(path) : nullptr;
}

void CppSession::take(const Inbox::Letter &letter) try {
  if (!clangd_) return;
  if (letter.isEnd) return fail("clangd has ended unexpectedly");
  const json::Value message = parseJson({letter.body.data(), letter.body.size()});
  std::shared_ptr(clangd_)->take(message);
  if (textAt(message, "method") != "textDocument/publishDiagnostics") return;
  const std::string script = canonicalPath(withoutExtension(pathOf(textAt(message, "params.uri"))));
  const auto open = views_.find(script);
  if (open != views_.end() && documents_.contains(script) &&
      valueAt(message, "params.version") == json::Value(open->second.version))
    sink_(script, open->second.view.get(), listAt(message, "params.diagnostics"), open->second.isGuess);
} catch (const JsonError &error) {
  fail(std::string("clangd has sent something that is not JSON: ") + error.what());
}

void CppSession::checkTime(bool isIdle) {
  if (clangd_ && !std::shared_ptr(clangd_)->checkTime()) fail("clangd does not answer");
  if (isIdle && !stale_.empty() && Clock::now() >= pauseEnd_) upToDateView(std::string(*stale_.begin()));
}

std::optional<Clock::time_point> CppSession::nextCheck() const {
  return sooner(clangd_ ? clangd_->nextCheck() : std::nullopt,
                stale_.empty() ? std::nullopt : std::optional(pauseEnd_));
}

} // namespace ecc::lsp
