#include "schema/describe.h"

#include "graph/outline.h"
#include "graph/saved_frames.h"
#include "model/attributes.h"
#include "schema/schema.h"
#include "source/paths.h"

#include <llvm/ADT/StringRef.h>

namespace ecc::schema {
namespace {

using json::Array;
using json::Object;
using json::Value;

template <class T> Array arrayOf(const std::vector<T> &list) { return Array(list.begin(), list.end()); }

class FileDescriber {
public:
  explicit FileDescriber(const model::Module &module) : module_(module), tokens_(module.tokens) {}

  Object describe(const syntax::Enum &enumeration) const {
    Array values;
    for (const syntax::Enumerator &entry : enumeration.enumerators)
      values.emplace_back(Object{
          {"name", word(entry.name)}, {"value", number(entry.value)}, {"label", literal(entry.label)}});
    return placed(enumeration.name, Object{{"values", std::move(values)}});
  }

  Object describe(const model::Event &event, const syntax::Event &written) const {
    Array members;
    for (const model::Field &field : event.fields)
      members.emplace_back(Object{{"name", field.name}, {"type", typeOf(field)}});
    return placed(
        written.name,
        Object{{"code", event.code}, {"members", std::move(members)}, {"was", was(written.attributes)}});
  }

  Object describe(const model::Class &entity, const graph::ClassGraph &graph) const {
    Array features;
    Array properties;
    Array components;
    Array procedures;
    for (const auto &[feature, token] : entity.features) features.emplace_back(feature);
    for (const model::Property &property : entity.properties) properties.emplace_back(describe(property));
    for (const model::Component &component : entity.components)
      components.emplace_back(Object{{"id", component.id},
                                     {"name", component.name},
                                     {"kind", word(component.syntax->kind)},
                                     {"path", literal(component.syntax->path)},
                                     {"editorOnly", component.syntax->editorOnly}});
    for (const graph::Procedure &procedure : graph) procedures.emplace_back(describe(procedure));
    return placed(entity.syntax->name, Object{{"id", module_.id},
                                              {"base", entity.base},
                                              {"displayName", literal(entity.syntax->displayName)},
                                              {"thumbnail", literal(entity.syntax->thumbnail)},
                                              {"was", was(entity.syntax->attributes)},
                                              {"features", std::move(features)},
                                              {"properties", std::move(properties)},
                                              {"components", std::move(components)},
                                              {"procedures", std::move(procedures)}});
  }

private:
  Value word(TokenIndex token) const { return tokens_.text(token); }
  Value code(TokenRange range) const { return tokens_.spelling(range); }
  Array was(const syntax::Attributes &attributes) const {
    return arrayOf(model::formerNames(module_, attributes));
  }

  /// The text of a string or character token, with the escapes of quotes and backslashes undone.
  Value literal(TokenIndex token) const {
    const std::string_view written = module_.unquoted(token);
    std::string result;
    for (std::size_t at = 0; at < written.size(); ++at) {
      if (written[at] == '\\' && written.substr(at + 1, 1).find_first_of("\\\"'") == 0) ++at;
      result += written[at];
    }
    return result;
  }

  /// As C++ reads it into the enum's 32 bits. What is no integer is left for the C++ compiler to refuse.
  Value number(TokenRange range) const {
    std::string digits(tokens_.text(range.end - 1));
    std::erase(digits, '\'');
    std::uint64_t value = 0;
    if (llvm::StringRef(digits).rtrim("uUlL").getAsInteger(0, value)) return 0;
    return static_cast<std::int32_t>(range.size() > 1 ? 0 - value : value);
  }

  /// With any `*`, which the field's own type leaves out.
  Value typeOf(const model::Field &field) const {
    TokenRange type = field.declaration;
    if (!tokens_.is(--type.end, field.name)) return field.type;
    return code(type);
  }

  /// Only the file's name, so that a schema is the same wherever it is made.
  Object placed(TokenIndex name, Object entry) const {
    entry.insert(entry.begin(),
                 {{"name", word(name)}, {"file", fileName(module_.path())}, {"line", tokens_.line(name)}});
    return entry;
  }

