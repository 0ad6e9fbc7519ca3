#pragma once

#include <es/detail/outline.h>

#include <map>
#include <span>

/// The numbers that a release of an se1 game was built with, which its players' saves hold.
namespace ecc::release {

struct Named {
  std::string name;
  /// The file's name without its folder.
  std::string file;
  std::uint32_t line = 0;
  /// From `[[was]]`. Only the present sources have these.
  std::vector<std::string> formerNames;
};

/// An event, a property, a component or an enum value.
struct Member : Named {
  std::uint32_t id = 0;
  /// The engine's constant for a property or a component, and the text of an enum value.
  std::string kind;
};

struct State {
  std::uint32_t number = 0;
  std::uint32_t line = 0;
  /// A save can hold it.
  bool rests = false;
  /// It is a wait that sets a timer, or that makes a call, as it begins.
  bool isTimed = false;
  bool calls = false;
  /// The numbers of earlier states that also go on here.
  std::vector<std::uint32_t> formerNumbers;
};

struct Procedure : Named {
  es::detail::Outline outline;
  /// Parallel to those of the outline.
  std::vector<State> states;
};

struct Class : Named {
  std::uint32_t id = 0;
  std::string base;
  std::vector<Member> properties;
  std::vector<Member> components;
  std::vector<Procedure> procedures;
};

struct Release {
  std::vector<Class> classes;
  std::vector<Member> events;
  std::vector<Member> enumValues;
  /// For each file id, how many of its numbers this release and those before it have taken.
  std::map<std::uint32_t, std::uint32_t> taken;
};

/// What `now` was in a release: of those with its name or else a former one, one of its own file if there is
/// any.
template <class T> const T *findEarlier(const std::vector<T> &shipped, const Named &now) {
  const auto rankOf = [&](const T &old) {
    const int byName = old.name == now.name ? 4 : std::ranges::count(now.formerNames, old.name) > 0 ? 2 : 0;
    return byName == 0 ? 0 : byName + (old.file == now.file ? 1 : 0);
  };
  const auto best = std::ranges::max_element(shipped, {}, rankOf);
  return best == shipped.end() || rankOf(*best) == 0 ? nullptr : &*best;
}

} // namespace ecc::release
