#include "emit/native_types.h"

#include "emit/link_names.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringExtras.h>

#include <list>

namespace ecc::emit {
namespace {

void declareEnum(const syntax::Enum &enumeration, const model::Module &module, Writer &out) {
  const Tokens &tokens = module.tokens;
  const std::string_view name = tokens.text(enumeration.name);
  out.blank();
  // clang takes no tag on an enum.
  const bool isOfLibrary = model::isLibraryScript(module);
  if (isOfLibrary) out.line("inline namespace es_library {{");
  out.lineAt(enumeration.name, "enum {} : SLONG {{", name);
  out.indent();
  for (const syntax::Enumerator &entry : enumeration.enumerators) {
    const std::string value = tokens.spelling(entry.value);
    // Only a literal this long can be too large for the signed type, as the top bit of a set of flags is.
    out.lineAt(entry.name, "{} = {},", tokens.text(entry.name),
               value.size() < 10 ? value : fmt::format("static_cast<SLONG>({})", value));
  }
  out.close("};");
  if (isOfLibrary) out.line("}}");
  out.line("{}extern const es::EnumType {}_enum;", linkTag(module), name);
  out.line("constexpr const es::EnumType *es_enum_type({0}) {{ return &{0}_enum; }}", name);
}

/// Only the engine's own names for a 32-bit word start as white.
std::string clearingOf(const model::Field &field) {
  if (field.hasDefault() || !field.bounds.empty()) return "";
  const bool isEngineWord = field.type == "COLOR" || field.type == "ULONG";
  return fmt::format(" ClearToDefault({});", field.name) +
         (isEngineWord ? "" : fmt::format(" es_detail::es_zero_if_word({});", field.name));
}

/// An array without a default is value-initialised.
std::string initializerOf(const model::Field &field, const Tokens &tokens) {
  return field.hasDefault() ? " " + tokens.spelling(field.initializer) : "{}";
}

/// What follows the parameters of a constructor that takes each member from `source` and its name.
std::string takingMembers(const model::Event &event, std::string_view source) {
  std::string initializers;
  std::string body;
  for (const model::Field &field : event.fields) {
    if (field.bounds.empty())
      initializers += fmt::format(", {0}({1}{0})", field.name, source);
    else
      body += fmt::format(" es::detail::assign(this->{0}, {1}{0}); ", field.name, source);
  }
  return fmt::format(" : CEntityEvent(es_code){} {{{}}}", initializers, body);
}

/// So that members can be given by name. It is a template so that it loses where the first member takes
/// braces too.
void declareNamedMembers(const model::Event &event, const Tokens &tokens, Writer &out) {
  std::string members;
  for (const model::Field &field : event.fields)
    members += fmt::format(" decltype({0}::{1}) {1}{2};", event.name, field.name,
                           field.bounds.empty() ? fmt::format(" = {}().{}", event.name, field.name)
                                                : initializerOf(field, tokens));
  out.line("struct es_members {{{} }};", members);
  out.line("template <class = void> explicit {}(const es_members &es_given){}", event.name,
           takingMembers(event, "es_given."));
  // `Stun({})` names no member, but would be a zero for the only one. Nothing beats an initializer_list
  // there, and the template keeps `Stun{...}` from looking for one.
  if (event.fields.size() == 1 && event.fields.front().hasDefault())
    out.line("struct es_nothing {{ explicit es_nothing(const es_nothing *) {{}} }}; "
             "template <class es_T = std::initializer_list<es_nothing>> "
             "explicit {0}(std::type_identity_t<es_T>) : {0}() {{}}",
             event.name);
}

void declareEvent(const model::Event &event, const model::Module &module, Writer &out) {
  const Tokens &tokens = module.tokens;
  out.blank();
  const auto code = static_cast<std::int32_t>(event.code);
  const std::string value = code < 0 ? fmt::format("({})", code) : fmt::format("0x{:08x}", code);
  if (event.scope.empty()) {
    out.directive(fmt::format("#define EVENTCODE_{} {}", event.name, value));
  } else {
    out.directive(fmt::format("#ifndef EVENTCODE_{}", event.name));
    out.line("inline constexpr SLONG EVENTCODE_{} = {};", event.name, value);
    out.directive("#endif");
  }
  out.lineAt(event.nameToken, "class {}{} : public CEntityEvent {{", linkTag(module), event.name);
  out.indent();
  out.label("public:");
  std::string clearing;
  std::string types;
  std::vector<std::string> parameters;
  for (const model::Field &field : event.fields) {
    const bool sharesType = field.specifiers.begin < field.declaration.begin;
    out.lineAt(field.declaration.begin, "{}{}{};", sharesType ? tokens.spelling(field.specifiers) + " " : "",
               tokens.spelling(field.declaration), field.bounds.empty() || field.hasDefault() ? "" : "{}");
    clearing += clearingOf(field);
    types += fmt::format(", decltype({})", field.name);
    parameters.push_back(fmt::format("const decltype({0}) &es_given_{0}", field.name));
  }
  out.line("static constexpr SLONG es_code = {};", value);
  out.line("{0}() : CEntityEvent(es_code) {{{1} }}", event.name, clearing);
  if (!parameters.empty()) {
    // g++ would take `{.slots = ...}` for that array. Its elements in braces reach the other constructor.
    if (event.fields.size() > 1 || event.fields.front().bounds.empty())
      out.line("explicit {}({}){}", event.name, llvm::join(parameters, ", "),
               takingMembers(event, "es_given_"));
    declareNamedMembers(event, tokens, out);
  }
  out.line("CEntityEvent *MakeCopy() override {{ return new {}(*this); }}", event.name);
  // Defined with the tables, so that only their file compiles the virtual functions.
  out.line("const es::EventType *es_event_type() const override;");
  out.line("static const es::EventType es_type;");
  out.line("using es_traits = es::detail::EventTraits<{0}, es_code{1}>;", event.name, types);
  out.close("};");
}

/// Gives a type that is spelled for `scope` a name that means it everywhere.
std::string declareAlias(const syntax::Scope &scope, const std::string &name, const std::string &type,
                         TokenIndex place, Writer &out) {
  inScope(scope, out, [&] { out.lineAt(place, "using es_{} = {};", name, type); });
  return "::" + syntax::qualified(scope, "es_" + name);
}

/// `ES_FIELDS` or one of its kin inside a namespace, where C++ would not allow what it stands for.
void describeFromNamespace(const syntax::CppDeclaration &macro, const Tokens &tokens, Writer &out) {
  const TokenIndex first = macro.range.begin;
  const TokenRange arguments = tokens.group(first + 1).inside();
  const TokenIndex comma = tokens.find(arguments, TokenKind::Comma);
  const std::string written = tokens.spelling({arguments.begin, comma});
  const std::string alias =
      declareAlias(macro.scope, "described_" + asIdentifier(written), written, first, out);
  const bool isQualified = written.find("::") != std::string::npos;
  out.lineAt(first, "ES_DETAIL_{}_OF({}, \"{}\"{})", tokens.text(first).substr(3), alias,
             isQualified ? written : syntax::qualified(macro.scope, written),
             tokens.spelling({comma, arguments.end}));
}

void describeType(const model::DescribedType &type, const syntax::Scope &scope, const model::Module &module,
                  Writer &out) {
  std::string members;
  for (const model::DescribedType::Member &member : type.members) {
    std::vector<std::string_view> formerNames;
    formerNames.reserve(member.formerNames.size());
    for (const TokenIndex name : member.formerNames) formerNames.push_back(module.unquoted(name));
    members += type.isEnum ? fmt::format(", ES_DETAIL_VALUE({})", module.tokens.text(member.name))
                           : fmt::format(", ES_DETAIL_MEMBER({}, \"{}\")", module.tokens.text(member.name),
                                         llvm::join(formerNames, " "));
  }
  if (!type.foreignBases.empty()) {
    const std::string bases = declareAlias(
        scope, fmt::format("bases_{}", asIdentifier(type.qualifiedName)),
        fmt::format("es::detail::TypeList<{}>", llvm::join(type.foreignBases, ", ")), type.name, out);
    out.lineAt(type.name, "ES_DETAIL_DERIVED_STRUCT(::{0}, \"{0}\", {1}{2})", type.qualifiedName, bases,
               members);
    return;
  }
  out.lineAt(type.name, "ES_DETAIL_{0}(::{1}, \"{1}\"{2})", type.isEnum ? "ENUM" : "STRUCT",
             type.qualifiedName, members);
}

void declareCpp(const syntax::CppDeclaration &declaration, const model::Module &module, Writer &out) {
  const TokenIndex first = declaration.range.begin;
  const bool describes = module.tokens.isAny(first, {"ES_FIELDS", "ES_NUMBERS", "ES_ENUM"});
  if (describes && !declaration.scope.empty()) return describeFromNamespace(declaration, module.tokens, out);
  const bool isGlobal = module.tokens.kind(first) == TokenKind::Directive;
  inScope(isGlobal ? "" : declaration.scope, out, [&] {
    out.breakLine();
    out.source(declaration.range);
    if (describes) out.text(";");
  });
  for (const model::DescribedType &type : module.types)
    if (type.declaration == first) describeType(type, declaration.scope, module, out);
}

/// Hands out the file's C++ in source order, except that a type comes early for an event that holds it.
class PendingCpp {
public:
  PendingCpp(const model::Module &module, Writer &out) : module_(module), tokens_(module.tokens), out_(out) {
    for (const syntax::CppDeclaration &declaration : module.tree.cpp) pending_.push_back(&declaration);
  }

