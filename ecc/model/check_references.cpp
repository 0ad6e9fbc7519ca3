// Classes and components that code names in ways that the C++ compiler cannot check.
#include "lex/scanner.h"
#include "model/checks.h"
#include "source/paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace ecc::model {
namespace {

/// Calls `visit` with the tokens of a file, and then with those of each of its C++ blocks.
template <class Visit> void forEachText(const Module &module, const Visit &visit) {
  visit(module.tokens);
  for (TokenIndex at = 0; at < module.tokens.size(); ++at)
    if (module.tokens.kind(at) == TokenKind::CppBlock)
      visit(scanCpp(*module.source, module.tokens[at].offset + 2, module.tokens[at].end() - 2));
}

/// The brackets of a C++ block are not paired.
TokenIndex closerOf(const Tokens &tokens, TokenIndex open) {
  for (int depth = 1; depth > 0 && open + 1 < tokens.size();) {
    ++open;
    depth += tokens.is(open, "(") ? 1 : tokens.is(open, ")") ? -1 : 0;
  }
  return open;
}

std::set<std::string> namesOfClassesAround(Workspace &workspace) {
  std::set<std::string> folders;
  for (const Module *input : workspace.inputs()) workspace.usesGraph().reachOf(*input);
  for (const std::string &path : workspace.loadedPaths()) folders.insert(parentPath(path));
  std::set<std::string> names;
  for (const std::string &folder : folders)
    for (const Module *file : workspace.inputsAndScriptsIn(folder))
      for (const syntax::Class &entity : file->tree.classes)
        names.emplace(entity.displayName == kNoToken ? file->tokens.text(entity.name)
                                                     : file->unquoted(entity.displayName));
  return names;
}

/// A class is loaded with its user in any case. All that `PrecacheClass` adds is a call of this hook.
bool hasPrecacheHook(const Surroundings &surroundings, const Component &component) {
  const Module &user = surroundings.module();
  const std::string path = withForwardSlashes(user.unquoted(component.syntax->path));
  const llvm::StringRef stem = llvm::sys::path::stem(path);
  const auto isIt = [&](const Module *file) {
    return file->entityClass && file->entityClass->has("ImplementsOnPrecache") &&
           (llvm::sys::path::stem(file->path()) == stem || file->entityClass->name == "C" + stem.str());
  };
  return isIt(&user) || llvm::any_of(surroundings.reachable(), isIt);
}

} // namespace

void checkClassNames(Workspace &workspace, Diagnostics &diagnostics) {
  if (!diagnostics.enabled(Diag::UnknownClassName)) return;
  std::vector<Span> uses;
  for (const Module *input : workspace.inputs())
    forEachText(*input, [&](const Tokens &tokens) {
      for (TokenIndex at = 0; at < tokens.size(); ++at) {
        if (!tokens.isAny(at, {"IsOfClass", "IsDerivedFromClass"}) || !tokens.is(at + 1, "(")) continue;
        const TokenIndex last = closerOf(tokens, at + 1) - 1;
        if (tokens.kind(last) == TokenKind::String && tokens.is(last - 1, ","))
          uses.push_back(tokens.span(last));
      }
    });
  if (uses.empty()) return;
  std::set<std::string> names = namesOfClassesAround(workspace);
  // Those of the engine's own classes, whose sources a mod need not have.
  names.insert({"MovableEntity", "MovableModelEntity", "MovableBrushEntity", "PlayerEntity"});
  const std::vector<std::string_view> candidates(names.begin(), names.end());
  for (const Span &use : uses) {
    const std::string_view name = use.file->text().substr(use.begin + 1, use.end - use.begin - 2);
    if (!names.contains(std::string(name)))
      diagnostics.report(Diag::UnknownClassName, use, "no class has the name \"{}\", so this is never true{}",
                         name, didYouMean(name, candidates));
  }
}

void checkPrecaching(const Surroundings &surroundings, Diagnostics &diagnostics) {
  const Module &module = surroundings.module();
  const Class &entity = *module.entityClass;
  if (!diagnostics.enabled(Diag::NotPrecached) || entity.components.empty()) return;
  std::unordered_set<std::string_view> precached;
  std::unordered_map<std::string_view, Span> firstUses;
  bool precachesByVariable = false;
  const auto isComponent = [&](std::string_view name) {
    return llvm::any_of(entity.components,
                        [&](const Component &component) { return component.name == name; });
  };
  forEachText(module, [&](const Tokens &tokens) {
    for (TokenIndex at = 0; at < tokens.size(); ++at) {
      if (!tokens.isIdentifier(at)) continue;
      const std::string_view name = tokens.text(at);
      if (tokens.isAny(at, {"PrecacheModel", "PrecacheTexture", "PrecacheSound", "PrecacheClass"}) &&
          tokens.is(at + 1, "(")) {
        precachesByVariable = precachesByVariable || !isComponent(tokens.text(at + 2));
        for (const TokenIndex end = closerOf(tokens, at + 1); at < end;) precached.insert(tokens.text(++at));
      } else if (tokens.kind(at + 1) != TokenKind::String) {
        firstUses.try_emplace(name, tokens.span(at));
      }
    }
  });
  if (precached.empty() || precachesByVariable) return;
  for (const Component &component : entity.components) {
    const auto use = firstUses.find(component.name);
    if (use == firstUses.end() || precached.contains(component.name)) continue;
    // Models and textures are nearly always set as an entity starts, when a level is loading anyway.
    const bool isSound = module.tokens.is(component.syntax->kind, "sound");
    if (isSound ||
        (module.tokens.is(component.syntax->kind, "class") && hasPrecacheHook(surroundings, component)))
      diagnostics
          .report(Diag::NotPrecached, use->second,
                  "this class never precaches '{}', so the game may stall to load {} here", component.name,
                  isSound ? "it" : "its files")
          .note(module.tokens.span(component.syntax->name), "it is declared here");
  }
}

} // namespace ecc::model
