#include "schema/se1_release.h"

#include "graph/shipped_states.h"
#include "model/attributes.h"
#include "source/json_input.h"
#include "source/utf8.h"

#include <llvm/Support/FormatVariadic.h>

namespace json = llvm::json;

// LLVM finds these by the types of their arguments.
namespace ecc::release {
namespace {

constexpr std::int64_t kVersion = 1;

bool mapNumber(json::ObjectMapper &object, llvm::StringLiteral name, std::uint32_t &number) {
  std::int64_t wide = 0;
  const bool isRead = object.map(name, wide);
  number = static_cast<std::uint32_t>(wide);
  return isRead;
}

bool mapNamed(json::ObjectMapper &object, Named &named) {
  return object && object.map("name", named.name) && object.map("file", named.file) &&
         mapNumber(object, "line", named.line);
}

json::Object objectOf(const Named &named) {
  return json::Object{{"name", named.name}, {"file", named.file}, {"line", named.line}};
}

/// A state with its key, as the file has them.
struct KeyedState {
  State state;
  es::detail::StateKey key;
};

// NOLINTBEGIN(readability-identifier-naming)
bool fromJSON(const json::Value &value, KeyedState &keyed, json::Path path) {
  json::ObjectMapper object(value, path);
  es::detail::StateKey &key = keyed.key;
  std::vector<std::int64_t> formerNumbers;
  if (!object || !object.map("formerNumbers", formerNumbers)) return false;
  keyed.state.formerNumbers.assign(formerNumbers.begin(), formerNumbers.end());
  return mapNumber(object, "number", keyed.state.number) && mapNumber(object, "line", keyed.state.line) &&
         object.map("rests", keyed.state.rests) && object.map("timed", keyed.state.isTimed) &&
         object.map("calls", keyed.state.calls) && object.map("kind", key.kind) &&
         object.map("after", key.after) && mapNumber(object, "place", key.place) &&
         object.map("callee", key.callee) && object.map("events", key.events) &&
         object.map("nesting", key.nesting) && object.map("label", key.label);
}

} // namespace

static bool fromJSON(const json::Value &value, Member &member, json::Path path) {
  json::ObjectMapper object(value, path);
  return mapNamed(object, member) && mapNumber(object, "id", member.id) && object.map("kind", member.kind);
}

static json::Value toJSON(const Member &member) {
  json::Object object = objectOf(member);
  object["id"] = member.id;
  object["kind"] = member.kind;
  return object;
}

static bool fromJSON(const json::Value &value, Procedure &procedure, json::Path path) {
  json::ObjectMapper object(value, path);
  std::vector<std::int64_t> statements;
  std::vector<KeyedState> states;
  if (!mapNamed(object, procedure) || !object.map("statements", statements) || !object.map("states", states))
    return false;
  procedure.outline.statements.assign(statements.begin(), statements.end());
  for (const auto &[state, key] : states) {
    procedure.states.push_back(state);
    procedure.outline.states.push_back(key);
  }
  const auto isMisplaced = [&](const KeyedState &keyed) {
    return &keyed == states.data() ? !keyed.key.is_entry() : keyed.key.place >= statements.size();
  };
  if (!states.empty() && std::ranges::none_of(states, isMisplaced)) return true;
  path.report("expected an entry, and then states among the statements");
  return false;
}

static json::Value toJSON(const Procedure &procedure) {
  json::Array states;
  for (const State &state : procedure.states) {
    const es::detail::StateKey &key = procedure.outline.states[states.size()];
    states.push_back(json::Object{{"number", state.number},
                                  {"line", state.line},
                                  {"rests", state.rests},
                                  {"timed", state.isTimed},
                                  {"calls", state.calls},
                                  {"formerNumbers", state.formerNumbers},
                                  {"kind", key.kind},
                                  {"after", key.after},
                                  {"place", key.place},
                                  {"callee", key.callee},
                                  {"events", key.events},
                                  {"nesting", key.nesting},
                                  {"label", key.label}});
  }
  json::Object object = objectOf(procedure);
  object["statements"] = procedure.outline.statements;
  object["states"] = std::move(states);
  return object;
}

static bool fromJSON(const json::Value &value, Class &entity, json::Path path) {
  json::ObjectMapper object(value, path);
  return mapNamed(object, entity) && mapNumber(object, "id", entity.id) && object.map("base", entity.base) &&
         object.map("properties", entity.properties) && object.map("components", entity.components) &&
         object.map("procedures", entity.procedures);
}

static json::Value toJSON(const Class &entity) {
  json::Object object = objectOf(entity);
  object["id"] = entity.id;
  object["base"] = entity.base;
  object["properties"] = entity.properties;
  object["components"] = entity.components;
  object["procedures"] = entity.procedures;
  return object;
}
// NOLINTEND(readability-identifier-naming)

} // namespace ecc::release

