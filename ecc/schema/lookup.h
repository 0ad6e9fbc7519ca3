// Finding things in a schema by the names that a save or a script has for them.
#pragma once

#include "schema/schema.h"

namespace ecc::schema {

/// By its present name, or else by a former one.
template <class T> const T *findSaved(const std::vector<T> &list, const std::string &name) {
  for (const T &entry : list)
    if (entry.name == name) return &entry;
  for (const T &entry : list)
    if (std::ranges::count(entry.was, name) > 0) return &entry;
  return nullptr;
}

/// What a name means inside the class, event or struct `scope`: the innermost declaration, or else the only
/// one that ends so, which a using-directive may have brought in. Null if the list has none.
template <class T> const T *lookUp(const std::vector<T> &list, const std::string &name, std::string scope) {
  for (;; scope.resize(scope.rfind("::") == std::string::npos ? 0 : scope.rfind("::"))) {
    const auto found = std::ranges::find(list, scope.empty() ? name : scope + "::" + name, &T::name);
    if (found != list.end()) return &*found;
    if (scope.empty()) break;
  }
  const auto endsSo = [&](const T &entry) { return entry.name.ends_with("::" + name); };
  return std::ranges::count_if(list, endsSo) == 1 ? &*std::ranges::find_if(list, endsSo) : nullptr;
}

/// Null if the schema lacks it.
inline const Class *baseOf(const Schema &schema, const Class &entity) {
  const std::size_t cut = entity.name.rfind("::");
  const Class *base =
      lookUp(schema.classes, entity.base, entity.name.substr(0, cut == std::string::npos ? 0 : cut));
  return base == &entity ? nullptr : base;
}

/// The class and its bases, as far as the schema has them.
inline std::vector<const Class *> lineageOf(const Schema &schema, const Class *entity) {
  std::vector<const Class *> lineage;
  for (; entity != nullptr && std::ranges::count(lineage, entity) == 0; entity = baseOf(schema, *entity))
    lineage.push_back(entity);
  return lineage;
}

} // namespace ecc::schema
