#pragma once

#include <es/reflection.h>

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace es::detail {

/// Classes, traits or events by name. Where a script and a library both have a name, it means the script's.
/// That of a library is always also known with `es::` in front.
template <class T> class NameTable {
public:
  /// Returns false if two scripts, or two libraries, have the name.
  bool add(const T &type, bool is_of_library) {
    if (!is_of_library) return own_.emplace(type.name, &type).second;
    return of_libraries_.emplace(type.name, &type).second;
  }

  const T *find(std::string_view name) const {
    if (const auto own = own_.find(name); own != own_.end()) return own->second;
    auto found = of_libraries_.find(name);
    if (found == of_libraries_.end() && name.starts_with(kPrefix))
      found = of_libraries_.find(name.substr(kPrefix.size()));
    return found == of_libraries_.end() ? nullptr : found->second;
  }

  /// The shortest name for which `find` gives the type, or the plain one if there is none.
  std::string name_of(const T &type) const {
    const auto found = of_libraries_.find(type.name);
    const bool is_hidden = found != of_libraries_.end() && found->second == &type && own_.contains(type.name);
    return std::string(is_hidden ? kPrefix : "") + type.name;
  }

  /// Those that their plain names mean.
  std::vector<const T *> visible() const {
    std::vector<const T *> result;
    for (const auto *table : {&own_, &of_libraries_})
      for (const auto &[name, type] : *table)
        if (find(name) == type) result.push_back(type);
    return result;
  }

private:
  static constexpr std::string_view kPrefix = "es::";

  std::unordered_map<std::string_view, const T *> own_;
  std::unordered_map<std::string_view, const T *> of_libraries_;
};

/// The classes, traits and events that one world knows by name.
class Registry {
public:
  Registry();

  /// Adds the modules and those of the bases and traits that they name. On a clash it throws and adds
  /// nothing.
  void add(std::span<const Module *const> modules);
  void add(const Catalog &catalog);
  /// Null is ignored.
  void add(const Module *module);

  /// With those that hold free procedures.
  const std::vector<const EntityClass *> &classes() const { return classes_; }
  const std::unordered_set<const Module *> &modules() const { return modules_; }
  /// Those with a class or a trait keep their order.
  std::vector<const Module *> modules_but(const std::function<bool(const void *)> &is_left_out) const;
  /// Whether any class or trait has `OnRestored`.
  bool has_restoration_hooks() const { return has_restoration_hooks_; }
  /// By C++ name.
  const EntityClass *find_class(std::string_view name) const;
  /// The class that "Classes\\Door.ecl" stands for: that of Door.es, or else the one with that display name.
  /// Sets `problem` if there is none, or more than one.
  const EntityClass *find_class_file(std::string_view path, std::string &problem) const;
  const EventType *find_event(std::string_view name) const;
  /// By name.
  std::vector<const EventType *> events() const;
  const std::vector<const TraitType *> &traits() const { return traits_; }
  const TraitType *find_trait(std::string_view name) const;

  /// What saves and mirrors call the type. A library's class is abstract or in its namespace.
  std::string name_of(const TraitType &type) const { return trait_names_.name_of(type); }
  std::string name_of(const EventType &type) const { return event_names_.name_of(type); }

private:
  void add_module(const Module &module);
  void claim_id(ULONG id, const char *name, const Module &module);

  std::unordered_set<const Module *> modules_;
  std::vector<const EntityClass *> classes_;
  std::vector<const TraitType *> traits_;
  /// Of classes and traits, each with its name.
  std::unordered_map<ULONG, std::pair<const char *, const Module *>> ids_;
  NameTable<EntityClass> class_names_;
  NameTable<TraitType> trait_names_;
  std::unordered_map<SLONG, const EventType *> event_codes_;
  NameTable<EventType> event_names_;
  bool has_restoration_hooks_ = false;
};

} // namespace es::detail
