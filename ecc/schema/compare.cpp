#include "schema/compare.h"

#include "schema/compare_stacks.h"
#include "schema/lookup.h"
#include "schema/spelled_type.h"

#include <es/detail/numbered_names.h>
#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include <set>

namespace ecc::schema {
namespace {

/// Those that the class and its bases name, and those that these require.
std::set<std::string> includedTraits(const Schema &schema, const Class &entity) {
  std::set<std::string> names;
  for (std::vector<const Class *> open = lineageOf(schema, &entity); !open.empty();) {
    const Class *user = open.back();
    open.pop_back();
    for (const std::string &name : user->traits)
      if (const Class *trait = findSaved(schema.traits, name); names.insert(name).second && trait != nullptr)
        open.push_back(trait);
  }
  return names;
}

/// Follows aliases, and gives what the schema declares its whole name and an enum its numbers. `steps` bounds
/// the work for aliases that lead in a circle.
void resolve(const Schema &schema, SpelledType &type, const std::string &scope, int &steps) {
  for (SpelledType &argument : type.arguments) resolve(schema, argument, scope, steps);
  if (!type.arguments.empty() || !type.numbers.empty()) return;
  if (const Alias *alias = lookUp(schema.aliases, type.name, scope); alias != nullptr && --steps > 0) {
    SpelledType meant(alias->type);
    resolve(schema, meant, alias->name, steps);
    meant.bounds.insert(0, type.bounds);
    type = std::move(meant);
  } else if (const Enum *enumeration = lookUp(schema.enums, type.name, scope)) {
    type.name = enumeration->name;
    type.numbers = {{es::detail::NumberType::Kind::Signed, enumeration->size}};
  } else if (const Struct *record = lookUp(schema.structs, type.name, scope)) {
    type.name = record->name;
  } else if (const Event *event = lookUp(schema.events, type.name, scope)) {
    type.name = event->name;
  } else if (const Class *entity = lookUp(schema.classes, type.name, scope)) {
    type.name = entity->name;
  }
}

SpelledType typeIn(const Schema &schema, const std::string &spelling, const std::string &scope) {
  SpelledType type(spelling);
  int steps = 100;
  resolve(schema, type, scope, steps);
  return type;
}

constexpr std::string_view kFlagsPrefix = "flags ";

/// Paths match without regard to case or the kind of slash.
std::string pathKey(const std::string &path) {
  std::string key = llvm::StringRef(path).lower();
  std::ranges::replace(key, '\\', '/');
  return key;
}

class Comparison {
public:
  Comparison(const Schema &shipped, const Schema &current) : shipped_(shipped), current_(current) {}

  std::vector<Finding> run() {
    for (const Enum &enumeration : shipped_.enums) compareEnum(enumeration);
    for (const Struct &record : shipped_.structs) compareStruct(record);
    for (const Event &event : shipped_.events) compareEvent(event);
    for (const Class &entity : shipped_.classes) compareClass(entity);
    for (const Class &trait : shipped_.traits) compareTrait(trait);
    for (Finding &finding : compareStacks(shipped_, current_,
                                          [this](const Variable &saved, const std::string &savedScope,
                                                 const Variable &local, const std::string &scope) {
                                            oldScope_ = savedScope;
                                            scope_ = scope;
                                            return localProblem(saved, local);
                                          })) {
      if (const Class *owner = findSaved(current_.classes, finding.owner);
          finding.line == 0 && owner != nullptr)
        finding.line = owner->line;
      findings_.push_back(std::move(finding));
    }
    return std::move(findings_);
  }

private:
  static std::string declareRename(std::string_view name) {
    return fmt::format("if it was renamed, put [[was(\"{}\")]] on its new declaration", name);
  }

  std::string eventName(const std::string &saved) const {
    const Event *event = findSaved(current_.events, saved);
    return event == nullptr ? saved : event->name;
  }

  /// What an enum or a struct has lost under its own name is left to `compareEnum` and `compareStruct`.
  bool holdsEveryValue(const std::string &saved, const std::string &type) const {
    OpenStructs open;
    return holds(typeIn(shipped_, saved, oldScope_), typeIn(current_, type, scope_), open);
  }

  /// Pairs that are being compared further out, or have been.
  using OpenStructs = std::set<std::pair<const Struct *, const Struct *>>;