  void declareBefore(TokenIndex end) {
    for (; !pending_.empty() && pending_.front()->range.begin < end; pending_.pop_front())
      declareCpp(*pending_.front(), module_, out_);
  }

  /// All up to the last type that the event names, but for what needs this event or a later one.
  void declareFor(const model::Event &event) {
    declareBefore(event.nameToken);
    const auto last =
        llvm::find_if(llvm::reverse(pending_), [&](const auto *entry) { return holds(event, *entry); });
    if (last == pending_.rend()) return;
    std::unordered_set<std::string_view> undeclared;
    for (const model::Event &other : module_.events)
      if (other.nameToken >= event.nameToken) undeclared.insert(other.name);
    for (auto entry = pending_.begin(), end = last.base(); entry != end;) {
      if (mentions((*entry)->range, [&](TokenIndex at) { return undeclared.contains(tokens_.text(at)); })) {
        if (const TokenIndex name = nameOf(**entry++); name != kNoToken)
          undeclared.insert(tokens_.text(name));
      } else {
        declareCpp(**entry, module_, out_);
        entry = pending_.erase(entry);
      }
    }
  }

private:
  /// Of a struct, an enum or an alias.
  TokenIndex nameOf(const syntax::CppDeclaration &declaration) const {
    const TokenIndex first = declaration.range.begin;
    if (!tokens_.isAny(first, {"struct", "enum", "using"})) return kNoToken;
    return first + (tokens_.isAny(first + 1, {"class", "struct"}) ? 2 : 1);
  }

