#include "emit/native_types.h"

#include "emit/link_names.h"

#include <llvm/ADT/StringExtras.h>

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
  if (field.hasDefault) return "";
  const bool isEngineWord = field.type == "COLOR" || field.type == "ULONG";
  return fmt::format(" ClearToDefault({});", field.name) +
         (isEngineWord ? "" : fmt::format(" es_detail::es_zero_if_word({});", field.name));
}

/// So that members can be given by name. It is a template so that it loses where the first member takes
/// braces too.
void declareNamedMembers(const model::Event &event, Writer &out) {
  std::string members;
  std::string initializers;
  for (const model::Field &field : event.fields) {
    members += fmt::format(" decltype({0}::{1}) {1} = {0}().{1};", event.name, field.name);
    initializers += fmt::format(", {0}(es_given.{0})", field.name);
  }
  out.line("struct es_members {{{} }};", members);
  out.line("template <class = void> explicit {}(const es_members &es_given) : CEntityEvent(es_code){} {{}}",
           event.name, initializers);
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
  std::string initializers;
  for (const model::Field &field : event.fields) {
    out.lineAt(field.declaration.begin, "{};", tokens.spelling(field.declaration));
    clearing += clearingOf(field);
    types += fmt::format(", decltype({})", field.name);
    parameters.push_back(fmt::format("const decltype({0}) &es_given_{0}", field.name));
    initializers += fmt::format(", {0}(es_given_{0})", field.name);
  }
  out.line("static constexpr SLONG es_code = {};", value);
  out.line("{0}() : CEntityEvent(es_code) {{{1} }}", event.name, clearing);
  if (!parameters.empty()) {
    out.line("explicit {0}({1}) : CEntityEvent(es_code){2} {{}}", event.name, llvm::join(parameters, ", "),
             initializers);
    declareNamedMembers(event, out);
  }
  out.line("CEntityEvent *MakeCopy() override {{ return new {}(*this); }}", event.name);
  out.line("const es::EventType *es_event_type() const override {{ return &es_type; }}");
  out.line("static const es::EventType es_type;");
  out.line("using es_traits = es::detail::EventTraits<{0}, es_code{1}>;", event.name, types);
  out.close("};");
}

void describeType(const model::DescribedType &type, const model::Module &module, Writer &out) {
  std::string members;
  for (const model::DescribedType::Member &member : type.members) {
    std::vector<std::string_view> formerNames;
    formerNames.reserve(member.formerNames.size());
    for (const TokenIndex name : member.formerNames) formerNames.push_back(module.unquoted(name));
    members += type.isEnum ? fmt::format(", ES_DETAIL_VALUE({})", module.tokens.text(member.name))
                           : fmt::format(", ES_DETAIL_MEMBER({}, \"{}\")", module.tokens.text(member.name),
                                         llvm::join(formerNames, " "));
  }
  out.lineAt(type.name, "ES_DETAIL_{0}(::{1}, \"{1}\"{2})", type.isEnum ? "ENUM" : "STRUCT",
             type.qualifiedName, members);
}

void declareCpp(const syntax::CppDeclaration &declaration, const model::Module &module, Writer &out) {
  const TokenIndex first = declaration.range.begin;
  const bool isGlobal = module.tokens.kind(first) == TokenKind::Directive;
  inScope(isGlobal ? "" : declaration.scope, out, [&] {
    out.breakLine();
    out.source(declaration.range);
    if (module.tokens.isAny(first, {"ES_FIELDS", "ES_ENUM"})) out.text(";");
  });
  for (const model::DescribedType &type : module.types)
    if (type.declaration == first) describeType(type, module, out);
}

} // namespace

void declareTypes(const Unit &unit, Writer &out) {
  const model::Module &module = unit.module();
  auto cpp = module.tree.cpp.begin();
  const auto declareCppBefore = [&](TokenIndex end) {
    for (; cpp != module.tree.cpp.end() && cpp->range.begin < end; ++cpp) declareCpp(*cpp, module, out);
  };
  for (const syntax::Enum &enumeration : module.tree.enums)
    inScope(enumeration.scope, out, [&] { declareEnum(enumeration, module, out); });
  // What is lifted may need the declarations above its block, and those below may need it.
  if (!module.tree.blocks.empty())
    declareCppBefore(std::min(module.tree.blocks.front(),
                              module.events.empty() ? kNoToken : module.events.front().nameToken));
  declareLifted(unit, out, /*followsEvents=*/false);
  for (const model::Event &event : module.events) {
    declareCppBefore(event.nameToken);
    inScope(event.scope, out, [&] { declareEvent(event, module, out); });
  }
  declareLifted(unit, out, /*followsEvents=*/true);
  declareCppBefore(kNoToken);
}

} // namespace ecc::emit