  Object describe(const model::Property &property) const {
    const syntax::Property &written = property.syntax;
    std::string type(written.type == kNoToken ? property.cppType : tokens_.text(written.type));
    if (written.typePrefix != kNoToken) type = fmt::format("{} {}", tokens_.text(written.typePrefix), type);
    return Object{{"id", property.id},
                  {"name", property.name},
                  {"line", tokens_.line(written.name)},
                  {"type", type},
                  {"label", literal(written.label)},
                  {"shortcut", literal(written.shortcut)},
                  {"colour", code(written.colour)},
                  {"default", code(written.defaultValue)},
                  {"flags", code(written.flags)},
                  {"condition", literal(written.condition)},
                  {"transient", model::readAttributes(tokens_, written.attributes).transient},
                  {"networked", model::readAttributes(tokens_, written.attributes).networked},
                  {"was", was(written.attributes)}};
  }

  Array localsAt(const graph::Procedure &procedure, graph::StateId state,
                 const std::vector<TokenIndex> &neededUntil) const {
    Array locals;
    for (const graph::LocalId id : graph::savedLocals(procedure, state, tokens_)) {
      const graph::Local &local = procedure.locals[id];
      locals.emplace_back(Object{{"name", local.name},
                                 {"type", local.type + tokens_.spelling(local.declarator.bounds)},
                                 {"needed", procedure.states[state].position < neededUntil[id]}});
    }
    return locals;
  }

  Object describe(const graph::Procedure &procedure) const {
    const model::Procedure &declaration = *procedure.declaration;
    const graph::Outline outline = graph::outlineOf(procedure, module_);
    const std::vector<bool> rests = graph::restingStates(procedure);
    const std::vector<TokenIndex> neededUntil = graph::neededUntil(procedure);
    Array states;
    for (graph::StateId id = 0; id < outline.states.size(); ++id) {
      const graph::StateKey &key = outline.states[id];
      const graph::State &state = procedure.states[id];
      states.emplace_back(Object{
          {"kind", key.kind},
          {"after", key.after},
          {"enterable", key.enterable},
          {"rests", static_cast<bool>(rests[id])},
          {"place", key.place},
          {"line", tokens_.line(state.statement != nullptr ? state.statement->range.begin : state.position)},
          {"label", key.label},
          {"was", arrayOf(key.former_names)},
          {"callee", key.callee},
          {"events", arrayOf(key.events)},
          {"nesting", key.nesting},
          {"locals", localsAt(procedure, id, neededUntil)}});
    }
    const syntax::Target overridden = declaration.syntax->overridden;
    return Object{
        {"name", declaration.name},
        {"line", tokens_.line(declaration.syntax->name)},
        {"event", declaration.eventType},
        {"overrides", declaration.overrides()
                          ? code({std::min(overridden.className, overridden.name), overridden.name + 1})
                          : ""},
        {"restartable", model::isRestartable(module_, declaration)},
        {"was", was(declaration.syntax->attributes)},
        {"statements", arrayOf(outline.statements)},
        {"states", std::move(states)}};
  }

  const model::Module &module_;
  const Tokens &tokens_;
};

} // namespace

void Description::add(const model::Module &module, const graph::ClassGraph &graph) {
  const FileDescriber file(module);
  for (const syntax::Enum &enumeration : module.tree.enums) enums_.emplace_back(file.describe(enumeration));
  for (std::size_t index = 0; index < module.events.size(); ++index)
    events_.emplace_back(file.describe(module.events[index], module.tree.events[index]));
  if (module.entityClass) classes_.emplace_back(file.describe(*module.entityClass, graph));
}

Value Description::finish() {
  return Object{{"version", kSchemaVersion},
                {"enums", std::move(enums_)},
                {"events", std::move(events_)},
                {"classes", std::move(classes_)}};
}

} // namespace ecc::schema
