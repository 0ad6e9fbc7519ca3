#include "terminal.h"

#include <glm/geometric.hpp>

#include <poll.h>
#include <unistd.h>

namespace {

char glyph_at(const std::vector<Engine::Sprite> &sprites, glm::vec2 point) {
  for (const Engine::Sprite &sprite : sprites) {
    const glm::vec2 across(std::cos(sprite.angle), std::sin(sprite.angle));
    const glm::vec2 offset = point - sprite.position;
    // Even the smallest box covers the middle of some cell.
    const glm::vec2 reach = glm::max(sprite.half_size, 0.55F);
    if (std::abs(glm::dot(offset, across)) <= reach.x &&
        std::abs(glm::dot(offset, {-across.y, across.x})) <= reach.y)
      return sprite.glyph;
  }
  return ' ';
}

} // namespace

Terminal::Terminal() : has_keyboard_(tcgetattr(STDIN_FILENO, &former_) == 0) {
  termios raw = former_;
  raw.c_lflag &= ~(ICANON | ECHO | ISIG);
  if (has_keyboard_) tcsetattr(STDIN_FILENO, TCSANOW, &raw);
}

Terminal::~Terminal() {
  if (has_keyboard_) tcsetattr(STDIN_FILENO, TCSANOW, &former_);
}

char Terminal::key() {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  if (poll(&input, 1, 0) <= 0) return 0;
  char key = 0;
  return read(STDIN_FILENO, &key, 1) == 1 && key != '\3' ? key : 'q';
}

void Terminal::draw(const std::vector<Engine::Sprite> &sprites, const std::string &message) {
  if (isatty(STDOUT_FILENO) == 0) {
    if (std::exchange(last_message_, message) != message) std::puts(message.c_str());
  } else {
    // A cell is a metre high and half a metre wide.
    std::string screen = "\33[H";
    for (int row = 12; row >= -1; --row, screen += "\33[K\n")
      for (int column = 0; column < 78; ++column)
        screen += glyph_at(sprites, glm::vec2(column / 2.0, row + 0.5));
    std::printf("%s[s]ave  [l]oad  [q]uit\33[K\n%s\33[J\n", screen.c_str(), message.c_str());
  }
  std::fflush(stdout);
}
