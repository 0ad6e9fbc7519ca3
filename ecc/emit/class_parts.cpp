#include "emit/class_parts.h"

#include "model/member_definitions.h"
#include "source/paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace ecc::emit {
namespace {

struct FeatureMethod {
  std::string_view feature;
  std::string_view definition;
};

constexpr FeatureMethod kFeatureMethods[]{
    {"HasName", "const CTString &GetName(void) const { return m_strName; }"},
    {"HasDescription", "const CTString &GetDescription(void) const { return m_strDescription; }"},
    {"HasTarget", "CEntity *GetTarget(void) const { return m_penTarget; }"},
    {"IsTargetable", "BOOL IsTargetable(void) const { return TRUE; }"},
    {"IsImportant", "BOOL IsImportant(void) const { return TRUE; }"},
    {"NotSentOverNet", "BOOL IsSentOverNet(void) const { return FALSE; }"},
    {"HasRaidObject", "BOOL GetRaidObject(void) const { return m_bRaidObject; }"},
    {"RaidEvent", "INDEX GetRaidEvent(void) const { return m_RaidEventType; }"},
    {"AlignBackground", "BOOL GetAlBackground(void) const { return m_AlignBackground; }"},
    {"CanBePredictable", "CEntity *GetPredictionPair(void) { return m_penPrediction; }"},
    {"CanBePredictable", "void SetPredictionPair(CEntity *penPair) { m_penPrediction = penPair; }"},
};

bool isAliasOfEvent(const model::Surroundings &surroundings, const std::string &name) {
  const auto declaresIt = [&](const model::Module *file) {
    const auto alias = file->cppNames.aliases.find(name);
    return alias != file->cppNames.aliases.end() &&
           surroundings.isEvent(std::string_view(alias->second).substr(alias->second.rfind(':') + 1));
  };
  return declaresIt(&surroundings.module()) || llvm::any_of(surroundings.reachable(), declaresIt);
}

TokenRange single(TokenIndex token) { return {token, token + 1}; }

/// Calls `write` for each function, with the preprocessor lines that stand between them.
template <class Write> void forEachFunction(const Unit &unit, Writer &out, const Write &write) {
  const model::Class &entity = *unit.module().entityClass;
  std::size_t next = 0;
  for (const auto &entry : entity.syntax->functions) {
    if (const auto *directive = std::get_if<syntax::Directive>(&entry))
      out.source(single(directive->token));
    else
      write(entity.functions[next++]);
  }
}

std::vector<Edit> languageEdits(const syntax::FunctionSignature &signature, std::string_view exportText) {
  std::vector<Edit> edits;
  if (signature.exportKeyword != kNoToken)
    edits.push_back({single(signature.exportKeyword), std::string(exportText)});
  if (signature.placeholderResult != kNoToken) edits.push_back({single(signature.placeholderResult), ""});
  return edits;
}

void declareFunction(const model::Function &function, Writer &out, std::string_view exportPrefix) {
  const syntax::Function &written = *function.syntax;
  TokenRange range{written.head.begin, written.body.empty() ? written.head.end : written.body.end};
  std::vector<Edit> edits;
  if (function.signature) {
    edits = languageEdits(*function.signature, exportPrefix);
    if (!function.definedInHeader && !written.body.empty()) {
      range.end = function.signature->initializers.begin;
      if (function.signature->inlineKeyword != kNoToken)
        edits.push_back({single(function.signature->inlineKeyword), ""});
    }
  }
  // A line of its own, so that the header does not depend on the comments and blank lines before it.
  out.breakLine();
  out.source(range, std::move(edits));
  if (!function.definedInHeader || written.body.empty()) out.text(";");
}

void defineFunction(const Unit &unit, const model::Function &function, Writer &out) {
  if (function.definedInHeader || function.syntax->body.empty() || !function.signature) return;
  const model::Class &entity = *unit.module().entityClass;
  const Tokens &tokens = unit.tokens();
  const syntax::FunctionSignature &signature = *function.signature;
  std::vector<Edit> edits = languageEdits(signature, "");
  for (const TokenRange range : signature.declarationOnly) edits.push_back({range, ""});
  if (signature.inlineKeyword != kNoToken) edits.push_back({single(signature.inlineKeyword), ""});
  for (const TokenIndex at : model::namesToQualify(unit.surroundings, signature))
    edits.push_back({single(at), fmt::format("{}::{}", entity.name, tokens.text(at))});
  out.blank();
  out.source({function.syntax->head.begin, function.syntax->body.end}, std::move(edits));
}

std::string emptyingCode(const model::Property &property, const Settings &settings, bool inTrait) {
  const bool stopsWithFlag = settings.target == Target::Se1 && settings.dialect == Dialect::Se150;
  switch (property.type->defaultRule) {
  case DefaultRule::EmptyModel:
    return fmt::format("{0}.SetData(NULL); {0}.mo_toTexture.SetData(NULL);", property.name);
  case DefaultRule::EmptyAnimation: return fmt::format("{}.SetData(NULL);", property.name);
  case DefaultRule::EmptyModelInstance: return fmt::format("{}.Clear();", property.name);
  case DefaultRule::OwnedSound:
    return fmt::format("{0}.SetOwner({1}); {0}.{2};", property.name, inTrait ? "GetEntity()" : "this",
                       stopsWithFlag ? "Stop(FALSE)" : "Stop_internal()");
  default: return fmt::format("{} = NULL;", property.name);
  }
}

} // namespace

