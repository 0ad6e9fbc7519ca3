// Other ways to run things that sleep and wake. They do less than an entity runtime: they have no events, no
// stack of states, no cancelling and no saving.
#pragma once

#include "random_delay.h"
#include "work_counter.h"

#include <array>
#include <coroutine>
#include <cstdint>
#include <exception>
#include <queue>
#include <vector>

/// A ring of lists, for delays of 1 to 32 ticks.
template <class Item> class Wheel {
public:
  void schedule(Item item, int delay) { slots_[(now_ + delay) % slots_.size()].push_back(item); }

  template <class Wake> void tick(const Wake &wake) {
    due_.swap(slots_[++now_ % slots_.size()]);
    for (const Item item : due_) wake(item);
    due_.clear();
  }

private:
  std::array<std::vector<Item>, 32> slots_;
  std::vector<Item> due_;
  std::size_t now_ = 0;
};

template <class Item> class PriorityQueue {
public:
  void schedule(Item item, int delay) { queue_.push({now_ + delay, item}); }

  template <class Wake> void tick(const Wake &wake) {
    for (++now_; !queue_.empty() && queue_.top().due <= now_;) {
      const Item item = queue_.top().item;
      queue_.pop();
      wake(item);
    }
  }

private:
  struct Entry {
    std::int64_t due;
    Item item;

    bool operator<(const Entry &other) const { return due > other.due; }
  };

  std::priority_queue<Entry> queue_;
  std::int64_t now_ = 0;
};

template <template <class> class Scheduler> class Coroutines {
public:
  Coroutines() = default;
  Coroutines(const Coroutines &) = delete;
  Coroutines &operator=(const Coroutines &) = delete;
  ~Coroutines() {
    for (const std::coroutine_handle<> handle : all_) handle.destroy();
  }

  void add(int period) { all_.push_back(sleeper(period).handle); }
  /// As one of the classes of Crowd.es, counted from 0.
  template <std::uint32_t Class> void add_to_crowd(std::uint32_t seed) {
    all_.push_back(member_of_crowd<Class>(seed).handle);
  }
  void tick() {
    scheduler_.tick([](std::coroutine_handle<> handle) { handle.resume(); });
  }

private:
  struct Task {
    struct promise_type {
      Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
      std::suspend_never initial_suspend() { return {}; }
      std::suspend_always final_suspend() noexcept { return {}; }
      void return_void() {}
      void unhandled_exception() { std::terminate(); }
    };

    std::coroutine_handle<> handle;
  };

  struct Sleep : std::suspend_always {
    Scheduler<std::coroutine_handle<>> &scheduler;
    int delay;

    void await_suspend(std::coroutine_handle<> handle) const { scheduler.schedule(handle, delay); }
  };

  Task sleeper(int period) {
    for (;;) {
      co_await Sleep{{}, scheduler_, period};
      count_work(1);
    }
  }

  template <std::uint32_t Class> Task member_of_crowd(std::uint32_t seed) {
    for (;;) {
      co_await Sleep{{}, scheduler_, draw_ticks(seed, 4 * Class + 1)};
      count_work(1);
      co_await Sleep{{}, scheduler_, draw_ticks(seed, 4 * Class + 3)};
      count_work(1);
    }
  }

  Scheduler<std::coroutine_handle<>> scheduler_;
  std::vector<std::coroutine_handle<>> all_;
};

class HandWritten {
public:
  void add(int period) {
    machines_.push_back({State::Starting, period});
    step(static_cast<std::uint32_t>(machines_.size() - 1));
  }
  void tick() {
    wheel_.tick([this](std::uint32_t index) { step(index); });
  }

private:
  enum class State : std::uint8_t { Starting, Sleeping };

  struct Machine {
    State state;
    int period;
  };

  void step(std::uint32_t index) {
    Machine &machine = machines_[index];
    switch (machine.state) {
    case State::Starting: machine.state = State::Sleeping; break;
    case State::Sleeping: count_work(1); break;
    }
    wheel_.schedule(index, machine.period);
  }

  std::vector<Machine> machines_;
  Wheel<std::uint32_t> wheel_;
};
