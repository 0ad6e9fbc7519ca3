#pragma once

#include "dictionary.h"
#include "links.h"

#include <es/system.h>

#include <set>

namespace es::level::detail {

/// A world's dictionary, its entities by name, and the map events that are on their way.
class MapEvents final : public System {
public:
  static constexpr std::string_view kName = "level";
  /// Fails unless `install` has been called.
  static MapEvents &of(const CWorld &world);

  MapEvents(World &host_world, Options given) : owner(host_world), options(std::move(given)) {}

  std::string_view name() const override { return kName; }
  std::unique_ptr<System> make_fresh() const override { return std::make_unique<MapEvents>(owner, options); }
  void write(CTStream &stream) const override;
  void read(CTStream &stream) override;
  void on_load(LoadContext &context) override;
  void run(Phase phase) override;
  bool idle() const override { return pending_.empty(); }

  void on_output(CEntity &entity, const Output &output, CEntity *activator) override;
  void on_copy(CEntity &copy, CEntity & /*original*/) override { note_name(copy); }
  void on_destroy(CEntity & /*entity*/) override { age_index(); }
  void on_edit(CEntity &entity) override { note_name(entity); }

  /// Call this when an entity gets a name.
  void note_name(const CEntity &entity);
  std::vector<CEntity *> find_all(std::string_view target_name);
  std::size_t pending_count() const { return pending_.size(); }
  /// For a change of level.
  void drop_pending() { pending_.clear(); }

  World &owner;
  Options options;
  /// Null if there is none.
  std::shared_ptr<const Dictionary> dictionary;

private:
  struct Pending {
    std::string target;
    std::string input;
    CEntityPointer activator;
    CEntityPointer caller;
  };

  std::vector<CEntityPointer> receivers_of(const std::string &target, CEntity *activator, CEntity *caller);
  void deliver(const Pending &event);
  /// Drops the index of names once it may be half stale. The next search makes a new one.
  void age_index();

  /// By tick, and within one in the order of firing.
  std::multimap<std::int64_t, Pending> pending_;
  /// The ids of all that have a name, by that in lower case, and perhaps of some that have lost it.
  std::optional<std::unordered_map<std::string, std::set<ULONG>>> ids_;
  std::size_t changes_left_ = 0;
};

} // namespace es::level::detail
