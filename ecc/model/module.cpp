#include "model/module.h"

#include "lex/scanner.h"
#include "lex/spaced_operators.h"
#include "model/attributes.h"
#include "model/build_class.h"
#include "model/written_id.h"
#include "parse/parser.h"
#include "syntax/cpp_declaration.h"
#include "syntax/statement_keywords.h"

namespace ecc::model {
namespace {

void readFileId(Module &module, const Settings &settings, Diagnostics &diagnostics) {
  constexpr std::uint32_t kLargestFileId = 32767;
  const TokenIndex token = module.tree.id;
  if (token == kNoToken) return;
  const std::optional<std::uint64_t> value = parseWrittenId(module.tokens.text(token), LeadingZero::Decimal);
  if (!value || *value > kLargestFileId) {
    diagnostics.report(Diag::BadId, module.tokens.span(token),
                       "the file id, which is also the class id, must be an integer from 0 to {}",
                       kLargestFileId);
    return;
  }
  module.id = static_cast<std::uint32_t>(*value);
  if (settings.target == Target::Se1 && module.id != 0 &&
      module.tokens.text(token).find_first_of("xX") != std::string_view::npos)
    diagnostics.report(
        Diag::ClassicMiscompile, module.tokens.span(token),
        "the classic compiler reads this id as 0; ecc reads {}, so all numbers in this file differ",
        module.id);
}

Event buildEvent(const Module &module, const syntax::Event &written, Diagnostics &diagnostics) {
  const Tokens &tokens = module.tokens;
  Event event{tokens.text(written.name),
              written.name,
              (module.id << 16) + static_cast<std::uint32_t>(module.events.size()),
              {}};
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

void checkFunctionBody(Tokens &tokens, const Class &entity, TokenRange body, Diagnostics &diagnostics) {
  using syntax::StatementKind;
  syntax::forEachBuriedStatement(tokens, body, [&](TokenIndex at, StatementKind kind) {
    if (kind == StatementKind::AutoWait && entity.memberNames.contains("autowait")) return;
    const bool hasFallback = kind == StatementKind::Resume || kind == StatementKind::Pass;
    diagnostics.report(hasFallback ? Diag::StrayVerdict : Diag::MisplacedStatement, tokens.span(at),
                       "'{}' in a function; only procedures have states", tokens.text(at));
    if (hasFallback)
      tokens.repair(tokens[at].offset, tokens[at].end(),
                    kind == StatementKind::Resume ? "return TRUE" : "return FALSE");
  });
}

} // namespace

Module::Module(std::unique_ptr<SourceFile> file, ParseDepth depth, const Settings &settings,
               Diagnostics &diagnostics)
    : source(std::move(file)),
      tokens(lex(*source, diagnostics,
                 depth == ParseDepth::Declarations && !settings.keepsAllTokens ? Bodies::Skipped
                                                                               : Bodies::Scanned)),
      cppNames(tokens) {
  const bool lexed = !diagnostics.hasErrorsIn(*source);
  if (depth == ParseDepth::Everything)
    checkSpacedOperators(tokens, settings.target == Target::Se1, diagnostics);
  std::optional<syntax::File> syntaxTree = parse(tokens, depth, diagnostics);
  if (!lexed || !syntaxTree) return;
  parsed = true;
  tree = std::move(*syntaxTree);

  readFileId(*this, settings, diagnostics);
  if (depth == ParseDepth::Everything) lifted = liftDeclarations(tokens, tree);
  UniqueNames names(tokens, diagnostics);
  for (const syntax::Enum &enumeration : tree.enums) {
    names.add(enumeration.name, "enum");
    for (const syntax::Enumerator &entry : enumeration.enumerators) names.add(entry.name, "enum value");
  }
  for (const syntax::Event &event : tree.events) {
    names.add(event.name, "event");
    events.push_back(buildEvent(*this, event, diagnostics));
  }
  for (const TokenIndex use : tree.uses)
    if (unquoted(use).empty() || !tokens.text(use).starts_with('"') ||
        unquoted(use).find_first_of("\"<>\n") != std::string_view::npos)
      diagnostics.report(Diag::Syntax, tokens.span(use), "expected a path that an #include can name");
  checkAttributes(*this, diagnostics);
  if (tree.entityClass) {
    names.add(tree.entityClass->name, "class");
    entityClass = buildClass(*this, *tree.entityClass, settings, diagnostics);
    if (depth == ParseDepth::Declarations) return;
    for (const Function &function : entityClass->functions)
      checkFunctionBody(tokens, *entityClass, function.syntax->body, diagnostics);
    for (const syntax::Input &input : tree.entityClass->inputs)
      syntax::forEachBuriedStatement(tokens, input.body, [&](TokenIndex at, syntax::StatementKind /*kind*/) {
        diagnostics.report(
            Diag::MisplacedStatement, tokens.span(at),
            "'{}' in an input, which is a plain function; send an event for a procedure to act on",
            tokens.text(at));
      });
  }
}

std::string_view Module::unquoted(TokenIndex token) const {
  const std::string_view text = tokens.text(token);
  return text.size() < 2 ? std::string_view() : text.substr(1, text.size() - 2);
}

std::string dump(const Module &module) {
  std::string text = fmt::format("file {}\n", module.id);
  for (const Event &event : module.events) {
    text += fmt::format("event {} 0x{:08x}\n", event.name, event.code);
    for (const Field &field : event.fields) text += fmt::format("  {} {}\n", field.type, field.name);
  }
  if (!module.entityClass) return text;
  const Class &entity = *module.entityClass;
  text += entity.isTrait() ? fmt::format("trait {}\n", entity.name)
                           : fmt::format("class {} : {}\n", entity.name, entity.base);
  for (const auto &[feature, token] : entity.features) text += fmt::format("  feature {}\n", feature);
  for (const Property &property : entity.properties)
    text += fmt::format("  property 0x{:08x} {} {}\n", property.id, property.cppType, property.name);
  for (const Component &component : entity.components)
    text += fmt::format("  component 0x{:08x} {} {}\n", component.id,
                        module.tokens.text(component.syntax->kind), component.name);
  for (const Procedure &procedure : entity.procedures) {
    const syntax::Target overridden = procedure.syntax->overridden;
    text += fmt::format("  procedure {}({})", procedure.name, procedure.eventType);
    if (procedure.overrides())
      text += fmt::format(
          " overrides {}",
          module.tokens.spelling({std::min(overridden.className, overridden.name), overridden.name + 1}));
    text += '\n';
  }
  return text;
}

} // namespace ecc::model
