#include "schema/compare.h"

#include "schema/spelled_type.h"

#include <es/detail/numbered_names.h>
#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include <set>

namespace ecc::schema {
namespace {

/// By its present name, or else by a former one.
template <class T> const T *findSaved(const std::vector<T> &list, const std::string &name) {
  for (const T &entry : list)
    if (entry.name == name) return &entry;
  for (const T &entry : list)
    if (std::ranges::count(entry.was, name) > 0) return &entry;
  return nullptr;
}

/// The class and its bases, as far as the schema has them.
std::vector<const Class *> lineageOf(const Schema &schema, const Class *entity) {
  std::vector<const Class *> lineage;
  for (; entity != nullptr && std::ranges::count(lineage, entity) == 0;
       entity = findSaved(schema.classes, entity->base))
    lineage.push_back(entity);
  return lineage;
}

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

/// What a name means inside the class, event or struct `scope`: the innermost declaration, or else the only
/// one that ends so, which a using-directive may have brought in. Null if the list has none.
template <class T> const T *lookUp(const std::vector<T> &list, const std::string &name, std::string scope) {
  for (;; scope.resize(scope.rfind("::") == std::string::npos ? 0 : scope.rfind("::"))) {
    const auto found = std::ranges::find(list, scope.empty() ? name : scope + "::" + name, &T::name);
    if (found != list.end()) return &*found;
    if (scope.empty()) break;
  }
  const auto endsSo = [&](const T &entry) { return entry.name.ends_with("::" + name); };
  return std::ranges::count_if(list, endsSo) == 1 ? &*std::ranges::find_if(list, endsSo) : nullptr;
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

bool canRest(const Procedure &procedure) { return std::ranges::any_of(procedure.states, &State::rests); }

class Comparison {
public:
  Comparison(const Schema &shipped, const Schema &current) : shipped_(shipped), current_(current) {}

  std::vector<Finding> run() {
    for (const Enum &enumeration : shipped_.enums) compareEnum(enumeration);
    for (const Struct &record : shipped_.structs) compareStruct(record);
    for (const Event &event : shipped_.events) compareEvent(event);
    for (const Class &entity : shipped_.classes) compareClass(entity);
    for (const Class &trait : shipped_.traits) compareTrait(trait);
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
        findings_.push_back({false, now->name, now->line,
                             fmt::format("{} is gone from {}, so a property with that value would be reset",
                                         entry.name, now->name),
                             "keep the value, under this name or a new one"});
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

  void comparePorts(const Class &old, const Class &now) {
    const std::vector<const Class *> lineage = lineageOf(current_, &now);
    for (const auto &[noun, list] :
         {std::pair("input", &Class::inputs), std::pair("output", &Class::outputs)})
      for (const std::string &name : old.*list)
        if (std::ranges::none_of(lineage, [&, list = list](const Class *owner) {
              return std::ranges::count(owner->*list, name) > 0;
            }))
          findings_.push_back(
              {false, now.name, now.line,
               fmt::format("the {} {}::{} is gone, so saved links that use it would do nothing", noun,
                           now.name, name),
               "keep it, also beside one with a new name"});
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
      const auto found = std::ranges::find(now->members, member.name, &Variable::name);
      if (found == now->members.end() || !holdsEveryValue(member.type, found->type))
        findings_.push_back({false, now->name, now->line,
                             fmt::format("{} no longer has the member '{} {}', so a saved value may be lost",
                                         now->name, member.type, member.name),
                             "keep the member, or ignore this if the value does not matter"});
    }
  }

  void compareClass(const Class &old) {
    const Class *now = findSaved(current_.classes, old.name);
    if (now == nullptr) {
      const bool isAbstract = std::ranges::count(old.features, "AbstractBaseClass") > 0;
      if (!isAbstract || !old.properties.empty() || std::ranges::any_of(old.procedures, canRest))
        findings_.push_back({!isAbstract || std::ranges::any_of(old.procedures, canRest), "", 0,
                             fmt::format("the class {} is gone", old.name),
                             declareRename(old.name) + "; if it still exists, name its file too"});
      return;
    }
    enter(old, *now);
    compareKind(old, *now);
    compareIncluded(old, *now);
    comparePorts(old, *now);
    for (const Property &property : old.properties)
      if (!property.transient) compareProperty(property, *now);
    for (const Procedure &procedure : old.procedures)
      if (canRest(procedure)) compareProcedure(procedure, *now);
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
    comparePorts(old, *now);
    for (const Property &property : old.properties)
      if (!property.transient) compareProperty(property, *now);
  }

  void compareIncluded(const Class &old, const Class &now) {
    const std::set<std::string> present = includedTraits(current_, now);
    for (const std::string &name : includedTraits(shipped_, old))
      if (const Class *trait = findSaved(current_.traits, name);
          trait != nullptr && !present.contains(trait->name))
        findings_.push_back({false, now.name, now.line,
                             fmt::format("{} no longer has the trait {}, whose saved values would be skipped",
                                         now.name, trait->name),
                             "ignore this if the values do not matter"});
  }

  void compareKind(const Class &old, const Class &now) {
    if (std::ranges::count(now.features, "AbstractBaseClass") >
        std::ranges::count(old.features, "AbstractBaseClass"))
      findings_.push_back({true, now.name, now.line,
                           fmt::format("{} is abstract now, so its saved entities cannot be made", now.name),
                           "leave the class concrete, and move what is shared to a new base"});
    const std::vector<const Class *> lineage = lineageOf(current_, &now);
    for (const Class *base : lineageOf(shipped_, &old)) {
      const Class *successor = findSaved(current_.classes, base->name);
      const bool hasFrames = std::ranges::any_of(base->procedures, canRest);
      if (successor != nullptr && std::ranges::count(lineage, successor) == 0 &&
          (hasFrames || !base->properties.empty()))
        findings_.push_back({hasFrames, now.name, now.line,
                             fmt::format("{} no longer derives from {}, whose {} its saves hold", now.name,
                                         successor->name, hasFrames ? "waits" : "properties"),
                             "keep that class among its bases"});
    }
  }

  /// Searches the class and then its bases.
  template <class T>
  std::pair<const Class *, const T *> findInherited(const Class &entity, std::vector<T> Class::*list,
                                                    const std::string &name) const {
    for (const Class *owner : lineageOf(current_, &entity))
      if (const T *found = findSaved(owner->*list, name)) return {owner, found};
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

  void compareProperty(const Property &old, const Class &entity) {
    const auto [owner, now] = findInherited(entity, &Class::properties, old.name);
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
    } else if (old.type.starts_with("flags ") && now->type == old.type) {
      const auto hasMoved = [](const Enumerator &entry, const Enumerator *next) {
        return next != nullptr && next->value != entry.value;
      };
      if (const Enumerator *moved = findAffected(old.type.substr(6), hasMoved))
        findings_.push_back(
            {false, owner->name, now->line,
             fmt::format("{} has another number now, so the saved bits of {}::{} would change their meaning",
                         moved->name, owner->name, now->name),
             "keep the numbers of an enum that labels flags"});
    }
  }

  void compareProcedure(const Procedure &old, const Class &entity) {
    const auto [owner, now] = findInherited(entity, &Class::procedures, old.name);
    if (now == nullptr || (owner != &entity && now->outline.statements != old.outline.statements)) {
      findings_.push_back(
          {true, entity.name, entity.line,
           fmt::format("the procedure {}::{} is gone, and a save may rest in it", entity.name, old.name),
           declareRename(old.name) + "; otherwise keep it, even if nothing calls it"});
      return;
    }
    es::detail::Outline saved = old.outline;
    saved.rename([this](const std::string &event) { return eventName(event); },
                 [&](const std::string &callee) {
                   const Procedure *found = findInherited(entity, &Class::procedures, callee).second;
                   return found == nullptr ? callee : found->name;
                 });
    const es::detail::StateMatcher matcher(saved, now->outline);
    for (std::size_t index = 0; index < old.states.size(); ++index) {
      const State &state = old.states[index];
      if (!state.rests) continue;
      const es::detail::StateMatch match = matcher.match(index);
      const std::string problem =
          match.state ? localsProblem(state, now->states[*match.state]) : match.problem;
      if (problem.empty()) continue;
      findings_.push_back({!now->restartable, owner->name,
                           match.state ? now->states[*match.state].line : now->line,
                           fmt::format("a save in {}::{} at {} (line {} when shipped) would {}: {}",
                                       owner->name, now->name, saved.states[index].describe(), state.line,
                                       now->restartable ? "restart the procedure" : "be refused", problem),
                           remedyFor(saved, state.key, match.state.has_value()) +
                               (now->restartable ? "" : ", or mark the procedure [[restartable]]")});
    }
  }

  static std::string remedyFor(const es::detail::Outline &saved, const es::detail::StateKey &key,
                               bool isMatched) {
    if (isMatched) return "keep the locals at this wait as they were, and hold new values in properties";
    if (!key.is_wait()) return "keep the statement";
    return fmt::format("put [[was(\"{}\")]] before the wait that takes its place",
                       key.label.empty() ? saved.place_name(key) : key.label);
  }

  /// Empty if the new state gets a value for each of its kept locals.
  std::string localsProblem(const State &old, const State &now) const {
    const auto namesOf = [](const State &state) {
      std::vector<std::string> names;
      names.reserve(state.locals.size());
      for (const Variable &local : state.locals) names.push_back(local.name);
      return names;
    };
    for (std::size_t index = 0; index < now.locals.size(); ++index) {
      const Variable &local = now.locals[index];
      if (!local.needed) continue;
      const std::optional<std::size_t> source = es::detail::match_local(namesOf(old), namesOf(now), index);
      if (!source) return fmt::format("the save has no value for the kept local '{}'", local.name);
      if (const std::string &saved = old.locals[*source].type; !holdsEveryValue(saved, local.type))
        return fmt::format("the kept local '{}' was {} and is {}, which may not hold its value", local.name,
                           saved, local.type);
      if (const Enumerator *gone = findGone(typeIn(current_, local.type, scope_)))
        return fmt::format("the kept local '{}' may hold {}, which is gone", local.name, gone->name);
    }
    return "";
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
