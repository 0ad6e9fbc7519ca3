// The server's references and renames.
#include "lsp/rename.h"
#include "lsp/server.h"
#include "source/paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace ecc::lsp {
namespace {

using Kind = Symbol::Kind;

std::string listOf(std::vector<std::string> places) {
  constexpr std::size_t kMostShown = 8;
  const std::size_t count = places.size();
  places.resize(std::min(count, kMostShown));
  return llvm::join(places, ", ") +
         (count > kMostShown ? fmt::format(" and {} more", count - kMostShown) : "");
}

bool hasWord(std::string_view text, std::string_view word) {
  for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || !isNameCharacter(text[at - 1])) && (end == text.size() || !isNameCharacter(text[end])))
      return true;
  }
  return false;
}

std::string lineOf(const json::Value &location) {
  return fmt::format("{}:{}", fileName(pathOf(textAt(location, "uri"))),
                     *valueAt(location, "range.start.line").getAsInteger() + 1);
}

} // namespace

Server::Mention Server::mentionAt(Span span) const {
  return {canonicalPath(span.file->path()), span.begin, locationOf(span)};
}

std::shared_ptr<Server::Inquiry> Server::startInquiry(const Symbol &symbol, Resolver &home) {
  auto inquiry = std::make_shared<Inquiry>();
  inquiry->declaration = mentionAt(symbol.span());
  const auto search = [&](Resolver &file) {
    const Resolver::Mentions mentions = file.mentionsOf(symbol);
    for (const Span span : mentions.certain) inquiry->found.push_back(mentionAt(span));
    for (const Span span : mentions.doubtful) inquiry->doubtful.push_back(mentionAt(span));
  };
  if (symbol.kind == Kind::Local)
    search(home);
  else
    fileSearch()(symbol.kind == Kind::File ? withoutExtension(fileName(symbol.module->path()))
                                           : std::string(symbol.name()),
                 search);
  return inquiry;
}

/// One place at a time, so that clangd holds only one script that is not open.
void Server::pursue(const std::shared_ptr<Inquiry> &inquiry, const Reply &reply) {
  std::deque<Mention> &doubtful = inquiry->doubtful;
  while (!doubtful.empty() && inquiry->filesLeft == 0 && !documents_.contains(doubtful.front().path)) {
    inquiry->unsettled.push_back(doubtful.front());
    doubtful.pop_front();
  }
  if (doubtful.empty()) {
    std::ranges::stable_sort(inquiry->found, {},
                             [](const Mention &mention) { return std::tie(mention.path, mention.offset); });
    return inquiry->finish(*inquiry);
  }
  const auto take = [this, inquiry, reply, stamp = changes_](const CppSession::Answer &answer) {
    const Mention place = inquiry->doubtful.front();
    inquiry->doubtful.pop_front();
    const json::Value meant = locateAll(answer, /*isDeclaration=*/true);
    const bool endsFile = inquiry->doubtful.empty() || inquiry->doubtful.front().path != place.path;
    if ((endsFile || reply.isSent() || stamp != changes_) && !documents_.contains(place.path)) {
      cpp_.release(place.path);
      --inquiry->filesLeft;
    }
    if (stamp != changes_) throw Refusal{Refusal::kContentModified, "a script has changed meanwhile"};
    if (listAt(meant, "").empty()) inquiry->unsettled.push_back(place);
    if (llvm::is_contained(listAt(meant, ""), inquiry->declaration.location)) inquiry->found.push_back(place);
    if (!cpp_.isRunning()) llvm::append_range(inquiry->unsettled, std::exchange(inquiry->doubtful, {}));
    if (!reply.isSent()) pursue(inquiry, reply);
  };
  cpp_.ask({"textDocument/definition", doubtful.front().path, doubtful.front().offset, {}, std::nullopt},
           reply, take);
}

void Server::references(Params params, const Reply &reply) {
  // clangd takes seconds for each.
  constexpr std::size_t kMostClosedScripts = 6;
  Cursor cursor = cursorIn(params);
  const bool wantsDeclaration = valueAt(params, "context.includeDeclaration") == json::Value(true);
  const std::optional<Symbol> symbol = cursor.symbol();
  if (!symbol) {
    json::Object context{{"context", json::Object{{"includeDeclaration", wantsDeclaration}}}};
    return cpp_.ask({"textDocument/references", cursor.path, cursor.offset, std::move(context), std::nullopt},
                    reply, [this, reply](const CppSession::Answer &answer) {
                      reply.send(locateAll(answer, /*isDeclaration=*/false));
                    });
  }
  const std::shared_ptr<Inquiry> inquiry = startInquiry(*symbol, cursor.resolver);
  inquiry->filesLeft = kMostClosedScripts;
  inquiry->finish = [this, reply, wantsDeclaration](Inquiry &done) {
    json::Array locations;
    for (const Mention &mention : done.found)
      if (wantsDeclaration || mention.location != done.declaration.location)
        locations.push_back(mention.location);
    std::vector<std::string> others;
    others.reserve(done.unsettled.size());
    for (const Mention &mention : done.unsettled) others.push_back(lineOf(mention.location));
    if (!others.empty())
      editor_.inform("the name is also at " + listOf(others) + ", where it may mean the same");
    reply.send(std::move(locations));
  };
  pursue(inquiry, reply);
}

void Server::prepareRename(Params params, const Reply &reply) {
  Cursor cursor = cursorIn(params);
  const std::optional<Symbol> symbol = cursor.symbol();
  checkRenamable(symbol);
  Span word = cursor.resolver.wordAt(cursor.offset);
  word.begin = word.end - static_cast<std::uint32_t>(symbol->name().size());
  reply.send(rangeOf(word));
}

