// From the keys and values of a level to what they mean.
#include "plan.h"

#include "brushes.h"
#include "layers.h"
#include "map_events.h"
#include <es/shared/suggestion.h>
#include <es/shared/value_text.h>

#include <es/properties.h>
#include <es/traits.h>

#include <sstream>

namespace es::level::detail {
namespace {

using es::detail::equal_ignoring_case;
using es::detail::formatted;
using es::detail::to_lower;
using es::detail::trimmed;

/// A property takes the place of any but the first four.
constexpr std::string_view kCommonKeys[]{"classname", "targetname", "origin", "traits",
                                         "angles",    "angle",      "parent"};
/// The values of `angle` that are no heading to an editor.
constexpr FLOAT kAngleUp = -1, kAngleDown = -2;
constexpr std::string_view kWorldKeys[]{"dictionary", "up"};
/// Their brushes are a part of the level itself, unless the program has a class of the name.
constexpr std::string_view kWorldClasses[]{"worldspawn",        "func_group",
                                           "func_detail",       "func_detail_wall",
                                           "func_detail_fence", "func_detail_illusionary"};

bool is_among(std::span<const std::string_view> keys, std::string_view key) {
  return std::ranges::any_of(keys, [&](std::string_view known) { return equal_ignoring_case(known, key); });
}

/// Editors that have been given three angles write them under the key for one. The games read the first.
std::string without_trailing_zeros(const std::string &angle) {
  FLOAT3D three;
  if (!es::detail::parse_numbers(value_type<FLOAT3D>, angle, &three) || three(2) != 0 || three(3) != 0)
    return angle;
  return es::detail::print_value(value_type<FLOAT>, &three(1));
}

class Planner {
public:
  Planner(World &world, const std::string &path)
      : world_(world), events_(MapEvents::of(world.script_world())) {
    plan_.path = path;
    plan_.dictionary = events_.dictionary;
  }

  Plan run(std::string_view text, std::span<CEntity *const> others) {
    std::vector<Block> blocks = parse_key_values(text, plan_.path, problems_);
    if (blocks.empty() && problems_.count() == 0)
      complain(0, "the file holds no entity, not even a worldspawn");
    drop_omitted_layers(blocks);
    for (const Block &block : blocks)
      if (block.is_of_class("worldspawn")) read_world(block);
    // Only now, since a dictionary is the game's own.
    problems_.allows_unknown = events_.options.allow_unknown;
    std::vector<const Block *> sources;
    for (const Block &block : blocks)
      if (read_entity(block)) sources.push_back(&block);

    for (const PlannedEntity &entity : plan_.entities)
      if (!entity.name.empty()) targets_[to_lower(entity.name)].push_back(&entity.recipe);
    add_other_targets(others);
    // What leads to one that is left out leads nowhere, and its own warning is enough.
    const Recipe nothing;
    for (const std::string &name : left_out_) targets_.try_emplace(name, 1, &nothing);
    LinkReader links(world_, targets_, events_.options.allow_missing_targets, plan_.path, problems_);
    for (std::size_t index = 0; index < sources.size(); ++index)
      connect(*sources[index], plan_.entities[index], links);
    check_ancestry();
    problems_.throw_if_any();
    plan_.warnings = problems_.warnings();
    return std::move(plan_);
  }

private:
  void complain(std::size_t line, const std::string &cause) { problems_.add({plan_.path, line}, cause); }

  void read_world(const Block &block) {
    if (world_line_ != 0)
      return complain(block.line, formatted("there is a worldspawn already, on line %zu", world_line_));
    world_line_ = block.line;
    if (const KeyValue *pair = block.find("dictionary")) {
      const std::size_t before = problems_.count();
      plan_.dictionary = read_dictionary(world_, events_.options, beside(plan_.path, trimmed(pair->value)),
                                         {plan_.path, pair->line}, problems_);
      has_whole_dictionary_ = problems_.count() == before;
    }
    if (const KeyValue *pair = block.find("up")) {
      z_is_up_ = equal_ignoring_case(trimmed(pair->value), "z");
      if (!z_is_up_ && !equal_ignoring_case(trimmed(pair->value), "y"))
        complain(pair->line, "'up' cannot be " + shown(pair->value) + ": it takes y or z");
    }
  }

