#include "lsp/symbols.h"

#include "source/paths.h"
#include "syntax/cpp_declaration.h"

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

TokenRange extentOf(const syntax::Procedure &procedure) {
  return through(procedure.isTyped() ? procedure.result.begin : procedure.name, {procedure.name},
                 {procedure.body.range});
}

void addEvent(const model::Module &module, const model::Event &event, std::vector<Symbol> &symbols) {
  symbols.push_back({Kind::Event, &module, event.nameToken, throughBlock(module.tokens, event.nameToken),
                     kNoToken, event.scope});
  for (const model::Field &field : event.fields)
    symbols.push_back({Kind::Field,
                       &module,
                       field.nameToken,
                       {std::min(field.specifiers.begin, field.declaration.begin), field.declaration.end},
                       event.nameToken,
                       event.qualifiedName()});
}

void addType(const model::Module &module, const model::DescribedType &type, std::vector<Symbol> &symbols) {
  const std::size_t cut = type.qualifiedName.rfind("::");
  const TokenRange extent = throughBlock(module.tokens, type.name);
  symbols.push_back({type.isEnum ? Kind::Enum : Kind::Struct, &module, type.name, extent, kNoToken,
                     type.qualifiedName.substr(0, cut == std::string::npos ? 0 : cut)});
  // The others are those of its bases.
  for (const model::DescribedType::Member &member : type.members)
    if (member.name > type.name)
      symbols.push_back({type.isEnum ? Kind::Enumerator : Kind::Field, &module, member.name,
                         member.declaration, type.name, type.qualifiedName});
}

/// An alias, or a struct whose members ecc could not list.
void addOtherCpp(const model::Module &module, const syntax::CppDeclaration &written,
                 std::vector<Symbol> &symbols) {
  const Tokens &tokens = module.tokens;
  const TokenIndex name = written.range.begin + 1;
  if (!tokens.isIdentifier(name)) return;
  if (tokens.is(name - 1, "using") && tokens.is(name + 1, "="))
    symbols.push_back({Kind::Alias, &module, name, {name, written.range.end - 1}, kNoToken, written.scope});
  if (tokens.is(name - 1, "struct") && tokens.isAny(name + 1, {"{", ":", "final"}) &&
      std::ranges::count(module.types, name, &model::DescribedType::name) == 0)
    symbols.push_back({Kind::Struct, &module, name, throughBlock(tokens, name), kNoToken, written.scope});
}

void addMembers(const model::Module &module, std::vector<Symbol> &symbols) {
  const model::Class &entity = *module.entityClass;
  const Tokens &tokens = module.tokens;
  const TokenIndex owner = entity.syntax->name;
  if (entity.isFreeProcedure()) {
    symbols.push_back({Kind::Procedure, &module, owner, extentOf(*entity.procedures.front().syntax), kNoToken,
                       entity.syntax->scope, &entity.procedures.front().syntax->body});
    return;
  }
  symbols.push_back({entity.isTrait() ? Kind::Trait : Kind::Class, &module, owner,
                     throughBlock(tokens, owner), kNoToken, entity.syntax->scope});
  const auto add = [&](Kind kind, TokenIndex name, TokenRange extent,
                       const syntax::Statement *body = nullptr) {
    if (tokens.isIdentifier(name))
      symbols.push_back({kind, &module, name, extent, owner, entity.qualifiedName, body});
  };
  for (const syntax::Property &property : entity.syntax->properties)
    add(Kind::Property, property.name,
        through(property.begin(), {property.name, property.label}, {property.bounds, property.defaultValue}));
  for (TokenRange rest = entity.syntax->plainMembers; !rest.empty();) {
    while (tokens.kind(rest.begin) == TokenKind::Directive || tokens.is(rest.begin + 1, ":"))
      rest.begin += tokens.kind(rest.begin) == TokenKind::Directive ? 1 : 2;
    const TokenRange member{rest.begin, tokens.find(rest, TokenKind::Semicolon)};
    if (const auto declaration = member.empty() ? std::nullopt : syntax::parseDeclaration(tokens, member);
        declaration && !declaration->isTypedef)
      for (const syntax::Declarator &declarator : declaration->declarators)
        add(declarator.isFunction ? Kind::Function : Kind::Field, declarator.name,
            {member.begin, declarator.range.end});
    rest.begin = std::max(member.begin, member.end) + 1;
  }
  for (const syntax::Component &component : entity.syntax->components)
    add(Kind::Component, component.name, through(component.begin(), {component.name, component.path}, {}));
  for (const model::Function &function : entity.functions)
    if (function.signature)
      add(Kind::Function, function.signature->name,
          through(function.syntax->head.begin, {}, {function.syntax->head, function.syntax->body}));
  for (const model::Procedure &procedure : entity.procedures)
    add(Kind::Procedure, procedure.syntax->name, extentOf(*procedure.syntax), &procedure.syntax->body);
  for (const syntax::Input &input : entity.syntax->inputs)
    add(Kind::Input, input.name, through(input.name, {}, {input.body}));
  for (const TokenIndex output : entity.syntax->outputs) add(Kind::Output, output, {output, output + 1});
}

} // namespace

bool Symbol::isSameAs(const Symbol &other) const {
  // Each branch of an `#if` may declare it.
  const bool isVariant =
      isMember() && kind != Kind::Function && name() == other.name() && scope == other.scope;
  return kind == other.kind && (isVariant || span().begin == other.span().begin) &&
         (module == other.module || canonicalPath(module->path()) == canonicalPath(other.module->path()));
}

std::string Symbol::detail() const {
  const Tokens &tokens = module->tokens;
  const bool isData = kind == Kind::Field || kind == Kind::Property || kind == Kind::Local;
  const std::string head = tokens.spelling(
      {extent.begin, isData ? extent.end : std::min(tokens.find(extent, TokenKind::LBrace), extent.end)});
  switch (kind) {
  case Kind::File: return fileName(module->path());
  case Kind::Alias: return "using " + head;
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
  for (const syntax::Namespace &space : module.tree.namespaces) {
    const std::size_t cut = space.inside.rfind("::");
    symbols.push_back({Kind::Namespace, &module, space.name, space.range, kNoToken,
                       space.inside.substr(0, cut == std::string::npos ? 0 : cut)});
  }
  for (const syntax::Enum &enumeration : module.tree.enums) {
    const std::string name = syntax::qualified(enumeration.scope, tokens.text(enumeration.name));
    symbols.push_back({Kind::Enum, &module, enumeration.name, throughBlock(tokens, enumeration.name),
                       kNoToken, enumeration.scope});
    for (const syntax::Enumerator &entry : enumeration.enumerators)
      symbols.push_back({Kind::Enumerator, &module, entry.name,
                         through(entry.value.begin, {entry.name, entry.label}, {}), enumeration.name, name});
  }
  for (const model::Event &event : module.events) addEvent(module, event, symbols);
  for (const model::DescribedType &type : module.types) addType(module, type, symbols);
  for (const syntax::CppDeclaration &declaration : module.tree.cpp) addOtherCpp(module, declaration, symbols);
  for (const model::Module *part : module.parts())
    if (part->entityClass) addMembers(*part, symbols);
  std::ranges::stable_sort(symbols, {}, &Symbol::nameToken);
  return symbols;
}

} // namespace ecc::lsp
