#include "lsp/symbols.h"

#include "source/paths.h"

namespace ecc::lsp {
namespace {

using Kind = Symbol::Kind;

/// Up to the end of the first block in braces.
TokenRange throughBlock(const Tokens &tokens, TokenIndex first) {
  return {first,
          std::min(tokens.skip(tokens.find({first, tokens.size()}, TokenKind::LBrace)), tokens.size())};
}

TokenRange through(TokenIndex first, std::initializer_list<TokenIndex> tokens,
                   std::initializer_list<TokenRange> ranges) {
  TokenIndex end = first + 1;
  for (const TokenIndex token : tokens) end = token == kNoToken ? end : std::max(end, token + 1);
  for (const TokenRange range : ranges) end = range.empty() ? end : std::max(end, range.end);
  return {first, end};
}

void addMembers(const model::Module &module, std::vector<Symbol> &symbols) {
  const model::Class &entity = *module.entityClass;
  const Tokens &tokens = module.tokens;
  const TokenIndex owner = entity.syntax->name;
  symbols.push_back(
      {entity.isTrait() ? Kind::Trait : Kind::Class, &module, owner, throughBlock(tokens, owner)});
  const std::size_t first = symbols.size();
  const auto add = [&](Kind kind, TokenIndex name, TokenRange extent) {
    if (tokens.isIdentifier(name)) symbols.push_back({kind, &module, name, extent, owner});
  };
  for (const syntax::Property &property : entity.syntax->properties)
    add(Kind::Property, property.name,
        through(property.begin(), {property.name, property.label}, {property.defaultValue}));
  for (const syntax::Component &component : entity.syntax->components)
    add(Kind::Component, component.name, through(component.begin(), {component.name, component.path}, {}));
  for (const model::Function &function : entity.functions)
    if (function.signature)
      add(Kind::Function, function.signature->name,
          through(function.syntax->head.begin, {}, {function.syntax->head, function.syntax->body}));
  for (const model::Procedure &procedure : entity.procedures)
    add(Kind::Procedure, procedure.syntax->name, {procedure.syntax->name, procedure.syntax->body.range.end});
  for (const syntax::Input &input : entity.syntax->inputs)
    add(Kind::Input, input.name, through(input.name, {}, {input.body}));
  for (const TokenIndex output : entity.syntax->outputs) add(Kind::Output, output, {output, output + 1});
  std::ranges::sort(std::span(symbols).subspan(first), {}, &Symbol::nameToken);
}

} // namespace

bool Symbol::isSameAs(const Symbol &other) const {
  return kind == other.kind && span().begin == other.span().begin &&
         (module == other.module || canonicalPath(module->path()) == canonicalPath(other.module->path()));
}

std::string Symbol::detail() const {
  const Tokens &tokens = module->tokens;
  const std::string head =
      tokens.spelling({extent.begin, std::min(tokens.find(extent, TokenKind::LBrace), extent.end)});
  switch (kind) {
  case Kind::File: return fileName(module->path());
  case Kind::Enum: return "enum " + head;
  case Kind::Struct: return "struct " + head;
  case Kind::Event: return "event " + head;
  case Kind::Class: return "class " + head;
  case Kind::Trait: return "trait " + head;
  case Kind::Input: return "input " + head;
  case Kind::Output: return "output " + head;
  default: return head;
  }
}

std::vector<Symbol> symbolsOf(const model::Module &any) {
  const model::Module &module = *any.file;
  const Tokens &tokens = module.tokens;
  std::vector<Symbol> symbols;
  for (const syntax::Enum &enumeration : module.tree.enums) {
    symbols.push_back({Kind::Enum, &module, enumeration.name, throughBlock(tokens, enumeration.name)});
    for (const syntax::Enumerator &entry : enumeration.enumerators)
      symbols.push_back({Kind::Enumerator, &module, entry.name,
                         through(entry.value.begin, {entry.name, entry.label}, {}), enumeration.name});
  }
  for (const model::Event &event : module.events) {
    symbols.push_back({Kind::Event, &module, event.nameToken, throughBlock(tokens, event.nameToken)});
    for (const model::Field &field : event.fields)
      if (tokens.is(field.declaration.end - 1, field.name))
        symbols.push_back(
            {Kind::Field, &module, field.declaration.end - 1, field.declaration, event.nameToken});
  }
  for (const model::DescribedType &type : module.types) {
    symbols.push_back(
        {type.isEnum ? Kind::Enum : Kind::Struct, &module, type.name, throughBlock(tokens, type.name)});
    for (const model::DescribedType::Member &member : type.members)
      if (member.name > type.name)
        symbols.push_back({type.isEnum ? Kind::Enumerator : Kind::Field,
                           &module,
                           member.name,
                           {member.name, member.name + 1},
                           type.name});
  }
  for (const model::Module *part : module.parts())
    if (part->entityClass) addMembers(*part, symbols);
  return symbols;
}

} // namespace ecc::lsp