Writer startFile(const Unit &unit, std::string_view ending) {
  const Naming &naming = unit.naming;
  Writer out(unit.tokens(), naming.outputStem + std::string(ending),
             unit.settings().lineDirectives ? naming.sourcePath : "",
             naming.shownOutputStem.empty() ? absolutePath(naming.outputStem + std::string(ending))
                                            : naming.shownOutputStem + std::string(ending));
  if (naming.isForEditor) out.recordOrigins();
  out.line("// Generated by ecc from {}. Do not edit.", stringLiteral(fileName(unit.module().path())));
  return out;
}

std::string asIdentifier(std::string_view text) {
  std::string result(text);
  std::replace_if(result.begin(), result.end(), [](char c) { return !llvm::isAlnum(c); }, '_');
  return result;
}

std::string procedureSuffix(const Unit &unit, const graph::Procedure &procedure) {
  return fmt::format("{}_{}", asIdentifier(unit.module().entityClass->qualifiedName),
                     procedure.declaration->name);
}

std::string codeOfEvent(const Unit &unit, TokenIndex type) {
  const std::string name = unit.tokens().qualifiedName(type);
  // A macro knows no namespaces. But an event that is written by hand in C++ has nothing else.
  const bool isMember = unit.settings().target == Target::Native &&
                        (unit.tokens().is(type - 1, "::") ||
                         (unit.module().file->hasNewForms &&
                          (unit.surroundings.isEvent(name) || isAliasOfEvent(unit.surroundings, name))));
  return isMember ? name + "::es_code" : fmt::format("EVENTCODE_{}", unit.tokens().text(type));
}

std::string usedHeader(const Unit &unit, std::size_t index) {
  const std::vector<std::string> &chosen = unit.naming.usedHeaders;
  if (index < chosen.size() && !chosen[index].empty()) return chosen[index];
  return withForwardSlashes(unit.module().unquoted(unit.module().tree.uses[index])) + ".h";
}

void declareLifted(const Unit &unit, Writer &out, bool followsEvents) {
  const model::Module &module = unit.module();
  if (!followsEvents) {
    if (!module.lifted.pieces.empty() && module.entityClass && !module.hasNewForms)
      out.line("class {};", module.entityClass->name);
    for (const std::string &macro : module.lifted.macros)
      out.directive(fmt::format("#pragma push_macro(\"{}\")", macro));
  }
  for (const model::LiftedDeclarations::Piece &piece : module.lifted.pieces)
    if (piece.followsEvents == followsEvents) out.linesAt(piece.offset, piece.text);
}

