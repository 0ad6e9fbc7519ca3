#include "parse/tree_builder.h"

#include "parse/rule_parts.h"
#include "parse/statement_builder.h"
#include "syntax/cpp_declaration.h"

#include <llvm/ADT/STLExtras.h>

#include <array>

namespace ecc {
namespace {

using grammar::EsParser;

syntax::Attributes attributesOf(const std::vector<antlr4::Token *> &terminals) {
  syntax::Attributes result;
  for (const antlr4::Token *terminal : terminals) result.push_back(rangeOf(terminal));
  return result;
}

class TreeBuilder {
public:
  TreeBuilder(const Tokens &tokens, Diagnostics &diagnostics) : tokens_(tokens), diagnostics_(diagnostics) {}

  syntax::File file(const EsParser::FileContext &rule) {
    file_.id = tokenOf(rule.id);
    if (rule.id == nullptr && tokens_.size() > 0) noteNewForm(0, "a file that does not start with its id");
    addDeclarations(*rule.list, "");
    llvm::sort(file_.uses);
    llvm::sort(blocks_);
    std::ranges::sort(file_.enums, {}, &syntax::Enum::name);
    std::ranges::sort(file_.events, {}, &syntax::Event::name);
    std::ranges::sort(file_.classes, {}, &syntax::Class::name);
    std::ranges::sort(file_.cpp, {}, [](const syntax::CppDeclaration &entry) { return entry.range.begin; });
    if (file_.classes.size() > 1) noteNewForm(file_.classes[1].name, "a second class in a file");
    for (const TokenIndex block : blocks_) addCppBlock(block);
    return std::move(file_);
  }

private:
  void noteNewForm(TokenIndex token, std::string_view what) {
    if (!file_.newForm || token < file_.newForm->token) file_.newForm = {token, what};
  }

  void noteSemicolons(const std::vector<antlr4::Token *> &separators) {
    for (const antlr4::Token *separator : separators)
      if (terminalOf(separator) == Terminal::SEMICOLON)
        noteNewForm(tokenOf(separator), "';' in place of ','");
  }

  void addDeclarations(const EsParser::DeclarationsContext &rule, const syntax::Scope &scope) {
    for (const EsParser::UseContext *use : rule.uses)
      if (use->path != nullptr) file_.uses.push_back(tokenOf(use->path));
    for (const EsParser::EnumerationContext *entry : rule.enums)
      if (entry->name != nullptr) file_.enums.emplace_back(enumeration(*entry)).scope = scope;
    for (const EsParser::EventContext *entry : rule.events)
      if (entry->name != nullptr) file_.events.emplace_back(event(*entry)).scope = scope;
    for (const EsParser::EntityClassContext *entry : rule.classes)
      if (entry->head->name != nullptr || terminalOf(entry->body->start) == Terminal::LBRACE)
        file_.classes.emplace_back(entityClass(*entry->head, *entry->body)).scope = scope;
    for (const EsParser::ProcedureContext *entry : rule.procedures)
      if (entry->name != nullptr) file_.classes.emplace_back(freeProcedure(*entry)).scope = scope;
    for (const antlr4::Token *terminal : rule.cpp) {
      file_.cpp.push_back({scope, rangeOf(terminal)});
      noteNewForm(tokenOf(terminal), "C++ outside '%{ %}'");
    }
    for (const antlr4::Token *terminal : rule.blocks) {
      blocks_.push_back(tokenOf(terminal));
      if (!scope.empty())
        diagnostics_.report(
            Diag::Syntax, tokens_.span(blocks_.back()),
            "a C++ block cannot stand in a namespace; move it out, and open the namespace inside it");
    }
    for (const EsParser::SpaceContext *entry : rule.spaces) {
      noteNewForm(tokenOf(entry->start), "a namespace");
      if (entry->name == nullptr || entry->body == nullptr || entry->body->list == nullptr) continue;
      const syntax::Scope inside = syntax::qualified(scope, tokens_.qualifiedName(nameOf(entry->name)));
      file_.namespaces.push_back({inside, nameOf(entry->name), rangeOf(*entry)});
      addDeclarations(*entry->body->list, inside);
    }
  }

