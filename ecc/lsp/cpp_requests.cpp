// The questions in which clangd has a part. Where ecc is sure of its own answer, clangd is not asked.
#include "emit/editor_view.h"
#include "lsp/cpp_answers.h"
#include "lsp/server.h"
#include "source/paths.h"

#include <llvm/ADT/STLExtras.h>

namespace ecc::lsp {
namespace {

using Kind = Symbol::Kind;

/// The engine and the runtime each have the built-in events in a file too.
std::optional<Symbol> inRealFile(const Symbol &builtIn, Project &project, const model::Module &user) {
  const bool isSe1 = project.settings().target == Target::Se1;
  const model::Module *source =
      project.workspace().findUsed(user, isSe1 ? "Engine/Classes/BaseEvents" : "es/builtins");
  for (const Symbol &declared : source == nullptr ? std::vector<Symbol>() : symbolsOf(*source))
    if (declared.name() == builtIn.name() && declared.ownerName() == builtIn.ownerName()) return declared;
  return std::nullopt;
}

/// The function and its overloads. Which of those a call means depends on types.
std::vector<Symbol> overloadsOf(const Symbol &symbol, Resolver &resolver) {
  if (symbol.kind != Kind::Function) return {symbol};
  std::vector<Symbol> overloads;
  llvm::copy_if(resolver.symbolsIn(*symbol.module), std::back_inserter(overloads), [&](const Symbol &other) {
    return other.kind == symbol.kind && other.owner == symbol.owner && other.name() == symbol.name();
  });
  return overloads;
}

/// What a declaration in a script's generated code was made from: what has that name, or else the class.
std::optional<Span> declarationBehind(const model::Module &script, std::string_view name, Target target) {
  if (emit::isScaffolding(name, target)) return std::nullopt;
  const std::vector<Symbol> symbols = symbolsOf(script);
  for (const Symbol &symbol : symbols)
    if (symbol.name() == name && !symbol.isConstructor()) return symbol.span();
  for (const Symbol &symbol : symbols)
    if (!symbol.isMember() && (name.starts_with(std::string(symbol.name()) + "_") ||
                               name.ends_with("_" + std::string(symbol.name()))))
      return symbol.span();
  return script.entityClass ? script.tokens.span(script.entityClass->syntax->name)
                            : Span{script.source, 0, 0};
}

std::string withoutMarkdown(llvm::StringRef text) {
  text.consume_front("```es\n");
  std::string plain = text.str();
  if (const std::size_t fence = plain.find("\n```"); fence != std::string::npos) plain.erase(fence, 4);
  std::erase(plain, '`');
  return plain;
}

void addIfNew(json::Value location, json::Array &list) {
  if (!location.getAsNull() && !llvm::is_contained(list, location)) list.push_back(std::move(location));
}

} // namespace

const model::Module *Server::scriptOfHeader(const std::string &header, const CppView &asked) {
  Project &project = projectOf(asked.source().path());
  const std::string script = withoutExtension(header) + ".es";
  if (const model::Module *beside = project.workspace().load(script)) return beside;
  for (const std::string &path : project.workspace().loadedPaths())
    if (fileName(path) == fileName(script)) return project.workspace().load(path);
  return nullptr;
}

json::Value Server::locate(const json::Value &location, const CppView &asked, bool isDeclaration) {
  const std::string path = canonicalPath(pathOf(textAt(location, "uri")));
  const json::Value &range = valueAt(location, "range");
  const CppView *view = path == asked.cpp.path() ? &asked : cpp_.findView(path);
  if (const std::optional<Span> span = view != nullptr ? sourceOf(*view, range) : std::nullopt)
    return locationOf(*span);
  std::string problem;
  const std::unique_ptr<SourceFile> onDisk = view != nullptr ? nullptr : SourceFile::read(path, problem);
  if (view == nullptr && !onDisk) return nullptr;
  const model::Module *script = view != nullptr
                                    ? projectOf(asked.source().path()).workspace().load(view->source().path())
                                : isGeneratedCpp(onDisk->text()) ? scriptOfHeader(path, asked)
                                                                 : nullptr;
  // The header of an engine's class is all that there is of it in an SDK.
  if (script == nullptr)
    return view != nullptr ? json::Value(nullptr) : json::Object{{"uri", uriOf(path)}, {"range", range}};
  const SourceFile &generated = view != nullptr ? view->cpp : *onDisk;
  const Span name = spanOf(generated, range);
  const std::optional<Span> declaration =
      isDeclaration ? declarationBehind(*script, generated.text().substr(name.begin, name.end - name.begin),
                                        asked.target)
                    : std::nullopt;
  return declaration ? locationOf(*declaration) : json::Value(nullptr);
}

json::Value Server::locateAll(const CppSession::Answer &answer, bool isDeclaration) {
  caughtUp_.clear();
  json::Array locations;
  for (const json::Value &location : listAt(answer.result, ""))
    addIfNew(locate(location, *answer.view, isDeclaration), locations);
  return locations;
}

void Server::definition(Params params, const Reply &reply) {
  Cursor cursor = cursorIn(params);
  std::optional<Symbol> symbol = cursor.symbol();
  if (symbol && symbol->module->path().starts_with('<'))
    symbol = inRealFile(*symbol, cursor.project, cursor.resolver.module());
  json::Array own;
  const bool isThere = symbol && symbol->span().begin == cursor.resolver.wordAt(cursor.offset).begin &&
                       symbol->module->file == &cursor.resolver.module();
  if (symbol)
    for (const Symbol &candidate : isThere ? std::vector{*symbol} : overloadsOf(*symbol, cursor.resolver))
      own.push_back(locationOf(candidate.span()));
  // A macro may declare a local that hides the one that ecc sees.
  if (own.size() == 1 && (isThere || symbol->kind != Kind::Local)) return reply.send(std::move(own));
  const Clangd::Patience patience = patienceFor(!own.empty());
  cpp_.ask({"textDocument/definition", cursor.path, cursor.offset, {}, patience}, reply,
           [this, reply, own](const CppSession::Answer &answer) {
             json::Value found = locateAll(answer, /*isDeclaration=*/true);
             reply.send(listAt(found, "").empty() ? json::Array(own) : std::move(found));
           });
}

void Server::hover(Params params, const Reply &reply) {
  Cursor cursor = cursorIn(params);
  const std::optional<Symbol> symbol = cursor.symbol();
  json::Value own = nullptr;
  if (symbol) {
    const bool isMarkdown = editor_.abilities.showsMarkdownHover;
    const std::string text = describeSymbol(cursor.project, *symbol, fileSearch());
    own = json::Object{{"contents", json::Object{{"kind", isMarkdown ? "markdown" : "plaintext"},
                                                 {"value", isMarkdown ? text : withoutMarkdown(text)}}},
                       {"range", rangeOf(cursor.resolver.wordAt(cursor.offset))}};
    if (symbol->kind != Kind::Local && overloadsOf(*symbol, cursor.resolver).size() == 1)
      return reply.send(std::move(own));
  }
  cpp_.ask({"textDocument/hover", cursor.path, cursor.offset, {}, patienceFor(symbol.has_value())}, reply,
           [this, reply, own](const CppSession::Answer &answer) {
             json::Value found = answer.view == nullptr
                                     ? nullptr
                                     : translateHover(answer.result, *answer.view, cpp_.hiddenFolder());
             reply.send(found.getAsNull() ? own : found);
           });
}

void Server::completion(Params params, const Reply &reply) {
  Cursor cursor = cursorIn(params);
  // An editor asks after each `>` and `:`, most of which start nothing.
  const std::string_view before = cursor.resolver.tokens().file().text().substr(0, cursor.offset);
  const std::string trigger = textAt(params, "context.triggerCharacter");
  if ((trigger == ">" && !before.ends_with("->")) || (trigger == ":" && !before.ends_with("::")))
    return reply.send(json::Array());
  Completions own = complete(cursor.project, cursor.resolver, cursor.offset, allFiles());
  for (json::Value &item : own.items)
    (*item.getAsObject())["kind"] = editor_.abilities.completionKind(*valueAt(item, "kind").getAsInteger());
  if (!own.isInCpp) return reply.send(std::move(own.items));
  const Clangd::Patience patience = patienceFor(!own.items.empty());
  cpp_.ask({"textDocument/completion", cursor.path, cursor.offset, {}, patience}, reply,
           [reply, items = std::move(own.items),
            typed = json::Value(rangeOf(own.typed))](const CppSession::Answer &answer) {
             json::Array all = items;
             if (answer.view != nullptr) addCompletions(answer.result, *answer.view, typed, all);
             if (!answer.isLate && valueAt(answer.result, "isIncomplete") != json::Value(true))
               return reply.send(std::move(all));
             reply.send(json::Object{{"isIncomplete", true}, {"items", std::move(all)}});
           });
}

void Server::signatureHelp(Params params, const Reply &reply) {
  const Cursor cursor = cursorIn(params);
  cpp_.ask({"textDocument/signatureHelp", cursor.path, cursor.offset, {}, std::nullopt}, reply,
           [reply](const CppSession::Answer &answer) {
             reply.send(answer.view == nullptr ? nullptr : translateSignatures(answer.result, *answer.view));
           });
}

void Server::highlights(Params params, const Reply &reply) {
  Cursor cursor = cursorIn(params);
  const std::optional<Symbol> symbol = cursor.symbol();
  const Resolver::Mentions mentions = symbol ? cursor.resolver.mentionsOf(*symbol) : Resolver::Mentions();
  json::Array own;
  for (const Span span : mentions.certain) own.push_back(json::Object{{"range", rangeOf(span)}});
  if (symbol && mentions.doubtful.empty()) return reply.send(std::move(own));
  cpp_.ask(
      {"textDocument/documentHighlight", cursor.path, cursor.offset, {}, patienceFor(symbol.has_value())},
      reply, [reply, own](const CppSession::Answer &answer) {
        json::Array all = own;
        for (const json::Value &entry : listAt(answer.result, ""))
          if (const std::optional<Span> span = sourceOf(*answer.view, valueAt(entry, "range")))
            addIfNew(json::Object{{"range", rangeOf(*span)}}, all);
        reply.send(std::move(all));
      });
}

} // namespace ecc::lsp
