#include "schema/schema.h"

#include "source/json_input.h"

#include <fmt/format.h>

#include <bit>
#include <functional>
#include <limits>

namespace ecc::schema {
namespace {

namespace json = llvm::json;

/// A value with the way to it, for messages.
class Node {
public:
  Node(const json::Value &value, std::string path) : value_(value), path_(std::move(path)) {}

  [[noreturn]] void fail(std::string_view problem) const {
    throw JsonError(fmt::format("{} at {}", problem, path_));
  }

  bool has(std::string_view name) const { return find(name) != nullptr; }

  Node operator[](std::string_view name) const {
    const json::Value *member = find(name);
    if (member == nullptr) fail(fmt::format("'{}' is missing", name));
    return {*member, fmt::format("{}.{}", path_, name)};
  }

  bool boolean() const { return *expect(value_.getAsBoolean(), "true or false"); }
  std::int64_t number() const { return *expect(value_.getAsInteger(), "an integer"); }
  std::uint32_t unsignedNumber() const {
    if (number() < 0 || number() > std::numeric_limits<std::uint32_t>::max())
      fail("the number is out of range");
    return static_cast<std::uint32_t>(number());
  }
  std::string text() const { return expect(value_.getAsString(), "a string")->str(); }
  /// These two give nothing for a member that is absent.
  std::string textOf(std::string_view name) const { return has(name) ? (*this)[name].text() : ""; }
  std::vector<std::string> textsOf(std::string_view name) const {
    return has(name) ? (*this)[name].texts() : std::vector<std::string>();
  }
  std::vector<std::string> texts() const { return list(&Node::text); }

  template <class Read> std::vector<std::invoke_result_t<Read, Node>> list(Read read) const {
    std::vector<std::invoke_result_t<Read, Node>> result;
    for (const json::Value &item : *expect(value_.getAsArray(), "an array"))
      result.push_back(std::invoke(read, Node(item, fmt::format("{}[{}]", path_, result.size()))));
    return result;
  }

private:
  template <class Maybe> Maybe expect(Maybe maybe, std::string_view what) const {
    if (!maybe) fail(fmt::format("expected {}", what));
    return maybe;
  }

  const json::Value *find(std::string_view name) const {
    return expect(value_.getAsObject(), "an object")->get(name);
  }