namespace ecc::schema {

void addToRelease(release::Release &release, const model::Module &module, const graph::ClassGraph &graph) {
  const Tokens &tokens = module.tokens;
  std::uint32_t &taken = release.taken[module.id];
  taken = std::max(taken, module.numbersTaken);
  for (const syntax::Enum &enumeration : module.tree.enums)
    for (const syntax::Enumerator &entry : enumeration.enumerators)
      release.enumValues.push_back(
          {model::namedAs(module, entry.name, {}), 0, asUtf8(tokens.spelling(entry.value))});
  for (std::size_t index = 0; index < module.events.size(); ++index) {
    const syntax::Event &written = module.tree.events[index];
    release.events.push_back(
        {model::namedAs(module, written.name, written.attributes), module.events[index].code, ""});
  }
  if (!module.entityClass) return;
  const model::Class &source = *module.entityClass;
  release::Class &entity = release.classes.emplace_back();
  static_cast<release::Named &>(entity) =
      model::namedAs(module, source.syntax->name, source.syntax->attributes);
  entity.id = module.id;
  entity.base = source.base;
  for (const model::Property &property : source.properties) {
    entity.properties.push_back({model::namedAs(module, property.syntax.name, property.syntax.attributes),
                                 property.id, property.type->engineConstant});
    entity.properties.back().name = property.name;
  }
  for (const model::Component &component : source.components)
    entity.components.push_back({model::namedAs(module, component.syntax->name, {}), component.id,
                                 std::string(component.engineConstant)});
  for (const graph::Procedure &procedure : graph) {
    entity.procedures.push_back(graph::describeForRelease(procedure, module));
    for (const graph::State &state : procedure.states)
      if (state.number >> 16 == module.id) taken = std::max(taken, (state.number & 0xFFFF) + 1);
  }
}

std::string writeRelease(const release::Release &release) {
  json::Array taken;
  for (const auto &[id, count] : release.taken) taken.push_back(json::Array{id, count});
  const json::Value root = json::Object{
      {"target", "se1"},          {"se1Version", release::kVersion},  {"classes", release.classes},
      {"events", release.events}, {"enumValues", release.enumValues}, {"taken", std::move(taken)}};
  return llvm::formatv("{0:1}\n", root);
}

std::optional<release::Release> readRelease(std::string_view text) {
  const json::Value value = parseJson(text);
  const json::Object *members = value.getAsObject();
  if (members == nullptr || members->get("se1Version") == nullptr) return std::nullopt;
  if (members->getInteger("se1Version") != release::kVersion)
    throw JsonError(fmt::format("it is not of version {}, which this ecc reads", release::kVersion));
  release::Release release;
  std::vector<std::vector<std::int64_t>> taken;
  json::Path::Root root("schema");
  json::ObjectMapper object(value, root);
  if (!object.map("classes", release.classes) || !object.map("events", release.events) ||
      !object.map("enumValues", release.enumValues) || !object.map("taken", taken))
    throw JsonError(llvm::toString(root.getError()));
  for (const std::vector<std::int64_t> &pair : taken) {
    if (pair.size() != 2) throw JsonError("expected a file id and a count at schema.taken");
    release.taken[static_cast<std::uint32_t>(pair[0])] = static_cast<std::uint32_t>(pair[1]);
  }
  return release;
}

} // namespace ecc::schema