/// Other files are not changed, since the editor may hold a newer text of them than the disk does.
void Server::warnOfLeftovers(const std::string &name, const std::vector<Mention> &unsettled,
                             bool isVisibleOutside) {
  constexpr std::string_view kEndings[]{".cpp", ".cc",  ".cxx",  ".h",   ".hpp",
                                        ".ecl", ".map", ".edef", ".xml", ".es"};
  std::vector<std::string> places;
  places.reserve(unsettled.size());
  for (const Mention &mention : unsettled) places.push_back(lineOf(mention.location));
  for (const std::string &path :
       isVisibleOutside ? projects_.findInRoots(kEndings) : std::vector<std::string>()) {
    std::string problem;
    const std::unique_ptr<SourceFile> file = SourceFile::read(path, problem);
    // In a script it is a string, as `IsOfClass` takes one.
    if (file && !isGeneratedCpp(file->text()) &&
        (path.ends_with(".es") ? file->text().find('"' + name + "\")") != std::string_view::npos &&
                                     file->text().find("was(\"" + name) == std::string_view::npos
                               : hasWord(file->text(), name)))
      places.push_back(fileName(path));
  }
  if (!places.empty())
    editor_.warn(fmt::format("'{}' was left as it is in {}; see whether it should change there", name,
                             listOf(places)));
}

void Server::checkEdits(const Edits &edits) {
  Documents edited = documents_;
  for (const auto &[path, byOffset] : edits) {
    std::string text(moduleAt(path).source->text());
    for (const auto &[place, edit] : llvm::reverse(byOffset))
      text.replace(place.first, edit.length, stringIn(edit.written, "newText"));
    edited[path] = {uriFor(path), std::move(text), 0, ++lastStamp_};
  }
  std::map<const Project *, std::unique_ptr<Project>> twins;
  for (const auto &[path, byOffset] : edits) {
    Project &project = projectOf(path);
    std::unique_ptr<Project> &twin = twins[&project];
    if (!twin) twin = project.twin();
    twin->catchUp(edited, /*looksAtDisk=*/false);
    Diagnostics before(project.warnings()), after(project.warnings());
    const Checked now = check(path, moduleAt(path).source->text(), project, before);
    const Checked then = check(path, edited.at(path).text, *twin, after);
    for (const Diagnostic *found : after.sorted())
      if (found->level == Level::Error && after.errorCount() > before.errorCount() &&
          llvm::none_of(before.sorted(),
                        [&](const Diagnostic *old) { return old->message == found->message; }))
        throw Refusal{Refusal::kFailed,
                      fmt::format("{} would get an error: {}", fileName(path), found->message)};
  }
}

void Server::rename(Params params, const Reply &reply) {
  // Not every editor tells of a new script.
  projects_.forgetLayout();
  Cursor cursor = cursorIn(params);
  const std::optional<Symbol> symbol = cursor.symbol();
  checkRenamable(symbol);
  const Renaming renaming{canonicalPath(symbol->module->path()), std::string(symbol->ownerName()),
                          textAt(params, "newName"), std::string(symbol->name())};
  checkNewName(*symbol, renaming.newName, fileSearch());
  if (renaming.newName == renaming.oldName) return reply.send(json::Object{{"changes", json::Object()}});
  const std::optional<QuickFix> was = formerNameFor(projectOf(renaming.path), *symbol, renaming.oldName);
  const std::shared_ptr<Inquiry> inquiry = startInquiry(*symbol, cursor.resolver);
  const bool isVisibleOutside =
      symbol->kind != Kind::Local && symbol->kind != Kind::Component && symbol->kind != Kind::Procedure;
  inquiry->finish = [this, reply, renaming, isVisibleOutside, was,
                     place = was ? mentionAt(was->span) : Mention()](Inquiry &done) {
    const Abilities &editor = editor_.abilities;
    Edits edits;
    for (const Mention &mention : done.found)
      edits[mention.path][{mention.offset, true}] = {
          static_cast<std::uint32_t>(renaming.oldName.size()),
          json::Object{{"range", valueAt(mention.location, "range")}, {"newText", renaming.newName}}};
    Edits withWas = edits;
    if (was)
      withWas[place.path][{place.offset, false}] = {0,
                                                    json::Object{{"range", valueAt(place.location, "range")},
                                                                 {"newText", was->text},
                                                                 {"annotationId", "was"}}};
    checkEdits(withWas);
    json::Object result;
    if (was && editor.confirmsEdits) {
      edits = std::move(withWas);
      result["changeAnnotations"] =
          json::Object{{"was", json::Object{{"label", was->title}, {"needsConfirmation", true}}}};
    } else if (was) {
      editor_.inform(fmt::format("if saves hold the name '{}', take the code action at {} that adds [[was]]",
                                 renaming.oldName, lineOf(place.location)));
    }
    if (was) renamings_.push_back(renaming);
    json::Object changes;
    json::Array documentChanges;
    for (auto &[path, byOffset] : edits) {
      json::Array list;
      for (auto &[offset, edit] : byOffset) list.push_back(std::move(edit.written));
      const auto open = documents_.find(path);
      json::Object document{
          {"uri", uriFor(path)},
          {"version", open != documents_.end() ? json::Value(open->second.version) : nullptr}};
      if (editor.takesDocumentChanges)
        documentChanges.push_back(
            json::Object{{"textDocument", std::move(document)}, {"edits", std::move(list)}});
      else
        changes[uriFor(path)] = std::move(list);
    }
    if (editor.takesDocumentChanges)
      result["documentChanges"] = std::move(documentChanges);
    else
      result["changes"] = std::move(changes);
    warnOfLeftovers(renaming.oldName, done.unsettled, isVisibleOutside);
    reply.send(std::move(result));
  };
  pursue(inquiry, reply);
}

} // namespace ecc::lsp
