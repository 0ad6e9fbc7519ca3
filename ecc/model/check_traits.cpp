#include "model/build_class.h"
#include "model/checks.h"

#include <llvm/ADT/STLExtras.h>

namespace ecc::model {
namespace {

class TraitChecker {
public:
  TraitChecker(const Surroundings &surroundings, Diagnostics &diagnostics)
      : surroundings_(surroundings), module_(surroundings.module()), tokens_(module_.tokens),
        entity_(*module_.entityClass), written_(*entity_.syntax), diagnostics_(diagnostics) {}

  void run() {
    if (surroundings_.settings().target == Target::Se1 && refuseOnSe1()) return;
    if (written_.isTrait)
      checkTraitParts();
    else
      checkClassParts();
    std::map<const Module *, UniqueNames> names;
    for (const syntax::TraitUse &use : written_.traits) {
      names.try_emplace(surroundings_.lookUpClass(module_, use.name), tokens_, diagnostics_)
          .first->second.add(use.name, "trait");
      checkUse(use);
    }
  }

private:
  void refuse(TokenIndex at, std::string_view message) {
    if (at != kNoToken) diagnostics_.report(Diag::BadTrait, tokens_.span(at), "{}", message);
  }

  bool refuseOnSe1() {
    const auto refuseFirst = [&](TokenIndex at, std::string_view what) {
      diagnostics_.report(Diag::NativeOnly, tokens_.span(at),
                          "{} need the native target; Serious Engine has no such thing", what);
      return true;
    };
    if (written_.isTrait) return refuseFirst(written_.name, "traits");
    if (!written_.traits.empty()) return refuseFirst(written_.traits.front().keyword, "traits");
    if (!written_.inputs.empty()) return refuseFirst(written_.inputs.front().name, "inputs");
    return !written_.outputs.empty() && refuseFirst(written_.outputs.front(), "outputs");
  }

  void checkTraitParts() {
    refuse(written_.displayName, "a trait has no 'name'; levels call it by the word after 'trait'");
    refuse(written_.thumbnail, "a trait has no thumbnail");
    if (!written_.features.empty()) refuse(written_.features.front(), "a trait has no features");
    if (!written_.components.empty())
      refuse(written_.components.front().begin(), "a trait has no components; use a CTFileName property");
    if (!entity_.procedures.empty())
      refuse(entity_.procedures.front().syntax->name,
             "a trait has no procedures, since it cannot wait; use 'handlers:' or a function 'OnUpdate'");
    for (const Function &function : entity_.functions) {
      if (!function.signature || !tokens_.isAny(function.signature->name, {"OnSpawn", "OnUpdate"})) continue;
      const TokenRange parameters = function.signature->parameters.inside();
      if (!parameters.empty() && tokens_.spelling(parameters) != "void")
        refuse(parameters.begin,
               "this hook takes no parameters; the length of a tick is _pTimer->TickQuantum");
    }
  }

  void checkClassParts() {
    if (written_.handlers)
      refuse(written_.handlers->name, "only a trait has 'handlers:'; a class handles events in a 'wait'");
    if (const auto &lineage = surroundings_.lineage();
        lineage.size() > 1 && lineage[1]->entityClass->isTrait())
      refuse(written_.base,
             fmt::format("'{0}' is a trait, not a base class; derive from an entity class, and "
                         "write 'traits {0};' inside",
                         entity_.base));
  }

  void checkUse(const syntax::TraitUse &use) {
    if (tokens_.is(use.keyword, "requires") != written_.isTrait && use.name == use.keyword + 1)
      refuse(use.keyword, written_.isTrait ? "a trait names other traits with 'requires'"
                                           : "a class names its traits with 'traits'");
    if (written_.isTrait && !use.values.empty())
      refuse(use.values.front().begin,
             "only a class can give values to a trait's properties; set them in 'OnSpawn'");

    const std::string_view name = tokens_.text(use.name);
    const Module *found = surroundings_.lookUpClass(module_, use.name);
    if (found == nullptr) {
      if (surroundings_.seesEverything()) reportUnknown(use.name);
    } else if (!found->entityClass->isTrait()) {
      refuse(use.name, fmt::format("'{}' is a class, not a trait", name));
      return;
    } else if (std::unordered_set<const Module *> seen; requiresThisOne(*found, seen)) {
      diagnostics_.report(Diag::InheritanceCycle, tokens_.span(use.name), "'{}' requires itself",
                          entity_.name);
    }
    for (const TokenRange value : use.values) checkValue(value, use.name, found);
  }

  void reportUnknown(TokenIndex token) {
    std::vector<std::string_view> known;
    std::vector<const Module *> files = surroundings_.reachable();
    files.push_back(module_.file);
    for (const Module *file : files)
      for (const Module *other : file->parts())
        if (other != &module_ && other->entityClass && other->entityClass->isTrait())
          known.push_back(other->entityClass->name);
    const std::string_view name = tokens_.text(token);
    const std::string suggestion = didYouMean(name, known);
    diagnostics_.report(Diag::UnknownTrait, tokens_.span(token), "unknown trait '{}'{}", name,
                        suggestion.empty() ? fmt::format("; name its file, as in 'uses \"{}\";'", name)
                                           : suggestion);
  }

  bool requiresThisOne(const Module &trait, std::unordered_set<const Module *> &seen) const {
    if (&trait == &module_) return true;
    return seen.insert(&trait).second &&
           llvm::any_of(trait.entityClass->syntax->traits, [&](const syntax::TraitUse &use) {
             const Module *next = surroundings_.lookUpClass(trait, use.name);
             return next != nullptr && requiresThisOne(*next, seen);
           });
  }

  /// `trait` is null if its source is not at hand.
  void checkValue(TokenRange value, TokenIndex traitName, const Module *trait) {
    if (value.size() < 3 || !tokens_.isIdentifier(value.begin) || !tokens_.is(value.begin + 1, "=")) {
      refuse(value.empty() ? traitName : value.begin,
             "expected a property and its value, as in 'm_fHealth = 50.0f'");
      return;
    }
    if (trait == nullptr) return;
    std::vector<std::string_view> names;
    for (const Property &property : trait->entityClass->properties) names.push_back(property.name);
    if (const std::string_view name = tokens_.text(value.begin); !llvm::is_contained(names, name))
      refuse(value.begin, fmt::format("'{}' has no property '{}'{}", trait->entityClass->name, name,
                                      didYouMean(name, names)));
  }

  const Surroundings &surroundings_;
  const Module &module_;
  const Tokens &tokens_;
  const Class &entity_;
  const syntax::Class &written_;
  Diagnostics &diagnostics_;
};

} // namespace

void checkTraits(const Surroundings &surroundings, Diagnostics &diagnostics) {
  TraitChecker(surroundings, diagnostics).run();
}

} // namespace ecc::model
