// The server's diagnostics, and their fixes.
#include "lsp/rename.h"
#include "lsp/server.h"
#include "model/checks.h"
#include "model/read_module.h"
#include "source/paths.h"
#include "source/utf8.h"

namespace ecc::lsp {

void Server::recheck(const std::string &path) {
  if (documents_.contains(path)) publish(path);
  for (const auto &[other, document] : documents_)
    if (other != path && dependencies_[other].contains(path)) publish(other);
}

Server::Checked Server::check(const std::string &path, std::string_view text, Project &project,
                              Diagnostics &diagnostics) {
  auto module = model::readModule(std::make_unique<SourceFile>(path, text), ParseDepth::Everything,
                                  project.settings(), diagnostics);
  if (!module->parsed) return {std::move(module), nullptr};
  auto analysis = std::make_unique<Analysis>(project.workspace(), *module, diagnostics,
                                             documents_.contains(path) ? &memos_[path] : nullptr);
  std::vector<const model::Module *> others;
  for (const std::string &file : project.programFiles())
    if (const model::Module *other = file == path ? nullptr : project.workspace().load(file))
      others.push_back(other);
  std::set<std::string> &dependencies =
      dependencies_[path] = {project.programFiles().begin(), project.programFiles().end()};
  for (const model::Module *used : analysis->parts.back().surroundings.reachable())
    dependencies.insert(canonicalPath(used->path()));
  others.push_back(module.get());
  model::checkCollisions(others, diagnostics);
  return {std::move(module), std::move(analysis)};
}

json::Object Server::withRange(json::Object details, Span span) const {
  details["range"] = rangeOf(span);
  if (editor_.abilities.showsRelatedPlaces) return details;
  std::string message = textAt(details["message"], "");
  for (const json::Value &note : listAt(details["relatedInformation"], ""))
    message += "\n" + textAt(note, "message");
  details["message"] = message;
  details.erase("relatedInformation");
  return details;
}

json::Object Server::toProtocol(const Diagnostic &diagnostic) const {
  json::Array related;
  std::string message = diagnostic.message;
  for (const Note &note : diagnostic.notes)
    if (note.span.file != nullptr && !note.span.file->path().starts_with('<'))
      related.push_back(json::Object{{"location", locationOf(note.span)}, {"message", asUtf8(note.message)}});
    else
      message += "\n" + note.message;
  return withRange(json::Object{{"severity", diagnostic.level == Level::Error ? 1 : 2},
                                {"code", std::string(kindOf(diagnostic.id).name)},
                                {"source", "ecc"},
                                {"message", asUtf8(message)},
                                {"relatedInformation", std::move(related)}},
                   diagnostic.span);
}

std::vector<CppProblems::Problem> Server::cppProblemsIn(const model::Module &module, const Diagnostics &own) {
  std::vector<CppProblems::Problem> problems = cppProblems_[module.path()].in(*module.source);
  if (problems.empty()) return problems;
  const auto lineOf = [](Span span) { return span.file->position(span.begin).line; };
  std::set<std::uint32_t> taken;
  for (const Diagnostic *diagnostic : own.sorted())
    if (diagnostic->span.file == module.source && diagnostic->level == Level::Error)
      taken.insert(lineOf(diagnostic->span));
  std::erase_if(problems,
                [&](const CppProblems::Problem &problem) { return taken.contains(lineOf(problem.span)); });
  return problems;
}

void Server::publish(const std::string &path) {
  const Document &document = documents_.at(path);
  // Nobody can mend a copy from version control.
  if (!document.isFile() && !document.uri.starts_with("untitled:")) return;
  Project &project = projects_.of(path);
  // Typing must not wait for the disk each time, nor for a second reading of the very file that is checked.
  project.catchUp(documents_, /*looksAtDisk=*/false, path);
  Diagnostics diagnostics(project.warnings());
  auto [module, analysis] = check(path, document.text, project, diagnostics);
  json::Array list;
  for (const Diagnostic *diagnostic : diagnostics.sorted())
    if (diagnostic->span.file == module->source) list.push_back(toProtocol(*diagnostic));
  for (CppProblems::Problem &problem : cppProblemsIn(*module, diagnostics))
    list.push_back(withRange(std::move(problem.details), problem.span));
  editor_.notify(
      "textDocument/publishDiagnostics",
      json::Object{{"uri", document.uri}, {"version", document.version}, {"diagnostics", std::move(list)}});
  analysis.reset();
  project.adopt(path, document, std::move(module));
}

void Server::takeCppProblems(const std::string &path, const CppView *view, const json::Array &list,
                             bool isGuess) {
  caughtUp_.clear();
  CppProblems found;
  if (view != nullptr && !isGuess)
    found =
        CppProblems(*view, list, [&](const json::Value &location) { return locate(location, *view, false); });
  CppProblems &known = cppProblems_[path];
  if (known.empty() && found.empty()) return;
  known = std::move(found);
  publish(path);
}

json::Object Server::actionFor(const QuickFix &fix, const std::string &uri, json::Array diagnostics) const {
  json::Array edits{json::Object{{"range", rangeOf(fix.span)}, {"newText", asUtf8(fix.text)}}};
  json::Object edit{{"changes", json::Object{{uri, std::move(edits)}}}};
  if (!editor_.abilities.takesActionLiterals)
    return json::Object{{"title", asUtf8(fix.title)},
                        {"command", kApplyEditCommand},
                        {"arguments", json::Array{std::move(edit)}}};
  return json::Object{{"title", asUtf8(fix.title)},
                      {"kind", "quickfix"},
                      {"isPreferred", true},
                      {"diagnostics", std::move(diagnostics)},
                      {"edit", std::move(edit)}};
}

void Server::codeActions(Params params, const Reply &reply) {
  json::Array actions;
  if (!documents_.contains(subject_)) return reply.send(std::move(actions));
  const std::string &uri = documents_.at(subject_).uri;
  Project &project = projectOf(subject_);
  Diagnostics diagnostics(project.warnings());
  const std::unique_ptr<model::Module> module =
      check(subject_, documents_.at(subject_).text, project, diagnostics).module;
  const Span asked = spanOf(*module->source, valueAt(params, "range"));
  const auto isAsked = [&](Span span) {
    const auto lineOf = [&](std::uint32_t offset) { return module->source->position(offset).line; };
    return span.file == module->source && lineOf(asked.begin) <= lineOf(span.begin) &&
           lineOf(span.begin) <= lineOf(asked.end);
  };
  for (const Diagnostic *diagnostic : diagnostics.sorted())
    if (const auto fix =
            isAsked(diagnostic->span) ? quickFixFor(*diagnostic, *module, fileSearch()) : std::nullopt)
      actions.push_back(actionFor(*fix, uri, json::Array{toProtocol(*diagnostic)}));
  for (const CppProblems::Problem &problem : cppProblemsIn(*module, diagnostics))
    if (problem.fix && isAsked(problem.span))
      actions.push_back(actionFor(*problem.fix, uri, json::Array{withRange(problem.details, problem.span)}));
  for (const Renaming &renaming : renamings_) {
    if (renaming.path != subject_) continue;
    Resolver resolver(project, *module);
    for (TokenIndex at = 0; at < module->tokens.size(); ++at) {
      const Span word = module->tokens.span(at);
      const auto symbol =
          module->tokens.is(at, renaming.newName) && isAsked(word) ? resolver.resolve(word) : std::nullopt;
      if (!symbol || symbol->span().file != word.file || symbol->nameToken != at ||
          symbol->ownerName() != renaming.owner)
        continue;
      if (const auto fix = formerNameFor(project, *symbol, renaming.oldName))
        actions.push_back(actionFor(*fix, uri, {}));
    }
  }
  reply.send(std::move(actions));
}

void Server::executeCommand(Params params, const Reply &reply) {
  if (textAt(params, "command") != kApplyEditCommand || listAt(params, "arguments").size() != 1)
    throw Refusal{Refusal::kInvalidParams, "there is no such command"};
  editor_.request("workspace/applyEdit", json::Object{{"edit", listAt(params, "arguments").front()}});
  reply.send(nullptr);
}

} // namespace ecc::lsp
