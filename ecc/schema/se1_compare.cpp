// Serious Engine's rules for an older save: ids and state numbers are all that it goes by, and it checks
// none.
#include "graph/shipped_states.h"
#include "schema/se1_release.h"

namespace ecc::schema {
namespace {

class ReleaseComparison {
public:
  std::vector<Finding> run(const release::Release &shipped, const release::Release &current) {
    for (const release::Member &old : shipped.events) {
      const release::Member *now = successor(old, shipped.events, current.events);
      if (now != nullptr && now->id != old.id)
        add(true, *now, kKeepNumbers, "the code of event '{}' has changed from {:#010x} to {:#010x}",
            old.name, old.id, now->id);
    }
    for (const release::Member &old : shipped.enumValues) {
      const release::Member *now = successor(old, shipped.enumValues, current.enumValues);
      if (now != nullptr && now->kind != old.kind)
        add(true, *now, "saves and levels hold the number, so give it back", "'{}' has changed from {} to {}",
            old.name, old.kind, now->kind);
    }
    for (const release::Class &old : shipped.classes) {
      if (const release::Class *now = successor(old, shipped.classes, current.classes))
        compareClass(old, *now, renamesFor(*now, current));
      else
        add(true, {}, fmt::format("keep it, or put [[was(\"{}\")]] before its new name", old.name),
            "class '{}' is gone", old.name);
    }
    return std::move(findings_);
  }

private:
  static constexpr std::string_view kKeepNumbers =
      "build and check with --keep-numbers and the shipped schema";

  template <class... Args>
  void add(bool breaksSaves, const release::Named &where, std::string_view remedy,
           fmt::format_string<Args...> format, Args &&...args) {
    findings_.push_back({breaksSaves, where.file, where.line,
                         fmt::format(format, std::forward<Args>(args)...), std::string(remedy)});
  }

  /// Namesakes, which `#if` allows, pair up in order.
  template <class T>
  static const T *successor(const T &old, const std::vector<T> &shipped, const std::vector<T> &current) {
    const auto isNamesake = [&](const T &other) { return other.name == old.name && other.file == old.file; };
    const T &first = *std::ranges::find_if(shipped, isNamesake);
    auto earlier = std::count_if(shipped.data(), &old, isNamesake);
    for (const T &now : current) {
      const bool mayBeIt = now.name == old.name || std::ranges::count(now.formerNames, old.name) > 0;
      if (mayBeIt && findEarlier(shipped, now) == &first && earlier-- == 0) return &now;
    }
    return nullptr;
  }

  static graph::Renames renamesFor(const release::Class &entity, const release::Release &current) {
    graph::Renames renames;
    for (const release::Member &event : current.events) renames.add(event);
    std::set<const release::Class *> seen;
    for (const release::Class *owner = &entity; owner != nullptr && seen.insert(owner).second;) {
      for (const release::Procedure &procedure : owner->procedures) renames.add(procedure);
      const auto base = std::ranges::find(current.classes, owner->base, &release::Class::name);
      owner = base == current.classes.end() ? nullptr : &*base;
    }
    return renames;
  }

  void compareClass(const release::Class &old, const release::Class &now, const graph::Renames &renames) {
    if (old.id != now.id)
      return add(true, now, "give the file its old id back",
                 "the id of '{}' has changed from {} to {}, so saves and levels lose all its properties",
                 old.name, old.id, now.id);
    if (old.base != now.base)
      add(false, now, "saves lose what only the old base had",
          "the base of '{}' has changed from '{}' to '{}'", old.name, old.base, now.base);
    for (const release::Member &property : old.properties)
      compareMember("property", property, old.properties, now.properties, now);
    for (const release::Member &component : old.components)
      compareMember("component", component, old.components, now.components, now);
    for (const release::Procedure &procedure : old.procedures) {
      const release::Procedure *heir = successor(procedure, old.procedures, now.procedures);
      // One procedure may take the place of several.
      for (const release::Procedure &other : now.procedures)
        if (heir == nullptr && std::ranges::count(other.formerNames, procedure.name) > 0) heir = &other;
      compareProcedure(procedure, heir, now, renames);
    }
  }

