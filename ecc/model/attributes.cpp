#include "model/attributes.h"

#include "source/paths.h"
#include "source/utf8.h"
#include "syntax/cpp_declaration.h"
#include <es/detail/numbered_names.h>

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace ecc::model {
namespace {

using syntax::Statement;
using syntax::StatementKind;

std::vector<TokenRange> splitAtCommas(const Tokens &tokens, TokenRange list) {
  std::vector<TokenRange> items;
  for (; !list.empty(); list.begin = items.back().end + 1)
    items.push_back({list.begin, tokens.find(list, TokenKind::Comma)});
  return items;
}

std::vector<TokenRange> itemsOf(const Tokens &tokens, const syntax::Attributes &attributes) {
  std::vector<TokenRange> items;
  for (const TokenRange attribute : attributes)
    llvm::append_range(items, splitAtCommas(tokens, attribute.inside().inside()));
  return items;
}

bool isQuotedName(const Tokens &tokens, TokenRange argument) {
  const std::string_view text = tokens.text(argument.begin);
  return argument.size() == 1 && text.size() > 2 && text.front() == '"' && text.back() == '"' &&
         llvm::all_of(text.substr(1, text.size() - 2), [](char c) {
           return llvm::isAlnum(c) || c == '_' || c == '$' || c == '@' || c == ':' || c == '{' || c == '}' ||
                  !llvm::isASCII(c);
         });
}

/// Empty unless the item is a well-formed `was`.
std::vector<TokenIndex> argumentsOfWas(const Tokens &tokens, TokenRange item) {
  if (!tokens.is(item.begin, "was") || tokens.kind(item.begin + 1) != TokenKind::LParen ||
      tokens.skip(item.begin + 1) != item.end)
    return {};
  std::vector<TokenIndex> names;
  for (const TokenRange argument : splitAtCommas(tokens, tokens.group(item.begin + 1).inside())) {
    if (!isQuotedName(tokens, argument)) return {};
    names.push_back(argument.begin);
  }
  return names;
}

/// Checks the attributes of declarations whose names share one space, such as the properties of a class.
class AttributeChecker {
public:
  /// `flags` are the attributes without arguments that this kind of declaration takes.
  AttributeChecker(const Module &module, Diagnostics &diagnostics, std::string_view what,
                   std::vector<std::string_view> flags = {})
      : module_(module), tokens_(module.tokens), diagnostics_(diagnostics), what_(what),
        flags_(std::move(flags)) {}

  /// `name` may be `kNoToken`, for a wait without a label.
  void add(TokenIndex name, const syntax::Attributes &attributes) {
    if (name != kNoToken) owners_.emplace(tokens_.text(name), name);
    for (const TokenRange item : itemsOf(tokens_, attributes)) checkItem(item);
    for (const TokenIndex former : readAttributes(tokens_, attributes).formerNames)
      formerNames_.emplace_back(former, name == kNoToken ? former : name);
  }

  void finish() {
    for (const auto &[former, renamed] : formerNames_) {
      const auto [owner, isNew] = owners_.emplace(module_.unquoted(former), renamed);
      // The branches of an `#if` may each declare the same thing.
      const bool isRepeat = tokens_.isIdentifier(renamed) && tokens_.is(owner->second, tokens_.text(renamed));
      if (!isNew && !isRepeat)
        diagnostics_
            .report(Diag::DuplicateName, tokens_.span(former),
                    "in a save, '{}' could mean this {} or another", module_.unquoted(former), what_)
            .note(tokens_.span(owner->second), "the other is here");
    }
  }

private:
  void checkItem(TokenRange item) {
    if (item.empty()) return;
    const std::string_view word = tokens_.text(item.begin);
    const auto refuse = [&](const std::string &message) {
      diagnostics_.report(Diag::UnknownAttribute, tokens_.span(item), "{}", message);
    };
    if (word == "was") {
      const bool mayBeQualified = what_ == "class" || what_ == "event";
      if (argumentsOfWas(tokens_, item).empty() ||
          (!mayBeQualified && tokens_.text(item).find(':') != std::string_view::npos))
        refuse("'was' takes former names in quotes: was(\"OldName\")");
      for (const TokenIndex former : argumentsOfWas(tokens_, item))
        if (const std::string_view name = module_.unquoted(former);
            name.find_first_of("{}") != std::string_view::npos &&
            (what_ != "property" || !es::detail::NumberedName::parse(name)))
          refuse(
              "braces in a former name are for an array property, and hold the number of its first element: "
              "was(\"slot{1}\")");
    } else if (llvm::is_contained(flags_, word)) {
      if (item.size() > 1) refuse(fmt::format("'{}' takes no arguments", word));
    } else if (word == "transient" || word == "networked") {
      refuse(fmt::format("'{}' is for properties", word));
    } else if (word == "restartable") {
      refuse("'restartable' is for classes and procedures");
    } else {
      refuse(fmt::format("unknown attribute '{}'{}", word,
                         didYouMean(word, {"was", "transient", "networked", "restartable"})));
    }
  }

  const Module &module_;
  const Tokens &tokens_;
  Diagnostics &diagnostics_;
  std::string_view what_;
  std::vector<std::string_view> flags_;
  std::unordered_map<std::string_view, TokenIndex> owners_;
  std::vector<std::pair<TokenIndex, TokenIndex>> formerNames_;
};

bool isOrAwaits(const Statement &statement) {
  return statement.isWait() ||
         !(statement.kind == StatementKind::If ? statement.children.front() : statement).awaited.empty();
}

/// The attributes before the declaration of a name, and directly after the name.
syntax::Attributes attributesAt(const Tokens &tokens, TokenIndex name) {
  syntax::Attributes attributes;
  if (tokens.opensAttribute(name + 1)) attributes.push_back(tokens.group(name + 1));
  int openAngles = 0;
  for (TokenIndex at = name; at-- > 0;) {
    openAngles += tokens.is(at, ">") ? 1 : tokens.is(at, ">>") ? 2 : tokens.is(at, "<") ? -1 : 0;
    if (tokens.kind(at) == TokenKind::RBracket && tokens.opensAttribute(tokens[at].partner)) {
      at = tokens[at].partner;
      attributes.push_back(tokens.group(at));
    } else if (tokens.isAny(at, {";", "{", "}"}) ||
               (openAngles <= 0 && tokens.isAny(at, {",", ":", "(", ")"}))) {
      break;
    }
  }
  return attributes;
}

/// Checks each `[[was]]` in a text that goes to C++, and keeps it from there.
void takeOutFormerNames(const Module &module, TokenRange text, Diagnostics &diagnostics) {
  Tokens &tokens = module.text->tokens;
  for (TokenIndex at = text.begin; at < text.end; ++at) {
    if (!tokens.opensAttribute(at) || !tokens.is(at + 2, "was")) continue;
    // One that starts a statement is a marker, which has been checked.
    if (tokens.isAny(at - 1, {"(", ","}) || tokens.isIdentifier(at - 1))
      AttributeChecker(module, diagnostics, "name").add(kNoToken, {tokens.group(at)});
    const Span span = tokens.span(tokens.group(at));
    tokens.repair(span.begin, span.end,
                  std::string(std::ranges::count(tokens.text(tokens.group(at)), '\n'), '\n'));
  }
}

void checkMarkers(const Module &module, const Statement &body, Diagnostics &diagnostics) {
  AttributeChecker waits(module, diagnostics, "wait");
  syntax::forEachStatement(body, [&](const Statement &list) {
    syntax::Attributes markers;
    TokenIndex label = kNoToken;
    const auto settle = [&](bool isWait, bool isDeclaration) {
      if (isWait)
        waits.add(label, markers);
      else if (isDeclaration)
        AttributeChecker(module, diagnostics, "local").add(kNoToken, markers);
      else if (!markers.empty())
        diagnostics.report(Diag::UnknownAttribute, module.tokens.span(markers.front()),
                           "inside a procedure, 'was' must stand directly before a wait or a declaration");
      markers.clear();
      label = kNoToken;
    };
    for (const Statement &statement : list.children) {
      if (isOwnMarker(module.tokens, statement)) markers.push_back(statement.range);
      if (statement.kind == StatementKind::Label) label = statement.head.begin;
      if (statement.kind != StatementKind::Label && statement.kind != StatementKind::Attribute)
        settle(isOrAwaits(statement),
               !markers.empty() && statement.kind == StatementKind::Simple &&
                   syntax::parseDeclaration(module.tokens, statement.range).has_value());
    }
    settle(false, false);
  });
  waits.finish();
}

} // namespace

AttributeSet readAttributes(const Tokens &tokens, const syntax::Attributes &attributes) {
  AttributeSet result;
  for (const TokenRange item : itemsOf(tokens, attributes)) {
    llvm::append_range(result.formerNames, argumentsOfWas(tokens, item));
    result.transient |= tokens.is(item.begin, "transient");
    result.networked |= tokens.is(item.begin, "networked");
    result.restartable |= tokens.is(item.begin, "restartable");
  }
  return result;
}

std::vector<std::string> formerNames(const Module &module, const syntax::Attributes &attributes) {
  std::vector<std::string> names;
  for (const TokenIndex name : readAttributes(module.tokens, attributes).formerNames)
    names.emplace_back(module.unquoted(name));
  return names;
}

std::vector<std::string> formerNamesAt(const Module &module, TokenIndex name) {
  return formerNames(module, attributesAt(module.tokens, name));
}

release::Named namedAs(const Module &module, TokenIndex name, const syntax::Attributes &attributes) {
  return {std::string(module.tokens.text(name)), asUtf8(fileName(module.path())), module.tokens.line(name),
          formerNames(module, attributes)};
}

bool isRestartable(const Module &module, const Procedure &procedure) {
  return readAttributes(module.tokens, procedure.syntax->attributes).restartable ||
         readAttributes(module.tokens, module.entityClass->syntax->attributes).restartable;
}

bool isOwnMarker(const Tokens &tokens, const Statement &statement) {
  return statement.kind == StatementKind::Attribute &&
         llvm::any_of(itemsOf(tokens, {statement.range}),
                      [&](TokenRange item) { return tokens.is(item.begin, "was"); });
}

static void checkClass(const Module &module, const syntax::Class &entity, Diagnostics &diagnostics) {
  if (!entity.isFreeProcedure)
    AttributeChecker(module, diagnostics, "class", {"restartable"}).add(entity.name, entity.attributes);

  AttributeChecker properties(module, diagnostics, "property", {"transient", "networked"});
  for (const syntax::Property &property : entity.properties)
    properties.add(property.name, property.attributes);
  properties.finish();

  AttributeChecker procedures(module, diagnostics, "procedure", {"restartable"});
  for (const auto &entry : entity.procedures) {
    const auto *procedure = std::get_if<syntax::Procedure>(&entry);
    if (procedure == nullptr) continue;
    procedures.add(procedure->name, procedure->attributes);
    checkMarkers(module, procedure->body, diagnostics);
    takeOutFormerNames(module, {procedure->name, procedure->body.range.end}, diagnostics);
  }
  procedures.finish();

  AttributeChecker inputs(module, diagnostics, "input");
  for (const syntax::Input &input : entity.inputs)
    inputs.add(input.name, attributesAt(module.tokens, input.name));
  inputs.finish();
  AttributeChecker outputs(module, diagnostics, "output");
  for (const TokenIndex output : entity.outputs) outputs.add(output, attributesAt(module.tokens, output));
  outputs.finish();
}

void checkAttributes(const Module &module, Diagnostics &diagnostics) {
  std::map<syntax::Scope, AttributeChecker> events;
  for (const syntax::Event &event : module.tree.events)
    events.try_emplace(event.scope, module, diagnostics, "event")
        .first->second.add(event.name, event.attributes);
  for (auto &[scope, checker] : events) checker.finish();
  for (const Event &event : module.events) {
    AttributeChecker members(module, diagnostics, "member");
    for (const Field &field : event.fields) {
      syntax::Attributes own = attributesAt(module.tokens, field.nameToken);
      std::erase_if(own, [&](TokenRange attribute) { return !module.tokens.is(attribute.begin + 2, "was"); });
      members.add(field.nameToken, own);
      Diagnostics reported;
      takeOutFormerNames(module, field.declaration, reported);
    }
    members.finish();
  }
  for (const syntax::Class &entity : module.tree.classes) checkClass(module, entity, diagnostics);
}

} // namespace ecc::model