  const json::Value &value_;
  std::string path_;
};

// These assign member by member, because GCC 12 destroys part of a nested aggregate twice if its initialiser
// throws.

template <class T> T readNamed(const Node &node) {
  T named;
  named.name = node["name"].text();
  named.line = node["line"].number();
  if (node.has("was")) named.was = node["was"].texts();
  return named;
}

Variable readVariable(const Node &node) {
  Variable variable;
  variable.name = node["name"].text();
  variable.type = node["type"].text();
  variable.needed = !node.has("needed") || node["needed"].boolean();
  if (node.has("was")) variable.was = node["was"].texts();
  return variable;
}

Struct readStruct(const Node &node) {
  auto record = readNamed<Struct>(node);
  record.members = node["members"].list(readVariable);
  return record;
}

Alias readAlias(const Node &node) {
  auto alias = readNamed<Alias>(node);
  alias.type = node["type"].text();
  return alias;
}

Event readEvent(const Node &node) {
  auto event = readNamed<Event>(node);
  event.members = node["members"].list(readVariable);
  return event;
}

Property readProperty(const Node &node) {
  auto property = readNamed<Property>(node);
  property.id = node["id"].number();
  property.type = node["type"].text();
  property.transient = node["transient"].boolean();
  return property;
}

State readState(const Node &node) {
  State state;
  state.key.kind = node["kind"].text();
  state.key.after = node["after"].boolean();
  state.key.enterable = node["enterable"].boolean();
  state.key.place = node["place"].unsignedNumber();
  state.key.callee = node["callee"].text();
  state.key.events = node["events"].texts();
  state.key.nesting = node["nesting"].text();
  state.key.label = node["label"].text();
  state.key.former_names = node["was"].texts();
  state.rests = node["rests"].boolean();
  state.line = node["line"].number();
  state.locals = node["locals"].list(readVariable);
  return state;
}

Procedure readProcedure(const Node &node) {
  auto procedure = readNamed<Procedure>(node);
  procedure.restartable = node["restartable"].boolean();
  procedure.outline.statements = node["statements"].list(&Node::unsignedNumber);
  procedure.overrides = node.textOf("overrides");
  procedure.summary = node.textOf("summary");
  procedure.details = node.textOf("details");
  procedure.states = node["states"].list(readState);
  if (procedure.states.empty() || !procedure.states.front().key.is_entry()) node.fail("the entry is missing");
  for (const State &state : procedure.states) {
    if (&state != procedure.states.data() && state.key.place >= procedure.outline.statements.size())
      node.fail("a state's place is not among the statements");
    procedure.outline.states.push_back(state.key);
  }
  return procedure;
}

Class readTrait(const Node &node) {
  auto trait = readNamed<Class>(node);
  trait.properties = node["properties"].list(readProperty);
  if (node.has("traits"))
    trait.traits = node["traits"].list([](const Node &use) { return use["name"].text(); });
  trait.inputs = node.textsOf("inputs");
  trait.outputs = node.textsOf("outputs");
  trait.formerInputs = node.textsOf("formerInputs");
  trait.formerOutputs = node.textsOf("formerOutputs");
  return trait;
}

Component readComponent(const Node &node) {
  Component component;
  component.name = node["name"].text();
  component.kind = node["kind"].text();
  component.path = node["path"].text();
  return component;
}

Class readClass(const Node &node) {
  Class entity = readTrait(node);
  entity.base = node["base"].text();
  entity.isFreeProcedure = node.has("freeProcedure") && node["freeProcedure"].boolean();
  if (node.has("components")) entity.components = node["components"].list(readComponent);
  entity.features = node["features"].texts();
  entity.procedures = node["procedures"].list(readProcedure);
  return entity;
}

Enumerator readEnumerator(const Node &node) {
  Enumerator enumerator;
  enumerator.name = node["name"].text();
  enumerator.label = node.textOf("label");
  es::detail::Fingerprint print;
  print.add(enumerator.name);
  enumerator.value = node.has("value") ? node["value"].number() : (std::int64_t{1} << 40) + print.value();
  return enumerator;
}

Enum readEnum(const Node &node) {
  auto enumeration = readNamed<Enum>(node);
  enumeration.values = node["values"].list(readEnumerator);
  if (node.has("size")) enumeration.size = node["size"].unsignedNumber();
  if (!std::has_single_bit(enumeration.size) || enumeration.size > 8)
    node.fail("the size is not 1, 2, 4 or 8");
  return enumeration;
}

} // namespace

Schema readSchema(std::string_view description) {
  const json::Value value = parseJson(description);
  const Node root(value, "schema");
  if (const std::int64_t version = root["version"].number(); version != kSchemaVersion)
    throw JsonError(fmt::format("it has version {}, and this ecc reads version {}", version, kSchemaVersion));
  Schema schema;
  schema.savesHaveFacts = root.has("savesHaveFacts") && root["savesHaveFacts"].boolean();
  schema.enums = root["enums"].list(readEnum);
  for (Enum &enumeration : schema.enums)
    for (Enumerator &entry : enumeration.values)
      if (!schema.savesHaveFacts) entry.label.clear();
  if (root.has("structs")) schema.structs = root["structs"].list(readStruct);
  if (root.has("aliases")) schema.aliases = root["aliases"].list(readAlias);
  schema.events = root["events"].list(readEvent);
  schema.classes = root["classes"].list(readClass);
  if (root.has("traits")) schema.traits = root["traits"].list(readTrait);
  return schema;
}

} // namespace ecc::schema