  void addCppBlock(TokenIndex block) {
    if (block == (file_.id == kNoToken ? 0 : file_.id + 1))
      file_.prologue = block;
    else if (!file_.classes.empty() && block > file_.classes.back().name)
      file_.trailingBlocks.push_back(block);
    else
      file_.blocks.push_back(block);
  }

  static syntax::Enum enumeration(const EsParser::EnumerationContext &rule) {
    syntax::Enum result{.scope = {}, .name = nameOf(rule.name), .enumerators = {}};
    for (const EsParser::EnumeratorContext *entry : rule.body->entries)
      if (entry->name != nullptr)
        result.enumerators.push_back({.value = {tokenOf(entry->start), rangeOf(entry->value).end},
                                      .name = tokenOf(entry->name),
                                      .label = tokenOf(entry->label)});
    return result;
  }

  syntax::Event event(const EsParser::EventContext &rule) {
    syntax::Event result{
        .scope = {}, .attributes = attributesOf(rule.attributes), .name = tokenOf(rule.name), .members = {}};
    noteSemicolons(rule.body->separators);
    for (const antlr4::Token *member : rule.body->members) result.members.push_back(rangeOf(member));
    return result;
  }

  syntax::Class entityClass(const EsParser::ClassHeadContext &head, const EsParser::ClassBodyContext &body) {
    syntax::Class result;
    result.isTrait = head.trait != nullptr;
    result.exported = head.exported != nullptr;
    result.attributes = attributesOf(head.attributes);
    // The members are worth having while the name is being typed.
    result.name = tokenOf(head.name != nullptr ? head.name : head.start);
    result.base = nameOf(head.base);
    result.end = rangeOf(body).end;
    if (head.base == nullptr && !result.isTrait) noteNewForm(result.name, "a class without a base");
    for (const EsParser::SettingContext *entry : body.settings) addSetting(*entry, result);
    checkOrder(body.sections);
    for (const EsParser::SectionContext *entry : body.sections) addSection(*entry, result);
    return result;
  }

  syntax::Class freeProcedure(const EsParser::ProcedureContext &rule) {
    noteNewForm(tokenOf(rule.start) - 1, "a free procedure");
    syntax::Procedure written = procedure(rule);
    if (!written.isTyped())
      diagnostics_.report(Diag::Syntax, tokens_.span(written.name),
                          "a free procedure needs a result type, as in 'procedure void {}()'",
                          tokens_.text(written.name));
    if (rule.overridden != nullptr)
      diagnostics_.report(Diag::Syntax, tokens_.span(rangeOf(*rule.overridden)),
                          "a free procedure has no base, and so overrides nothing");
    if (tokens_.is(written.name, "Main"))
      diagnostics_.report(Diag::Syntax, tokens_.span(written.name),
                          "'Main' starts an entity, and so must stand in a class");
    syntax::Class result;
    result.isFreeProcedure = true;
    result.attributes = written.attributes;
    result.name = written.name;
    result.end = rangeOf(rule).end;
    result.procedures.emplace_back(std::move(written));
    return result;
  }

  void addSetting(const EsParser::SettingContext &rule, syntax::Class &result) {
    const TokenIndex keyword = tokenOf(rule.start);
    if (rule.displayName != nullptr) setOnce(result.displayName, keyword, tokenOf(rule.displayName));
    if (rule.thumbnail != nullptr) setOnce(result.thumbnail, keyword, tokenOf(rule.thumbnail));
    for (const antlr4::Token *feature : rule.features) result.features.push_back(tokenOf(feature));
    for (const EsParser::TraitUseContext *entry : rule.traits) {
      if (entry->name == nullptr) continue;
      syntax::TraitUse use{.keyword = keyword, .name = nameOf(entry->name), .values = {}};
      for (TokenRange rest = insideOf(entry->values); !rest.empty(); rest.begin = use.values.back().end + 1)
        use.values.push_back({rest.begin, syntax::findListComma(tokens_, rest)});
      result.traits.push_back(std::move(use));
    }
  }

