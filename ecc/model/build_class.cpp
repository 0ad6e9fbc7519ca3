#include "model/build_class.h"

#include "model/written_id.h"
#include "syntax/cpp_declaration.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <locale>

namespace ecc::model {

const std::vector<std::string_view> &knownFeatures() {
  static const std::vector<std::string_view> features{"HasName",
                                                      "HasDescription",
                                                      "HasTarget",
                                                      "IsTargetable",
                                                      "IsImportant",
                                                      "AbstractBaseClass",
                                                      "CanBePredictable",
                                                      "NotSentOverNet",
                                                      "HasRaidObject",
                                                      "RaidEvent",
                                                      "AlignBackground",
                                                      "ImplementsOnInitClass",
                                                      "ImplementsOnEndClass",
                                                      "ImplementsOnPrecache",
                                                      "ImplementsOnWorldInit",
                                                      "ImplementsOnWorldEnd",
                                                      "ImplementsOnWorldTick",
                                                      "ImplementsOnWorldRender"};
  return features;
}

namespace {

template <class Map> std::vector<std::string_view> keysOf(const Map &map) {
  std::vector<std::string_view> keys;
  keys.reserve(map.size());
  for (const auto &entry : map) keys.push_back(entry.first);
  return keys;
}

class ClassBuilder {
public:
  ClassBuilder(const Module &module, const syntax::Class &written, const Settings &settings,
               Diagnostics &diagnostics)
      : module_(module), tokens_(module.tokens), written_(written), settings_(settings),
        diagnostics_(diagnostics), memberNames_(tokens_, diagnostics), componentNames_(tokens_, diagnostics) {
  }

  Class build() {
    result_.name = tokens_.text(written_.name);
    result_.qualifiedName = syntax::qualified(written_.scope, result_.name);
    result_.base = written_.isTrait            ? "CTrait"
                   : written_.base == kNoToken ? "CRationalEntity"
                                               : tokens_.text(written_.base);
    result_.writtenBase =
        written_.base == kNoToken ? std::string(result_.base) : tokens_.qualifiedName(written_.base);
    result_.syntax = &written_;
    for (const TokenIndex feature : written_.features) addFeature(feature);
    for (const syntax::Property &property : written_.properties) addProperty(property);
    if (result_.has("CanBePredictable")) addPredictionProperty();
    addPlainMembers();
    for (const syntax::Component &component : written_.components) addComponent(component);
    for (const auto &entry : written_.functions)
      if (const auto *function = std::get_if<syntax::Function>(&entry)) addFunction(*function);
    for (const auto &entry : written_.procedures)
      if (const auto *procedure = std::get_if<syntax::Procedure>(&entry)) addProcedure(*procedure);
    addWiring();
    return std::move(result_);
  }

private:
  using IdOwners = std::unordered_map<std::uint32_t, TokenIndex>;

  void addFeature(TokenIndex token) {
    const std::string_view name = module_.unquoted(token);
    if (llvm::is_contained(knownFeatures(), name))
      result_.features.emplace(name, token);
    else
      diagnostics_.report(Diag::UnknownFeature, tokens_.span(token), "unknown feature '{}'{}", name,
                          didYouMean(name, knownFeatures()));
  }

  /// `owners` is null for an entry that is under a condition, and so may share its id.
  std::uint32_t fullId(TokenIndex token, TokenIndex name, std::string_view what, IdOwners *owners) {
    if (token == kNoToken || !module_.hasWrittenId) {
      const std::uint32_t id = idOfName(syntax::qualified(result_.qualifiedName, tokens_.text(name)));
      if (const TokenIndex first = owners == nullptr ? name : owners->emplace(id, name).first->second;
          tokens_.text(first) != tokens_.text(name))
        diagnostics_.report(Diag::DuplicateId, tokens_.span(name),
                            "this name gives the same {} id as '{}'; rename one of them", what,
                            tokens_.text(first));
      return id;
    }
    // A saved property is keyed by its id times 256, in 32 bits.
    constexpr std::uint32_t kLargestWrittenId = (1U << 23) - 1;
    const std::string_view text = tokens_.text(token);
    const std::optional<std::uint64_t> value = parseWrittenId(text, LeadingZero::Octal);
    if (!value || *value > kLargestWrittenId) {
      diagnostics_.report(Diag::BadId, tokens_.span(token), "a {} id must be an integer from 0 to {}", what,
                          kLargestWrittenId);
      return 0;
    }
    const auto written = static_cast<std::uint32_t>(*value);
    if (written > 255)
      diagnostics_.report(Diag::IdOverflow, tokens_.span(token),
                          "{} id {} is above 255, so it is also id {} of class id {}", what, written,
                          written % 256, module_.id + written / 256);
    if (owners != nullptr && !owners->emplace(written, token).second) {
      const bool octal = text.size() > 1 && text[0] == '0' && text[1] >= '0' && text[1] <= '7';
      diagnostics_
          .report(Diag::DuplicateId, tokens_.span(token), "{} id {} is already used{}", what, written,
                  octal ? fmt::format(" ({} is octal)", text) : "")
          .note(tokens_.span(owners->at(written)), "it is first used here");
    }
    return (module_.id << 8) + written;
  }