  void compareMember(std::string_view what, const release::Member &old,
                     const std::vector<release::Member> &shipped, const std::vector<release::Member> &current,
                     const release::Class &owner) {
    const release::Member *now = successor(old, shipped, current);
    const auto holder = std::ranges::find(current, old.id, &release::Member::id);
    const bool isTaken = holder != current.end() && holder->kind == old.kind && &*holder != now;
    const std::uint32_t written = old.id - (owner.id << 8);
    // The engine cannot skip a value of this type.
    const bool derails = old.kind.ends_with("EPT_PLACEMENT3D");
    const std::string_view fate = derails ? "saves no longer load" : "saves lose its value";
    if (now != nullptr && now->id != old.id)
      add(true, *now, fmt::format("give it the id {} back", written), "the id of {} '{}' has changed{}", what,
          old.name, isTaken ? fmt::format(", so '{}' takes its place in saves", holder->name) : "");
    else if (now != nullptr && now->kind != old.kind &&
             !(old.kind.ends_with("EPT_STRING") && now->kind.ends_with("EPT_STRINGTRANS")))
      add(derails || what == "component", *now, "keep it, and add another with a new id",
          "the type of {} '{}' has changed{}", what, old.name,
          what == "component" ? "" : fmt::format(", so {}", fate));
    else if (now == nullptr && isTaken && what == "property")
      add(false, *holder,
          fmt::format("if it is a new name, say [[was(\"{}\")]]; otherwise give it another id", old.name),
          "'{}' has the id of '{}', and gets its saved value", holder->name, old.name);
    else if (now == nullptr && !isTaken)
      add(derails, owner, fmt::format("keep it, or at least never use the id {} again", written),
          "{} '{}' is gone{}", what, old.name, what == "component" ? "" : fmt::format(", so {}", fate));
  }

  /// One finding for a procedure is enough, since all its states shift together.
  void compareProcedure(const release::Procedure &old, const release::Procedure *now,
                        const release::Class &owner, const graph::Renames &renames) {
    if (std::ranges::none_of(old.states, &release::State::rests)) return;
    if (now == nullptr)
      return add(true, owner, fmt::format("keep it, or put [[was(\"{}\")]] before its successor", old.name),
                 "saves may be in '{}::{}', which is gone", owner.name, old.name);
    const std::vector<graph::StateFate> fates = graph::fatesOfStates(old, *now, renames);
    for (std::size_t index = 0; index < old.states.size(); ++index) {
      if (!old.states[index].rests) continue;
      const graph::StateFate &fate = fates[index];
      const std::string state = old.outline.states[index].describe();
      if (!fate.state)
        return add(true, *now, graph::adviceForLostState(old, index),
                   "saves may be at {} in '{}::{}', which is not found now: {}", state, owner.name, old.name,
                   fate.problem);
      const release::State &found = now->states[*fate.state];
      const release::Named where{"", now->file, found.line, {}};
      std::vector<std::uint32_t> numbers = old.states[index].formerNumbers;
      numbers.insert(numbers.begin(), old.states[index].number);
      for (const std::uint32_t number : numbers)
        if (number != found.number && std::ranges::count(found.formerNumbers, number) == 0)
          return add(
              true, where, kKeepNumbers,
              "saves at {} in '{}::{}' would resume elsewhere: its number has changed from {:#010x} to "
              "{:#010x}",
              state, owner.name, old.name, number, found.number);
      // Other handlers may still end a `wait`.
      if (!fate.lack.empty())
        add(now->outline.states[*fate.state].kind != "wait", where, graph::kAdviceForLack,
            "saves at {} in '{}::{}' would resume at a wait {}", state, owner.name, old.name, fate.lack);
    }
  }

  std::vector<Finding> findings_;
};

} // namespace

std::vector<Finding> compareReleases(const release::Release &shipped, const release::Release &current) {
  return ReleaseComparison().run(shipped, current);
}

} // namespace ecc::schema