  template <class Test> static bool mentions(TokenRange text, const Test &matches) {
    return llvm::any_of(llvm::seq(text.begin, text.end), matches);
  }

  bool holds(const model::Event &event, const syntax::CppDeclaration &type) const {
    if (nameOf(type) == kNoToken) return false;
    const std::string name = syntax::qualified(type.scope, tokens_.text(nameOf(type)));
    return llvm::any_of(event.fields, [&](const model::Field &field) {
      return mentions(field.declaration, [&](TokenIndex at) {
        return at != field.nameToken && syntax::isNamed(name, tokens_.qualifiedName(at), event.scope);
      });
    });
  }

  const model::Module &module_;
  const Tokens &tokens_;
  Writer &out_;
  std::list<const syntax::CppDeclaration *> pending_;
};

} // namespace

void declareTypes(const Unit &unit, Writer &out) {
  const model::Module &module = unit.module();
  PendingCpp cpp(module, out);
  for (const syntax::Enum &enumeration : module.tree.enums)
    inScope(enumeration.scope, out, [&] { declareEnum(enumeration, module, out); });
  // What is lifted may need the declarations above its block, and those below may need it.
  if (!module.tree.blocks.empty())
    cpp.declareBefore(std::min(module.tree.blocks.front(),
                               module.events.empty() ? kNoToken : module.events.front().nameToken));
  declareLifted(unit, out, /*followsEvents=*/false);
  for (const model::Event &event : module.events) {
    cpp.declareFor(event);
    inScope(event.scope, out, [&] { declareEvent(event, module, out); });
  }
  declareLifted(unit, out, /*followsEvents=*/true);
  cpp.declareBefore(kNoToken);
}

} // namespace ecc::emit
