#pragma once

#include <es/detail/outline.h>

#include <string>
#include <string_view>
#include <vector>

/// The part of a description that decides whether saves load.
namespace ecc::schema {

/// Rises only if a member goes or changes its meaning.
inline constexpr int kSchemaVersion = 1;

struct Named {
  std::string name;
  std::vector<std::string> was;
  std::int64_t line = 0;
};

/// A member of an event or a struct, or a kept local.
struct Variable {
  std::string name;
  std::string type;
  /// For a local, whether code after the state may use its value.
  bool needed = true;
  /// For a member.
  std::vector<std::string> was;
};

struct Event : Named {
  std::vector<Variable> members;
};

struct Struct : Named {
  std::vector<Variable> members;
};

/// A `using` declaration.
struct Alias : Named {
  std::string type;
};

struct Property : Named {
  std::int64_t id = 0;
  std::string type;
  bool transient = false;
};

struct State {
  es::detail::StateKey key;
  bool rests = false;
  std::int64_t line = 0;
  std::vector<Variable> locals;
};

struct Procedure : Named {
  bool restartable = false;
  std::string overrides;
  /// The texts of es/detail/procedure_facts.h. A schema of version 0.1 has neither.
  std::string summary;
  std::string details;
  es::detail::Outline outline;
  /// Parallel to the outline's.
  std::vector<State> states;
};

struct Component {
  std::string name;
  std::string kind;
  std::string path;
};

/// A class, or a trait, which has no base, features or procedures.
struct Class : Named {
  bool isAbstract() const { return std::ranges::count(features, "AbstractBaseClass") > 0; }

  bool isFreeProcedure = false;
  std::string base;
  std::vector<std::string> features;
  std::vector<Property> properties;
  std::vector<Procedure> procedures;
  std::vector<std::string> traits;
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
  std::vector<std::string> formerInputs;
  std::vector<std::string> formerOutputs;
  std::vector<Component> components;
};

struct Enumerator {
  std::string name;
  /// If only C++ knows it, a number that no other enumerator has in any schema.
  std::int64_t value = 0;
  /// Empty unless the saves hold it.
  std::string label;
};

struct Enum : Named {
  std::vector<Enumerator> values;
  /// In bytes.
  std::size_t size = 4;
};

struct Schema {
  /// Its saves name their flags and components, and have the labels of enums and the facts about procedures.
  bool savesHaveFacts = false;
  std::vector<Enum> enums;
  std::vector<Struct> structs;
  std::vector<Alias> aliases;
  std::vector<Event> events;
  std::vector<Class> classes;
  std::vector<Class> traits;
};

/// Throws `JsonError`, which says where and why, unless the text is a description that ecc knows.
Schema readSchema(std::string_view description);

} // namespace ecc::schema
