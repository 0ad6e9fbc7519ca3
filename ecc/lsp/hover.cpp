#include "graph/build_graph.h"
#include "lex/comments.h"
#include "lsp/features.h"
#include "model/read_module.h"
#include "source/paths.h"
#include "source/utf8.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace ecc::lsp {
namespace {

using Kind = Symbol::Kind;

std::string commentOf(const Symbol &symbol) {
  const Tokens &tokens = symbol.module->tokens;
  TokenIndex first = symbol.extent.begin;
  while (first > 0 && !tokens[first].startsLine) --first;
  std::string comment;
  for (const std::string_view line : commentLinesAbove(tokens, first)) comment.append(line).append("\n");
  return comment;
}

template <class Entry>
std::string idOf(const Symbol &symbol, const std::vector<Entry> &entries, const char *noun) {
  for (const Entry &entry : entries)
    if (entry.name.data() == symbol.name().data()) {
      const bool hasId =
          symbol.module->hasWrittenId && symbol.module->tokens.kind(symbol.extent.begin) == TokenKind::Number;
      return fmt::format("{}{} of `{}`, id `0x{:08x}`", noun,
                         hasId ? fmt::format(" {}", entry.id - (symbol.module->id << 8)) : "", symbol.scope,
                         entry.id);
    }
  return {};
}

std::string statesOf(Project &project, const Symbol &symbol) {
  Diagnostics ignored(project.warnings());
  const std::unique_ptr<model::Module> module =
      model::readModule(std::make_unique<SourceFile>(symbol.module->path(), symbol.module->source->text()),
                        ParseDepth::Everything, project.settings(), ignored);
  const model::Module &whole = module->partAt(symbol.nameToken);
  if (!whole.parsed) return {};
  const model::Surroundings surroundings(project.workspace(), whole, ignored);
  const graph::ClassGraph graph = graph::buildGraph(surroundings, ignored);
  // A procedure that is left out for an error would shift the numbers.
  if (!whole.entityClass || graph.size() != whole.entityClass->procedures.size()) return {};
  for (const graph::Procedure &procedure : graph) {
    if (procedure.declaration->syntax->name != symbol.nameToken) continue;
    std::string text = fmt::format("Starts in state `0x{:08x}`.\n", procedure.states.front().number);
    for (const graph::Wait &wait : procedure.waits)
      text +=
          fmt::format("\n- `{}` on line {}: state `0x{:08x}`", whole.tokens.text(wait.statement->range.begin),
                      whole.tokens.line(wait.statement->range.begin), procedure.states[wait.waiting].number);
    return text;
  }
  return {};
}

std::string describeOverrides(const Symbol &symbol, const FileSearch &search) {
  std::vector<std::string> sentences;
  const model::Procedure *own = symbol.module->entityClass->findProcedure(symbol.name());
  if (own != nullptr && own->overrides())
    sentences.push_back(fmt::format("Overrides `{}::{}`.",
                                    symbol.module->tokens.qualifiedName(own->syntax->overridden.className),
                                    symbol.module->tokens.text(own->syntax->overridden.name)));
  std::vector<std::string> others;
  for (const Symbol &other : overridesOf(symbol, search))
    others.push_back(fmt::format("`{}`", other.qualifiedName()));
  if (!others.empty()) sentences.push_back("Overridden by " + llvm::join(others, ", ") + ".");
  return llvm::join(sentences, " ");
}

std::string numbersOf(Project &project, const Symbol &symbol) {
  const model::Module &module = *symbol.module;
  switch (symbol.kind) {
  case Kind::File:
    return module.tree.id == kNoToken ? "" : fmt::format("File id {}", module.parts().front()->id);
  case Kind::Class:
  case Kind::Trait: return fmt::format("Id {}", module.id);
  case Kind::Property: return idOf(symbol, module.entityClass->properties, "Property");
  case Kind::Component: return idOf(symbol, module.entityClass->components, "Component");
  case Kind::Procedure: return statesOf(project, symbol);
  case Kind::Event:
    for (const model::Event &event : module.events)
      if (event.nameToken == symbol.nameToken) return fmt::format("Event code `0x{:08x}`", event.code);
    return {};
  default: return symbol.scope.empty() ? "" : fmt::format("In `{}`", symbol.scope);
  }
}

} // namespace

std::string describeSymbol(Project &project, const Symbol &symbol, const FileSearch &search) {
  std::string code = symbol.detail();
  const Tokens &tokens = symbol.module->tokens;
  if (symbol.kind == Kind::Event) code = "event " + tokens.spelling(symbol.extent);
  if (symbol.kind == Kind::Struct) code = "struct " + tokens.spelling(symbol.extent);
  if (symbol.kind == Kind::Procedure && !symbol.scope.empty())
    code.insert(std::min(code.size(), tokens.spelling({symbol.extent.begin, symbol.nameToken + 1}).size() -
                                          symbol.name().size()),
                symbol.scope + "::");
  std::vector<std::string> parts{
      "```es\n" + code + "\n```",
      symbol.kind == Kind::File || symbol.kind == Kind::Local ? "" : commentOf(symbol),
      symbol.kind == Kind::Procedure ? describeOverrides(symbol, search) : "", numbersOf(project, symbol)};
  for (std::string &part : parts) part = llvm::StringRef(part).trim().str();
  std::erase(parts, "");
  return asUtf8(llvm::join(parts, "\n\n"));
}

} // namespace ecc::lsp
