#include "recipe.h"

#include <es/shared/suggestion.h>
#include <es/shared/value_text.h>

#include <es/level.h>
#include <es/level/SolidBrush.h>
#include <es/properties.h>
#include <es/scene/Drawn.h>
#include <es/scene/MovableEntity.h>
#include <es/traits.h>

namespace es::level::detail {
namespace {

using es::detail::equal_ignoring_case;
using es::detail::formatted;

bool has_name(const EntityClass &type, std::string_view name) {
  return !name.empty() &&
         (equal_ignoring_case(type.display_name, name) || equal_ignoring_case(type.name, name) ||
          equal_ignoring_case(es::detail::unqualified(type.name), name));
}

const char *title_of(const EntityClass &type) {
  return *type.display_name != 0 ? type.display_name : type.name;
}

const char *key_of(const Property &property) { return *property.label != 0 ? property.label : property.name; }

/// The libraries' own state is theirs to keep.
bool is_for_levels(const TraitType *trait) {
  return trait != &MapEntity::es_trait && trait != &Drawn::es_trait;
}

bool is_for_levels(const Property &property) {
  return is_for_levels(property.trait) && (property.trait != &Collider::es_trait || *property.label != 0);
}

std::string with_points(std::string text) {
  std::ranges::replace(text, ',', '.');
  return text;
}

std::string without_commas(std::string text) {
  std::ranges::replace(text, ',', ' ');
  return text;
}

bool is_finite_text(const Property &property, const std::string &value) {
  const ValueType *type = property.value_type;
  while (type->kind == ValueType::Kind::Array) type = type->element;
  return type->kind != ValueType::Kind::Real || es::detail::to_lower(value).find("nan") == std::string::npos;
}

/// Such a box would be empty, and so be in the way of nothing.
bool is_inside_out(const Property &property, const std::string &value) {
  if (!property.value_type->is(value_type<FLOATaabbox3D>)) return false;
  FLOATaabbox3D box;
  return es::detail::parse_numbers(*property.value_type, value, &box) && box.IsEmpty() &&
         box != FLOATaabbox3D();
}

/// Empty also if the text does not fit the property.
std::vector<Reference> references_of(const Property &property, std::string_view text) {
  if (property.type == PropertyType::EntityPointer)
    return {{0, text.size(), std::string(es::detail::trimmed(text))}};
  std::vector<Reference> references;
  const auto parts = es::detail::references_in(*property.value_type, text);
  if (!parts) return {};
  for (std::string_view part : *parts) {
    if (part.starts_with('#')) continue;
    Reference &added = references.emplace_back(
        Reference{static_cast<std::size_t>(part.data() - text.data()), part.size(), std::string(part)});
    es::detail::take_quoted(part, added.name);
  }
  return references;
}

} // namespace

bool Recipe::is_called(std::string_view name) const {
  for (const EntityClass *owner = type; owner != nullptr; owner = owner->base)
    if (has_name(*owner, name)) return true;
  return !name.empty() && equal_ignoring_case(definition, name);
}

CEntity *make(World &world, const Recipe &recipe, const CPlacement3D &placement) {
  CEntity *entity = world.create(*recipe.type, placement);
  for (const TraitType *trait : recipe.traits) add_trait(*entity, *trait);
  if (!recipe.definition.empty())
    entity->AddTrait<MapEntity>()->m_strDefinition = CTString(recipe.definition);
  const bool moves = recipe.type->derives_from(CMovableEntity::es_class);
  if (recipe.physics && (recipe.physics != PHYSICS_NORMAL || moves))
    entity->AddTrait<Collider>()->m_ptPhysics = *recipe.physics;
  if (recipe.physics == PHYSICS_NORMAL && moves)
    entity->SetPhysicsFlags(EPF_MOVABLE | EPF_TRANSLATEDBYGRAVITY | EPF_PUSHABLE | EPF_ONBLOCK_SLIDE);
  for (const Setting &setting : recipe.settings)
    if (setting.references.empty()) set_text(*entity, *setting.property, setting.text);
  return entity;
}

FoundClass find_class(const World &world, std::string_view name) {
  // A class that can be made may share its name with an abstract base.
  const auto rank = [&](const EntityClass *type) {
    return std::tuple(!type->is_abstract(), type->name == name, type->display_name == name);
  };
  FoundClass found;
  for (const EntityClass *type : world.classes()) {
    if (!has_name(*type, name) || type == &CSolidBrush::es_class) continue;
    if (found.type == nullptr || rank(type) > rank(found.type))
      found = {type, ""};
    else if (rank(type) == rank(found.type))
      found.ambiguity =
          formatted("%s could mean %s or %s; write one of these", shown(name), found.type->name, type->name);
  }
  return found;
}

const TraitType *find_trait(const World &world, std::string_view name) {
  if (const TraitType *exact = world.find_trait(name); exact != nullptr && is_for_levels(exact)) return exact;
  for (const TraitType *trait : world.traits())
    if (is_for_levels(trait) && equal_ignoring_case(trait->name, name)) return trait;
  std::vector<const TraitType *> found = world.traits();
  std::erase_if(found, [&](const TraitType *trait) {
    return !is_for_levels(trait) || !equal_ignoring_case(es::detail::unqualified(trait->name), name);
  });
  return found.size() == 1 ? found.front() : nullptr;
}

std::vector<std::string> class_names(const World &world) {
  std::vector<std::string> names;
  for (const EntityClass *type : world.classes())
    if (!type->is_abstract() && type != &CSolidBrush::es_class) names.emplace_back(title_of(*type));
  return names;
}

bool RecipeWriter::start(const EntityClass &type, std::size_t line) {
  if (type.is_abstract()) {
    problems_.add({file_, line},
                  formatted("%s is abstract; name a class that derives from it", title_of(type)));
    return false;
  }
  recipe_.type = &type;
  recipe_.traits = traits_of(type);
  return true;
}

const TraitType *RecipeWriter::add_trait(std::string_view name, std::size_t line) {
  if (const TraitType *trait = find_trait(world_, name)) {
    include_trait(recipe_.traits, *trait);
    return trait;
  }
  std::vector<std::string> names;
  for (const TraitType *trait : world_.traits())
    if (is_for_levels(trait)) names.emplace_back(trait->name);
  problems_.add({file_, line},
                "there is no trait " + shown(name) + es::detail::suggestion(name, names, "traits"));
  return nullptr;
}

void RecipeWriter::add_trait_of(std::string_view key) {
  const std::size_t dot = key.find('.');
  if (dot == std::string_view::npos || knows(key)) return;
  if (const TraitType *trait = find_trait(world_, key.substr(0, dot))) include_trait(recipe_.traits, *trait);
}

std::vector<const Property *> RecipeWriter::matches(std::string_view key) const {
  std::vector<const Property *> found;
  const auto look = [&](std::span<const Property> list, std::string_view name) {
    for (const auto member : {&Property::name, &Property::label})
      for (const Property &property : list)
        if (!name.empty() && equal_ignoring_case(property.*member, name) && is_for_levels(property)) {
          found.push_back(&property);
          return;
        }
  };
  const auto look_in_class = [&](std::string_view name) {
    for (const EntityClass *owner = recipe_.type; owner != nullptr && found.empty(); owner = owner->base)
      look(owner->properties, name);
  };
  look_in_class(key);
  if (!found.empty()) return found;
  for (const TraitType *trait : recipe_.traits) look(trait->properties, key);
  const std::size_t dot = key.find('.');
  if (!found.empty() || dot == std::string_view::npos) return found;
  for (const TraitType *trait : recipe_.traits)
    if (equal_ignoring_case(trait->name, key.substr(0, dot))) look(trait->properties, key.substr(dot + 1));
  if (found.empty() && recipe_.is_called(key.substr(0, dot))) look_in_class(key.substr(dot + 1));
  return found;
}

const Property *RecipeWriter::property_of(std::string_view key) const {
  const std::vector<const Property *> found = matches(key);
  return found.size() == 1 ? found.front() : nullptr;
}

std::string RecipeWriter::describe_unknown(std::string_view key,
                                           std::span<const std::string_view> other_keys) const {
  std::vector<std::string> offered;
  std::vector<std::string> all(other_keys.begin(), other_keys.end());
  const auto offer = [&](const Property &property, bool is_its_own) {
    if (!is_for_levels(property)) return;
    const std::string owner = property.trait == nullptr ? "" : property.trait->name + std::string(".");
    if (is_its_own && *property.label != 0) offered.push_back(owner + property.label);
    all.insert(all.end(), {owner + key_of(property), owner + property.name});
    if (is_its_own && !owner.empty()) all.emplace_back(key_of(property));
  };
  if (problems_.has_time_to_suggest()) {
    for (const Property *property : properties(*recipe_.type)) offer(*property, true);
    for (const TraitType *trait : world_.traits())
      for (const Property &property : trait->properties)
        offer(property, std::ranges::count(recipe_.traits, trait) != 0);
  }
  offered.insert(offered.end(), other_keys.begin(), other_keys.end());
  std::string hint = es::detail::did_you_mean(key, all);
  if (hint.empty() && problems_.has_time_to_suggest()) hint = es::detail::suggestion(key, offered, "keys");
  return formatted("%s has no key %s%s", title_of(*recipe_.type), shown(key), hint);
}

bool RecipeWriter::check(std::string_view key, const Property &property, const std::string &value,
                         std::size_t line) {
  const auto fits = [&](const std::string &text) {
    return check_text(world_.script_world(), property, text).empty();
  };
  const std::string form =
      is_finite_text(property, value) ? check_text(world_.script_world(), property, value) : "numbers";
  if (form.empty() && is_inside_out(property, value)) {
    problems_.add({file_, line}, shown(key) + " cannot be " + shown(value) +
                                     ": the lowest x, y and z come first, and then the highest");
    return false;
  }
  if (form.empty()) return true;
  std::string hint;
  if (property.enum_type != nullptr) {
    std::vector<std::string> names;
    for (const EnumValue &entry : property.enum_type->values)
      names.insert(names.end(), {entry.label, entry.name});
    hint = es::detail::did_you_mean(value, names);
  } else if (value.find(',') != std::string::npos && fits(without_commas(value))) {
    hint = "; leave out the commas";
  } else if (value.find(',') != std::string::npos && fits(with_points(value))) {
    hint = "; a fraction is written with a point, as in " + shown(with_points(value));
  }
  problems_.add({file_, line}, shown(key) + " cannot be " + shown(value) + ": it takes " + form + hint);
  return false;
}

void RecipeWriter::set(std::string_view key, const std::string &value, std::size_t line,
                       std::span<const std::string_view> other_keys) {
  const std::vector<const Property *> found = matches(key);
  if (found.empty())
    return problems_.add_unknown({file_, line}, recipe_.type->name + (" " + es::detail::to_lower(key)),
                                 [&] { return describe_unknown(key, other_keys); });
  if (found.size() > 1)
    return problems_.add({file_, line}, formatted("%s is in more than one trait; write '%s.%s' or '%s.%s'",
                                                  shown(key), found[0]->trait->name, key_of(*found[0]),
                                                  found[1]->trait->name, key_of(*found[1])));
  const std::span<const Setting> own = std::span(recipe_.settings).subspan(own_);
  if (const auto earlier = std::ranges::find(own, found[0], &Setting::property); earlier != own.end())
    return problems_.add({file_, line},
                         formatted("%s is set already, on line %zu; remove one", shown(key), earlier->line));
  std::vector<Reference> references;
  world_.enter([&] { references = references_of(*found[0], value); });
  if (!references.empty() || check(key, *found[0], value, line))
    recipe_.settings.push_back({found[0], value, line, std::move(references)});
}

} // namespace es::level::detail
