#include "parse/tree_builder.h"

#include "parse/rule_parts.h"
#include "parse/statement_builder.h"
#include "syntax/cpp_declaration.h"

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
    syntax::File result;
    result.id = tokenOf(rule.id);
    if (rule.id == nullptr && tokens_.size() > 0)
      diagnostics_.report(Diag::Syntax, tokens_.span(0),
                          "a file starts with its id, a number from 0 to 32767");
    for (const EsParser::UseContext *use : rule.uses)
      if (use->path != nullptr) result.uses.push_back(tokenOf(use->path));
    for (const EsParser::EnumerationContext *entry : rule.enums)
      if (entry->name != nullptr) result.enums.push_back(enumeration(*entry));
    for (const EsParser::EventContext *entry : rule.events)
      if (entry->name != nullptr) result.events.push_back(event(*entry));
    for (const EsParser::EntityClassContext *entry : rule.classes) addClass(*entry, result);
    for (const antlr4::Token *terminal : rule.blocks) addCppBlock(tokenOf(terminal), result);
    return result;
  }

private:
  static void addCppBlock(TokenIndex block, syntax::File &file) {
    if (block == file.id + 1)
      file.prologue = block;
    else if (file.entityClass && block > file.entityClass->name)
      file.trailingBlocks.push_back(block);
    else
      file.blocks.push_back(block);
  }

  static syntax::Enum enumeration(const EsParser::EnumerationContext &rule) {
    syntax::Enum result{.name = tokenOf(rule.name), .enumerators = {}};
    for (const EsParser::EnumeratorContext *entry : rule.body->entries)
      if (entry->name != nullptr)
        result.enumerators.push_back({.value = {tokenOf(entry->start), rangeOf(entry->value).end},
                                      .name = tokenOf(entry->name),
                                      .label = tokenOf(entry->label)});
    return result;
  }

  static syntax::Event event(const EsParser::EventContext &rule) {
    syntax::Event result{
        .attributes = attributesOf(rule.attributes), .name = tokenOf(rule.name), .members = {}};
    for (const antlr4::Token *member : rule.body->members) result.members.push_back(rangeOf(member));
    return result;
  }

  void addClass(const EsParser::EntityClassContext &rule, syntax::File &file) {
    if (file.entityClass)
      diagnostics_
          .report(Diag::Syntax, tokens_.span(tokenOf(rule.start)),
                  "a file holds one class or trait, since they share its id")
          .note(tokens_.span(file.entityClass->name), "the first one is here");
    else if (rule.head->name != nullptr || terminalOf(rule.body->start) == Terminal::LBRACE)
      file.entityClass = entityClass(*rule.head, *rule.body);
  }

  syntax::Class entityClass(const EsParser::ClassHeadContext &head, const EsParser::ClassBodyContext &body) {
    syntax::Class result;
    result.isTrait = head.trait != nullptr;
    result.exported = head.exported != nullptr;
    result.attributes = attributesOf(head.attributes);
    // The members are worth having while the name is being typed.
    result.name = tokenOf(head.name != nullptr ? head.name : head.start);
    result.base = tokenOf(head.base);
    for (const EsParser::SettingContext *entry : body.settings) addSetting(*entry, result);
    checkOrder(body.sections);
    for (const EsParser::SectionContext *entry : body.sections) addSection(*entry, result);
    return result;
  }

  void addSetting(const EsParser::SettingContext &rule, syntax::Class &result) {
    const TokenIndex keyword = tokenOf(rule.start);
    if (rule.displayName != nullptr) setOnce(result.displayName, keyword, tokenOf(rule.displayName));
    if (rule.thumbnail != nullptr) setOnce(result.thumbnail, keyword, tokenOf(rule.thumbnail));
    for (const antlr4::Token *feature : rule.features) result.features.push_back(tokenOf(feature));
    for (const EsParser::TraitUseContext *entry : rule.traits) {
      if (entry->name == nullptr) continue;
      syntax::TraitUse use{.keyword = keyword, .name = tokenOf(entry->name), .values = {}};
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
        result.properties.push_back({.attributes = attributesOf(entry->attributes),
                                     .condition = conditionOf(*entry),
                                     .id = tokenOf(entry->id),
                                     .typePrefix = tokenOf(entry->typePrefix),
                                     .type = tokenOf(entry->type),
                                     .name = tokenOf(entry->name),
                                     .label = tokenOf(entry->label),
                                     .shortcut = tokenOf(entry->shortcut),
                                     .colour = insideOf(entry->colour),
                                     .defaultValue = rangeOf(entry->defaultValue),
                                     .flags = insideOf(entry->flags)});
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

  static void addComponents(const EsParser::SectionContext &rule, syntax::Class &result) {
    for (const EsParser::ComponentContext *entry : rule.components)
      if (entry->name != nullptr)
        result.components.push_back({.id = tokenOf(entry->id),
                                     .editorOnly = entry->editorOnly != nullptr,
                                     .kind = tokenOf(entry->kind),
                                     .name = tokenOf(entry->name),
                                     .path = tokenOf(entry->path)});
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
    result.overridden = buildTarget(rule.overridden);
    if (rule.body != nullptr)
      result.body = statements.block(*rule.body);
    else if (rule.opaqueBody != nullptr)
      result.body = statements.opaqueBlock(rangeOf(rule.opaqueBody));
    else
      result.body = statements.opaqueBlock({rangeOf(rule).end, rangeOf(rule).end});
    result.statementCount = statements.statementCount();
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
};

} // namespace

syntax::File buildTree(const EsParser::FileContext &file, const Tokens &tokens, Diagnostics &diagnostics) {
  return TreeBuilder(tokens, diagnostics).file(file);
}

} // namespace ecc