  bool holdsMember(const Variable &member, const Struct &old, const Struct &now, OpenStructs &open) const {
    const Variable *found = findSaved(now.members, member.name);
    return found != nullptr &&
           holds(typeIn(shipped_, member.type, old.name), typeIn(current_, found->type, now.name), open);
  }

  bool mayReferTo(const std::string &saved, const std::string &wanted) const {
    if (wanted == "CEntity" || wanted == saved) return true;
    if (wanted == "CLiveEntity" && mayReferTo(saved, "CRationalEntity")) return true;
    return std::ranges::any_of(
        lineageOf(current_, findSaved(current_.classes, saved)),
        [&](const Class *entity) { return entity->name == wanted || entity->base == wanted; });
  }

  bool holds(const SpelledType &from, const SpelledType &to, OpenStructs &open) const {
    if (from.bounds != to.bounds || from.arguments.size() != to.arguments.size()) return false;
    // Only a vector has room for whatever another container holds.
    if (!from.arguments.empty() && from.name != to.name &&
        !(from.isSequence() && to.isSequence() && (to.name == "std::vector" || from.name == "std::optional")))
      return false;
    if (from.name == "es::Ref" && !from.arguments.empty())
      return mayReferTo(from.arguments[0].name, to.arguments[0].name);
    if (!from.arguments.empty())
      return std::ranges::equal(
          from.arguments, to.arguments,
          [&](const SpelledType &a, const SpelledType &b) { return holds(a, b, open); });
    if (eventName(from.name) == to.name && from.numbers == to.numbers) return true;
    const Struct *oldStruct = findSaved(shipped_.structs, from.name);
    if (const Struct *now = findSaved(current_.structs, to.name); oldStruct != nullptr && now != nullptr)
      return !open.emplace(oldStruct, now).second ||
             std::ranges::all_of(oldStruct->members, [&](const Variable &member) {
               return holdsMember(member, *oldStruct, *now, open);
             });
    const Enum *old = findSaved(shipped_.enums, from.name);
    if (const Enum *now = findSaved(current_.enums, to.name); old != nullptr && now != nullptr)
      return old->name == now->name || std::ranges::all_of(old->values, [&](const Enumerator &entry) {
               return successorOf(entry, *old, *now) != nullptr;
             });
    if (from.numbers == to.numbers) return !from.numbers.empty();
    for (const es::detail::NumberType narrow : from.numbers)
      for (const es::detail::NumberType wide : to.numbers)
        if (!converts_every_number(narrow, wide)) return false;
    return !from.numbers.empty() && !to.numbers.empty();
  }

  static const Enumerator *successorOf(const Enumerator &entry, const Enum &old, const Enum &now) {
    return es::detail::successor_of(entry, old.values, now.values);
  }

  /// The first shipped value of an enum for which `isAffected(entry, successor)` holds, or null.
  template <class Test>
  const Enumerator *findAffected(std::string_view enumName, const Test &isAffected) const {
    const Enum *old = findSaved(shipped_.enums, std::string(enumName));
    const Enum *now = findSaved(current_.enums, std::string(enumName));
    if (old == nullptr || now == nullptr) return nullptr;
    for (const Enumerator &entry : old->values)
      if (isAffected(entry, successorOf(entry, *old, *now))) return &entry;
    return nullptr;
  }

  /// A value that an enum has lost, if the type is that enum or a container of it.
  const Enumerator *findGone(const SpelledType &type) const {
    if (type.isSequence()) return findGone(type.arguments.front());
    return findAffected(type.name,
                        [](const Enumerator &, const Enumerator *next) { return next == nullptr; });
  }

  void compareEnum(const Enum &old) {
    const Enum *now = findSaved(current_.enums, old.name);
    if (now == nullptr) return;
    for (const Enumerator &entry : old.values)
      if (successorOf(entry, old, *now) == nullptr)
        findings_.push_back(
            {false, now->name, now->line,
             fmt::format("{} is gone from {}, so a saved value or flag of that name would be reset",
                         entry.name, now->name),
             shipped_.savesHaveFacts
                 ? "keep the name, also beside a new one with the same number, or keep its label"
                 : "keep the name, also beside a new one with the same number"});
  }

