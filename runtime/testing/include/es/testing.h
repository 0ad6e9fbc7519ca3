// For the tests of scripts, under any test framework or none. docs/how-to/testing.md shows it in use.
#pragma once

#include <es/result.h>
#include <es/world.h>

#include <functional>
#include <string>
#include <vector>

namespace es::detail {

/// Null if no entity has the id, or it is destroyed. Throws instead if `is_required`.
CEntity *find_living(const World &world, ULONG id, bool is_required);

} // namespace es::detail

namespace es::test {

/// Leads to an entity by its id, and so, unlike a pointer, still does after a load.
template <class T> class Handle {
public:
  Handle(const World &world, const T *entity)
      : world_(&world), id_(entity == nullptr ? 0 : entity->en_ulID) {}

  /// Null once the entity is destroyed.
  T *get() const { return static_cast<T *>(detail::find_living(*world_, id_, false)); }
  explicit operator bool() const { return get() != nullptr; }
  /// Throws `es::Error` once the entity is destroyed.
  T *operator->() const { return static_cast<T *>(detail::find_living(*world_, id_, true)); }
  ULONG id() const { return id_; }

private:
  const World *world_;
  ULONG id_;
};

template <class E> struct Sent {
  std::int64_t tick = 0;
  ULONG receiver = 0;
  /// A reference in it is null if its entity has been destroyed since. A member that is no value is as new.
  E event{};
};

/// One of the runs of `check_with_saves`.
class Trial;

/// Runs a world for a test, and notes each event that is sent. It is the world's observer while it lives, and
/// must go before the world does.
class Driver : private Observer {
public:
  explicit Driver(World &world);
  Driver(World &world, Trial &trial);
  ~Driver() override;

  template <class T, class... Arguments> Handle<T> spawn(Arguments &&...arguments) {
    return hold(world_.spawn<T>(static_cast<Arguments &&>(arguments)...).get());
  }
  template <class T> Handle<T> hold(T *entity) const { return {world_, entity}; }

  void run(std::int64_t ticks);
  /// For as many ticks as `autowait(seconds)` lasts.
  void run_seconds(double seconds);
  /// Tests the condition now and after each tick. Returns false if it has not held after `most_ticks`.
  [[nodiscard]] bool run_until(const std::function<bool()> &condition, std::int64_t most_ticks = 10'000);

  /// The events of one type that `SendEvent` has queued, oldest first.
  template <class E> std::vector<Sent<E>> sent() const {
    std::vector<Sent<E>> result;
    for (const Record &record : records_) {
      if (record.code != E::es_traits::code) continue;
      result.push_back({record.tick, record.receiver});
      read_back(record, E::es_type, &result.back().event);
    }
    return result;
  }
  /// All of them as lines, such as `[12] Door #1 <- Knock{times = 2}`.
  std::string log() const;
  void clear_log() { records_.clear(); }

private:
  /// It is text, since a copy of the event would keep entities in memory.
  struct Record {
    std::int64_t tick;
    ULONG receiver;
    SLONG code;
    std::string line;
    std::vector<std::string> members;
  };

  void on_send(const CEntity &receiver, const CEntityEvent &event) override;
  void read_back(const Record &record, const EventType &type, void *event) const;
  void tick();

  World &world_;
  Trial *trial_ = nullptr;
  std::vector<Record> records_;
  /// The lines since the trial last had them.
  std::string unreported_;
  bool is_loading_ = false;
};

/// Runs `test` as it is, and again with a save and a load before every tick. Fails unless both send the same
/// events and have the same state after every tick, and says where they part, for which it runs `test` a
/// third time. Each run makes its own world, and gives that and the trial to a `Driver`.
Result<> check_with_saves(const std::function<void(Trial &)> &test);

} // namespace es::test
