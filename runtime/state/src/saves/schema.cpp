#include <es/schema.h>

#include "description/layout.h"
#include "encoding/saved_type.h"
#include "entities/entity_access.h"
#include "saves/identities.h"

#include <es/detail/procedure_facts.h>
#include <es/shared/text.h>
#include <es/shared/value_text.h>

#include <map>

namespace es {
namespace detail {
namespace {

using JsonMembers = std::vector<std::pair<const char *, std::string>>;

std::string json_bool(bool value) { return value ? "true" : "false"; }

std::string json_object(const JsonMembers &members) {
  std::string text;
  for (const auto &[name, value] : members)
    text += formatted("%s\"%s\": %s", text.empty() ? "" : ", ", name, value);
  return "{" + text + "}";
}

/// Each object starts a line, so that a schema under version control has readable changes.
template <class Range, class Write> std::string json_list(const Range &range, const Write &write) {
  std::string text;
  for (const auto &entry : range) {
    const std::string item = write(entry);
    text.append(text.empty() ? "" : ",").append(item.starts_with('{') ? "\n" : "").append(item);
  }
  return "[" + text + "]";
}

std::string json_texts(const std::vector<std::string> &texts) {
  return json_list(texts, [](const std::string &text) { return detail::quoted(text); });
}

std::string json_was(const Module *module, Annotation::Kind kind, std::string_view name) {
  return json_texts(former_names(module, kind, name));
}

template <class Port> std::string json_former_names(std::span<const Port> ports) {
  std::vector<std::string> all;
  for (const Port &port : ports) std::ranges::copy(words_of(port.former_names), std::back_inserter(all));
  return json_texts(all);
}

/// The tables know the lines of states only.
JsonMembers named(std::string_view name, const JsonMembers &others) {
  JsonMembers members{{"name", detail::quoted(name)}, {"line", "0"}};
  members.insert(members.end(), others.begin(), others.end());
  return members;
}

class SchemaWriter {
public:
  std::string write(const Registry &registry) {
    std::map<std::string_view, std::string> events;
    for (const Module *module : registry.modules())
      for (const EventType *event : module->events)
        events[event->name] = json_object(
            named(event->name, {{"was", json_was(module, Annotation::Kind::EventWas, event->name)},
                                {"members", fields(event->fields)}}));
    const std::string classes =
        json_list(registry.classes(), [&](const EntityClass *type) { return describe(*type); });
    const std::string traits = json_list(registry.traits(), [&](const TraitType *type) {
      return json_object(common_part(*type, type->required));
    });
    const auto second = [](const auto &entry) { return entry.second; };
    return json_object({{"version", "1"},
                        {"savesHaveFacts", "true"},
                        {"enums", json_list(enums_, second)},
                        {"structs", json_list(structs_, second)},
                        {"events", json_list(events, second)},
                        {"classes", classes},
                        {"traits", traits}}) +
           "\n";
  }

private:
  /// Also lists the structs and enums in it.
  std::string spell(const ValueType &type) {
    using Kind = ValueType::Kind;
    switch (type.kind) {
    case Kind::Bool: return "bool";
    case Kind::Enum:
      if (type.enum_type != nullptr) return add_enum(*type.enum_type, type.size);
      [[fallthrough]];
    case Kind::Signed: return formatted("int%zu_t", type.size * 8);
    case Kind::Unsigned: return formatted("uint%zu_t", type.size * 8);
    case Kind::Real:
      return type.size == sizeof(float) ? "float" : type.size == sizeof(double) ? "double" : "long double";
    case Kind::String: return "std::string";
    case Kind::EntityPointer:
      return type.referent == nullptr ? "CEntityPointer" : formatted("es::Ref<%s>", type.referent->name);
    case Kind::Array: return formatted("std::array<%s, %zu>", spell(*type.element), type.element_count());
    case Kind::Struct:
      return name_of(type) == "pair" && type.fields.size() == 2 ? "std::pair<" + halves(type) + ">"
                                                                : add_struct(type);
    case Kind::Sequence:
      if (type.sequence->is_map) return "std::map<" + halves(*type.element) + ">";
      return formatted("std::%s<%s>",
                       type.sequence->is_sorted      ? "set"
                       : type.sequence->longest == 1 ? "optional"
                                                     : "vector",
                       spell(*type.element));
    case Kind::Opaque: return "?";
    default: return std::string(name_of(type));
    }
  }

  std::string halves(const ValueType &pair) {
    return spell(*pair.fields[0].type) + ", " + spell(*pair.fields[1].type);
  }

  std::string add_enum(const EnumType &type, std::size_t size) {
    const std::string values = json_list(type.values, [](const EnumValue &entry) {
      return json_object({{"name", detail::quoted(entry.name)},
                          {"value", std::to_string(entry.value)},
                          {"label", detail::quoted(entry.label)}});
    });
    enums_[type.name] = json_object(named(type.name, {{"size", std::to_string(size)}, {"values", values}}));
    return type.name;
  }

