#pragma once

#include <es/world.h>

#include <memory>
#include <unordered_map>
#include <vector>

namespace es::detail {

/// A class in one world: its procedures by slot, and the components that it has fetched.
class LoadedClass final : public CDLLEntityClass {
public:
  LoadedClass(const EntityClass &type, LoadedClass *base, Core &core);

  static LoadedClass &of(CDLLEntityClass &type) { return static_cast<LoadedClass &>(type); }

  const Procedure *main() const { return procedures_.front(); }
  /// All that its entities start with, in order.
  std::span<const TraitType *const> traits() const { return traits_; }

  /// Fetches the components that the policy asks for and runs the class's hook, unless that is done already.
  void load();
  void unload();
  bool is_loaded() const { return loaded_; }

  /// These search the bases too, and throw if the component is not there or cannot be loaded.
  Asset *asset(SLONG id, ComponentKind kind, bool precaching);
  LoadedClass &class_component(SLONG id);

  /// What must stay loaded while this class is.
  std::vector<LoadedClass *> dependencies() const;

  std::size_t entity_count = 0;

private:
  struct Held {
    AssetPointer asset;
    LoadedClass *type = nullptr;
  };

  std::pair<LoadedClass *, std::size_t> find(SLONG id, ComponentKind kind);
  void fetch(std::size_t index, bool precaching);

  LoadedClass *base_;
  std::vector<const Procedure *> procedures_;
  std::vector<const TraitType *> traits_;
  /// Parallel to the descriptor's components.
  std::vector<Held> held_;
  std::unordered_map<std::uint64_t, std::size_t> component_index_;
  bool loaded_ = false;
};

/// The loaded classes of a world.
class ClassTable {
public:
  explicit ClassTable(Core &core) : core_(core) {}

  /// The world's record of a class, which may not be loaded yet.
  LoadedClass &record_of(const EntityClass &type);
  LoadedClass &load(const EntityClass &type);
  /// Unloads the classes that no entity needs, the latest first.
  void purge();

  std::vector<LateLoad> late_loads;

private:
  Core &core_;
  std::vector<std::unique_ptr<LoadedClass>> classes_;
  std::unordered_map<const EntityClass *, LoadedClass *> index_;
};

} // namespace es::detail