  /// Returns whether the block is an entity.
  bool read_entity(const Block &block) {
    const KeyValue *class_pair = block.find("classname");
    if (class_pair == nullptr) {
      const auto is_near = [](const KeyValue &pair) {
        return es::detail::edit_distance(pair.key.substr(0, 20), "classname") <= 2;
      };
      const auto near = std::ranges::find_if(block.pairs, is_near);
      complain(block.line,
               "this entity has no \"classname\"" +
                   (near == block.pairs.end() ? "" : "; is " + shown(near->key) + " meant as that?"));
      return false;
    }
    const std::string_view class_name = trimmed(class_pair->value);
    const Recipe *definition = plan_.dictionary ? plan_.dictionary->find(class_name) : nullptr;
    const EntityClass *type =
        definition != nullptr ? definition->type : class_named(class_name, class_pair->line);
    const bool is_world = equal_ignoring_case(class_name, "worldspawn");
    const bool is_known = definition != nullptr || type != nullptr;
    if (is_world || (!is_known && is_among(kWorldClasses, class_name))) read_solids(block);
    if (!is_known && is_among(kWorldClasses, class_name)) {
      if (is_world)
        for (const KeyValue &pair : block.pairs) check_foreign_key(pair, nullptr);
      return false;
    }
    if (!is_known) report_unknown_class(class_name, class_pair->line);
    if (!is_known && problems_.allows_unknown) {
      if (const KeyValue *pair = block.find("targetname"))
        left_out_.push_back(to_lower(trimmed(pair->value)));
      return false;
    }

    PlannedEntity &entity = plan_.entities.emplace_back();
    entity.line = block.line;
    // An editor leaves out an angle of 0.
    if (z_is_up_) entity.placement.pl_OrientationAngle(1) = -90;
    if (const KeyValue *pair = block.find("targetname")) entity.name = trimmed(pair->value);
    if (definition != nullptr) entity.recipe = *definition;
    // A definition's values are checked where they are used, so their line is this one.
    for (Setting &setting : entity.recipe.settings) setting.line = class_pair->line;
    RecipeWriter writer(world_, entity.recipe, plan_.path, problems_);
    if (type != nullptr && (definition != nullptr || writer.start(*type, class_pair->line)))
      read_keys(block, is_world, entity, writer);
    if (!is_world && !block.brushes.empty()) place_by_brushes(block, entity, definition);
    return true;
  }

  const EntityClass *class_named(std::string_view name, std::size_t line) {
    const auto [entry, is_new] = classes_.try_emplace(std::string(name));
    if (is_new) entry->second = find_class(world_, name);
    if (!entry->second.ambiguity.empty()) complain(line, entry->second.ambiguity);
    return entry->second.type;
  }

  void report_unknown_class(std::string_view name, std::size_t line) {
    // It may be in the part that could not be read.
    if (!has_whole_dictionary_) return;
    problems_.add_unknown({plan_.path, line}, " " + to_lower(name), [&] {
      const std::string cause = "there is no class or definition " + shown(name);
      if (!problems_.has_time_to_suggest()) return cause;
      std::vector<std::string> names =
          plan_.dictionary ? plan_.dictionary->names() : std::vector<std::string>();
      for (std::string &known : class_names(world_)) names.push_back(std::move(known));
      return cause + es::detail::suggestion(name, names, "choices");
    });
  }

  static bool is_for_editor(const KeyValue &pair) {
    return pair.key.starts_with('_') ||
           (equal_ignoring_case(pair.key, "spawnflags") && trimmed(pair.value) == "0");
  }

  /// Every editor and map compiler has keys of its own in a worldspawn, so only a slip of the pen stands out.
  void check_foreign_key(const KeyValue &pair, const EntityClass *type) {
    if (is_for_editor(pair) || is_among(kWorldKeys, pair.key)) return;
    std::vector<std::string_view> own(std::begin(kWorldKeys), std::end(kWorldKeys));
    if (type != nullptr)
      for (const Property *property : properties(*type)) own.emplace_back(property->label);
    const std::string hint = es::detail::did_you_mean(pair.key, own);
    if (hint.empty()) return;
    const auto cause = [&] { return "worldspawn has no key " + shown(pair.key) + hint; };
    // Without its dictionary the load would fail, for reasons that hide this one.
    if (es::detail::edit_distance(pair.key, "dictionary") <= 2)
      problems_.add_unknown({plan_.path, pair.line}, pair.key, cause);
    else
      problems_.warn({plan_.path, pair.line}, cause());
  }

  FLOAT3D in_world(const DOUBLE3D &v) const {
    return z_is_up_ ? FLOAT3D(v(1), v(3), 0 - v(2)) : FLOAT3D(v(1), v(2), v(3));
  }

  FLOATaabbox3D bounds_of(const Brush &brush) const {
    return {in_world(brush.bounds.Min()), in_world(brush.bounds.Max())};
  }