  void setOnce(TokenIndex &slot, TokenIndex keyword, TokenIndex value) {
    if (slot != kNoToken)
      diagnostics_
          .report(Diag::DuplicateName, tokens_.span(keyword), "the class already has a {}",
                  tokens_.text(keyword))
          .note(tokens_.span(slot), "it is given here");
    slot = value;
  }

  void checkOrder(const std::vector<EsParser::SectionContext *> &sections) {
    constexpr std::array kOrder{Terminal::PROPERTIES, Terminal::COMPONENTS, Terminal::FUNCTIONS,
                                Terminal::PROCEDURES};
    std::ptrdiff_t latest = -1;
    for (const EsParser::SectionContext *section : sections) {
      const std::ptrdiff_t place = std::ranges::find(kOrder, terminalOf(section->start)) - kOrder.begin();
      if (place == std::ssize(kOrder)) continue;
      if (place <= latest)
        diagnostics_.report(
            Diag::Syntax, tokens_.span(tokenOf(section->start)),
            "sections come once each, in the order 'properties:', 'components:', 'functions:', "
            "'procedures:'");
      latest = place;
    }
  }

  void addSection(const EsParser::SectionContext &rule, syntax::Class &result) {
    switch (terminalOf(rule.start)) {
    case Terminal::PROPERTIES: addProperties(rule, result); break;
    case Terminal::COMPONENTS: addComponents(rule, result); break;
    case Terminal::FUNCTIONS: addFunctions(rule, result); break;
    case Terminal::PROCEDURES: addProcedures(rule, result); break;
    case Terminal::HANDLERS: addHandlers(rule, result); break;
    case Terminal::INPUTS: addInputs(rule, result); break;
    default:
      for (const antlr4::Token *output : rule.outputs) result.outputs.push_back(tokenOf(output));
    }
  }

  void addProperties(const EsParser::SectionContext &rule, syntax::Class &result) {
    result.properties.reserve(rule.properties.size());
    for (const EsParser::PropertyContext *entry : rule.properties)
      if (entry->name != nullptr)
        result.properties.push_back(
            {.attributes = attributesOf(entry->attributes),
             .condition = conditionOf(*entry),
             .id = tokenOf(entry->id),
             .typePrefix = tokenOf(entry->typePrefix),
             .type = rangeOf(entry->type),
             .name = tokenOf(entry->name),
             .bounds = entry->bounds.empty()
                           ? TokenRange{}
                           : TokenRange{tokenOf(entry->bounds.front()), rangeOf(entry->bounds.back()).end},
             .label = tokenOf(entry->label),
             .shortcut = tokenOf(entry->shortcut),
             .colour = insideOf(entry->colour),
             .defaultValue = rangeOf(entry->defaultValue),
             .flags = insideOf(entry->flags)});
    noteSemicolons(rule.separators);
    // The `y` of `int x, y;`.
    for (std::size_t index = 1; index < result.properties.size(); ++index) {
      syntax::Property &property = result.properties[index];
      if (!property.type.empty()) continue;
      const syntax::Property &earlier = result.properties[index - 1];
      property.attributes = earlier.attributes;
      property.condition = earlier.condition;
      property.typePrefix = earlier.typePrefix;
      property.type = earlier.type;
    }
    for (const syntax::Property &property : result.properties)
      if (property.id == kNoToken) noteNewForm(property.begin(), "a property without an id");
    result.plainMembers = insideOf(rule.plainMembers);
  }

  TokenIndex conditionOf(const EsParser::PropertyContext &rule) {
    TokenIndex result = kNoToken;
    for (const antlr4::Token *condition : rule.conditions) {
      const TokenRange inside = insideOf(condition);
      if (inside.size() == 1 && tokens_.kind(inside.begin) == TokenKind::String && result == kNoToken)
        result = inside.begin;
      else
        diagnostics_.report(Diag::Syntax, tokens_.span(rangeOf(condition)),
                            "a property takes one condition, written [\"VER >= 107\"]");
    }
    return result;
  }