  void compareStruct(const Struct &old) {
    const Struct *now = findSaved(current_.structs, old.name);
    if (now == nullptr) return;
    for (const Variable &member : old.members) {
      if (OpenStructs open; holdsMember(member, old, *now, open)) continue;
      if (const Variable *found = findSaved(now->members, member.name))
        findings_.push_back(
            {false, now->name, now->line,
             fmt::format("{}::{} was {} and is {}, so a saved value that does not fit would be reset",
                         now->name, found->name, member.type, found->type),
             "keep the old member beside a new one, and convert in Read_t"});
      else
        findings_.push_back({false, now->name, now->line,
                             fmt::format("the member {}::{} is gone, so its saved value would be skipped",
                                         now->name, member.name),
                             declareRename(member.name)});
    }
  }

  void enter(const Named &old, const Named &now) {
    oldScope_ = old.name;
    scope_ = now.name;
  }

  using Ports = std::vector<std::string> Class::*;

  /// Whether the class, a base or a trait that they include has or had the name.
  bool hasPort(const Class &entity, const std::string &name, Ports list, Ports former) const {
    const auto hasIt = [&](const Class *owner) {
      return owner != nullptr &&
             std::ranges::count(owner->*list, name) + std::ranges::count(owner->*former, name) > 0;
    };
    const auto traitHasIt = [&](const std::string &trait) {
      return hasIt(findSaved(current_.traits, trait));
    };
    return std::ranges::any_of(lineageOf(current_, &entity), hasIt) ||
           std::ranges::count_if(includedTraits(current_, entity), traitHasIt) == 1;
  }

  void comparePorts(const Class &old, const Class &now, bool isTrait) {
    for (const auto &[noun, list, former] : {std::tuple("input", &Class::inputs, &Class::formerInputs),
                                             std::tuple("output", &Class::outputs, &Class::formerOutputs)})
      for (const std::string &name : old.*list) {
        const auto hasIt = [&, list = list, former = former](const Class *entity) {
          return hasPort(*entity, name, list, former);
        };
        if (isTrait ? std::ranges::count(now.*list, name) + std::ranges::count(now.*former, name) > 0
                    : hasIt(&now))
          continue;
        const std::vector<const Class *> heirs = heirsOf(old);
        if (heirs.empty() || !std::ranges::all_of(heirs, hasIt))
          findings_.push_back(
              {false, now.name, now.line,
               fmt::format("the {} {}::{} is gone, so saved links that use it would do nothing", noun,
                           now.name, name),
               declareRename(name)});
        else if (isTrait)
          findings_.push_back(
              {false, now.name, now.line,
               fmt::format(
                   "the {} {}::{} has left its trait, so saved links would go to the one of that name", noun,
                   now.name, name),
               "ignore this if that is the same one"});
      }
  }

  void compareEvent(const Event &old) {
    const Event *now = findSaved(current_.events, old.name);
    if (now == nullptr) {
      findings_.push_back({false, "", 0,
                           fmt::format("the event {} is gone, so a queued one would be dropped", old.name),
                           declareRename(old.name)});
      return;
    }
    enter(old, *now);
    for (const Variable &member : old.members) {
      const Variable *found = findSaved(now->members, member.name);
      if (found == nullptr || !holdsEveryValue(member.type, found->type))
        findings_.push_back({false, now->name, now->line,
                             fmt::format("{} no longer has the member '{} {}', so a saved value may be lost",
                                         now->name, member.type, member.name),
                             found == nullptr
                                 ? declareRename(member.name)
                                 : "keep its type, or ignore this if the value does not matter"});
    }
  }

  void compareClass(const Class &old) {
    const Class *now = findSaved(current_.classes, old.name);
    if (now == nullptr) {
      // What the heirs of an abstract class lose shows with them.
      if (!old.isFreeProcedure && !(old.isAbstract() && (old.properties.empty() || !heirsOf(old).empty())))
        findings_.push_back({!old.isAbstract(), "", 0, fmt::format("the class {} is gone", old.name),
                             declareRename(old.name) + "; if it still exists, name its file too"});
      return;
    }
    enter(old, *now);
    compareKind(old, *now);
    compareIncluded(old, *now);
    comparePorts(old, *now, /*isTrait=*/false);
    compareComponents(old, *now);
    compareProperties(old, *now);
  }

