#pragma once

#include <es/shared/rollback.h>
#include <es/system.h>

#include <list>

namespace es::detail {

/// What the system's `write` gives.
std::string data_of(const System &system);

/// The systems of a world. Iterating gives those that run, by name.
///
/// Going back to a time before a system was there suspends it rather than destroys it, since the host may
/// have a reference to it and its settings are no state. The next use resumes it.
class Systems {
public:
  explicit Systems(Core &core) : core_(core) {}

  auto begin() const { return running_.begin(); }
  auto end() const { return running_.end(); }
  bool empty() const { return running_.empty(); }

  /// It replaces a suspended one of its name.
  System &add(std::unique_ptr<System> system, bool is_added_by_use);
  /// Gives this a `make_fresh()` of each of another world's.
  void add_fresh(const Systems &others);
  /// Among those that run.
  System *find(std::string_view name) const;
  /// The same, or else resumes a suspended one.
  System *resume(std::string_view name);
  /// Each that `is_absent` holds for gets the state of a new one, and stops running.
  void suspend_if(const std::function<bool(const System &)> &is_absent);
  static bool is_added_by_use(const System &system) { return system.is_added_by_use_; }

  SystemRoll roll() const;
  /// A suspended one hears of this too, since it may hold the address.
  void on_free(const CEntity &entity) const noexcept {
    for (const std::unique_ptr<System> &system : running_) system->on_free(entity);
    for (const std::unique_ptr<System> &system : suspended_) system->on_free(entity);
  }
  /// With the suspended ones.
  template <class Visit> void for_all(const Visit &visit) const {
    for (const List *list : {&running_, &suspended_})
      for (const std::unique_ptr<System> &system : *list) visit(*system);
  }
  void clear();

private:
  /// A list, because a script may cause one to be added while another runs.
  using List = std::list<std::unique_ptr<System>>;

  List::iterator place_for(std::string_view name);
  std::unique_ptr<System> fresh_like(const System &system) const;

  Core &core_;
  List running_;
  List suspended_;
};

} // namespace es::detail
