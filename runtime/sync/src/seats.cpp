#include "seats.h"

#include <algorithm>

namespace es::sync::detail {

std::size_t Seats::free_count() const { return std::ranges::count(seats_, State::Free, &Seat::state); }

std::vector<INDEX> Seats::reserve(const std::vector<std::string> &names) {
  std::vector<INDEX> numbers;
  for (const std::string &name : names) {
    const auto seat = std::ranges::find(seats_, State::Free, &Seat::state);
    seat->state = State::Reserved;
    seat->name = name;
    seat->action.Clear();
    seat->pressed = 0;
    seat->latency = 0;
    numbers.push_back(static_cast<INDEX>(seat - seats_.begin()));
  }
  return numbers;
}

void Seats::release(INDEX player) {
  Seat &seat = seats_[player];
  seat.must_leave = seat.must_leave || seat.is_in_world;
  seat.state = State::Free;
}

void Seats::act(INDEX player, const CPlayerAction &action, std::uint64_t latency) {
  Seat &seat = seats_[player];
  seat.action = action;
  seat.pressed |= action.pa_ulButtons;
  seat.latency = static_cast<std::uint8_t>(std::min<std::uint64_t>(latency, 255));
}

TickInput Seats::next_input() const {
  TickInput input;
  for (INDEX player = 0; player < std::ssize(seats_); ++player) {
    const Seat &seat = seats_[player];
    if (seat.must_leave) input.leaves.push_back(player);
    if (seat.state == State::Joining) input.joins.push_back({player, seat.name, class_name_});
    if (seat.state < State::Joining) continue;
    input.actions.push_back({player, seat.action, seat.latency});
    input.actions.back().action.pa_ulButtons |= seat.pressed;
  }
  return input;
}

void Seats::commit(std::int64_t tick) {
  for (Seat &seat : seats_) {
    if (seat.must_leave) seat.left_at = tick;
    if (seat.state == State::Joining) {
      seat.state = State::Playing;
      seat.joined_at = tick;
    }
    seat.must_leave = false;
    seat.is_in_world = seat.state == State::Playing;
    seat.pressed = 0;
  }
}

void Seats::rewind_to(std::int64_t tick) {
  for (Seat &seat : seats_) {
    if (seat.left_at > tick) seat.must_leave = true;
    if (seat.state == State::Playing && seat.joined_at > tick) seat.state = State::Joining;
  }
}

void Seats::forget_world() {
  for (Seat &seat : seats_) {
    if (seat.state == State::Playing) seat.state = State::Joining;
    seat.left_at = -1;
  }
}

} // namespace es::sync::detail