  void compareTrait(const Class &old) {
    const Class *now = findSaved(current_.traits, old.name);
    if (now == nullptr) {
      findings_.push_back(
          {true, "", 0,
           fmt::format("the trait {} is gone, and a level or a script may have added it to an entity",
                       old.name),
           declareRename(old.name) + "; otherwise keep it, even if it is empty"});
      return;
    }
    enter(old, *now);
    comparePorts(old, *now, /*isTrait=*/true);
    compareProperties(old, *now);
  }

  bool hasMovedOut(const std::string &trait, const Class &entity) const {
    const Class *old = findSaved(shipped_.traits, trait);
    return old != nullptr && !old->properties.empty() && !losesProperty(*old, entity);
  }

  void compareIncluded(const Class &old, const Class &now) {
    const std::set<std::string> present = includedTraits(current_, now);
    for (const std::string &name : includedTraits(shipped_, old))
      if (const Class *trait = findSaved(current_.traits, name);
          trait != nullptr && !present.contains(trait->name) && !hasMovedOut(name, now))
        findings_.push_back({false, now.name, now.line,
                             fmt::format("{} no longer has the trait {}, whose saved values would be skipped",
                                         now.name, trait->name),
                             "ignore this if the values do not matter"});
  }

  void compareKind(const Class &old, const Class &now) {
    if (now.isAbstract() && !old.isAbstract())
      findings_.push_back({true, now.name, now.line,
                           fmt::format("{} is abstract now, so its saved entities cannot be made", now.name),
                           "leave the class concrete, and move what is shared to a new base"});
    const std::vector<const Class *> lineage = lineageOf(current_, &now);
    for (const Class *base : lineageOf(shipped_, &old)) {
      const Class *successor = findSaved(current_.classes, base->name);
      if (std::ranges::count(lineage, successor) == 0 && losesProperty(*base, now))
        findings_.push_back({false, now.name, now.line,
                             fmt::format("{} no longer derives from {}, whose properties its saves hold",
                                         now.name, base->name),
                             "keep that class among its bases"});
    }
  }

  /// Searches the class, its bases and then its traits.
  std::pair<const Class *, const Property *> findProperty(const Class &entity,
                                                          const std::string &name) const {
    std::vector<const Class *> owners = lineageOf(current_, &entity);
    for (const std::string &included : includedTraits(current_, entity))
      if (const Class *trait = findSaved(current_.traits, included)) {
        // A trait that had a property of the name all along has a value of its own for it.
        const Class *before = findSaved(shipped_.traits, trait->name);
        const Class *oldUser = findSaved(shipped_.classes, entity.name);
        if (before == nullptr || oldUser == nullptr || findSaved(before->properties, name) == nullptr ||
            !includedTraits(shipped_, *oldUser).contains(included))
          owners.push_back(trait);
      }
    for (const Class *owner : owners)
      if (const Property *found = findSaved(owner->properties, name)) return {owner, found};
    return {nullptr, nullptr};
  }

  /// Whether a numbered property has become an element of an array that holds all its values.
  bool isElementNow(const Property &old, const Class &entity) const {
    for (const Class *owner : lineageOf(current_, &entity))
      for (const Property &array : owner->properties)
        for (const std::string &former : array.was) {
          SpelledType element = typeIn(current_, array.type, owner->name);
          if (element.bounds.empty() || array.transient) continue;
          const std::size_t length = std::strtoull(element.bounds.c_str() + 1, nullptr, 0);
          element.bounds.erase(0, element.bounds.find(']') + 1);
          if (OpenStructs open; es::detail::element_named(former, old.name, length))
            return holds(typeIn(shipped_, old.type, oldScope_), element, open);
        }
    return false;
  }

  /// Whether a class lacks one of the properties that a shipped base or trait gave it.
  bool losesProperty(const Class &old, const Class &entity) const {
    return std::ranges::any_of(old.properties, [&](const Property &property) {
      return !property.transient && findProperty(entity, property.name).second == nullptr;
    });
  }

  /// The present classes whose entities got their values from a trait or an abstract class.
  std::vector<const Class *> heirsOf(const Class &old) const {
    std::vector<const Class *> heirs;
    for (const Class &user : shipped_.classes)
      if (const Class *now = findSaved(current_.classes, user.name);
          now != nullptr && !user.isAbstract() &&
          (includedTraits(shipped_, user).contains(old.name) ||
           (old.isAbstract() && std::ranges::count(lineageOf(shipped_, &user), &old) > 0)))
        heirs.push_back(now);
    return heirs;
  }

