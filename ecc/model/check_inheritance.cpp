#include "model/checks.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

namespace ecc::model {
namespace {

void checkFeatureMembers(const Surroundings &surroundings, Diagnostics &diagnostics) {
  constexpr std::pair<std::string_view, std::string_view> kNeeds[]{
      {"HasName", "m_strName"},         {"HasDescription", "m_strDescription"},
      {"HasTarget", "m_penTarget"},     {"HasRaidObject", "m_bRaidObject"},
      {"RaidEvent", "m_RaidEventType"}, {"AlignBackground", "m_AlignBackground"}};
  const Module &module = surroundings.module();
  for (const auto &[feature, member] : kNeeds) {
    const auto token = module.entityClass->features.find(feature);
    if (token != module.entityClass->features.end() && surroundings.lineageComplete() &&
        !surroundings.isMember(member))
      diagnostics.report(Diag::FeatureNeedsMember, module.tokens.span(token->second),
                         "feature \"{}\" needs a property '{}'", feature, member);
  }
}

void checkMain(const Surroundings &surroundings, Diagnostics &diagnostics) {
  const Module &module = surroundings.module();
  const Class &entity = *module.entityClass;
  if (entity.isFreeProcedure() || entity.findProcedure("Main") != nullptr) return;
  for (const Procedure &procedure : entity.procedures) {
    if (!llvm::StringRef(procedure.name).equals_insensitive("Main")) continue;
    diagnostics.report(Diag::MissingMain, module.tokens.span(procedure.syntax->name),
                       "'{}' has no 'Main', where an entity starts; did you mean it for '{}'?", entity.name,
                       procedure.name);
    return;
  }
  if (diagnostics.enabled(Diag::MissingMain) && !entity.has("AbstractBaseClass") &&
      surroundings.lineageComplete() && !surroundings.findProcedure("Main", 0) &&
      !surroundings.isBaseOfAnother())
    diagnostics.report(Diag::MissingMain, module.tokens.span(entity.syntax->name),
                       "'{}' has no 'Main', so its entities never start", entity.name);
}

void checkOverride(const Surroundings &surroundings, const Procedure &procedure, Diagnostics &diagnostics) {
  const Tokens &tokens = surroundings.module().tokens;
  const syntax::Target target = procedure.syntax->overridden;
  const Span span = tokens.span(target.name);
  if (!target.qualified()) {
    diagnostics.report(Diag::Syntax, span, "an override names the class too, as in '{}::{}'",
                       surroundings.module().entityClass->base, tokens.text(target.name));
    return;
  }
  const FoundProcedure overridden = checkTarget(surroundings, target, diagnostics);
  if (overridden.procedure == &procedure) {
    diagnostics.report(Diag::BadOverride, span,
                       "a procedure cannot override itself; name one of a base class");
  } else if (procedure.isMain() || tokens.is(target.name, "Main")) {
    diagnostics.report(Diag::BadOverride, span,
                       "'Main' takes no part in overriding: the most derived one always starts the entity");
  } else if (overridden.module == &surroundings.module() || overridden.isFree()) {
    diagnostics.report(Diag::BadOverride, span, "a procedure can override only one of a base class");
  } else if (overridden && overridden.procedure->isTyped() != procedure.isTyped()) {
    diagnostics
        .report(Diag::BadOverride, span, "only one of these two procedures is typed; their heads must agree")
        .note(overridden.span(), "it is declared here");
  } else if (overridden && overridden.procedure->eventType != procedure.eventType) {
    diagnostics
        .report(Diag::WrongEvent, tokens.span(procedure.syntax->name),
                "this override takes {}, but '{}' takes {}", procedure.eventType, overridden.qualifiedName(),
                overridden.procedure->eventType)
        .note(overridden.span(), "it is declared here");
  }
}

} // namespace

FoundProcedure checkTarget(const Surroundings &surroundings, syntax::Target target,
                           Diagnostics &diagnostics) {
  const FoundProcedure found = surroundings.resolve(target);
  if (found) return found;
  if (!surroundings.lineageComplete()) {
    if (diagnostics.enabled(Diag::UnknownProcedure) && surroundings.widened().lineageComplete())
      checkTarget(surroundings.widened(), target, diagnostics);
    return found;
  }
  const Tokens &tokens = surroundings.module().tokens;
  const std::vector<const Module *> &lineage = surroundings.lineage();
  const std::string_view owner =
      target.qualified() ? tokens.text(target.className) : surroundings.module().entityClass->name;
  const std::size_t generation =
      target.qualified() ? surroundings.generationOf(tokens.qualifiedName(target.className)) : 0;

  std::vector<std::string_view> candidates;
  if (lineage.front()->entityClass->isFreeProcedure()) {
    diagnostics.report(
        Diag::UnknownProcedure, tokens.span(target.name),
        "there is no free procedure '{}'; one of a class needs an entity of it, as in 'await other->{}()'",
        tokens.qualifiedName(target.name), tokens.text(target.name));
    return found;
  }
  if (generation == lineage.size() && owner != surroundings.rootBase()) {
    for (const Module *module : lineage) candidates.push_back(module->entityClass->name);
    diagnostics.report(Diag::UnknownProcedure, tokens.span(target.className),
                       "'{}' is not '{}' or one of its bases{}", owner, candidates.front(),
                       didYouMean(owner, candidates));
    return found;
  }
  // Collecting every name for every mistake would be quadratic in a file full of them.
  const bool isShown = diagnostics.wouldShow(Diag::UnknownProcedure, tokens.file());
  for (std::size_t at = generation; at < lineage.size() && isShown; ++at)
    for (const Procedure &procedure : lineage[at]->entityClass->procedures)
      candidates.push_back(procedure.name);
  const std::string_view name = tokens.text(target.name);
  diagnostics.report(
      Diag::UnknownProcedure, tokens.span(target.name), "'{}' has no procedure '{}'{}", owner, name,
      surroundings.isMember(name) ? "; that is a function or a property" : didYouMean(name, candidates));
  return found;
}

void checkEventName(const Surroundings &surroundings, TokenIndex name, Diagnostics &diagnostics) {
  const Module &module = surroundings.module();
  const std::string_view text = module.tokens.text(name);
  if (name == kNoToken || module.cppNames.declared.contains(text) ||
      !diagnostics.wouldShow(Diag::UnknownEvent, *module.source) || !surroundings.seesEverything() ||
      surroundings.isEvent(text))
    return;
  // A precompiled or forced header can still declare it, so only a likely slip of the hand is reported.
  const std::string &suggestion = surroundings.suggestEvent(text);
  if (!suggestion.empty())
    diagnostics.report(Diag::UnknownEvent, module.tokens.span(name), "unknown event '{}'{}", text,
                       suggestion);
}

void checkInheritance(const Surroundings &surroundings, Diagnostics &diagnostics) {
  const Module &module = surroundings.module();
  checkFeatureMembers(surroundings, diagnostics);
  checkMain(surroundings, diagnostics);
  if (surroundings.lineage().size() > 1 && surroundings.lineage()[1]->entityClass->isFreeProcedure())
    diagnostics.report(Diag::Syntax, module.tokens.span(module.entityClass->syntax->placeOfBase()),
                       "'{}' is a procedure, and cannot be a base", module.entityClass->base);
  for (const Procedure &procedure : module.entityClass->procedures) {
    checkEventName(surroundings, procedure.syntax->parameter.type, diagnostics);
    if (procedure.overrides()) {
      checkOverride(surroundings, procedure, diagnostics);
    } else if (const FoundProcedure hidden = surroundings.findProcedure(procedure.name, 1);
               hidden && !procedure.isMain()) {
      diagnostics
          .report(Diag::HidesProcedure, module.tokens.span(procedure.syntax->name),
                  "'{0}' does not override '{1}', since only a clause does; add ': {1}'", procedure.name,
                  hidden.qualifiedName())
          .note(hidden.span(), "calls in the base class still reach this one");
    }
  }
}

} // namespace ecc::model
