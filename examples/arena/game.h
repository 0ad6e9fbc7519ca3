#pragma once

#include <es/sync/session.h>

#include <deque>
#include <iostream>

/// A world, the session that ticks it, and what its scripts have said.
struct Game : es::Host {
  void print(std::string_view text) override {
    std::cout << text << std::flush;
    news.emplace_back(text.substr(0, text.find('\n')));
    if (news.size() > 3) news.pop_front();
  }

  std::deque<std::string> news;
  es::World world{es::WorldOptions{.host = this}};
  std::optional<es::sync::Session> session;
  /// Only then may it save, load and rewind.
  bool is_in_charge = false;
  bool is_played_by_bot = false;
};

/// Plays until the window is closed. Returns false at once if there is no display.
bool play_in_window(Game &game);