  void compareProperties(const Class &old, const Class &now) {
    for (const Property &property : old.properties) {
      if (property.transient) continue;
      std::vector<const Class *> holders = heirsOf(old);
      if (holders.empty() || findProperty(now, property.name).second != nullptr) holders = {&now};
      for (const Class *holder : holders) compareProperty(property, *holder);
    }
  }

  void compareProperty(const Property &old, const Class &entity) {
    const auto [owner, now] = findProperty(entity, old.name);
    if (now == nullptr && isElementNow(old, entity)) return;
    if (now == nullptr) {
      const auto sameId = std::ranges::find(entity.properties, old.id, &Property::id);
      const bool looksRenamed = sameId != entity.properties.end();
      findings_.push_back({false, entity.name, looksRenamed ? sameId->line : entity.line,
                           fmt::format("the property {}::{} is gone, so its saved value would be skipped",
                                       entity.name, old.name),
                           looksRenamed
                               ? fmt::format("{} has its id; if that is a rename, put [[was(\"{}\")]] on it",
                                             sameId->name, old.name)
                               : declareRename(old.name)});
    } else if (now->transient) {
      findings_.push_back({false, owner->name, now->line,
                           fmt::format("{}::{} is transient now, so its saved value would be skipped",
                                       owner->name, now->name),
                           "ignore this if the value does not matter"});
    } else if (!holdsEveryValue(old.type, now->type)) {
      findings_.push_back(
          {false, owner->name, now->line,
           fmt::format("{}::{} was {} and is {}, so a saved value that does not fit would be reset",
                       owner->name, now->name, old.type, now->type),
           "keep the old property beside a new one, and convert in Read_t"});
    } else if (old.type.starts_with(kFlagsPrefix) && now->type.starts_with(kFlagsPrefix)) {
      compareFlags(old, *owner, *now);
    }
  }

  void compareFlags(const Property &old, const Class &owner, const Property &now) {
    const Enum *before = lookUp(shipped_.enums, old.type.substr(kFlagsPrefix.size()), oldScope_);
    const Enum *after = lookUp(current_.enums, now.type.substr(kFlagsPrefix.size()), scope_);
    if (before == nullptr || after == nullptr) return;
    for (const Enumerator &entry : before->values) {
      const Enumerator *next = successorOf(entry, *before, *after);
      if (!shipped_.savesHaveFacts && next != nullptr && next->value != entry.value)
        return findings_.push_back(
            {false, owner.name, now.line,
             fmt::format("{} has another number now, so the saved bits of {}::{} would change their meaning",
                         entry.name, owner.name, now.name),
             "keep the numbers, since the saves of that release do not name their flags"});
      if (next == nullptr && before->name != after->name)
        return findings_.push_back({false, owner.name, now.line,
                                    fmt::format("{}::{} has no flag {} now, so that would be cleared",
                                                owner.name, now.name, entry.name),
                                    "keep the flag"});
    }
  }

  void compareComponents(const Class &old, const Class &now) {
    for (const Component &component : old.components)
      for (const Class *owner : lineageOf(current_, &now))
        for (const Component &present : owner->components)
          if (present.name == component.name && present.kind != "class" &&
              pathKey(present.path) != pathKey(component.path))
            findings_.push_back(
                {false, now.name, now.line,
                 fmt::format(
                     "{}::{} was \"{}\" and is \"{}\", which saved entities would take in its place{}",
                     now.name, component.name, component.path, present.path,
                     shipped_.savesHaveFacts ? "" : " only if the old file is gone"),
                 "ignore this if the file was renamed"});
  }

  std::string localProblem(const Variable &saved, const Variable &local) const {
    if (!holdsEveryValue(saved.type, local.type))
      return fmt::format("the kept local '{}' was {} and is {}, which may not hold its value", local.name,
                         saved.type, local.type);
    const Enumerator *gone = findGone(typeIn(current_, local.type, scope_));
    return gone == nullptr
               ? ""
               : fmt::format("the kept local '{}' may hold {}, which is gone", local.name, gone->name);
  }

  const Schema &shipped_;
  const Schema &current_;
  /// The owner of the types being compared, in each schema.
  std::string oldScope_;
  std::string scope_;
  std::vector<Finding> findings_;
};

} // namespace

std::vector<Finding> compare(const Schema &shipped, const Schema &current) {
  return Comparison(shipped, current).run();
}

} // namespace ecc::schema