  void addProperty(const syntax::Property &written) {
    const bool conditional = written.condition != kNoToken;
    Property property;
    property.syntax = written;
    property.name = tokens_.text(written.name);
    property.id = fullId(written.id, written.name, "property", conditional ? nullptr : &propertyIds_);
    if (!conditional) memberNames_.add(written.name, "property");
    result_.memberNames.insert(property.name);
    if (!resolveType(property)) return;

    const DefaultRule rule = property.type->defaultRule;
    if (rule == DefaultRule::Required && written.defaultValue.empty() && !module_.tree.newForm)
      diagnostics_.report(Diag::BadDefault, tokens_.span(written.name),
                          "property '{}' needs a default value, as in '= 0'", property.name);
    if (rule == DefaultRule::AlwaysNull && !written.defaultValue.empty() && !module_.tree.newForm)
      diagnostics_.report(Diag::BadDefault, tokens_.span(written.defaultValue),
                          "an entity pointer always starts as null and takes no default");
    result_.properties.push_back(std::move(property));
  }

  bool resolveType(Property &property) {
    const TypeTable &types = settings_.types;
    const std::string name = tokens_.spelling(property.syntax.type);
    if (property.syntax.typePrefix != kNoToken) {
      const std::string_view prefix = tokens_.text(property.syntax.typePrefix);
      const Span span = tokens_.span(property.syntax.typePrefix);
      property.enumName = name;
      property.type = prefix == "enum"    ? &types.enumeration
                      : prefix == "flags" ? &types.flags
                                          : &types.wideFlags;
      property.cppType = prefix == "enum" ? fmt::format("enum {}", name) : property.type->cppType;
      if (prefix == "zoneflags")
        diagnostics_.report(
            Diag::UnknownType, span,
            "ecc does not know what Last Chaos makes of 'zoneflags'; write 'flags' or 'zoneflags_ex'");
      else if (prefix == "zoneflags_ex" && settings_.target != Target::Se1)
        diagnostics_.report(Diag::UnknownType, span,
                            "'zoneflags_ex' is for Last Chaos, on the se1 target; write 'flags'");
      return true;
    }
    auto found = types.properties.find(name);
    if (found != types.properties.end() && found->second.nativeKind.empty() &&
        settings_.target != Target::Se1)
      found = types.properties.end();
    if (found == types.properties.end() || !property.syntax.bounds.empty()) {
      const bool isOwnEnum = module_.file->enumNames.contains(name);
      const std::string suggestion =
          isOwnEnum ? fmt::format("; write 'enum {}'", name) : didYouMean(name, keysOf(types.properties));
      // In a file of classic forms, a name like the engine's that is close to a known one is a slip of the
      // hand.
      const bool isSlip = !module_.tree.newForm && !isOwnEnum && !suggestion.empty() &&
                          !module_.cppNames.types.contains(name) && name.size() > 1 &&
                          std::isupper(name[0], std::locale::classic()) &&
                          std::isupper(name[1], std::locale::classic());
      if (found == types.properties.end() && (isSlip || settings_.target == Target::Se1)) {
        const bool isCppType = property.syntax.type.size() > 1 || syntax::isFundamentalTypeWord(name);
        const std::string_view classic = name == "std::string" ? "CTString"
                                         : name == "float"     ? "FLOAT"
                                         : name == "bool"      ? "BOOL"
                                         : name == "int"       ? "INDEX"
                                                               : "";
        diagnostics_.report(
            Diag::UnknownType, tokens_.span(property.syntax.type), "'{}' is not a property type{}", name,
            !classic.empty() ? fmt::format(" of Serious Engine; write '{}'", classic)
            : isCppType      ? " of Serious Engine; make it a plain member, or use the native target"
                             : suggestion);
        return false;
      }
      property.type = &types.anyValue;
      property.cppType = found == types.properties.end() ? name : found->second.cppType;
      return true;
    }
    property.type = &found->second;
    property.cppType = found->second.cppType;
    return true;
  }