void writeBlocks(const Unit &unit, Writer &out) {
  const model::Module &module = unit.module();
  for (const std::string &macro : module.lifted.macros)
    out.directive(fmt::format("#pragma pop_macro(\"{}\")", macro));
  for (const TokenIndex block : module.tree.blocks) out.cppBlock(block);
}

std::string_view literalOrEmpty(const Unit &unit, TokenIndex token) {
  return token == kNoToken ? "\"\"" : unit.tokens().text(token);
}

void writeColourAndFlags(const model::Property &property, Writer &out) {
  if (property.syntax.colour.empty()) out.text(property.syntax.label == kNoToken ? "0" : "0x7F0000FFUL");
  out.copy(property.syntax.colour);
  out.text(property.syntax.flags.empty() ? ", 0" : ", ");
  out.copy(property.syntax.flags);
}

void declareMembers(const Unit &unit, Writer &out, std::string_view exportPrefix) {
  const model::Class &entity = *unit.module().entityClass;
  out.line("{}{}{}void SetDefaultProperties(void);", exportPrefix, exportPrefix.empty() ? "" : " ",
           entity.isTrait() ? "" : "virtual ");
  for (const auto &[feature, definition] : kFeatureMethods)
    if (entity.has(feature)) out.lineAt(entity.features.at(feature), "virtual {}", definition);
  out.blank();
  forEachProperty(unit, out, [&](const model::Property &property) {
    out.lineAt(property.syntax.name, "{} {}{};", property.cppType, property.name,
               unit.tokens().spelling(property.syntax.bounds));
  });
  if (!entity.syntax->plainMembers.empty()) {
    out.blank();
    out.source(entity.syntax->plainMembers);
    out.label("public:");
  }
  out.blank();
  forEachFunction(unit, out,
                  [&](const model::Function &function) { declareFunction(function, out, exportPrefix); });
  out.blank();
}

void defineDefaults(const Unit &unit, Writer &out) {
  const model::Class &entity = *unit.module().entityClass;
  out.blank();
  out.open("void {}::SetDefaultProperties(void) {{", entity.name);
  forEachProperty(unit, out, [&](const model::Property &property) {
    const TokenRange value = property.syntax.defaultValue;
    // A declaration can initialise any type, arrays included.
    if (property.type == &unit.settings().types.anyValue ||
        (value.empty() && property.type->defaultRule == DefaultRule::Required)) {
      out.lineAt(value.empty() ? property.syntax.name : value.begin, "{{ decltype({}) es_default{}",
                 property.name,
                 value.empty()                            ? "{}"
                 : unit.tokens().is(value.begin - 1, "=") ? " = "
                                                          : "");
      out.copy(value);
      out.text(fmt::format("; es::detail::move_value({}, es_default); }}", property.name));
      return;
    }
    if (value.empty()) {
      out.lineAt(property.syntax.name, "{}", emptyingCode(property, unit.settings(), entity.isTrait()));
      return;
    }
    out.lineAt(value.begin, "{} = ", property.name);
    out.copy(value);
    out.text(";");
  });
  if (!entity.isTrait())
    out.lineAt(entity.syntax->placeOfBase(), "{}::SetDefaultProperties();", entity.writtenBase);
  // After the base's, so that the most derived class has the last word.
  for (const syntax::TraitUse &use : entity.syntax->traits) {
    for (const TokenRange value : use.values) {
      out.lineAt(value.begin, "GetTrait<{}>()->", unit.tokens().qualifiedName(use.name));
      out.copy(value);
      out.text(";");
    }
  }
  out.close();
}

void defineFunctions(const Unit &unit, Writer &out) {
  forEachFunction(unit, out, [&](const model::Function &function) { defineFunction(unit, function, out); });
}

void defineComponentNames(const Unit &unit, Writer &out) {
  std::unordered_set<std::string_view> defined;
  for (const model::Component &component : unit.module().entityClass->components) {
    if (!defined.insert(component.name).second || unit.module().tree.classes.size() > 1)
      out.directive(fmt::format("#undef {}", component.name));
    out.directive(fmt::format("#define {} 0x{:08x}", component.name, component.id));
  }
}

} // namespace ecc::emit