  std::string add_struct(const ValueType &type) {
    // The entry comes first, since a struct may hold its own kind.
    if (const auto [entry, is_new] = structs_.try_emplace(type.name); is_new)
      entry->second = json_object(named(type.name, {{"members", fields(type.fields)}}));
    return type.name;
  }

  std::string fields(std::span<const Field> members) {
    return json_list(members, [&](const Field &member) {
      return json_object({{"name", detail::quoted(member.name)},
                          {"type", detail::quoted(spell(*member.type))},
                          {"was", json_texts(words_of(member.former_names))}});
    });
  }

  /// Of a class or a trait.
  template <class Owner>
  JsonMembers common_part(const Owner &owner, std::span<const TraitType *const> traits) {
    const auto name = [](const auto &port) { return detail::quoted(port.name); };
    const auto property = [&](const Property &entry) {
      const std::string type = entry.type == PropertyType::Flags
                                   ? "flags " + add_enum(*entry.enum_type, sizeof(SLONG))
                                   : spell(*entry.value_type);
      return json_object(
          named(entry.name, {{"id", std::to_string(entry.id)},
                             {"type", detail::quoted(type)},
                             {"transient", json_bool(entry.transient)},
                             {"was", json_was(owner.module, Annotation::Kind::PropertyWas, entry.name)}}));
    };
    return named(
        owner.name,
        {{"was", json_was(owner.module, Annotation::Kind::ClassWas, owner.name)},
         {"properties", json_list(owner.properties, property)},
         {"traits",
          json_list(traits, [&](const TraitType *trait) { return json_object({{"name", name(*trait)}}); })},
         {"inputs", json_list(owner.inputs, name)},
         {"outputs", json_list(owner.outputs, name)},
         {"formerInputs", json_former_names(owner.inputs)},
         {"formerOutputs", json_former_names(owner.outputs)}});
  }

  std::string describe(const EntityClass &type) {
    JsonMembers members = common_part(type, type.traits);
    members.emplace_back("base", detail::quoted(type.base->name));
    members.emplace_back("freeProcedure", json_bool(type.detail.is_free_procedure));
    members.emplace_back("components", json_list(type.components, [](const Component &component) {
                           return json_object(
                               {{"name", detail::quoted(component.name)},
                                {"kind", component.kind == ComponentKind::Class ? "\"class\"" : "\"asset\""},
                                {"path", detail::quoted(component.path)}});
                         }));
    members.emplace_back("features", type.is_abstract() ? "[\"AbstractBaseClass\"]" : "[]");
    members.emplace_back("procedures", json_list(type.detail.procedures, [&](const Procedure *procedure) {
                           return describe(*procedure);
                         }));
    return json_object(members);
  }

  std::string describe(const Procedure &procedure) {
    const Outline outline = outline_of(procedure);
    const std::optional<ProcedureDetails> details = read_details(procedure.identity.es_details, outline);
    return json_object(
        named(procedure.name,
              {{"was", json_was(procedure.owner->module, Annotation::Kind::ProcedureWas, procedure.name)},
               {"restartable", json_bool(is_restartable(procedure))},
               {"overrides", detail::quoted(overridden_name(procedure))},
               {"summary", detail::quoted(procedure.identity.es_summary)},
               {"details", detail::quoted(procedure.identity.es_details)},
               {"statements",
                json_list(outline.statements, [](std::uint32_t print) { return std::to_string(print); })},
               {"states", json_list(procedure.states, [&](const State &state) {
                  return describe(state, outline.states[state.index],
                                  details && details->states[state.index].rests);
                })}}));
  }

  std::string describe(const State &state, const StateKey &key, bool rests) {
    const std::string locals = json_list(locals_at(state), [&](const Local *local) {
      return json_object({{"name", detail::quoted(local->field.name)},
                          {"type", detail::quoted(spell(*local->field.type))},
                          {"needed", json_bool(state.position < local->needed_until)}});
    });
    return json_object({{"kind", detail::quoted(key.kind)},
                        {"after", json_bool(key.after)},
                        {"enterable", json_bool(key.enterable)},
                        {"rests", json_bool(rests)},
                        {"place", std::to_string(key.place)},
                        {"line", std::to_string(state.line)},
                        {"label", detail::quoted(key.label)},
                        {"was", json_texts(key.former_names)},
                        {"callee", detail::quoted(key.callee)},
                        {"events", json_texts(key.events)},
                        {"nesting", detail::quoted(key.nesting)},
                        {"locals", locals}});
  }

  std::map<std::string_view, std::string> enums_;
  std::map<std::string_view, std::string> structs_;
};

} // namespace
} // namespace detail

std::string schema(const World &world) {
  return detail::SchemaWriter().write(detail::EntityAccess::core(world).registry);
}

} // namespace es