  void addPredictionProperty() {
    const TokenIndex feature = result_.features.at("CanBePredictable");
    if (const auto owner = propertyIds_.find(kPredictionPropertyId); owner != propertyIds_.end())
      diagnostics_
          .report(Diag::DuplicateId, tokens_.span(owner->second),
                  "property id {} is taken by m_penPrediction", kPredictionPropertyId)
          .note(tokens_.span(feature), "this feature adds that property");
    Property property;
    property.syntax.id = property.syntax.name = feature;
    property.name = "m_penPrediction";
    property.id = module_.hasWrittenId ? (module_.id << 8) + kPredictionPropertyId
                                       : idOfName(syntax::qualified(result_.qualifiedName, property.name));
    property.type = &settings_.types.properties.find("CEntityPointer")->second;
    property.cppType = property.type->cppType;
    result_.memberNames.insert(property.name);
    result_.properties.push_back(std::move(property));
  }

  void addNamesOf(TokenRange member) {
    const auto declaration = syntax::parseDeclaration(tokens_, member);
    if (!declaration) return;
    for (const TokenIndex name : declaration->otherNames) result_.nestedTypes.insert(tokens_.text(name));
    const bool isTypedef = tokens_.is(member.begin, "typedef");
    for (const syntax::Declarator &declarator : declaration->declarators)
      (isTypedef ? result_.nestedTypes : result_.memberNames).insert(tokens_.text(declarator.name));
  }

  void addPlainMembers() {
    for (TokenRange rest = written_.plainMembers; !rest.empty();) {
      if (tokens_.kind(rest.begin) == TokenKind::Directive) {
        ++rest.begin;
        continue;
      }
      const TokenIndex end = tokens_.find(rest, TokenKind::Semicolon);
      addNamesOf({rest.begin, end});
      rest.begin = end + 1;
    }
  }

  void addComponent(const syntax::Component &written) {
    const std::uint32_t id = fullId(written.id, written.name, "component", &componentIds_);
    componentNames_.add(written.name, "component", Diag::DuplicateComponent);
    const std::string_view kind = tokens_.text(written.kind);
    const auto found = settings_.types.components.find(kind);
    if (found == settings_.types.components.end()) {
      diagnostics_.report(Diag::UnknownType, tokens_.span(written.kind), "'{}' is not a kind of component{}",
                          kind, didYouMean(kind, keysOf(settings_.types.components)));
      return;
    }
    fileLocalNames_.insert(tokens_.text(written.name));
    result_.components.push_back({tokens_.text(written.name), id, found->second, &written});
  }

  /// Whether the code needs something that only this file's .cpp has, or has only after the header.
  bool usesFileLocalName(TokenRange code) const {
    for (TokenIndex at = code.begin; at < code.end; ++at)
      if (tokens_.isIdentifier(at) && (fileLocalNames_.contains(tokens_.text(at)) ||
                                       module_.cppNames.declared.contains(tokens_.text(at))))
        return true;
    return false;
  }

  /// Whether a macro of this file puts a word into a head that a definition outside the class must not have.
  bool hidesSpecifier(TokenRange head) const {
    const auto isSpecifier = [](std::string_view word) {
      return word == "virtual" || word == "static" || word == "explicit" || word == "override" ||
             word == "final";
    };
    for (TokenIndex at = head.begin; at < head.end; at = tokens_.skip(at))
      if (tokens_.isIdentifier(at) && module_.isMacro(tokens_.text(at)) &&
          llvm::any_of(module_.cppNames.macros.at(tokens_.text(at)),
                       [&](const Macro &macro) { return llvm::any_of(macro.body, isSpecifier); }))
        return true;
    return false;
  }

