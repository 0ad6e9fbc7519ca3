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

Event buildEvent(const Module &module, const syntax::Event &written, std::size_t number,
                 Diagnostics &diagnostics) {
  const Tokens &tokens = module.tokens;
  Event event{
      tokens.text(written.name), written.name, (module.id << 16) + static_cast<std::uint32_t>(number), {}};
  UniqueNames names(tokens, diagnostics);
  for (const TokenRange member : written.members) {
    const auto declaration = syntax::parseDeclaration(tokens, member);
    if (!declaration || declaration->declarators.size() != 1) {
      diagnostics.report(Diag::Syntax, tokens.span(member),
                         "expected an event member, a type and a name, with ',' before the next");
      continue;
    }
    const syntax::Declarator &declarator = declaration->declarators.front();
    if (!declarator.bounds.empty() || !declarator.initializer.empty() || declarator.isReference)
      diagnostics.report(Diag::Syntax, tokens.span(declarator.range),
                         "an event member cannot be an array or a reference, or have an initialiser");
    names.add(declarator.name, "event member");
    event.fields.push_back({tokens.text(declarator.name), declaration->type, member});
  }
  return event;
}

std::vector<Event> buildEvents(const Module &module, Diagnostics &diagnostics) {
  std::vector<Event> events;
  events.reserve(module.tree.events.size());
  for (const syntax::Event &event : module.tree.events)
    events.push_back(buildEvent(module, event, events.size(), diagnostics));
  return events;
}

/// Fills in the model from the module's tree.
void buildModel(Module &module, const Settings &settings, Diagnostics &diagnostics) {
  module.id = readFileId(module, settings, diagnostics);
  module.events = buildEvents(module, diagnostics);
  for (const Event &event : module.events) module.eventNames.insert(event.name);
  for (const syntax::Enum &enumeration : module.tree.enums)
    module.enumNames.insert(module.tokens.text(enumeration.name));
  if (module.tree.entityClass)
    module.entityClass = buildClass(module, *module.tree.entityClass, settings, diagnostics);
}

void checkGlobalNames(const Module &module, Diagnostics &diagnostics) {
  UniqueNames names(module.tokens, diagnostics);
  for (const syntax::Enum &enumeration : module.tree.enums) {
    names.add(enumeration.name, "enum");
    for (const syntax::Enumerator &entry : enumeration.enumerators) names.add(entry.name, "enum value");
  }
  for (const syntax::Event &event : module.tree.events) names.add(event.name, "event");
  if (module.tree.entityClass) names.add(module.tree.entityClass->name, "class");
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

  auto module = std::make_unique<Module>(std::move(file), std::move(tokens));
  module->parsed = scannedWell && !syntax.hasErrors;
  if (!module->parsed && !settings.readsBrokenFiles) return module;
  module->tree = std::move(syntax.tree);
  if (!module->parsed) {
    // What is wrong in the model most likely follows from the errors that have been reported.
    Diagnostics ignored;
    buildModel(*module, settings, ignored);
    return module;
  }

  if (readsBodies) module->lifted = liftDeclarations(module->tokens, module->tree, settings, diagnostics);
  buildModel(*module, settings, diagnostics);
  checkGlobalNames(*module, diagnostics);
  checkUses(*module, diagnostics);
  checkAttributes(*module, diagnostics);
  if (readsBodies) checkBodies(*module, diagnostics);
  return module;
}

} // namespace ecc::model