  /// Editors too open a level with a broken brush, and leave that out.
  std::optional<Brush> read_sound_brush(const BrushText &written) {
    std::string flaw;
    std::optional<Brush> brush = read_brush(written.text, flaw);
    if (!brush) problems_.warn({plan_.path, written.line}, "this brush is left out, since it " + flaw);
    return brush;
  }

  void read_solids(const Block &block) {
    if (!events_.options.solid_brushes || block.is_of_class("func_detail_illusionary")) return;
    for (const BrushText &written : block.brushes) {
      const std::optional<Brush> brush = read_sound_brush(written);
      if (!brush || brush->role != Brush::Role::Solid) continue;
      plan_.solids.push_back(bounds_of(*brush));
      if (!brush->fills_bounds)
        problems_.warn_once({plan_.path, written.line}, "", [] {
          return "this brush has a slanted face, and all of the box around it is solid";
        });
    }
  }

  void place_by_brushes(const Block &block, PlannedEntity &entity, const Recipe *definition) {
    FLOAT3D &place = entity.placement.pl_PositionVector;
    FLOATaabbox3D shape;
    FLOATaabbox3D pivot;
    for (const BrushText &written : block.brushes) {
      const std::optional<Brush> brush = read_sound_brush(written);
      if (!brush) continue;
      FLOATaabbox3D bounds = bounds_of(*brush);
      if (brush->is_relative) bounds += place;
      (brush->role == Brush::Role::Pivot ? pivot : shape) |= bounds;
    }
    // Some editors give every entity an origin, and leave it zero for one that is drawn.
    const bool has_origin =
        block.find("origin") != nullptr && (place != FLOAT3D() || shape.HasContactWith(place));
    if (const FLOATaabbox3D &mark = pivot.IsEmpty() ? shape : pivot; !has_origin && !mark.IsEmpty())
      place = mark.Center();
    const auto is_box = [](const Setting &setting) {
      return setting.property->trait == &Collider::es_trait && setting.property->type == PropertyType::Box;
    };
    const std::size_t inherited = definition == nullptr ? 0 : definition->settings.size();
    if (!shape.IsEmpty() &&
        std::ranges::none_of(std::span(entity.recipe.settings).subspan(inherited), is_box))
      entity.drawn_box = shape -= place;
  }

  /// A property that is labelled as `angle`, `angles` or `parent` takes that key, unless another key sets it.
  static bool is_common(const Block &block, std::string_view key, const RecipeWriter &writer) {
    if (!is_among(kCommonKeys, key)) return false;
    if (is_among(std::span(kCommonKeys).first(4), key) || !writer.knows(key)) return true;
    const Property *property = writer.property_of(key);
    return property != nullptr && std::ranges::any_of(block.pairs, [&](const KeyValue &other) {
             return !equal_ignoring_case(other.key, key) && writer.property_of(other.key) == property;
           });
  }

  void read_keys(const Block &block, bool is_world, PlannedEntity &entity, RecipeWriter &writer) {
    if (const KeyValue *pair = block.find("traits")) {
      std::string names = pair->value;
      std::ranges::replace(names, ',', ' ');
      std::istringstream words(names);
      for (std::string name; words >> name;) writer.add_trait(name, pair->line);
    }
    for (const KeyValue &pair : block.pairs) writer.add_trait_of(pair.key);
    for (const KeyValue &pair : block.pairs) {
      if (pair.key.starts_with('!') || (is_for_editor(pair) && !writer.knows(pair.key))) continue;
      if (is_common(block, pair.key, writer))
        read_common_key(block, pair, entity, writer);
      else if (is_world && !writer.knows(pair.key))
        check_foreign_key(pair, entity.recipe.type);
      else
        writer.set(pair.key, pair.value, pair.line, kCommonKeys);
    }
    // So that GetName() and the console know it by the level's name.
    const Property *own_name = find_property(*entity.recipe.type, "m_strName");
    if (own_name != nullptr && own_name->value_type->kind == ValueType::Kind::String &&
        !entity.name.empty() && std::ranges::count(entity.recipe.settings, own_name, &Setting::property) == 0)
      entity.recipe.settings.push_back({own_name, entity.name, block.line});
  }