  void addFunction(const syntax::Function &written) {
    const syntax::HeadContext context{.className = result_.name, .isMacro = [this](std::string_view name) {
                                        return module_.isMacro(name);
                                      }};
    Function function{&written, syntax::parseFunctionSignature(tokens_, written.head, context)};
    if (!function.signature) {
      function.definedInHeader = true;
      addNamesOf(written.head);
    } else if (!written.body.empty()) {
      const syntax::FunctionSignature &signature = *function.signature;
      // The classic compiler takes `inline` as part of a result type and leaves the body in the .cpp.
      const bool classicInline =
          settings_.target == Target::Se1 && settings_.dialect == Dialect::Classic && !signature.returnsVoid;
      const bool wantsHeader = signature.needsVisibleBody ||
                               hidesSpecifier({written.head.begin, signature.initializers.begin}) ||
                               (signature.inlineKeyword != kNoToken && !classicInline);
      function.definedInHeader = signature.staysInClass || (wantsHeader && !usesFileLocalName(written.body));
      if (!function.definedInHeader && signature.inseparableDefault != kNoToken)
        diagnostics_.report(
            Diag::Syntax, tokens_.span(signature.inseparableDefault),
            "this template is defined outside its class, without this default; write '> >' after it");
    }
    if (function.signature) result_.memberNames.insert(tokens_.text(function.signature->name));
    result_.functions.push_back(std::move(function));
  }

  void addWiring() {
    UniqueNames inputs(tokens_, diagnostics_);
    for (const syntax::Input &input : written_.inputs) inputs.add(input.name, "input");
    if (written_.outputs.empty()) return;
    std::unordered_set<std::string_view> functionNames;
    for (const Function &function : result_.functions)
      if (function.signature) functionNames.insert(tokens_.text(function.signature->name));
    for (const TokenIndex output : written_.outputs) {
      // An output is fired by calling a method of its name.
      if (functionNames.contains(tokens_.text(output)))
        diagnostics_.report(
            Diag::DuplicateName, tokens_.span(output),
            "'{}' is both an output and a function; ecc writes the function that fires an output",
            tokens_.text(output));
      memberNames_.add(output, "output");
      result_.memberNames.insert(tokens_.text(output));
    }
  }

  void addProcedure(const syntax::Procedure &written) {
    const TokenIndex type = written.parameter.type;
    const Procedure procedure{tokens_.text(written.name), type == kNoToken ? "EVoid" : tokens_.text(type),
                              &written};
    if (tokens_[written.name].conditionalDepth == 0) memberNames_.add(written.name, "procedure");
    if (procedure.isMain() && procedure.eventType != "EVoid" && !module_.unquoted(written_.thumbnail).empty())
      diagnostics_
          .report(Diag::MainNeedsEvent, tokens_.span(type),
                  "'Main' takes {}, but an editor starts entities with EVoid", procedure.eventType)
          .note(tokens_.span(written_.thumbnail),
                "the thumbnail offers the class to editors; leave it empty");
    result_.procedureIndex.emplace(procedure.name, result_.procedures.size());
    std::vector<Parameter> &parameters = result_.procedures.emplace_back(procedure).parameters;
    for (const TokenRange text : written.parameters) {
      TokenIndex end = text.begin;
      while (end < text.end && !tokens_.is(end, "=")) end = tokens_.skip(end);
      if (end < text.begin + 2 || !tokens_.isIdentifier(end - 1) ||
          tokens_.isAny(end - 2, {"&", "&&", "::"}) || syntax::isReservedWord(tokens_.text(end - 1)))
        diagnostics_.report(
            Diag::Syntax, tokens_.span(text.begin),
            "a parameter of a procedure is taken by value, and reads 'TYPE name' or 'TYPE name = default'");
      else
        parameters.push_back({end - 1, {text.begin, end - 1}, {std::min(end + 1, text.end), text.end}});
    }
  }

  const Module &module_;
  const Tokens &tokens_;
  const syntax::Class &written_;
  const Settings &settings_;
  Diagnostics &diagnostics_;
  UniqueNames memberNames_;
  UniqueNames componentNames_;
  IdOwners propertyIds_;
  IdOwners componentIds_;
  std::unordered_set<std::string_view> fileLocalNames_;
  Class result_;
};

} // namespace

Class buildClass(const Module &module, const syntax::Class &written, const Settings &settings,
                 Diagnostics &diagnostics) {
  return ClassBuilder(module, written, settings, diagnostics).build();
}

} // namespace ecc::model
