#pragma once

#include <es/life_cycle.h>

#include <array>
#include <string>
#include <utility>

/// The context through which scripts tell the test what happens to them.
struct Journal {
  void note(const std::string &what) { text += what + "; "; }
  void note(const std::string &what, es::EndReason why) {
    constexpr std::array kNames{"not ending", "destroyed", "reinitialized", "replaced", "world ended"};
    note(what + " " + kNames.at(static_cast<std::size_t>(why)));
  }
  void note(const std::string &what, es::Restoration how) {
    constexpr std::array kNames{"load", "reload", "rollback"};
    note(what + " " + kNames.at(static_cast<std::size_t>(how)));
  }
  std::string take() { return std::exchange(text, {}); }

  std::string text;
};