  void read_common_key(const Block &block, const KeyValue &pair, PlannedEntity &entity,
                       RecipeWriter &writer) {
    const std::string key = to_lower(pair.key);
    if (const KeyValue *first = block.find(key); first != &pair)
      return complain(pair.line,
                      formatted("%s is set already, on line %zu; remove one", shown(pair.key), first->line));
    if (const KeyValue *all = block.find("angles");
        key == "angle" && all != nullptr && is_common(block, "angles", writer))
      return complain(pair.line,
                      formatted("'angles' on line %zu sets the heading too; remove one", all->line));
    if (key == "targetname" &&
        (entity.name.starts_with('!') || entity.name.find_first_of(";\t") != std::string::npos))
      complain(pair.line, "a target name cannot start with '!', or hold ';' or a tab");
    if (key == "parent") {
      entity.parent = trimmed(pair.value);
      entity.parent_line = pair.line;
    }
    if (key != "origin" && key != "angles" && key != "angle") return;
    const Property shape{.name = "",
                         .value_type = key == "angle" ? &value_type<FLOAT> : &value_type<FLOAT3D>};
    const std::string value = key == "angle" ? without_trailing_zeros(pair.value) : pair.value;
    if (!writer.check(pair.key, shape, value, pair.line)) return;
    FLOAT3D v;
    es::detail::parse_numbers(*shape.value_type, value, &v);
    if (!std::isfinite(v.ManhattanNorm())) return complain(pair.line, shown(pair.key) + " must be finite");
    if (key == "origin")
      entity.placement.pl_PositionVector = in_world({v(1), v(2), v(3)});
    else if (key == "angle" && z_is_up_ && (v(1) == kAngleUp || v(1) == kAngleDown))
      entity.placement.pl_OrientationAngle(2) = v(1) == kAngleUp ? 90 : -90;
    else if (key == "angle")
      entity.placement.pl_OrientationAngle(1) = z_is_up_ ? v(1) - 90 : v(1);
    else
      entity.placement.pl_OrientationAngle = z_is_up_ ? ANGLE3D(v(2) - 90, 0 - v(1), 0 - v(3)) : v;
  }

  void add_other_targets(std::span<CEntity *const> others) {
    Targets more;
    for (const CEntity *entity : others) {
      const std::string name = to_lower(name_of(*entity).view());
      if (name.empty() || targets_.contains(name)) continue;
      more[name].push_back(&other_recipes_.emplace_back(Recipe{
          &entity->GetClass(), traits_of(*entity), {}, std::string(definition_of(*entity).view()), {}}));
    }
    targets_.merge(more);
  }

  void check_name(std::string_view name, std::size_t line, const LinkReader &links) {
    if (name.empty()) return;
    const auto found = targets_.find(to_lower(name));
    if (found == targets_.end() && !equal_ignoring_case(name, "null"))
      complain(line, "no entity is named " + shown(name) + links.suggest_target(name));
    else if (found != targets_.end() && found->second.size() > 1)
      complain(line, formatted("%zu entities are named %s, and this can lead to only one; rename the others",
                               found->second.size(), shown(name)));
  }

  void connect(const Block &block, PlannedEntity &entity, LinkReader &links) {
    if (entity.recipe.type == nullptr) return;
    for (const Setting &setting : entity.recipe.settings)
      for (const Reference &reference : setting.references) check_name(reference.name, setting.line, links);
    check_name(entity.parent, entity.parent_line, links);
    for (const KeyValue &pair : block.pairs)
      if (pair.key.starts_with('!'))
        entity.links += links.read(entity.recipe, pair.key.substr(1), pair.value, pair.line);
  }

  void check_ancestry() {
    std::unordered_map<std::string, const PlannedEntity *> children;
    for (const PlannedEntity &entity : plan_.entities)
      if (!entity.name.empty() && !entity.parent.empty()) children.emplace(to_lower(entity.name), &entity);
    // Each is visited once, and remembers the walk that did.
    std::unordered_map<const PlannedEntity *, const PlannedEntity *> walks;
    for (const PlannedEntity &start : plan_.entities) {
      for (auto next = children.find(to_lower(start.parent)); next != children.end();
           next = children.find(to_lower(next->second->parent))) {
        const auto [walk, is_new] = walks.emplace(next->second, &start);
        if (is_new) continue;
        if (walk->second == &start)
          complain(next->second->parent_line,
                   shown(next->second->name) + " would be its own ancestor; remove a 'parent'");
        break;
      }
    }
  }

  World &world_;
  const MapEvents &events_;
  Plan plan_;
  Problems problems_;
  Targets targets_;
  /// The target names of entities whose class is not known, in lower case.
  std::vector<std::string> left_out_;
  std::deque<Recipe> other_recipes_;
  std::unordered_map<std::string, FoundClass> classes_;
  std::size_t world_line_ = 0;
  bool z_is_up_ = false;
  bool has_whole_dictionary_ = true;
};

} // namespace

Plan plan_level(World &world, std::string_view text, const std::string &path,
                std::span<CEntity *const> others) {
  return Planner(world, path).run(text, others);
}

} // namespace es::level::detail
