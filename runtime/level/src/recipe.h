#pragma once

#include "problems.h"

#include <es/scene/Collider.h>
#include <es/world.h>

#include <optional>

namespace es::level::detail {

/// The name of an entity, and where it stands in the text of a value.
struct Reference {
  std::size_t offset = 0;
  std::size_t size = 0;
  std::string name;
};

struct Setting {
  const Property *property = nullptr;
  std::string text;
  std::size_t line = 0;
  /// A value with any is set once all entities are there.
  std::vector<Reference> references{};
};

/// How to make an entity. All of it has been checked, so making one cannot fail on its account.
struct Recipe {
  const EntityClass *type = nullptr;
  /// Those of the class too.
  std::vector<const TraitType *> traits;
  /// A later one overrides an earlier one.
  std::vector<Setting> settings;
  /// Only a definition has these two.
  std::string definition;
  std::optional<PhysicsType> physics;

  /// Whether the name is that of the class, of a base or of the definition.
  bool is_called(std::string_view name) const;
};

/// The entity is not initialised, and its pointers are not set.
CEntity *make(World &world, const Recipe &recipe, const CPlacement3D &placement);

struct FoundClass {
  /// Null if there is none.
  const EntityClass *type = nullptr;
  /// The problem, if another class fits as well.
  std::string ambiguity;
};

/// By display name or C++ name, in any case and with or without its namespace.
FoundClass find_class(const World &world, std::string_view name);
const TraitType *find_trait(const World &world, std::string_view name);
/// Those that can be made.
std::vector<std::string> class_names(const World &world);

/// Fills in a recipe from what a file says, and reports what does not fit.
class RecipeWriter {
public:
  RecipeWriter(World &world, Recipe &recipe, std::string_view file, Problems &problems)
      : world_(world), recipe_(recipe), file_(file), problems_(problems), own_(recipe.settings.size()) {}

  /// Returns false if it is abstract.
  bool start(const EntityClass &type, std::size_t line);
  /// Returns null if there is none.
  const TraitType *add_trait(std::string_view name, std::size_t line);
  /// Adds the trait that a key such as `Breakable.Health` names, if it does. Do this for all keys before any
  /// `set`.
  void add_trait_of(std::string_view key);
  /// Whether a key means some property.
  bool knows(std::string_view key) const { return !matches(key).empty(); }
  /// The property that a key means. Null if there is none, or more than one.
  const Property *property_of(std::string_view key) const;
  /// A pointer's value is not checked. `other_keys` are for the suggestion.
  void set(std::string_view key, const std::string &value, std::size_t line,
           std::span<const std::string_view> other_keys = {});
  /// Returns whether the value fits.
  bool check(std::string_view key, const Property &property, const std::string &value, std::size_t line);

private:
  std::vector<const Property *> matches(std::string_view key) const;
  std::string describe_unknown(std::string_view key, std::span<const std::string_view> other_keys) const;

  World &world_;
  Recipe &recipe_;
  std::string_view file_;
  Problems &problems_;
  /// The settings before this one are a definition's.
  std::size_t own_;
};

} // namespace es::level::detail
