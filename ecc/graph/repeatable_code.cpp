#include "graph/repeatable_code.h"

#include "graph/type_hints.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace ecc::graph {
namespace {

using syntax::StatementKind;

bool isLiteralWord(std::string_view word) {
  constexpr std::string_view kWords[]{"true", "false", "nullptr", "TRUE", "FALSE", "NULL"};
  return llvm::is_contained(kWords, word);
}

bool isName(std::string_view word) {
  return !word.empty() && (llvm::isAlpha(word.front()) || word.front() == '_') &&
         word.find_first_of("\"'") == std::string_view::npos;
}

} // namespace

RepeatableCode::RepeatableCode(const Procedure &procedure, const model::Surroundings &surroundings)
    : procedure_(procedure), surroundings_(surroundings), tokens_(surroundings.module().tokens),
      mentions_(procedure, tokens_), knowsAllNames_(surroundings.cpp().isComplete) {
  const TokenRange body = procedure.declaration->syntax->body.range;
  for (TokenIndex at = body.begin; at < body.end; ++at)
    if (tokens_.is(at, "using")) knowsAllNames_ = false;
  // A macro that is defined in the class may mean something else before that.
  const std::string_view rest = tokens_.file().text().substr(tokens_[body.begin].offset);
  macrosLast_ = surroundings.cpp().names.macros.empty() || (rest.find("undef") == std::string_view::npos &&
                                                            rest.find("define") == std::string_view::npos);
}

template <class Accept> bool RepeatableCode::everyName(TokenRange code, const Accept &accept) const {
  std::vector<std::vector<std::string_view>> texts(1);
  for (TokenIndex at = code.begin; at < code.end; ++at) {
    if (tokens_.kind(at) == TokenKind::Directive) return false;
    texts.front().push_back(tokens_.text(at));
  }
  std::set<std::string_view> expanded;
  const auto &macros = surroundings_.cpp().names.macros;
  while (!texts.empty()) {
    const std::vector<std::string_view> words = std::move(texts.back());
    texts.pop_back();
    for (std::size_t at = 0; at < words.size(); ++at) {
      const std::string_view word = words[at];
      const std::string_view before = at > 0 ? words[at - 1] : "";
      // A second lambda would have a type and statics of its own.
      if (word == "##" || word == ";" || word == "__COUNTER__" || word == "__LINE__" ||
          (before == "]" && (word == "(" || word == "{")))
        return false;
      const auto macro = macros.find(word);
      if (macro == macros.end()) {
        if (isName(word) && !accept(word, before, at + 1 < words.size() ? words[at + 1] : "")) return false;
        continue;
      }
      if (!macrosLast_) return false;
      if (!expanded.insert(word).second) continue;
      for (const Macro &definition : macro->second)
        llvm::copy_if(definition.body, std::back_inserter(texts.emplace_back()), [&](std::string_view part) {
          return !llvm::is_contained(definition.parameters, part);
        });
    }
  }
  return true;
}

bool RepeatableCode::isEnumerator(std::string_view name) const {
  return llvm::any_of(surroundings_.module().file->types, [&](const model::DescribedType &type) {
    return type.isEnum &&
           llvm::any_of(type.members, [&](const auto &member) { return tokens_.is(member.name, name); });
  });
}

bool RepeatableCode::isConstant(TokenRange code) const {
  const CppNames &names = surroundings_.cpp().names;
  for (TokenIndex at = code.begin; at < code.end; ++at)
    if (!tokens_.isCapitals(at) && names.macros.contains(tokens_.text(at))) return false;
  return everyName(code, [&](std::string_view name, std::string_view before, std::string_view after) {
    if (isLiteralWord(name) || syntax::isFundamentalTypeWord(name)) return true;
    if (mentions_.find(name, code.begin) != kNone || surroundings_.isMember(name)) return false;
    const TypeHint hint = hintOfType(name, surroundings_);
    if (hint == TypeHint::Number || hint == TypeHint::PlainValue) return true;
    if (!knowsAllNames_ || after == "(") return false;
    const bool isCapitals = llvm::none_of(name, [](char c) { return c >= 'a' && c <= 'z'; });
    const bool isComponent =
        llvm::any_of(surroundings_.module().entityClass->components,
                     [&](const model::Component &component) { return component.name == name; });
    return names.constants.contains(name) || isEnumerator(name) ||
           (isCapitals && before != "." && !names.declared.contains(name) &&
            (!isComponent || surroundings_.module().tree.classes.size() == 1));
  });
}

std::optional<std::string> RepeatableCode::initializerOf(LocalId id) const {
  const Local &local = procedure_.locals[id];
  if (local.isEvent || local.isHidden || local.isConditional) return std::nullopt;
  for (const model::Parameter &parameter : procedure_.declaration->parameters)
    if (parameter.name == local.token && !parameter.defaultValue.empty() &&
        isConstant(parameter.defaultValue))
      return "= " + tokens_.spelling(parameter.defaultValue);
  const syntax::Declarator &declarator = local.declarator;
  if (local.declarations.size() != 1 || declarator.name == kNoToken || declarator.isPointer ||
      declarator.isReference)
    return std::nullopt;
  if (!declarator.initializer.empty())
    return isConstant(declarator.initializer) ? std::optional(tokens_.spelling(declarator.initializer))
                                              : std::nullopt;
  const bool startsEmpty = local.type == "CTString" || local.type == "CEntityPointer" ||
                           local.type.starts_with("es::Ref") ||
                           (local.type.starts_with("std") && !local.type.ends_with("_t") &&
                            local.type.find("array") == std::string::npos);
  return startsEmpty ? std::optional<std::string>("") : std::nullopt;
}

std::optional<EntryCode> RepeatableCode::entryOf(const Wait &wait) const {
  const syntax::Statement &statement = *wait.statement;
  if (syntax::hasArms(statement.kind))
    return statement.head.empty() && !statement.children.empty() ? std::optional(EntryCode()) : std::nullopt;
  if (statement.kind == StatementKind::WaitUntil) return EntryCode();
  if (statement.kind == StatementKind::AutoCall ||
      (statement.kind != StatementKind::Await && statement.head.empty()))
    return std::nullopt;

  EntryCode code;
  const auto accept = [&](std::string_view name, std::string_view before, std::string_view /*after*/) {
    if (before == "." || before == "->" || before == "::") return true;
    const LocalId id = mentions_.find(name, statement.range.begin);
    if (id == kNone)
      return knowsAllNames_ || isLiteralWord(name) || surroundings_.isMember(name) || isArithmeticType(name);
    if (llvm::is_contained(code.bound, id) || llvm::is_contained(code.repeated, id)) return true;
    const Local &local = procedure_.locals[id];
    if (local.storage == Storage::Kept && !local.isConditional && local.token < statement.range.begin &&
        local.declarator.range.end <= statement.range.begin) {
      code.bound.push_back(id);
      return true;
    }
    code.repeated.push_back(id);
    return !local.declarations.empty() && local.lifetime != Lifetime::Static &&
           isArithmeticType(local.type) && local.declarator.bounds.empty() && mentions_.isNeverChanged(id) &&
           initializerOf(id).has_value();
  };
  if (!everyName(statement.head, accept) || !everyName(statement.object, accept)) return std::nullopt;
  return code;
}

} // namespace ecc::graph
