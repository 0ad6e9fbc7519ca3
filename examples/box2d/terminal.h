#pragma once

#include "engine.h"

#include <termios.h>

/// The screen and the keyboard.
class Terminal {
public:
  Terminal();
  Terminal(const Terminal &) = delete;
  Terminal &operator=(const Terminal &) = delete;
  ~Terminal();

  /// 0 if there is none. Ctrl-C and the end of the input are 'q'.
  static char key();
  /// Into a pipe it writes only the message, when that changes.
  void draw(const std::vector<Engine::Sprite> &sprites, const std::string &message);

private:
  termios former_{};
  bool has_keyboard_;
  std::string last_message_;
};
