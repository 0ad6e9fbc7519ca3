#pragma once

#include <es/reflection.h>

#include <span>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace es::detail {

/// The classes, traits and events that one world knows by name.
class Registry {
public:
  Registry();

  /// Adds the modules and those of the bases and traits that they name. On a clash it throws and adds
  /// nothing.
  void add(std::span<const Module *const> modules);
  /// Null is ignored.
  void add(const Module *module);

  /// With those that hold free procedures.
  const std::vector<const EntityClass *> &classes() const { return classes_; }
  const std::unordered_set<const Module *> &modules() const { return modules_; }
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

private:
  void add_module(const Module &module);
  void claim_id(ULONG id, const char *name, const Module &module);

  std::unordered_set<const Module *> modules_;
  std::vector<const EntityClass *> classes_;
  std::vector<const TraitType *> traits_;
  /// Of classes and traits, each with its name.
  std::unordered_map<ULONG, std::pair<const char *, const Module *>> ids_;
  std::unordered_map<std::string_view, const EntityClass *> class_names_;
  std::unordered_map<SLONG, const EventType *> event_codes_;
  std::unordered_map<std::string_view, const EventType *> event_names_;
};

} // namespace es::detail
