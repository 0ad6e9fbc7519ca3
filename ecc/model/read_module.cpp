#include "model/read_module.h"

#include "lex/scanner.h"
#include "lex/spaced_operators.h"
#include "model/attributes.h"
#include "model/build_class.h"
#include "model/check_bodies.h"
#include "model/written_id.h"
#include "parse/parser.h"
#include "syntax/cpp_declaration.h"

namespace ecc::model {
namespace {

std::uint32_t readFileId(const Module &module, const Settings &settings, Diagnostics &diagnostics) {
  constexpr std::uint32_t kLargestFileId = 32767;
  const TokenIndex token = module.tree.id;
  if (token == kNoToken) return 0;
  const std::optional<std::uint64_t> value = parseWrittenId(module.tokens.text(token), LeadingZero::Decimal);
  if (!value || *value > kLargestFileId) {
    diagnostics.report(Diag::BadId, module.tokens.span(token),
                       "the file id, which is also the class id, must be an integer from 0 to {}",
                       kLargestFileId);
    return 0;
  }
  const auto id = static_cast<std::uint32_t>(*value);
  if (settings.target == Target::Se1 && id != 0 &&
      module.tokens.text(token).find_first_of("xX") != std::string_view::npos)
    diagnostics.report(
        Diag::ClassicMiscompile, module.tokens.span(token),
        "the classic compiler reads this id as 0; ecc reads {}, so all numbers in this file differ", id);
  return id;
}

/// The `b` of `int a, b`.
std::optional<Field> readSecondName(const Tokens &tokens, TokenRange member, const Field &earlier) {
  if (!tokens.is(member.begin - 1, ",") || !tokens.isIdentifier(member.begin) ||
      tokens.isAny(earlier.nameToken - 1, {"*", "&"}))
    return std::nullopt;
  TokenIndex end = member.begin + 1;
  while (end < member.end && tokens.kind(end) == TokenKind::LBracket) end = tokens.skip(end);
  if (end < member.end && !tokens.isAny(end, {"=", "{"})) return std::nullopt;
  return Field{tokens.text(member.begin), earlier.type,      member, member.begin, {member.begin + 1, end},
               {end, member.end},         earlier.specifiers};
}

std::optional<Field> readField(const Tokens &tokens, TokenRange member, Diagnostics &diagnostics) {
  const auto declaration = syntax::parseDeclaration(tokens, member);
  if (!declaration || declaration->declarators.size() != 1) {
    diagnostics.report(Diag::Syntax, tokens.span(member),
                       "expected an event member, a type and a name, with ',' before the next");
    return std::nullopt;
  }
  const syntax::Declarator &declarator = declaration->declarators.front();
  if (declarator.isReference)
    diagnostics.report(Diag::Syntax, tokens.span(declarator.range), "an event member cannot be a reference");
  return Field{
      tokens.text(declarator.name), declaration->type,      member, declarator.name, declarator.bounds,
      declarator.initializer,       declaration->specifiers};
}

Event buildEvent(const Module &module, const syntax::Event &written, std::uint32_t code,
                 Diagnostics &diagnostics) {
  const Tokens &tokens = module.tokens;
  Event event{tokens.text(written.name), written.name, code, {}, written.scope};
  UniqueNames names(tokens, diagnostics);
  for (const TokenRange member : written.members) {
    // In a file of classic forms, a single word is a member that lacks its name or its type.
    std::optional<Field> field;
    if (module.tree.newForm && !event.fields.empty())
      field = readSecondName(tokens, member, event.fields.back());
    if (!field) field = readField(tokens, member, diagnostics);
    if (!field) continue;
    names.add(field->nameToken, "event member");
    event.fields.push_back(std::move(*field));
  }
  return event;
}

std::uint32_t codeOf(const syntax::Event &event, Module &module, const Settings &settings) {
  // No code that comes from a written id has the highest bit.
  constexpr std::uint32_t kFromName = 1U << 31;
  if (module.tree.id == kNoToken)
    return kFromName | idOfName(syntax::qualified(event.scope, module.tokens.text(event.name)));
  if (settings.shipped)
    if (const auto *old =
            findEarlier(settings.shipped->events, namedAs(module, event.name, event.attributes)))
      return old->id;
  return (module.id << 16) + module.numbersTaken++;
}

void buildEvents(Module &module, const Settings &settings, Diagnostics &diagnostics) {
  if (settings.shipped && settings.shipped->taken.contains(module.id))
    module.numbersTaken = settings.shipped->taken.at(module.id);
  module.events.reserve(module.tree.events.size());
  for (const syntax::Event &event : module.tree.events)
    module.eventNames.insert(
        module.events.emplace_back(buildEvent(module, event, codeOf(event, module, settings), diagnostics))
            .name);
}

/// What only the types of the properties and the events' members show.
std::optional<syntax::NewForm> findNewType(const Module &module, const Settings &settings) {
  for (const Event &event : module.events)
    for (const Field &field : event.fields) {
      if (field.hasDefault())
        return syntax::NewForm{field.declaration.begin, "an event member with a default"};
      if (!field.bounds.empty()) return syntax::NewForm{field.nameToken, "an event member that is an array"};
    }
  for (const Module *part : module.parts())
    if (part->entityClass)
      for (const Property &property : part->entityClass->properties)
        if (property.type == &settings.types.anyValue)
          return syntax::NewForm{property.syntax.type.begin, "a property of this type"};
  return std::nullopt;
}

/// Fills in the model from the module's tree.
void buildModel(Module &module, const Settings &settings, Diagnostics &diagnostics) {
  const std::uint32_t fileId = module.id = readFileId(module, settings, diagnostics);
  buildEvents(module, settings, diagnostics);
  for (const syntax::Enum &enumeration : module.tree.enums)
    module.enumNames.insert(module.tokens.text(enumeration.name));
  for (const DescribedType &type : module.types)
    if (type.isEnum) module.enumNames.insert(module.tokens.text(type.name));
  const auto firstClass = std::ranges::find(module.tree.classes, false, &syntax::Class::isFreeProcedure);
  for (const syntax::Class &written : module.tree.classes) {
    Module &part = &written == &module.tree.classes.back()
                       ? module
                       : *module.earlierParts.emplace_back(std::make_unique<Module>(module.text));
    part.file = &module;
    part.parsed = module.parsed;
    part.hasWrittenId = module.tree.id != kNoToken && &written == std::to_address(firstClass);
    part.id = part.hasWrittenId
                  ? fileId
                  : idOfName(syntax::qualified(written.scope, module.tokens.text(written.name)));
    part.entityClass = buildClass(part, written, settings, diagnostics);
  }
  const std::optional<syntax::NewForm> form =
      module.tree.newForm ? module.tree.newForm : findNewType(module, settings);
  module.hasNewForms = form.has_value();
  if (form && settings.target == Target::Se1)
    diagnostics.report(Diag::NativeOnly, module.tokens.span(form->token), "{} needs the native target",
                       form->what);
}

void checkGlobalNames(const Module &module, Diagnostics &diagnostics) {
  std::map<syntax::Scope, UniqueNames> scopes;
  const auto add = [&](const syntax::Scope &scope, TokenIndex name, std::string_view what) {
    scopes.try_emplace(scope, module.tokens, diagnostics).first->second.add(name, what);
    if (module.tokens[name].conditionalDepth > 0)
      diagnostics.report(Diag::Syntax, module.tokens.span(name), "this {} cannot stand under '#if'", what);
  };
  for (const syntax::Enum &enumeration : module.tree.enums) {
    add(enumeration.scope, enumeration.name, "enum");
    for (const syntax::Enumerator &entry : enumeration.enumerators)
      add(enumeration.scope, entry.name, "enum value");
  }
  for (const syntax::Event &event : module.tree.events) add(event.scope, event.name, "event");
  for (const syntax::Class &entity : module.tree.classes)
    add(entity.scope, entity.name, entity.isFreeProcedure ? "procedure" : "class");
}

void checkUses(const Module &module, Diagnostics &diagnostics) {
  for (const TokenIndex use : module.tree.uses)
    if (module.unquoted(use).empty() || !module.tokens.text(use).starts_with('"') ||
        module.unquoted(use).find_first_of("\"<>\n") != std::string_view::npos)
      diagnostics.report(Diag::Syntax, module.tokens.span(use), "expected a path that an #include can name");
}

} // namespace

std::unique_ptr<Module> readModule(std::unique_ptr<SourceFile> file, ParseDepth depth,
                                   const Settings &settings, Diagnostics &diagnostics) {
  const bool readsBodies = depth == ParseDepth::Everything;
  Tokens tokens = lex(*file, diagnostics);
  const bool scannedWell = !diagnostics.hasErrorsIn(*file);
  if (readsBodies) checkSpacedOperators(tokens, settings.target == Target::Se1, diagnostics);
  ParseResult syntax = parse(tokens, depth, diagnostics);

  const auto text = std::make_shared<FileText>(std::move(file), std::move(tokens));
  auto module = std::make_unique<Module>(text);
  module->parsed = scannedWell && !syntax.hasErrors;
  if (!module->parsed && !settings.readsBrokenFiles) return module;
  text->tree = std::move(syntax.tree);
  for (const syntax::CppDeclaration &declaration : text->tree.cpp) {
    const Span span = text->tokens.span(declaration.range);
    if (text->tokens.kind(declaration.range.begin) != TokenKind::Directive)
      text->cppNames.read(scanCpp(*span.file, span.begin, span.end));
  }
  module->types = describeTypes(text->tokens, text->tree);
  if (!module->parsed) {
    // What is wrong in the model most likely follows from the errors that have been reported.
    Diagnostics ignored;
    module->lifted = liftDeclarations(text->tokens, module->tree, settings, ignored);
    buildModel(*module, settings, ignored);
    return module;
  }

  if (readsBodies || settings.readsBrokenFiles)
    module->lifted = liftDeclarations(text->tokens, module->tree, settings, diagnostics);
  buildModel(*module, settings, diagnostics);
  checkGlobalNames(*module, diagnostics);
  checkUses(*module, diagnostics);
  checkAttributes(*module, diagnostics);
  for (const Module *part : module->parts())
    if (readsBodies) checkBodies(*part, diagnostics);
  return module;
}

} // namespace ecc::model