  void addComponents(const EsParser::SectionContext &rule, syntax::Class &result) {
    for (const EsParser::ComponentContext *entry : rule.components)
      if (entry->name != nullptr)
        result.components.push_back({.id = tokenOf(entry->id),
                                     .editorOnly = entry->editorOnly != nullptr,
                                     .kind = tokenOf(entry->kind),
                                     .name = tokenOf(entry->name),
                                     .path = tokenOf(entry->path)});
    for (const syntax::Component &component : result.components)
      if (component.id == kNoToken) noteNewForm(component.begin(), "a component without an id");
  }

  static void addFunctions(const EsParser::SectionContext &rule, syntax::Class &result) {
    inSourceOrder(
        rule.directives, rule.functions,
        [&](const antlr4::Token *line) { result.functions.emplace_back(syntax::Directive{tokenOf(line)}); },
        [&](const EsParser::FunctionContext &entry) {
          result.functions.emplace_back(
              syntax::Function{.head = rangeOf(entry.head), .body = rangeOf(entry.body)});
        });
  }

  void addProcedures(const EsParser::SectionContext &rule, syntax::Class &result) {
    inSourceOrder(
        rule.directives, rule.procedures,
        [&](const antlr4::Token *line) { result.procedures.emplace_back(syntax::Directive{tokenOf(line)}); },
        [&](const EsParser::ProcedureContext &entry) {
          if (entry.name != nullptr) result.procedures.emplace_back(procedure(entry));
        });
  }

  syntax::Procedure procedure(const EsParser::ProcedureContext &rule) {
    StatementBuilder statements(tokens_, diagnostics_);
    syntax::Procedure result;
    result.attributes = attributesOf(rule.attributes);
    result.name = tokenOf(rule.name);
    result.parameter = buildBinding(rule.parameters);
    result.result = rangeOf(rule.result);
    for (TokenRange rest = insideOf(rule.typed);
         !rest.empty() && !(rest.size() == 1 && tokens_.is(rest.begin, "void"));
         rest.begin = result.parameters.back().end + 1)
      result.parameters.push_back({rest.begin, syntax::findListComma(tokens_, rest)});
    if (result.isTyped()) noteNewForm(result.result.begin, "a typed procedure");
    result.overridden = buildTarget(rule.overridden);
    if (rule.body != nullptr)
      result.body = statements.block(*rule.body);
    else if (rule.opaqueBody != nullptr)
      result.body = statements.opaqueBlock(rangeOf(rule.opaqueBody));
    else
      result.body = statements.opaqueBlock({rangeOf(rule).end, rangeOf(rule).end});
    result.statementCount = statements.statementCount();
    syntax::forEachStatement(result.body, [&](const syntax::Statement &statement) {
      if (syntax::isOfStrands(statement.kind)) noteNewForm(statement.range.begin, "this statement");
    });
    return result;
  }

  void addHandlers(const EsParser::SectionContext &rule, syntax::Class &result) {
    StatementBuilder statements(tokens_, diagnostics_);
    syntax::Procedure section;
    section.name = tokenOf(rule.start);
    section.body = statements.handlerSection(rule);
    section.statementCount = statements.statementCount();
    if (result.handlers)
      diagnostics_.report(Diag::Syntax, tokens_.span(section.name), "there is already a section 'handlers:'")
          .note(tokens_.span(result.handlers->name), "it is here");
    result.handlers = std::move(section);
  }

  void addInputs(const EsParser::SectionContext &rule, syntax::Class &result) {
    for (const EsParser::InputContext *entry : rule.inputs) {
      if (const EsParser::ParameterContext *parameter = entry->parameters->only)
        diagnostics_.report(Diag::Syntax, tokens_.span(rangeOf(*parameter)),
                            "an input takes no parameters; its body can use 'activator' and 'caller'");
      result.inputs.push_back({.name = tokenOf(entry->name), .body = rangeOf(entry->body)});
    }
  }

  const Tokens &tokens_;
  Diagnostics &diagnostics_;
  syntax::File file_;
  std::vector<TokenIndex> blocks_;
};

} // namespace

syntax::File buildTree(const EsParser::FileContext &file, const Tokens &tokens, Diagnostics &diagnostics) {
  return TreeBuilder(tokens, diagnostics).file(file);
}

} // namespace ecc
